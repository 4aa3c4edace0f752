import { compileQuery } from "../../mod.ts";
import { assert, assertEquals, assertMatch } from "../support/assert.ts";
import { kibitz } from "../support/cli.ts";
import { fc, holds } from "../support/property.ts";
import { FOOLS_MATE, sample } from "../support/samples.ts";

const GAMES = sample("games.pgn");
const out = async (words, input = GAMES, host = {}) => (await kibitz(words, input, host)).out;

Deno.test("a row is of the last position, of the first that passes, or of those that --ply names", async () => {
  assertEquals(await out("table ply"), "ply\n4\n12\n7\n");
  assertEquals(await out("table ply --where check"), "ply\n4\n11\n7\n");
  assertEquals(await out("table ply --where index==2"), "ply\n12\n");
  assertEquals(await out("table ply --ply 5"), "ply\n5\n5\n");
  assertEquals(
    await out("table index,move --ply all --where taken"),
    "index,move\n2,dxe4\n2,Nxe4\n2,exd4\n3,Qxf7#\n",
  );
});

Deno.test("CSV is quoted and safe in a spreadsheet, and JSON is exact", async () => {
  const game = '[A "=1+1"]\n[B "-3"]\n[C "-"]\n[D "a,\\"b\\""]\n[E "@x"]\n*',
    columns = ".A,.B,.C,.D,.E,move,kings";
  assertEquals(
    (await out(`table ${columns}`, game)).split("\n")[1],
    `'=1+1,-3,-,"a,""b""",'@x,,e1 e8`,
  );
  assertEquals((await kibitz(`table --json ${columns}`, game)).objects(), [
    { A: "=1+1", B: "-3", C: "-", D: 'a,"b"', E: "@x", move: null, kings: ["e1", "e8"] },
  ]);
});

Deno.test("a terminal gets aligned columns, and no control characters", async () => {
  const text = await out("table .A,plies", '[A "x\x1b[2J"]\n1. e4 *', { terminals: ["stdout"] });
  const [heading, row] = text.split("\n");
  assertEquals([text.includes("\x1b"), heading.length], [false, row.length]);
});

Deno.test("tally counts rows and results, the largest first", async () => {
  assertEquals(
    await out("tally move --ply 1"),
    "move,count,white,draw,black\ne4,2,1,0,0\nf3,1,0,0,1\n",
  );
});

Deno.test("tally --ply N leaves out a game that ends before that ply", async () => {
  assertEquals(
    await out("tally move --ply 2", "1. e4 e5 *\n1. d4 1-0\n"),
    "move,count,white,draw,black\ne5,1,0,0,0\n",
  );
});

Deno.test("--unique drops equal games and positions, and no others", async () => {
  const games =
    "1. d4 Nf6 2. Nf3 *\n1. Nf3 Nf6 2. d4 *\n1. d2d4 {again} Nf6 2. Nf3 1-0\n1. d4 Nf6 *\n";
  assertEquals(await out("find --unique --count", games), "3\n");
  assertEquals(await out("find --unique --count --positions --ply 3", games), "1\n");
});

Deno.test("--max-count stops reading, so a later fault is not met", async () => {
  for (const command of ["find --mate", "table move --where mate"]) {
    const { status, out, err } = await kibitz(
      `${command} --max-count 2`,
      `${FOOLS_MATE.repeat(2)}1. e5 *\n`,
    );
    assertEquals([status, out.match(/Qh4/g).length, err], [0, 2, ""]);
  }
});

Deno.test("a game that its fields rule out is not played", async () => {
  const games = `[White "a"]\n1. e5 *\n\n[White "b"]\n${FOOLS_MATE}`;
  assertEquals(
    (await kibitz(["find", "--count", "--where", 'mate and .White == "b"'], games)).out,
    "1\n",
  );
  assertEquals((await kibitz("find --count --mate", games)).status, 2);
});

Deno.test("a field that no record has gets a warning", async () => {
  assertMatch((await kibitz("find --where .Evnt", GAMES)).err, /warning: .*"Evnt"/);
});

Deno.test("a query may come from a file, and its error points at the place", async () => {
  const files = {
    good: "\ufeff# Short mates\r\ndef short = plies < 5;\r\nmate and short\r\n",
    bad: "check and\nmat",
  };
  assertEquals(await out("find --count --where-file good", GAMES, { files }), "1\n");
  assertMatch(
    (await kibitz("find --where-file bad", GAMES, { files })).err,
    /\n {2}mat\n {2}\^\n$/,
  );
});

Deno.test("each motif that names lists is a definition that compiles", async () => {
  const motifs = [...(await out("names")).matchAll(/^ {2}def (\w+) = (.*);$/gm)];
  assert(motifs.length >= 9);
  for (const [, name, body] of motifs) [name, body].forEach((text) => compileQuery(text));
});

Deno.test("games that their tags rule out end where they would if they were read", async () => {
  const pieces = [
    ...['\n[A "1"]\n', '\n[A "2"]\n\n', '[A "2"]', "\n\n1. e4 e5 ", "\n1.e4 e5 2.Nf3 ", "e4 e5 "],
    ...["O-O ", "O-O-O", "0-0 ", "1-0", "0:1 ", "1/2-1/2\n", "½-½ ", "* ", "12.", "$1", "e.p. "],
    ...["{ 1-0 }", "{a}", "{ ( \n * } ", "{ { }", "( d4 * ) ", "; 1-0 {\n", "\n% 1-0\n", "\n", " "],
  ];
  const inputs = fc.array(fc.constantFrom(...pieces), { minLength: 10, maxLength: 60 });
  const placesOf = ({ out, err }) => [out, err.replace(/.*warning.*\n/g, "")];
  await holds(400, inputs, async (some) => {
    const rows = (test) =>
      kibitz(
        ["table", "index, line, plies", "--keep-going", "--where", test],
        `[A "2"]\n1. e4 e5 2. Nf3 ${some.join("")}`,
      );
    // With the second part, the tags alone cannot rule a game out.
    assertEquals(placesOf(await rows(".A == 1")), placesOf(await rows(".A == 1 or index < 0")));
  });
});

Deno.test("a test on tags and on the moves waits for all of the moves", async () => {
  for (
    const test of [
      ".A == 1 and plies == 4",
      "ever(.A == 1 and plies == 4)",
      'before(.A == 1 and result == "0-1")',
    ]
  ) {
    const { out } = await kibitz(["find", "--count", "--where", test], `[A "1"]\n${FOOLS_MATE}`);
    assertEquals([test, out], [test, "1\n"]);
  }
});

Deno.test("plies counts no word that is not a move", async () => {
  for (const game of ["1. e4 e5 White resigns 0-1", '[GameType "20"] 1. 32-28 17-21 resigns *']) {
    assertMatch((await kibitz("table plies", game)).err, /at ply 3/);
  }
});
