// A compiled expression, and how its value is taken as one of another type.
import type { ByteBuffer } from "../base/text/byte_buffer.ts";
import { fieldText, type FieldValue } from "../formats/record/fields.ts";

/** A bit for each square, 32 to a word. A term reuses its array, so a value is only lent. */
export type Squares = Int32Array;

interface Values {
  number: number;
  text: string;
  boolean: boolean;
  set: Squares;
  /** Whether this is text or a number depends on what stands beside it. */
  field: FieldValue;
}

export type Type = keyof Values;

/** Gives the value at a ply of the record at hand, or `undefined` where it is missing. */
export type Evaluate<Value> = (ply: number) => Value | undefined;

/** A ply for `viable` that means: the moves are scanned, but no position has been looked at. */
export const BEFORE_PLAY = -1;
/** A ply for `viable` that means: only the record's fields have been read. */
export const BEFORE_MOVES = -2;

/** The ways in which `tally` adds up a group. */
export type Fold = "sum" | "avg" | "median" | "min" | "max";

/** What a value is a figure of. An expression takes the first of these that one of its parts has. */
const MEASURES = ["group", "move", "position", "game"] as const;
export type Measure = typeof MEASURES[number];

/** The field behind a term. Its methods warn of the values that could not be used. */
export interface FieldSource {
  /** Whether its name says that it holds a date. */
  readonly isDate: boolean;
  /** Whether it is a round, such as "3.10", whose parts are numbers of their own. */
  readonly isRound: boolean;
  onMisfit(text: string, wanted: "number" | "date" | "text" | "boolean"): void;
}

/** The fixed values of a name. */
export interface Choices {
  readonly name: string;
  readonly values: readonly string[];
  /** Whether they compare in the order of `values`. */
  readonly isOrdered?: boolean;
}

export interface Term<Of extends Type = Type> {
  readonly type: Of;
  readonly at: Evaluate<Values[Of]>;
  /** What its value depends on. */
  readonly reads: "nothing" | "fields" | "record" | "position";
  readonly measures: Measure;
  /** False where a score or clock that it rests on is missing, so that a failed test is no "no". */
  readonly isMeasured?: (ply: number) => boolean;
  /**
   * Prunes a search: it gives false once no position from this ply on can pass the term as a test.
   */
  readonly viable?: (ply: number) => boolean;
  /** Whether only a game's last position can pass the term as a test. */
  readonly isFinal?: boolean;
  /** Whether a game has just one position that passes the term as a test, or none. */
  readonly isOnce?: boolean;
  /** Whether it says whose move is meant, as `mine` does. */
  readonly picksSide?: boolean;
  readonly choices?: Choices;
  /** Whether `tally` makes a row of each word of its value. */
  readonly isList?: boolean;
  /** Whether it is the ply itself, which only ever grows. */
  readonly isPly?: boolean;

  readonly source?: FieldSource;
  /** A number as the query spells it, since a long one is rounded. */
  readonly digits?: string;
}

export const TYPE_NAMES: Readonly<Record<Type, string>> = {
  number: "a number",
  text: "text",
  boolean: "true or false",
  set: "a set of squares",
  field: "a field",
};

export function isSet(term: Term): term is Term<"set"> {
  return term.type === "set";
}

export function constant<Of extends Type>(type: Of, value: Values[Of]): Term<Of> {
  return { type, at: () => value, reads: "nothing", measures: "game" };
}

/**
 * A text that can also be written straight as bytes, which is several times as fast as by way of a
 * string. It is never missing, and has nothing that CSV would escape.
 */
export interface Writable {
  write?(ply: number, out: ByteBuffer): void;
}

export function ofPosition<Of extends Type>(type: Of, at: Evaluate<Values[Of]>): Term<Of> {
  return { type, at, reads: "position", measures: "position" };
}

/** A figure of the whole game that takes its positions to work out. It chooses none of them. */
export function ofGame<Of extends Type>(type: Of, at: Evaluate<Values[Of]>): Term<Of> {
  return { type, at, reads: "position", measures: "game" };
}

export function ofRecord<Of extends Type>(type: Of, at: Evaluate<Values[Of]>): Term<Of> {
  return { type, at, reads: "record", measures: "game" };
}

export function ofFields<Of extends Type>(type: Of, at: Evaluate<Values[Of]>): Term<Of> {
  return { type, at, reads: "fields", measures: "game" };
}

/** A term that reads whatever its operands do. */
export function derived<Of extends Type>(
  type: Of,
  operands: readonly Term[],
  at: Evaluate<Values[Of]>,
): Term<Of> {
  const reads = (["position", "record", "fields"] as const).find((what) =>
    operands.some(({ reads }) => reads === what)
  );
  const measures = MEASURES.find((what) => operands.some(({ measures }) => measures === what));
  const tests = operands.flatMap(({ isMeasured }) => isMeasured ?? []);
  const isMeasured = (ply: number): boolean => tests.every((test) => test(ply));
  return {
    type,
    at,
    reads: reads ?? "nothing",
    measures: measures ?? "game",
    isMeasured: tests.length > 0 ? isMeasured : undefined,
    picksSide: operands.some(({ picksSide }) => picksSide),
  };
}

