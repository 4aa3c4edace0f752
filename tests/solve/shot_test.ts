import { unwrapDraughts } from "../../lib/api/draughts_position.ts";
import { mirrorDraughts } from "../../lib/draughts/mirror.ts";
import { evaluate } from "../../lib/solve/evaluation.ts";
import { FullSearch, WON } from "../../lib/solve/full_search.ts";
import { findShot, missesShot } from "../../lib/solve/shot.ts";
import {
  compileQuery,
  DRAUGHTS_RULES,
  findCombination,
  formatFen,
  legalMoves,
  parseDraughts,
  play,
} from "../../mod.ts";
import { assert, assertEquals } from "../support/assert.ts";
import { kibitz } from "../support/cli.ts";
import { choices, playedOn } from "../support/games.ts";
import { fc, holds } from "../support/property.ts";

const KING_CAUGHT = "W:W24,25,33,37,38,41,42,44,45,47,49:B7,9,12,13,15,16,18,19,22,26,27";
const SLOWER_WAY = "W:W36,37,38,39,40,42,44,48,49:B1,3,8,10,15,16,24,26,27,29,35";
const TWO_WAYS = "B:W20,27,28,32,33,35,37,43,44,45,47,48,49:B1,3,8,9,10,12,13,16,17,18,19,26";

const international = (fen) => parseDraughts(fen, { rules: "international" });
const mustCapture = (position) => legalMoves(position).some(({ captured }) => captured.length > 0);

function passed(position) {
  const fen = formatFen(position);
  return parseDraughts((fen[0] === "W" ? "B" : "W") + fen.slice(1), { rules: position.rules });
}

/** Plain minimax over the module's moves, with no cuts and no table. */
function slowScore(position, depth) {
  const moves = legalMoves(position);
  const best = (left) =>
    Math.max(-WON, ...moves.map((move) => -slowScore(play(position, move), left)));
  if (moves.every(({ captured }) => captured.length > 0)) return best(depth);
  if (depth > 0) return best(depth - 1);
  const score = evaluate(unwrapDraughts(position));
  return depth === 0 && mustCapture(passed(position)) ? Math.min(score, best(-1)) : score;
}

function lastWithKeys(start, picks) {
  const position = playedOn(start, picks);
  const hasKeys = !mustCapture(position) && compileQuery("gain > 0").test(position);
  return hasKeys || picks.length === 0 ? position : lastWithKeys(start, picks.slice(0, -1));
}

for (const { name: rules } of DRAUGHTS_RULES.filter(({ start }) => start)) {
  const start = parseDraughts("startpos", { rules });

  Deno.test(`${rules} scores agree with plain minimax, and are alike for both colours`, () =>
    holds(8, choices(10, 70), fc.integer({ min: 0, max: 2 }), (picks, depth) => {
      const position = playedOn(start, picks);
      const state = unwrapDraughts(position);
      const score = new FullSearch(state.variant, undefined).score(state, depth, -WON, WON);
      assertEquals(score + 0, slowScore(position, depth) + 0, formatFen(position));
      assertEquals(evaluate(mirrorDraughts(state, state.clone())), evaluate(state));
    }));

  Deno.test(`each ${rules} key stands or has a legal refutation`, async () => {
    let keyCount = 0;
    await holds(3, choices(30, 70), (picks) => {
      const position = lastWithKeys(start, picks);
      const { keys, stands, standing, refutations } = findCombination(position);
      assertEquals([...standing, ...refutations.map(({ key }) => key)].sort(), keys.toSorted());
      assertEquals(stands, standing.length > 0);
      for (const { key, better, line } of refutations) {
        assertEquals(line[0], better ?? key);
        line.reduce((before, move) => play(before, move), position);
      }
      const shot = findShot(unwrapDraughts(position));
      assertEquals(shot?.keys, stands ? standing : undefined);
      assertEquals(shot?.variation[0], shot?.keys[0]);
      keyCount += keys.length;
    });
    assert(keyCount > 0);
  });
}

Deno.test("a man with an open path is worth more than one that is guarded", () => {
  const score = (fen) => evaluate(unwrapDraughts(international(fen)));
  assertEquals([score("W:W18:B2,3"), score("W:WK18:B2,3")], [-100, 100]);
  assert(score("W:W18:B5,15") > -100);
});

Deno.test("a king that is caught is no gain", () => {
  assertEquals(findCombination(international(KING_CAUGHT)), {
    gain: 1,
    keys: ["38-32"],
    variation: ["38-32", "27x20", "25x3"],
    stands: false,
    wins: false,
    standingLine: [],
    standing: [],
    refutations: [
      { key: "38-32", better: null, line: ["38-32", "27x20", "25x3", "12-17", "3x21", "16x27"] },
    ],
  });
  assertEquals(missesShot(unwrapDraughts(international(KING_CAUGHT)), "33-28"), false);
});

Deno.test("a key does not stand beside a move that is clearly better", async () => {
  const { out } = await kibitz("solve --rules international", SLOWER_WAY);
  assert(out.startsWith("no combination that stands; 37-31 is worse than 39-34: 39-34 "), out);
});

Deno.test("a move that wins as much another way is no miss", () => {
  const state = unwrapDraughts(international(TWO_WAYS));
  const misses = ["19-23", "10-15", "1-6"].map((move) => missesShot(state, move));
  assertEquals(misses, [false, false, true]);
});

Deno.test("a worksheet gives no key that does not stand", async () => {
  const { out } = await kibitz("show --sheet --answers --rules international", KING_CAUGHT);
  assert(out.includes(">no combination that stands</li>") && !out.includes("38-32"));
});
