import { readChessGames } from "../../mod.ts";
import { assertEquals, assertMatch, assertStringIncludes } from "../support/assert.ts";
import { kibitz } from "../support/cli.ts";
import { game, rows } from "../support/tagged.ts";

const MATE = "e4 e5 Qh5 Nc6 Bc4 Nf6 Qxf7#".split(" ");
const DRAUGHTS = { GameType: "20", White: "Ann" };
const EVERY = ["--every-move"];
const ANN = ["--player", "ann"];

/** Each has its input, its columns, the rows that they give, and any flags. */
const CASES = {
  "a compact list of moves": [JSON.stringify({ white: "ann", moves: MATE }), "plies", [7]],
  "moves between semicolons": [`time,moves\n12:00,${MATE.join(";")}\n`, "plies", [7]],
  "ratings under other names": [
    "white_name,black,white_elo,Black Rating,moves\nann,bob,1800,1700,e4\n",
    "rating, opponent_rating",
    [[1800, 1700]],
    ANN,
  ],
  "a line of one move": ["1.e4 e5 2.Nf3\n1.d4\n1.Nf3\n1.c4 e5\n", "plies", [3, 1, 1, 2]],
  "a reply that is numbered 1": ["1. e4\n1. e5\n2. Nf3\n", "plies", [3]],
  "a draughts line of one move": ["1. 32-28\n1. 33-28 18-23\n", "plies", [1, 2], [
    "--rules",
    "international",
  ]],
  "semicolons in a cell": ["id,moves\n1,;1.f3 e5\n2,1.f3 e5;2.g4 {a;3.}\n", "plies", [2, 3]],
  "a wait for the start": [
    game({ TimeControl: "900+10" }, "c4 {[%clk 0:15:20][%emt 0:48:10]} e5 {[%emt 0:01:00]} *"),
    "spent",
    [null, 60],
    EVERY,
  ],
  "days, and a delay": [
    ["50d+1d", "10/50d", "G/5 3d"].map((TimeControl) => game({ TimeControl })).join(""),
    "speed",
    ["correspondence", "correspondence", "blitz"],
  ],
  "mates in plies": ["{[%evp 0,2,29997,29998,29999]} e4 e5 *", "mate_score", [1, 1], EVERY],
  "mates in moves": ["{[%evp 0,2,29997,29998,29998]} e4 e5 *", "mate_score", [2, 2], EVERY],
  "shared points": [
    ["3-1", "1 1/2 - 1/2", "0.98-1.02", "2-0"].map((Result) =>
      game({ ...DRAUGHTS, Result }, `1. 32-28 18-23 ${Result}`)
    ).join(""),
    "score, winner, plies",
    [[0.75, null, 2], [0.75, null, 2], [0.49, null, 2], [1, "white", 2]],
    ANN,
  ],
  "PDN's clocks": [
    ["clock 0:49:11", "clk w0:00:10 B0:00:03", "clockW0:00:07b0:00:03"].map((command) =>
      game(DRAUGHTS, `1. 32-28 {[%${command}]} *`)
    ).join(""),
    "clock",
    [2951, 10, 7],
  ],
  "lidraughts' speeds": [game({ ...DRAUGHTS, TimeControl: "300+4" }, "*"), "speed", ["rapid"]],
  "the marks of annotate": [
    "e4 {[%eval -3] [%kibitz best]} e5 $4 {[%eval 3] [%kibitz $4]} *",
    "blunder",
    [false, true],
    EVERY,
  ],
  "a site's judgements": [
    JSON.stringify({
      moves: "e4 e5",
      analysis: [{ eval: -300 }, { eval: 300, judgment: { name: "Mistake" } }],
    }),
    "blunder, mistake",
    [[false, false], [false, true]],
    EVERY,
  ],
};

for (const [name, [input, columns, want, flags]] of Object.entries(CASES)) {
  Deno.test(`reads ${name}`, async () => assertEquals(await rows(input, columns, flags), want));
}

