import { BLACK, WHITE } from "../board/color.ts";
import type { Variant } from "./variant.ts";

// Where each set of squares starts in `DraughtsState.sets`. Four empty words lie around each,
// which is as far as any jump can overshoot the board.
const WHITES = 4;
const BLACKS = 20;
export const FREE = 36;
export const KINGS = 52;
const WORDS = 64;

/** Where the side's pieces start in `DraughtsState.sets`. */
export function piecesOf(side: number): number {
  return 4 + side * 16;
}

/** 1 if the square is in the set, otherwise 0. */
export function bitAt(sets: number[], set: number, square: number): number {
  return (sets[set + (square >> 5)] >> square) & 1;
}

export function toggle(sets: number[], set: number, square: number): void {
  sets[set + (square >> 5)] ^= 1 << square;
}

const EMPTY_SETS: readonly number[] = Array.from({ length: WORDS }, () => 0);

/** A draughts position as the engine holds it. Readers and searches reuse theirs. */
export class DraughtsState {
  variant: Variant;
  /** A plain array, because V8 copies those far faster than typed arrays of this size. */
  readonly sets: number[] = EMPTY_SETS.slice();
  turn: number = WHITE;
  /** For each side, the king that made its last quiet moves and how many: see `king_runs.ts`. */
  whiteKingRun = 0;
  blackKingRun = 0;

  constructor(variant: Variant) {
    this.variant = variant;
  }

  /** Empties the board. */
  reset(variant: Variant, turn: number): this {
    this.variant = variant;
    this.turn = turn;
    this.whiteKingRun = this.blackKingRun = 0;
    this.sets.fill(0);
    for (let rank = 0; rank < variant.size; rank++) this.setRank(rank, 0, 0);
    return this;
  }

  /** Sets a rank's men, a bit for each file. */
  setRank(rank: number, white: number, black: number): void {
    const sets = this.sets;
    sets[WHITES + rank] = white;
    sets[BLACKS + rank] = black;
    sets[FREE + rank] = ((1 << this.variant.size) - 1) ^ white ^ black;
  }

  /** Puts a piece on a free square. */
  put(square: number, side: number, isKing: boolean): void {
    toggle(this.sets, piecesOf(side), square);
    toggle(this.sets, FREE, square);
    if (isKing) toggle(this.sets, KINGS, square);
  }

  /** Takes the side's piece off its square. */
  remove(square: number, side: number): void {
    this.put(square, side, this.isKing(square));
  }

  isFree(square: number): boolean {
    return bitAt(this.sets, FREE, square) === 1;
  }

  isKing(square: number): boolean {
    return bitAt(this.sets, KINGS, square) === 1;
  }

  /** The side whose piece stands on an occupied square. */
  ownerAt(square: number): number {
    return bitAt(this.sets, BLACKS, square) === 1 ? BLACK : WHITE;
  }

  hasMen(side: number): boolean {
    let men = 0;
    for (let rank = 0; rank < this.variant.size; rank++) {
      men |= this.sets[piecesOf(side) + rank] & ~this.sets[KINGS + rank];
    }
    return men !== 0;
  }

  copyFrom(other: DraughtsState): this {
    const sets = this.sets, source = other.sets;
    // Ranks left from a larger board must be cleared too.
    const ranks = Math.max(this.variant.size, other.variant.size);
    for (let rank = 0; rank < ranks; rank++) {
      sets[WHITES + rank] = source[WHITES + rank];
      sets[BLACKS + rank] = source[BLACKS + rank];
      sets[FREE + rank] = source[FREE + rank];
      sets[KINGS + rank] = source[KINGS + rank];
    }
    this.variant = other.variant;
    this.turn = other.turn;
    this.whiteKingRun = other.whiteKingRun;
    this.blackKingRun = other.blackKingRun;
    return this;
  }

  clone(): DraughtsState {
    return new DraughtsState(this.variant).copyFrom(this);
  }

  /** For positions of one game at one ply. */
  hasSamePieces(other: DraughtsState): boolean {
    return this.sets.every((word, at) => word === other.sets[at]);
  }
}
