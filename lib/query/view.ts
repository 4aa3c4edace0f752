// How compiled terms see the record at hand: as it is, or with the colours swapped.
import type { Family } from "../base/family.ts";
import { settleTurn } from "../chess/check.ts";
import { mirrorChess, mirrorChessMove } from "../chess/mirror.ts";
import { SQUARE_NAMES } from "../chess/square_set.ts";
import { ChessState } from "../chess/state.ts";
import { writeSan } from "../chess/write_move.ts";
import { mirrorDraughts, turnedSquare } from "../draughts/mirror.ts";
import { DraughtsState } from "../draughts/state.ts";
import type { Variant } from "../draughts/variant.ts";
import type { QueryContext } from "./context.ts";
import type { Squares } from "./term.ts";

abstract class View<State> {
  readonly context: QueryContext;
  readonly isSwapped: boolean;
  abstract readonly family: Family;
  abstract readonly size: number;
  /** How far apart two ranks are in the numbering of squares. */
  abstract readonly stride: number;
  /** The played squares in the order in which they are listed, and each one's name. */
  abstract readonly squares: readonly number[];
  abstract readonly names: readonly string[];

  constructor(context: QueryContext, isSwapped: boolean) {
    this.context = context;
    this.isSwapped = isSwapped;
  }

  /** The position is lent until another is asked for. */
  abstract at(ply: number): State;
  /** A position of the record as this view has it. */
  abstract seen(state: State): State;
  abstract moveName(ply: number): string;
  abstract swapped(): AnyView;
  /** The played square with a name, or -1. */
  abstract squareNamed(name: string): number;

  get plies(): number {
    return this.context.record.replay.plies;
  }

  /** The side that made the move to a ply, in the record, even if this view swaps the colours. */
  moverTo(ply: number): number {
    return this.context.moverTo(ply);
  }

  /** The length of a set of squares. */
  get words(): number {
    return this.size * this.stride / 32;
  }

  /** The set of the played squares that pass a test. */
  setOf(holds: (file: number, rank: number, square: number) => boolean): Squares {
    const set = new Int32Array(this.words);
    for (const square of this.squares) {
      if (holds(square % this.stride, Math.floor(square / this.stride), square)) {
        set[square >> 5] |= 1 << square;
      }
    }
    return set;
  }

  /** Works something out once for each record. */
  remembered<Value>(compute: () => Value): () => Value {
    let serial = -1;
    let value: Value;
    return () => {
      if (serial !== this.context.serial) {
        value = compute();
        serial = this.context.serial;
      }
      return value;
    };
  }

  /** The same for what does not depend on the player, so that both sides share it. */
  shared<Value>(compute: () => Value): () => Value {
    let serial = -1;
    let value: Value;
    return () => {
      if (serial !== this.context.lineSerial) {
        value = compute();
        serial = this.context.lineSerial;
      }
      return value;
    };
  }
}

export type AnyView = ChessView | DraughtsView;

export class ChessView extends View<ChessState> {
  readonly family = "chess";
  readonly size = 8;
  readonly stride = 8;
  readonly squares: readonly number[] = [...SQUARE_NAMES.keys()];
  readonly names = SQUARE_NAMES;
  readonly #mirrored = new ChessState();

  at(ply: number): ChessState {
    const state = this.context.record.chess.at(ply);
    if (!state.turnIsKnown) settleTurn(state);
    return this.seen(state);
  }

  seen(state: ChessState): ChessState {
    return this.isSwapped ? mirrorChess(state, this.#mirrored) : state;
  }

  /** The move that leads to a ply. Ask for it before the position that it is played in. */
  moveTo(ply: number): number {
    const move = this.context.record.chess.moveTo(ply);
    return this.isSwapped ? mirrorChessMove(move) : move;
  }

  moveName(ply: number): string {
    if (!this.isSwapped) return this.context.record.chess.moveName(ply);
    const move = this.moveTo(ply);
    return writeSan(this.at(ply - 1), move);
  }

  swapped(): ChessView {
    return new ChessView(this.context, !this.isSwapped);
  }

  squareNamed(name: string): number {
    return SQUARE_NAMES.indexOf(name);
  }
}

export class DraughtsView extends View<DraughtsState> {
  readonly family = "draughts";
  readonly variant: Variant;
  readonly size: number;
  readonly stride = 16;
  readonly squares: readonly number[];
  readonly names: readonly string[];
  readonly #mirrored: DraughtsState;

  constructor(context: QueryContext, isSwapped: boolean, variant: Variant) {
    super(context, isSwapped);
    this.variant = variant;
    this.size = variant.size;
    this.squares = variant.squares;
    this.names = variant.names;
    this.#mirrored = new DraughtsState(variant);
  }

  at(ply: number): DraughtsState {
    return this.seen(this.context.record.draughts.at(ply));
  }

  seen(state: DraughtsState): DraughtsState {
    return this.isSwapped ? mirrorDraughts(state, this.#mirrored) : state;
  }

  /** Where the move that leads to a ply starts or ends. */
  endOfMove(ply: number, isStart: boolean): number {
    const line = this.context.record.draughts;
    const moves = line.movesBefore(ply);
    const move = line.moveTo(ply);
    return this.#seenSquare(isStart ? moves.originOf(move) : moves.targetOf(move));
  }

  #seenSquare(square: number): number {
    return this.isSwapped ? turnedSquare(square, this.size) : square;
  }

  moveName(ply: number): string {
    const name = this.context.record.draughts.moveName(ply);
    if (!this.isSwapped) return name;
    return name.replace(
      /[a-l]?\d+/g,
      (square) => this.names[this.#seenSquare(this.squareNamed(square))],
    );
  }

  swapped(): DraughtsView {
    return new DraughtsView(this.context, !this.isSwapped, this.variant);
  }

  squareNamed(name: string): number {
    const square = this.variant.squareNamed(name);
    return square >= 0 && this.variant.isPlayed(square) ? square : -1;
  }
}
