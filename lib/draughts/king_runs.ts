// The Frisian limit on quiet moves in a row with one king. A run is its length above its square.
import { WHITE } from "../board/color.ts";
import { NO_SQUARE } from "./square.ts";
import type { DraughtsState } from "./state.ts";

const SQUARE_BITS = 9;
const SQUARE_MASK = (1 << SQUARE_BITS) - 1;

function runOf(state: DraughtsState): number {
  return state.turn === WHITE ? state.whiteKingRun : state.blackKingRun;
}

/** Notes a move of the side to move. Anything but a king's quiet move ends the run. */
export function noteKingRun(
  state: DraughtsState,
  from: number,
  to: number,
  isQuietKingMove: boolean,
): void {
  const earlier = (runOf(state) & SQUARE_MASK) === from ? runOf(state) >> SQUARE_BITS : 0;
  const run = isQuietKingMove ? ((earlier + 1) << SQUARE_BITS) | to : 0;
  if (state.turn === WHITE) state.whiteKingRun = run;
  else state.blackKingRun = run;
}

/** The king that may make no quiet move now, or `NO_SQUARE`. */
export function restingKing(state: DraughtsState): number {
  const limit = state.variant.rules.kingMovesInARow;
  if (limit === null || runOf(state) >> SQUARE_BITS < limit) return NO_SQUARE;
  return state.hasMen(state.turn) ? runOf(state) & SQUARE_MASK : NO_SQUARE;
}
