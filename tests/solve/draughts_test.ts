import {
  DRAUGHTS_RULES,
  findCombination,
  findWin,
  formatFen,
  legalMoves,
  parseDraughts,
  play,
} from "../../mod.ts";
import { assert, assertEquals } from "../support/assert.ts";
import { kibitz } from "../support/cli.ts";
import { choices, playedOn } from "../support/games.ts";
import { fc, holds } from "../support/property.ts";
import { referenceCombination } from "../support/reference_combination.ts";

for (const { name: rules } of DRAUGHTS_RULES.filter(({ start }) => start)) {
  Deno.test(`${rules} combinations agree with plain minimax`, async () => {
    let shots = 0;
    await holds(30, choices(10, 70), fc.integer({ min: 1, max: 3 }), (picks, depth) => {
      const position = playedOn(parseDraughts("startpos", { rules }), picks),
        fen = formatFen(position);
      const { gain, keys, variation } = findCombination(position, { depth });
      assertEquals({ fen, gain, keys }, { fen, ...referenceCombination(position, depth) });
      assertEquals(variation[0], keys[0]);
      variation.reduce((before, move) => play(before, move), position);
      shots += Number(keys.length > 0);
    });
    assert(shots > 0);
  });
}

function slowKeys(position, moves) {
  return legalMoves(position).filter((move) => {
    const next = play(position, move);
    return legalMoves(next).every((reply) =>
      moves > 1 && slowKeys(play(next, reply), moves - 1).length > 0
    );
  }).map(({ pdn }) => pdn);
}

Deno.test("forced wins agree with trying every line", async () => {
  const starts = [["english", "W:WK14,K15,22:B6,K12"], ["russian", "W:Wc3,e3,Kg1:Bd6,h6"], [
    "frisian",
    "W:W28,33,K46:B13,19",
  ], ["turkish", "W:Wc4,d4,e3:Bd7"]];
  let wins = 0;
  await holds(120, fc.constantFrom(...starts), choices(0, 6), ([rules, fen], picks) => {
    const position = playedOn(parseDraughts(fen, { rules }), picks),
      { moves, keys } = findWin(position, { depth: 3 });
    const shortest = [1, 2, 3].find((length) => slowKeys(position, length).length > 0) ?? null;
    assertEquals([moves, keys], [shortest, shortest ? slowKeys(position, shortest) : []]);
    wins += Number(moves !== null);
  });
  assert(wins > 10, `only ${wins} wins were met`);
});

Deno.test("in draughts, solve looks for a combination unless a depth is given", async () => {
  const solve = async (flags) =>
    (await kibitz(`solve --rules international ${flags}`, "W:W26,31,32,43:B9,17,19,38")).out;
  assertEquals([await solve(""), await solve("--depth 1"), await solve("--depth 2")], [
    "wins: 26-21 (the only key)\n",
    "no win in 1\n",
    "win in 2: 26-21 (the only key)\n",
  ]);
});
