import { bitCount, highestBit } from "../base/bits.ts";
import { coordinateName } from "../base/coordinates.ts";

/** Squares count from a1 = 0 along the ranks to h8 = 63. */
export const NO_SQUARE = -1;

export const SQUARE_NAMES: readonly string[] = Array.from(
  { length: 64 },
  (_, square) => coordinateName(square & 7, square >> 3),
);

/** The square's bit within ranks 1 to 4, or 0 when it lies in the other half. */
export function southBit(square: number): number {
  return ((square >> 5) ^ 1) << square;
}

/** The square's bit within ranks 5 to 8, or 0 when it lies in the other half. */
export function northBit(square: number): number {
  return (square >> 5) << square;
}

/**
 * A bitboard as two 32-bit halves, since V8 keeps those in registers and a BigInt on the heap.
 * Hot functions fill one that their caller reuses.
 */
export class SquareSet {
  south = 0;
  north = 0;

  assign(south: number, north: number): this {
    this.south = south;
    this.north = north;
    return this;
  }

  assignSquare(square: number): this {
    return this.assign(southBit(square), northBit(square));
  }

  get isEmpty(): boolean {
    return (this.south | this.north) === 0;
  }

  /** 0 for an empty set, and otherwise 1. It saves callers a branch that is hard to predict. */
  get anyBit(): number {
    return (Math.clz32(this.south | this.north) >> 5) ^ 1;
  }

  get hasSeveral(): boolean {
    const either = this.south | this.north;
    return ((either & (either - 1)) | (this.south & this.north)) !== 0;
  }

  get size(): number {
    return bitCount(this.south) + bitCount(this.north);
  }

  /** The highest square, or `NO_SQUARE`. */
  get last(): number {
    const above = Math.clz32(this.north);
    return 63 - above - (Math.clz32(this.south) & (0 - (above >> 5)));
  }

  has(square: number): boolean {
    const inNorth = 0 - (square >> 5);
    return ((((this.south & ~inNorth) | (this.north & inNorth)) >> square) & 1) === 1;
  }

  /** Removes a square that is in the set, and returns it. */
  #remove(square: number): number {
    this.south ^= southBit(square);
    this.north ^= northBit(square);
    return square;
  }

  /** Removes the highest square and returns it. */
  pop(): number {
    return this.#remove(this.last);
  }

  /** Removes the lowest square and returns it. */
  shift(): number {
    const half = this.south !== 0 ? this.south : this.north;
    return this.#remove(highestBit(half & -half) + (this.south !== 0 ? 0 : 32));
  }

  /** Empties the set into a list, from a1 to h8. */
  drain(): number[] {
    const squares: number[] = [];
    while (!this.isEmpty) squares.push(this.shift());
    return squares;
  }
}
