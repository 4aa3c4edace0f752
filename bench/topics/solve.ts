import {
  type ChessPosition,
  detectStatus,
  findWin,
  legalMoves,
  parseDraughts,
  play,
} from "../../mod.ts";
import { unwrapDraughts } from "../../lib/api/draughts_position.ts";
import { CombinationSearch } from "../../lib/solve/combination.ts";
import { referenceCombination } from "../../tests/support/reference_combination.ts";
import { race } from "../race.ts";
import { chessGames, playout, times } from "../workloads.ts";

function isLost(position: ChessPosition, moves: number): boolean {
  const status = detectStatus(position);
  if (status === "checkmate") return true;
  return moves > 0 && status !== "stalemate" && legalMoves(position).every((defence) => {
    const next = play(position, defence);
    return legalMoves(next).some((move) => isLost(play(next, move), moves - 1));
  });
}

function plainKeys(position: ChessPosition, depth: number): string[] {
  for (let moves = 0; moves < depth; moves++) {
    const keys = legalMoves(position).filter((move) => isLost(play(position, move), moves));
    if (keys.length > 0) return keys.map(({ san }) => san).sort();
  }
  return [];
}

const middles = chessGames(100).map(({ positions }) => positions.at(-4)!);
await race(
  `solve: mate in 2, in ${middles.length} positions`,
  () => middles.map((position) => findWin(position, { depth: 2 }).keys.toSorted()),
  { "plain minimax": () => middles.map((position) => plainKeys(position, 2)) },
);

const start = parseDraughts("startpos", { rules: "international" });
const shots = times(
  15,
  (random) => playout(random, start, 20 + random.below(30)).positions.at(-1)!,
);
await race(
  `solve: combinations, in ${shots.length} International positions`,
  () =>
    shots.map((position) => new CombinationSearch(unwrapDraughts(position), 8).solve()).map((
      { gain, keys },
    ) => [gain, keys.toSorted()]),
  {
    "plain minimax": () =>
      shots.map((position) => referenceCombination(position, 8)).map((
        { gain, keys },
      ) => [gain, keys.toSorted()]),
  },
);
