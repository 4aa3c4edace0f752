// The same position with the colours swapped, and the board turned round.
import { BLACK, WHITE } from "../base/color.ts";
import { kingRunLength, runningKing, setKingRun } from "./king_runs.ts";
import { squareAt } from "./square.ts";
import type { DraughtsState } from "./state.ts";

export function turnedSquare(square: number, size: number): number {
  return squareAt(size - 1, size - 1) - square;
}

export function mirrorDraughts(state: DraughtsState, out: DraughtsState): DraughtsState {
  const { variant } = state;
  const { size } = variant;
  out.reset(variant, state.turn ^ 1);
  for (const square of variant.squares) {
    if (state.isFree(square)) continue;
    out.put(turnedSquare(square, size), state.ownerAt(square) ^ 1, state.isKing(square));
  }
  for (let side = WHITE; side <= BLACK; side++) {
    const length = kingRunLength(state, side);
    if (length > 0) setKingRun(out, side ^ 1, turnedSquare(runningKing(state, side), size), length);
  }
  return out;
}
