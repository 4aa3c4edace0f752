import {
  compileQuery,
  legalMoves,
  outcome,
  parseDraughts,
  play,
  positionKey,
  readDraughtsGames,
} from "../../mod.ts";
import { assert, assertEquals } from "../support/assert.ts";

const LIMIT = { winner: null, reason: "move limit" };
const material = compileQuery("material");

/** A game that goes on from `opening` with no repeat, and new material only at `captureAt`. */
function wander(rules, fen, plies, { opening = [], allows = () => true, captureAt = -1 } = {}) {
  const positions = [parseDraughts(fen, { rules })], moves = [...opening], seen = new Set();
  for (const move of opening) positions.push(play(positions.at(-1), move));
  const extend = () => {
    if (moves.length === plies) return true;
    const last = positions.at(-1);
    for (const move of legalMoves(last)) {
      const next = play(last, move), key = positionKey(next);
      const changes = material.evaluate(next) !== material.evaluate(last);
      if (seen.has(key) || changes !== (moves.length === captureAt)) continue;
      if (legalMoves(next).length === 0 || !allows(next, last, moves.length)) continue;
      seen.add(key);
      positions.push(next);
      moves.push(move);
      if (extend()) return true;
      positions.pop();
      moves.pop();
    }
    return false;
  };
  assert(extend(), "no such game");
  return (ply) => outcome({ moves: moves.slice(0, ply), positions: positions.slice(0, ply + 1) });
}

const holds = (text) => {
  const query = compileQuery(text);
  return { allows: (next) => query.test(next) };
};
const men = compileQuery("men");
const menStay = (next, last) => `${men.evaluate(next)}` === `${men.evaluate(last)}`;
/** A man moves at the given plies only, which starts the count of king moves again. */
const menMoveAt = (...plies) => ({
  allows: (next, last, ply) => menStay(next, last) !== plies.includes(ply),
});
const OFF_DIAGONAL = "not black & [46 41 37 32 28 23 19 14 10 5]";

/** The rules, the first position, the ply at which the game is drawn, and how it is played. */
const DRAWS = [
  ["english", "W:WK29,K30,21:BK3,K4,12", 80, menMoveAt()],
  ["italian", "W:WK29,K30:BK3,K4", 80],
  ["czech", "W:WKc1,Ke1:BKb8,Kd8", 30],
  [
    "russian",
    "W:WKc1,Ke1,h2:BKh8",
    10,
    holds("black & [a1 b2 c3 d4 e5 f6 g7 h8] and not white & [a1 b2 c3 d4 e5 f6 g7 h8]"),
  ],
  ["pool", "W:WK29,K30,K31:BK1", 26],
  ["international", "W:WK47,K48,45:BK2,K3,6", 50, menMoveAt()],
  ["international", "W:WK47,K48,45:BK2,K3,6", 53, menMoveAt(2)],
  ["international", "W:WK47,K48,45:BK2", 32, holds(OFF_DIAGONAL)],
  ["international", "W:WK47,K48,45:BK5", 32, holds(`not (${OFF_DIAGONAL})`)],
  ["international", "W:WK47:BK2,6", 10],
  // A late capture ends the count of sixteen moves, and starts that of five.
  ["international", "W:WK47,K48,K49:BK2", 38, { ...holds(OFF_DIAGONAL), captureAt: 27 }],
  // The capture starts the count of five moves.
  ["international", "B:WK47,K48,K9:BK3", 11, { opening: ["3x25"] }],
  ["russian", "W:WKc1,Ke1,h2:BKb8,Kd8,a7", 30, menMoveAt()],
  ["brazilian", "W:WKc1,Ke1,h2:BKb8,Kd8,a7", 30, menMoveAt()],
  ["russian", "W:WKc1,h2:BKd8,a7", 60, menMoveAt(20, 41)],
  ["russian", "W:WKc1,h2,g1:BKd8,a7", 60, menMoveAt(20, 41)],
  ["russian", "W:WKc1,h2,g1:BKd8,a7,b8", 120, menMoveAt(20, 41, 60, 81, 100)],
  ["russian", "W:WKc1,h2,g1,f2:BKd8,a7,b8", 120, menMoveAt(20, 41, 60, 81, 100)],
  ["russian", "W:WKc1,h2:BKd8", 10],
  ["frisian", "W:WK47,K48:BK5", 14],
  ["frisian", "W:WK47:BK5", 4],
  ["turkish", "W:Wa2:BKh8", 4],
];

for (const [rules, fen, ply, manner] of DRAWS) {
  Deno.test(`${fen} is drawn after ${ply} plies of ${rules} draughts, and no sooner`, () => {
    const after = wander(rules, fen, ply, manner);
    assertEquals([after(ply - 1), after(ply)], [null, LIMIT]);
  });
}

Deno.test("a rule set with no known limit plays on", () => {
  assertEquals(wander("spanish", "W:WK2,K3:BK30,K31", 130)(130), null);
});

Deno.test("the third time that a draughts position stands is a draw", async () => {
  const after = async (times) => {
    const text = `[FEN "W:WK29:BK4"]\n${"29-25 4-8 25-29 8-4 ".repeat(times)}*`;
    return outcome((await Array.fromAsync(readDraughtsGames(text, { rules: "english" })))[0]);
  };
  assertEquals(await after(1), null);
  assertEquals(await after(2), { winner: null, reason: "threefold repetition" });
});

Deno.test("repetition is no draw in Frisian draughts", async () => {
  const text = `[FEN "W:WK47,K50:BK1,K4"]\n${"47-42 4-9 42-47 9-4 ".repeat(2)}*`;
  const after = async (rules) =>
    outcome((await Array.fromAsync(readDraughtsGames(text, { rules })))[0]);
  assertEquals((await after("international")).reason, "threefold repetition");
  assertEquals(await after("frisian"), null);
});
