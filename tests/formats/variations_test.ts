// --variations, against chessops' reading of generated trees.
import { makeFen } from "chessops/fen";
import { makeSan } from "chessops/san";
import { assertEquals, assertMatch } from "../support/assert.ts";
import { kibitz } from "../support/cli.ts";
import { peerAfter, peerMoves, peerPosition } from "../support/games.ts";
import { fc, holds } from "../support/property.ts";
import { game, rows } from "../support/tagged.ts";

const LINES = ["--variations"], POSITIONS = ["--variations", "--ply", "all"];
const TREE = game(
  { Result: "1-0" },
  "{Intro} 1. e4 $1 {a} ({Or} 1. d4 d5 (1... Nf6!? {Indian})) 1... e5 {b} (1... c5 2. Nf3) 2. Nf3 1-0",
);

const { line: TREES } = fc.letrec((tie) => ({
  line: fc.array(
    fc.tuple(
      fc.nat(99),
      fc.oneof({ maxDepth: 3 }, fc.constant([]), fc.array(tie("line"), { maxLength: 2 })),
    ),
    { minLength: 1, maxLength: 4 },
  ),
}));

/** Writes a line, and lists the rows that each line should give, in the order in which lines open. */
function written(line, position, prefix, lines) {
  const own = [], number = lines.push(own) - 1;
  return line.map(([pick, variations]) => {
    const legal = peerMoves(position),
      move = legal[pick % legal.length],
      san = makeSan(position, move);
    const comment = `c${number}-${own.length}`;
    const others = variations.map((variation) =>
      `(${written(variation, position, prefix, lines)})`
    );
    position = peerAfter(position, move);
    own.push([
      number,
      [...prefix.map(([name]) => name), san].join(" "),
      makeFen(position.toSetup()),
      comment,
      prefix.at(-1)?.[1] ?? null,
      prefix.length + line.length - own.length,
    ]);
    prefix = [...prefix, [san, comment]];
    return [san, `{${comment}}`, ...others].join(" ");
  }).join(" ");
}

Deno.test("each position of a tree is visited once, on its own line", () =>
  holds(80, TREES, async (tree) => {
    const lines = [],
      text = `${
        written(
          tree,
          peerPosition("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"),
          [],
          lines,
        )
      } *`;
    const got = await rows(
      game({ A: "b" }, text),
      "variation, moves, fen, comment, before(comment), plies",
      POSITIONS,
    );
    assertEquals(got.slice(1), lines.flat());
  }));

Deno.test("a line is a game with no result, and --ply N gives each position once", async () => {
  assertEquals(await rows(TREE, "index, moves, winner", LINES), [
    [1, "e4 e5 Nf3", "white"],
    [1, "d4 d5", null],
    [1, "d4 Nf6", null],
    [1, "e4 c5 Nf3", null],
  ]);
  assertEquals(await rows(TREE, "move", [...LINES, "--ply", "1"]), ["e4", "d4"]);
  assertEquals(
    await rows(
      game({ GameType: 20 }, "1. 32-28 (1. 33-28 18-23) 1... 19-23 (1... 17-22 2. 28x17) *"),
      "moves",
      LINES,
    ),
    ["32-28 19-23", "33-28 18-23", "32-28 17-22 28x17"],
  );
  assertMatch(
    (await kibitz("check --variations", TREE)).out,
    /^Game #1, ply 3 .*\nGame #1, variation 1, ply 2 \(d5\): no/,
  );
});

Deno.test("convert writes each line with its comments", async () => {
  const { out } = await kibitz("convert --to pgn --variations", TREE);
  assertEquals(out.match(/^[{1].*/gm), [
    "{Intro} 1. e4 $1 {a} 1... e5 {b} 2. Nf3 1-0",
    "{Intro} {Or} 1. d4 d5 *",
    "{Intro} {Or} 1. d4 Nf6 $5 {Indian} *",
    "{Intro} 1. e4 $1 {a} 1... c5 2. Nf3 *",
  ]);
  assertEquals(
    await rows((await kibitz("convert --to pgn --variations --max-plies 1", TREE)).out, "moves"),
    ["e4", "d4"],
  );
});

Deno.test("a variation ends before an illegal move, with a warning", async () => {
  const input = "1. e4 (1. d4 Ke7 (1... d5) 2. c4 (2. Nf3)) (1. Ke2 (1. c4)) e5 *";
  assertEquals(await rows(input, "moves", LINES), ["e4 e5", "d4", "d4 d5", "c4"]);
  assertMatch(
    (await kibitz("check --variations", input)).err,
    /variation ends early, since "Ke7" at ply 2/,
  );
});

Deno.test("find prints a game once, and says when it has left variations out", async () => {
  const find = (test, ...flags) => kibitz(["find", "--where", test, ...flags], TREE);
  assertEquals((await find('played("Nf3")', ...LINES)).out, TREE);
  assertMatch((await find('played("c5")')).err, /--variations/);
  assertEquals((await find('played("e5")')).err, "");
  assertEquals((await find('played("c5")', "--invert", ...LINES)).out, "");
});
