import { WHITE } from "../board/color.ts";
import type { Variant } from "./variant.ts";

// For each pair of ranks there are three words: White's pieces, Black's, and the kings of both.
const WORDS = 3;
const KINGS = 2;

/** A draughts position as the engine holds it. Readers and searches reuse theirs. */
export class DraughtsState {
  variant: Variant;
  /** A plain array, because V8 makes those far faster than typed arrays of this size. */
  readonly #sets: number[] = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];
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
    this.#sets.fill(0);
    return this;
  }

  /** A side's pieces on a pair of ranks. */
  pieces(pair: number, side: number): number {
    return this.#sets[pair * WORDS + side];
  }

  kings(pair: number): number {
    return this.#sets[pair * WORDS + KINGS];
  }

  /** Sets the men on a pair of ranks that has no kings. */
  setMen(pair: number, white: number, black: number): void {
    this.#sets[pair * WORDS] = white;
    this.#sets[pair * WORDS + 1] = black;
  }

  /** Puts a piece on a free square. */
  put(square: number, side: number, isKing: boolean): void {
    const at = (square >> 5) * WORDS;
    this.#sets[at + side] |= 1 << square;
    if (isKing) this.#sets[at + KINGS] |= 1 << square;
  }

  /** Takes the side's piece off its square. */
  remove(square: number, side: number): void {
    const at = (square >> 5) * WORDS;
    this.#sets[at + side] &= ~(1 << square);
    this.#sets[at + KINGS] &= ~(1 << square);
  }

  /** For a square on the board. */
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
    const sets = this.#sets, source = other.#sets;
    for (let at = other.variant.pairs * WORDS - WORDS; at >= 0; at -= WORDS) {
      sets[at] = source[at];
      sets[at + 1] = source[at + 1];
      sets[at + KINGS] = source[at + KINGS];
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
    return this.#sets.every((word, at) => word === other.#sets[at]);
  }
}
