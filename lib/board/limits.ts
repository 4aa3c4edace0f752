// Every limit on input and work. docs/formats.md lists them for users.
import { LimitError } from "./errors.ts";

export const MIB = 1 << 20;

export const MAX_LINE_BYTES: number = 4 * MIB;
/** A game, a diagram, or the text before the first of them. */
export const MAX_RECORD_BYTES: number = 8 * MIB;
/** The longest chess game that the 75-move rule allows has 17,697 plies. */
export const MAX_GAME_PLIES = 20_000;
export const MAX_GAME_TAGS = 1_000;
export const MAX_VARIATION_DEPTH = 1_000;
/** Readings of a PDN game that are followed at once, to settle an ambiguous capture. */
export const MAX_GAME_READINGS = 256;
export const MAX_PERFT_DEPTH = 20;

/** Squares that one position's capture search may jump on from. This bounds its time. */
export const MAX_CAPTURE_STEPS = 40_000_000;
/** Distinct stages of one piece's captures. This bounds the search's memory. */
export const MAX_CAPTURE_STAGES = 6_000_000;
export const MAX_LEGAL_CAPTURES = 100_000;

export function requirePerftDepth(depth: number): void {
  if (!Number.isInteger(depth) || depth < 0 || depth > MAX_PERFT_DEPTH) {
    throw new LimitError(`the depth must be a whole number from 0 to ${MAX_PERFT_DEPTH}`);
  }
}

/** A count with thousands separators. `toLocaleString` would load ICU data for this. */
export function grouped(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}
