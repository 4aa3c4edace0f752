import { DRAUGHTS_RULES, parseDraughts, perft } from "../../mod.ts";
import { assertEquals } from "../support/assert.ts";

// Counts published with the programs dctl and, for Turkish, kish.
const COUNTS = [
  ["english", "startpos", 9, 3963680],
  ["pool", "startpos", 8, 929896],
  ["russian", "startpos", 8, 929899],
  ["brazilian", "startpos", 8, 907830],
  ["international", "startpos", 7, 1049442],
  ["international", "B:BK17,K24:W6,9,10,11,20,21,22,23,30,K31,33,37,41,42,43,44,46", 6, 629010],
  ["canadian", "startpos", 6, 584100],
  ["italian", "startpos", 8, 828783],
  ["italian", "W:WK27,K28,17,20,9,K12,8:B21,24,K19,K13,14,K11,4", 6, 368908],
  ["spanish", "startpos", 9, 3860866],
  ["czech", "startpos", 9, 3963671],
  ["thai", "B:W1-12:B21-32", 9, 3963648],
  ["frisian", "startpos", 7, 540126],
  ["turkish", "startpos", 6, 931312],
];

for (const [rules, fen, depth, count] of COUNTS) {
  Deno.test(`${rules} perft ${depth} of ${fen}`, () => {
    assertEquals(perft(parseDraughts(fen, { rules }), depth), count);
  });
}

Deno.test("every rule set with an opening position has a published count", () => {
  const played = DRAUGHTS_RULES.filter(({ start }) => start !== null).map(({ name }) => name);
  assertEquals([...new Set(COUNTS.map(([rules]) => rules))], played);
});
