import { WHITE } from "../base/color.ts";
import type { Variant } from "./variant.ts";

// For each pair of ranks there is a word of White's pieces, one of Black's, and one of all kings.
const PAIRS = 6;
const KINGS = 2;

function wordOf(pair: number, set: number): number {
  return (set * PAIRS + pair) | 0;
}

/** A draughts position as the engine holds it. Readers and searches reuse theirs. */
export class DraughtsState {
  variant: Variant;
  /** A plain array, because V8 makes those far faster than typed arrays of this size. */
  readonly #sets: number[] = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];
  turn: number = WHITE;
  /** The number that the next move is written with. */
  fullmoves = 1;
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
    this.fullmoves = 1;
    this.whiteKingRun = 0;
    this.blackKingRun = 0;
    this.#sets.fill(0);
    return this;
  }

  /** A side's pieces on a pair of ranks. */
  pieces(pair: number, side: number): number {
    return this.#sets[wordOf(pair, side)];
  }

  kings(pair: number): number {
    return this.#sets[wordOf(pair, KINGS)];
  }

  /** Sets the men on a pair of ranks that has no kings. */
  setMen(pair: number, white: number, black: number): void {
    this.#sets[pair] = white;
    this.#sets[wordOf(pair, 1)] = black;
  }

  /** Puts a piece on a free square. */
  put(square: number, side: number, isKing: boolean): void {
    this.#sets[wordOf(square >> 5, side)] |= 1 << square;
    if (isKing) this.#sets[wordOf(square >> 5, KINGS)] |= 1 << square;
  }

  /** Takes the side's piece off its square. */
  remove(square: number, side: number): void {
    this.#sets[wordOf(square >> 5, side)] &= ~(1 << square);
    this.#sets[wordOf(square >> 5, KINGS)] &= ~(1 << square);
  }

  /** Whether a square is empty. The square must be on the board. */
  isFree(square: number): boolean {
    return ((this.pieces(square >> 5, 0) | this.pieces(square >> 5, 1)) & (1 << square)) === 0;
  }

  isKing(square: number): boolean {
    return (this.kings(square >> 5) & (1 << square)) !== 0;
  }

  /** The side whose piece stands on an occupied square. */
  ownerAt(square: number): number {
    return (this.pieces(square >> 5, 1) >> square) & 1;
  }

  hasMen(side: number): boolean {
    let men = 0;
    for (let pair = 0; pair < this.variant.pairs; pair++) {
      men |= this.pieces(pair, side) & ~this.kings(pair);
    }
    return men !== 0;
  }

  copyFrom(other: DraughtsState): this {
    const sets = this.#sets;
    const source = other.#sets;
    for (let pair = other.variant.pairs - 1; pair >= 0; pair--) {
      sets[pair] = source[pair];
      sets[pair + PAIRS] = source[pair + PAIRS];
      sets[pair + KINGS * PAIRS] = source[pair + KINGS * PAIRS];
    }
    this.variant = other.variant;
    this.turn = other.turn;
    this.fullmoves = other.fullmoves;
    this.whiteKingRun = other.whiteKingRun;
    this.blackKingRun = other.blackKingRun;
    return this;
  }

  clone(): DraughtsState {
    return new DraughtsState(this.variant).copyFrom(this);
  }

  /** Whether two positions have the same pieces. Their boards must be of one size. */
  hasSamePieces(other: DraughtsState): boolean {
    for (let pair = 0; pair < this.variant.pairs; pair++) {
      for (let set = 0; set <= KINGS; set++) {
        if (this.#sets[wordOf(pair, set)] !== other.#sets[wordOf(pair, set)]) return false;
      }
    }
    return true;
  }
}
