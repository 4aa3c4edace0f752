import { bitCount } from "../base/bits.ts";
import { BLACK, WHITE } from "../base/color.ts";
import type { DraughtsState } from "./state.ts";

const LOWER_RANK = 0xffff;

/**
 * A man is 1. Where kings fly a king is 3, and a man one row short of crowning 2, so that a
 * breakthrough counts. Elsewhere a king is 2.
 */
function worthOf(state: DraughtsState, side: number): number {
  const { pairs, kingFlies } = state.variant;
  let worth = 0;
  for (let pair = 0; pair < pairs; pair++) {
    const own = state.pieces(pair, side);
    const kings = own & state.kings(pair);
    worth += bitCount(own) + (kings === 0 ? 0 : bitCount(kings) * (kingFlies ? 2 : 1));
  }
  if (!kingFlies) return worth;
  const pair = side === WHITE ? pairs - 1 : 0;
  const rank = side === WHITE ? LOWER_RANK : ~LOWER_RANK;
  return worth + bitCount(state.pieces(pair, side) & ~state.kings(pair) & rank);
}

/** The side's worth less the other's. */
export function draughtsBalance(state: DraughtsState, side: number): number {
  return worthOf(state, side) - worthOf(state, side ^ 1);
}

export function countDraughtsPieces(state: DraughtsState, side: number): number {
  let count = 0;
  for (let pair = 0; pair < state.variant.pairs; pair++) {
    count += bitCount(state.pieces(pair, side));
  }
  return count;
}

export function countAllPieces(state: DraughtsState): number {
  return countDraughtsPieces(state, WHITE) + countDraughtsPieces(state, BLACK);
}

export function countKings(state: DraughtsState, side: number): number {
  let count = 0;
  for (let pair = 0; pair < state.variant.pairs; pair++) {
    count += bitCount(state.pieces(pair, side) & state.kings(pair));
  }
  return count;
}

/** How many men and kings there are, by 8 * side + 1 and + 2, as chess pieces are numbered. */
export function draughtsCounts(state: DraughtsState): number[] {
  const counts = new Array<number>(16).fill(0);
  for (let side = WHITE; side <= BLACK; side++) {
    counts[8 * side + 2] = countKings(state, side);
    counts[8 * side + 1] = countDraughtsPieces(state, side) - counts[8 * side + 2];
  }
  return counts;
}

/** "KMMvK": White's kings and men, and then Black's. */
export function draughtsMaterial(state: DraughtsState): string {
  return [WHITE, BLACK].map((side) =>
    "K".repeat(countKings(state, side)).padEnd(countDraughtsPieces(state, side), "M")
  ).join("v");
}

/** How many rows White's men stand from their own first, less the same for Black's. */
export function tempoOf(state: DraughtsState): number {
  const { squares, size } = state.variant;
  let tempo = 0;
  for (const square of squares) {
    if (state.isFree(square) || state.isKing(square)) continue;
    tempo += (square >> 4) - (state.ownerAt(square) === WHITE ? 0 : size - 1);
  }
  return tempo;
}
