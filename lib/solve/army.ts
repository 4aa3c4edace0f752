// Numbers every way in which one side's men and kings can stand, as that side sees the board.
// A position and its twin with the colours swapped then have the same two numbers.

import { highestBit } from "../base/bits.ts";
import { BLACK, WHITE } from "../base/color.ts";
import { kingRunLength, runningKing, setKingRun } from "../draughts/king_runs.ts";
import { turnedSquare } from "../draughts/mirror.ts";
import { rankOf, SQUARE_COUNT } from "../draughts/square.ts";
import type { DraughtsState } from "../draughts/state.ts";
import type { Variant } from "../draughts/variant.ts";

export class Army {
  readonly men: number;
  readonly count: number;
  /** How many placements it has. */
  readonly placements: number;
  /**
   * How many states of Frisian's count of king moves each placement has: none counted, and then
   * each length for each king. An army's number is its placement times this, plus that state.
   */
  readonly runs: number;
  readonly #variant: Variant;
  readonly #longestRun: number;
  /** Each square's place among those that are played on. */
  readonly #places = new Int32Array(SQUARE_COUNT);
  /** A code has a digit for each piece's place, the men first. These are the digits' weights. */
  readonly #weights: number[];
  /** By code, with the men and the kings each in any order. It is -1 where they cannot stand so. */
  readonly #placementOfCode: Int32Array;
  readonly #codes: Int32Array;
  /** For each side and placement, the squares of its men and then of its kings. */
  readonly #squares: readonly Uint8Array[];

  constructor(variant: Variant, men: number, kings: number) {
    const { squares, rules } = variant;
    this.men = men;
    this.count = men + kings;
    this.#variant = variant;
    this.#longestRun = men > 0 ? rules.kingMovesInARow ?? 0 : 0;
    this.runs = 1 + kings * this.#longestRun;
    for (const [place, square] of squares.entries()) this.#places[square] = place;
    this.#weights = Array.from({ length: this.count }, (_, slot) => squares.length ** slot);
    this.#placementOfCode = new Int32Array(squares.length ** this.count).fill(-1);
    const all = placementsOf(variant, men, kings);
    this.placements = all.length;
    const whites = Uint8Array.from(all.flat());
    this.#squares = [whites, whites.map((square) => this.#seenBy(BLACK, square))];
    this.#codes = Int32Array.from(all, (pieces) => this.#codeOf(pieces));
    for (const [placement, pieces] of all.entries()) {
      for (const someMen of ordersOf(pieces.slice(0, men))) {
        for (const someKings of ordersOf(pieces.slice(men))) {
          this.#placementOfCode[this.#codeOf([...someMen, ...someKings])] = placement;
        }
      }
    }
  }

  get size(): number {
    return this.placements * this.runs;
  }

  #codeOf(pieces: readonly number[]): number {
    return pieces.reduce(
      (code, square, slot) => code + this.#places[square] * this.#weights[slot],
      0,
    );
  }

  /** A square as a side sees it. The same turns it back. */
  #seenBy(side: number, square: number): number {
    return side === WHITE ? square : turnedSquare(square, this.#variant.size);
  }

  #squareOf(placement: number, slot: number): number {
    return this.#squares[WHITE][placement * this.count + slot];
  }

  #slotOf(placement: number, square: number): number {
    let slot = 0;
    while (this.#squareOf(placement, slot) !== square) slot++;
    return slot;
  }

  fits(state: DraughtsState, side: number, placement: number): boolean {
    const { count } = this;
    const squares = this.#squares[side];
    for (let slot = 0; slot < count; slot++) {
      if (!state.isFree(squares[placement * count + slot])) return false;
    }
    return true;
  }

  put(state: DraughtsState, side: number, placement: number): void {
    const { count, men } = this;
    const squares = this.#squares[side];
    for (let slot = 0; slot < count; slot++) {
      state.put(squares[placement * count + slot], side, slot >= men);
    }
  }

  remove(state: DraughtsState, side: number, placement: number): void {
    const { count } = this;
    const squares = this.#squares[side];
    for (let slot = 0; slot < count; slot++) state.remove(squares[placement * count + slot], side);
  }

  /** The square of the king whose moves a state above 0 counts. */
  runnerOf(placement: number, run: number): number {
    return this.#squareOf(placement, this.men + (((run - 1) / this.#longestRun) | 0));
  }

  lengthOf(run: number): number {
    return run === 0 ? 0 : (run - 1) % this.#longestRun + 1;
  }

  setRun(state: DraughtsState, side: number, placement: number, run: number): void {
    const king = run === 0 ? 0 : this.#seenBy(side, this.runnerOf(placement, run));
    setKingRun(state, side, king, this.lengthOf(run));
  }

  /** The placement after one piece has gone to another square. */
  moved(placement: number, from: number, to: number): number {
    const weight = this.#weights[this.#slotOf(placement, from)];
    const change = (this.#places[to] - this.#places[from]) * weight;
    return this.#placementOfCode[this.#codes[placement] + change];
  }

  /** The number of a side's pieces, which must be this army's. */
  numberOf(state: DraughtsState, side: number): number {
    let code = 0;
    let man = 0;
    let king = this.men;
    for (let pair = 0; pair < state.variant.pairs; pair++) {
      for (let pieces = state.pieces(pair, side); pieces !== 0;) {
        const square = 32 * pair + highestBit(pieces);
        pieces ^= 1 << square;
        const slot = state.isKing(square) ? king++ : man++;
        code += this.#places[this.#seenBy(side, square)] * this.#weights[slot];
      }
    }
    const placement = this.#placementOfCode[code];
    if (this.runs === 1) return placement;
    const length = Math.min(kingRunLength(state, side), this.#longestRun);
    const runner = runningKing(state, side);
    // The king that was counted may have been taken since.
    if (length === 0 || !state.isKing(runner) || state.ownerAt(runner) !== side) {
      return placement * this.runs;
    }
    const slot = this.#slotOf(placement, this.#seenBy(side, runner));
    return placement * this.runs + (slot - this.men) * this.#longestRun + length;
  }
}

/** Every choice of so many items, each in the items' order. */
function choicesOf(items: readonly number[], count: number): number[][] {
  if (count === 0) return [[]];
  return items.flatMap((first, at) =>
    choicesOf(items.slice(at + 1), count - 1).map((rest) => [first, ...rest])
  );
}

function ordersOf(items: readonly number[]): (readonly number[])[] {
  if (items.length < 2) return [items];
  return items.flatMap((first, at) =>
    ordersOf(items.toSpliced(at, 1)).map((rest) => [first, ...rest])
  );
}

function placementsOf({ squares, crowningRanks }: Variant, men: number, kings: number): number[][] {
  const forMen = squares.filter((square) => rankOf(square) !== crowningRanks[WHITE]);
  return choicesOf(forMen, men).flatMap((someMen) => {
    const free = squares.filter((square) => !someMen.includes(square));
    return choicesOf(free, kings).map((someKings) => [...someMen, ...someKings]);
  });
}
