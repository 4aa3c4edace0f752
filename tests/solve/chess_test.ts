import { makeFen } from "chessops/fen";
import { makeSan, parseSan } from "chessops/san";
import { compileQuery, findWin, LimitError, parseChess, RuleError } from "../../mod.ts";
import { Budget } from "../../lib/solve/budget.ts";
import { assert, assertEquals, assertThrows } from "../support/assert.ts";
import { kibitz } from "../support/cli.ts";
import { choices, peerAfter, peerGame, peerMoves, peerPosition } from "../support/games.ts";
import { fc, holds } from "../support/property.ts";

/** The first moves that mate within so many, by trying every line in chessops. */
function slowKeys(position, moves) {
  return peerMoves(position).filter((move) => isLost(peerAfter(position, move), moves - 1));
}

function isLost(position, moves) {
  if (position.isCheckmate()) return true;
  if (moves === 0 || position.isStalemate()) return false;
  return peerMoves(position).every((defence) => {
    const next = peerAfter(position, defence);
    return peerMoves(next).some((move) => isLost(peerAfter(next, move), moves - 1));
  });
}

function assertSolves(position, depth) {
  const fen = makeFen(position.toSetup()),
    { moves, keys, variation } = findWin(parseChess(fen), { depth });
  let expected = [], length = 0;
  while (expected.length === 0 && length < depth) expected = slowKeys(position, ++length);
  assertEquals([fen, moves, keys.toSorted()], [
    fen,
    expected.length > 0 ? length : null,
    expected.map((move) => makeSan(position, move)).sort(),
  ]);
  if (moves === null) return false;
  const end = variation.reduce((before, san) => peerAfter(before, parseSan(before, san)), position);
  assertEquals([end.isCheckmate(), variation.length, variation[0]], [true, 2 * moves - 1, keys[0]]);
  return true;
}

/** A position, a depth, and its keys. */
const THEMES = {
  "en passant as the key": [
    "r1bq1r2/pp2n3/4N2k/3pPppP/1b1n2Q1/2N5/PP3PP1/R1B1K2R w KQ g6",
    1,
    "hxg6#",
  ],
  "a pawn's leap that mates": ["8/8/6pp/6pk/7b/7P/6P1/K7 w - -", 1, "g4#"],
  "en passant as the only defence": ["8/8/6pp/6pk/7p/7P/6P1/K7 w - -", 1],
  "castling as the key": ["8/8/8/8/8/8/7R/k3K2R w K -", 1, "O-O#"],
  "no castling to defend with": ["r3k3/p1p5/Q3K3/8/8/8/8/8 w - -", 2, "Qa1"],
  "castling as the only defence": ["r3k3/p1p5/Q3K3/8/8/8/8/8 w q -", 2],
  "a knight's promotion as the key": ["6nb/5Ppk/6pp/8/8/8/8/K7 w - -", 1, "f8=N#"],
  "a rook's promotion, since a queen stalemates": ["8/k1P5/2K5/8/8/8/8/8 w - -", 2, "c8=R"],
  "a knight's promotion as the only defence": ["8/8/8/8/2R5/5K2/3p4/7k w - -", 2],
  "a move that stalemates is no key": ["k7/2K5/8/8/8/8/8/4B3 w - -", 2],
};

for (const [name, [fen, depth, ...keys]] of Object.entries(THEMES)) {
  Deno.test(`solve: ${name}`, () => {
    assertEquals(findWin(parseChess(fen), { depth }).keys, keys);
    assertSolves(peerPosition(fen), depth);
  });
}

Deno.test("mates in one agree with trying every move", async () => {
  const starts = [
    "r3k2r/1P4P1/8/2pP1Q2/1q3pP1/8/1p4p1/R3K2R w KQkq c6 0 1",
    "2b1k3/8/1QR5/1N6/8/1n3r1q/8/3BK3 w - - 0 1",
    "7k/PP4pp/8/2B5/1R6/8/pp5P/4K3 w - - 0 1",
  ];
  let mates = 0;
  await holds(100, fc.constantFrom(...starts), choices(5, 30), (fen, picks) => {
    for (const position of peerGame(fen, picks).positions) {
      mates += Number(assertSolves(position, 1));
    }
  });
  assert(mates > 30, `only ${mates} mates were met`);
});

Deno.test("mates in two and three agree with trying every line", async () => {
  const starts = [["k7/2P4p/1K6/6P1/8/8/8/3R3N w - - 0 1", 2], [
    "4k2r/8/2Q1K3/8/8/8/p7/1R6 b k - 0 1",
    2,
  ], ["k7/8/2K5/8/1P6/8/8/7R w - - 0 1", 3]];
  let mates = 0;
  await holds(45, fc.constantFrom(...starts), choices(0, 4), ([fen, depth], picks) => {
    mates += Number(assertSolves(peerGame(fen, picks).positions.at(-1), depth));
  });
  assert(mates > 8, `only ${mates} mates were met`);
});

Deno.test("keys(N) counts the slower wins too", () => {
  const fen = "7k/8/6K1/8/8/8/8/R7 w - - 0 1";
  assertEquals(
    compileQuery("keys(2)").evaluate(parseChess(fen)),
    slowKeys(peerPosition(fen), 2).length,
  );
});

Deno.test("solve prints one line a position, for a game's first", async () => {
  const { out } = await kibitz(
    "solve --depth 2",
    '[FEN "8/k1P5/2K5/8/8/8/8/8 w"]\n1. c8=R *\n\n1. e4 *',
  );
  assertEquals(out, "mate in 2: c8=R (the only key)\nno mate in 2\n");
});

Deno.test("a search has limits, and needs a position that can be played", () => {
  assertThrows(() => findWin(parseChess("startpos"), { depth: 21 }), LimitError, "1 to 20");
  assertThrows(() => findWin(parseChess("k7/8/8/8/8/8/8/R6K w")), RuleError, "in check");
  const shares = [], budget = new Budget(1e6, (share) => shares.push(share));
  assertThrows(
    () => Array.from({ length: 2000 }, () => budget.spend(1000)),
    LimitError,
    "1,000,000 steps",
  );
  assert(shares.length > 1 && shares.every((share) => share > 0 && share <= 1));
});
