// What a score means for the players' chances, and when a move has thrown some away.
import { WHITE } from "../../base/color.ts";
import type { ChessState } from "../../chess/state.ts";
import { isCheckmate, isStalemate } from "../../chess/status.ts";
import type { Score } from "./scores.ts";

/** Lichess fitted this curve to the results of its games. */
const STEEPNESS = 0.00368208;
const MOST_CENTIPAWNS = 1000;

/** The least loss that earns each name, the worst first, with its NAG. */
export const FAULTS = [
  { name: "blunder", leastLoss: 15, nag: 4 },
  { name: "mistake", leastLoss: 10, nag: 2 },
  { name: "inaccuracy", leastLoss: 5, nag: 6 },
] as const;

/** White's chances from 0 to 100, given a position's score if it has one. A game's end needs none. */
export function chancesOf(state: ChessState, score: Score | undefined): number | undefined {
  if (isCheckmate(state)) return state.turn === WHITE ? 0 : 100;
  if (isStalemate(state)) return 50;
  if (score === undefined) return undefined;
  const { mate, pawns = 0 } = score;
  const centipawns = mate === undefined ? 100 * pawns : Math.sign(mate) * MOST_CENTIPAWNS;
  const held = Math.max(-MOST_CENTIPAWNS, Math.min(MOST_CENTIPAWNS, centipawns));
  return 100 / (1 + Math.exp(-STEEPNESS * held));
}

/** How far a move lowered its mover's chances. */
export function lossOf(mover: number, before: number, after: number): number {
  return Math.max(0, mover === WHITE ? before - after : after - before);
}

export function faultOf(loss: number): typeof FAULTS[number] | undefined {
  return FAULTS.find(({ leastLoss }) => loss >= leastLoss);
}
