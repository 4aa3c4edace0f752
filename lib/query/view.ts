// How compiled terms see the record at hand: as it is, or with the colours swapped.
import { BLACK, WHITE } from "../base/color.ts";
import type { Family } from "../base/family.ts";
import { type FrontEnd, optionName } from "../base/options.ts";
import { settleTurn } from "../chess/check.ts";
import { mirrorChess, mirrorChessMove } from "../chess/mirror.ts";
import { SQUARE_NAMES } from "../chess/square_set.ts";
import { ChessState } from "../chess/state.ts";
import { writeSan } from "../chess/write_move.ts";
import { mirrorDraughts, turnedSquare } from "../draughts/mirror.ts";
import { DraughtsState } from "../draughts/state.ts";
import type { Variant } from "../draughts/variant.ts";
import { POINTS, sharesIn } from "../formats/game/scan/game_end.ts";
import type { InputRecord } from "../formats/record/record.ts";
import {
  hasTwoResults,
  resultOf,
  unreadResultOf,
  writtenResultOf,
} from "../formats/record/summary.ts";
import type { Observations } from "../formats/record/task.ts";
import type { SearchListener } from "../solve/budget.ts";
import type { Book } from "./book.ts";
import type { Squares } from "./term.ts";

/** What the topics of a context's observations start with. */
export const WARNING = "warning: ";
export const HAD_FIELD = "field: ";
export const ASKED_NOTE = "asked for ";
export const HAD_NOTE = "had ";
export const UNREAD_RESULT = "result: ";
/** A warning names this many of its examples. */
export const MOST_EXAMPLES = 4;

function unnamedRulesWarning(frontEnd: FrontEnd): string {
  return "the draughts rules are not named, so 1-0 counts as a win for White; " +
    "in English draughts it is one for Black, " +
    `so name them with ${optionName(frontEnd, "rules")} or a GameType tag`;
}

function twoResultsWarning(result: string): string {
  return "a row's result is not that of the game in it; the final position decides, " +
    `or else the row, so the first such game counts as ${result}`;
}

export type Requirement = "player" | "book";

/** What all of a query's terms share: the record at hand, the player's side, the book and warnings. */
export class QueryContext {
  record!: InputRecord;
  path: string | undefined;
  /** Whether warnings name flags, and not the module's options. */
  areFlags: boolean | undefined;
  /** Changes with each record, so that terms know when what they remember is stale. */
  serial = 0;
  /** The same, but it stays while one line is looked at for each side. */
  lineSerial = 0;
  onSearch: SearchListener | undefined;
  /** The side that the record is being looked at for, if a player was named. */
  side: number = WHITE;
  /** For each requirement that is not met, why a name that has it is refused. */
  lacks: Partial<Record<Requirement, string>> = {
    player: "needs a player; name one with the player option",
    book: "needs a book; name one with the book option",
  };
  book: Book | undefined;

  readonly observations: Observations;

  constructor(observations: Observations = new Map()) {
    this.observations = observations;
  }

  notice(topic: string, example: string = ""): void {
    if (!this.observations.has(topic)) this.observations.set(topic, example);
  }

  /** Keeps a warning for the end of the run. The words are made only the first time. */
  warn(topic: string, words: () => string): void {
    if (!this.observations.has(WARNING + topic)) this.observations.set(WARNING + topic, words());
  }

  /** The examples of the topics that start alike. */
  examples(prefix: string, observations: Observations = this.observations): string[] {
    return [...observations].flatMap(([topic, text]) => topic.startsWith(prefix) ? [text] : []);
  }

  /** Keeps one example more than a warning names, so that it can tell that there are others. */
  noticeExample(prefix: string, key: string, example: string): void {
    if (this.observations.has(prefix + key) || this.examples(prefix).length > MOST_EXAMPLES) return;
    this.observations.set(prefix + key, example);
  }

  /** The record's standard result. One that cannot be read is kept for a warning. */
  result(): string | undefined {
    const result = resultOf(this.record);
    if (result !== undefined && hasTwoResults(this.record)) {
      this.warn("two results", () => twoResultsWarning(result));
    }
    const unread = result === undefined ? unreadResultOf(this.record) : undefined;
    if (unread !== undefined) this.noticeExample(UNREAD_RESULT, unread, unread);
    return result;
  }

  /** A side's share of the point, by its rule set's way of writing results. After a forfeit the two may not add up to 1. */
  pointsOf(side: number): number | undefined {
    const { record } = this;
    const result = this.result();
    if (result === undefined) return undefined;
    const written = result === "1/2-1/2" ? writtenResultOf(record) ?? result : result;
    const points = written !== result && sharesIn(written) || POINTS[result];
    if (record.family === "chess" || points[0] === points[1]) return points[side];
    const first = record.draughts.firstSideOfResults();
    if (first === undefined) this.warn("results", () => unnamedRulesWarning(this));
    return points[side ^ (first ?? WHITE)];
  }

  /** The side that got the whole point. */
  winner(): number | undefined {
    const whites = this.pointsOf(WHITE);
    if (whites === 1) return WHITE;
    return whites === 0 && this.pointsOf(BLACK) === 1 ? BLACK : undefined;
  }

  /** The side that made the move to a ply. */
  moverTo(ply: number): number {
    return this.record.replay.at(0).turn ^ ((ply - 1) & 1);
  }

  turnTo(record: InputRecord): void {
    this.record = record;
    this.serial++;
    this.lineSerial++;
  }

  turnToSide(side: number): void {
    this.side = side;
    this.serial++;
  }
}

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