Deno.test("a shared point is a draw in a tally", async () => {
  const text = game({ ...DRAUGHTS, Result: "3-1" }, "*");
  assertEquals(await rows(text, "avg(score)", ANN, { command: "tally" }), [[0.75, 1, 0, 1, 0]]);
});

Deno.test("between a row's result and its game's, the board decides, and else the row", async () => {
  const row = (result, tag, moves) => `1,${result},"[Result ""${tag}""]\n\n${moves}"\n`;
  const text = "id,result,pgn\n" + row("0-1", "1-0", "f3 e5 g4 Qh4# *") +
    row("1-0", "0-1", "f3 e5 g4 Qh4# *") + row("1/2-1/2", "1-0", "e4 *");
  const { out, err } = await kibitz("table result", text);
  assertEquals(out, "result\n0-1\n0-1\n1/2-1/2\n");
  assertMatch(err, /^kibitz: warning: a row's result is not that of the game in it.*\n$/);
  const written = (await kibitz("convert --to pgn", text)).out;
  assertEquals(await rows(written, "result"), ["0-1", "0-1", "1/2-1/2"]);
});

Deno.test("min and max keep every digit", async () => {
  const text = "id,moves\n9007199254740993,e4\n9007199254740995,e4\n";
  const { out } = await kibitz(["tally", "min(.id), max(.id)"], text);
  assertStringIncludes(out, "9007199254740993,9007199254740995");
});

Deno.test("merge ends a mate with its result", async () => {
  assertStringIncludes((await kibitz("merge", "f3 e5 g4 Qh4# *")).out, "Qh4# 0-1");
});

const CYRILLIC = Uint8Array.from(
  '[White "\xdf\xed"]\n\ne4 *\n\n'.repeat(2),
  (c) => c.charCodeAt(0),
);

Deno.test("an encoding is named, or else Windows-1252 is warned of once", async () => {
  const named = await kibitz("table .White --encoding windows-1251", CYRILLIC);
  assertEquals([named.out, named.err], ["White\nЯн\nЯн\n", ""]);
  assertMatch(
    (await kibitz("table .White", CYRILLIC)).err,
    /^kibitz: <stdin>:1: .*--encoding.*\n$/,
  );
  assertStringIncludes(
    (await kibitz("table .White --encoding x", CYRILLIC)).err,
    "unknown encoding",
  );
  const cut = `id,moves\n1,{${"я".repeat(600)}} e4\n`;
  assertEquals((await kibitz("table moves", cut)).err, "");
});

Deno.test("the module's encoding applies to bytes, and not to strings", async () => {
  for (const source of [CYRILLIC, game({ White: "Ян" })]) {
    const [first] = await Array.fromAsync(readChessGames(source, { encoding: "windows-1251" }));
    assertEquals(first.tags.White, "Ян");
  }
});

Deno.test("PDN is written as version 3.0 has it", async () => {
  const written = async (tags, moves) => (await kibitz("convert --to pdn", game(tags, moves))).out;
  const row = { GameType: 20, année: 1, result: "1-0", moves: "32-28 18-23" };
  assertEquals(
    (await kibitz("convert --to pdn", JSON.stringify(row))).out,
    '[GameType "20"]\n[Annee "1"]\n[Result "2-0"]\n\n1. 32-28 18-23 *\n\n',
  );
  assertStringIncludes(await written({ GameType: "25,W,8,8,N2,0" }, "22-18 *"), '[GameType "25"]');
  const shared = await written({ GameType: "20", Result: "1 1/2 - 1/2" }, "*");
  assertStringIncludes(shared, '[Result "1 1/2 - 1/2"]\n[ResultFormat "Delfts"]');
  const thai = await written({ GameType: "31", FEN: "B:W18:B22" }, "22x15 *");
  assertStringIncludes(thai, "1. 22-15 *");
  assertEquals(await rows(thai, "taken"), [1]);
});