const NUMBER = /^\s*[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?\s*$/i;

export function looksLikeNumber(text: string): boolean {
  return NUMBER.test(text);
}

/** Whether text is a whole number with more digits than a number may keep. */
export function isLongWhole(text: string): boolean {
  return /^-?\d{16,400}$/.test(text) && !Number.isSafeInteger(Number(text));
}

/** A provisional rating, such as "1500?", is its number. */
export function fieldNumber(value: FieldValue | undefined): number | undefined {
  if (typeof value !== "string") return typeof value === "number" ? value : undefined;
  if (looksLikeNumber(value)) return Number(value);
  return /^\d+\?$/.test(value) ? parseInt(value) : undefined;
}

/** Whether a field only says that its value is not known: "?", "-", "????.??.??" or nothing. */
export function isUnknownMark(text: string): boolean {
  return /^[-?./\s]*$/.test(text);
}

function fieldTruth(value: FieldValue | undefined): boolean | undefined {
  const text = typeof value === "object" ? "" : String(value);
  return /^(?:true|1)$/i.test(text) ? true : /^(?:false|0)$/i.test(text) ? false : undefined;
}

/** A term's value as one of a type, if it has that type or is a field that may. */
export function coerced<Of extends Type>(term: Term, type: Of): Evaluate<Values[Of]> | undefined {
  if (term.type === type) return term.at as Evaluate<Values[Of]>;
  if (term.type !== "field" || type === "set") return undefined;
  const at = term.at as Evaluate<FieldValue>;
  const convert = type === "number" ? fieldNumber : type === "boolean" ? fieldTruth : fieldText;
  return (ply) => {
    const value = at(ply);
    if (value === undefined) return undefined;
    const converted = convert(value);
    if (converted === undefined && !isUnknownMark(fieldText(value))) {
      term.source?.onMisfit(fieldText(value), type as "number" | "boolean");
    }
    return converted as Values[Of] | undefined;
  };
}

function isEmptySet(squares: Squares): boolean {
  for (let word = 0; word < squares.length; word++) if (squares[word] !== 0) return false;
  return true;
}

/** A term as a test. */
export function truthOf({ type, at }: Term): (ply: number) => boolean {
  if (type === "boolean") return (ply) => at(ply) === true;
  if (type === "field") {
    return (ply) => {
      const value = at(ply) as FieldValue | undefined;
      return Boolean(value) && fieldTruth(value) !== false && fieldNumber(value) !== 0;
    };
  }
  if (type !== "set") return (ply) => Boolean(at(ply));
  return (ply) => {
    const squares = at(ply) as Squares | undefined;
    return squares !== undefined && !isEmptySet(squares);
  };
}

/** A term as something to add up. A test counts as 1 or 0, so that its mean is a share. */
export function amountOf(term: Term): Term<"number"> {
  const { type, at, isMeasured } = term;
  const number = coerced(term, "number");
  if (number) return derived("number", [term], number);
  const passes = truthOf(term);
  return derived("number", [term], (ply) => {
    const isMissing = isMeasured?.(ply) === false || (type === "boolean" && at(ply) === undefined);
    return isMissing ? undefined : Number(passes(ply));
  });
}

/** Whether a test may still pass. One that reads no position knows that before any is played. */
export function viabilityOf(term: Term): Term["viable"] {
  if (term.reads === "position") return term.viable;
  const passes = truthOf(term);
  if (term.reads !== "record") return () => passes(0);
  return (ply) => ply === BEFORE_MOVES ? term.viable?.(ply) ?? true : passes(0);
}

/** Makes a function that finds the first ply from one to another that passes a test, or gives -1. */
export function searcher(term: Term): (first: number, last: number, plies: number) => number {
  const passes = truthOf(term);
  const viable = viabilityOf(term);
  const { isFinal } = term;
  return (first, last, plies) => {
    if (viable?.(BEFORE_PLAY) === false) return -1;
    for (let ply = isFinal ? Math.max(first, plies) : first; ply <= last; ply++) {
      if (viable?.(ply) === false) break;
      if (passes(ply)) return ply;
    }
    return -1;
  };
}

export function squareNames(
  set: Squares,
  { squares, names }: { squares: readonly number[]; names: readonly string[] },
): string[] {
  const holds = (square: number): boolean => ((set[square >> 5] >> square) & 1) === 1;
  return squares.filter(holds).map((square) => names[square]);
}
