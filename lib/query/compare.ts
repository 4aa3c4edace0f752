// How two values compare. A field is a number, a date or text, by what it and its neighbour hold.
// A field that fits none of these fails the test, and is remembered for a warning.
import { fieldText, type FieldValue } from "../formats/record/fields.ts";
import { type DateSpan, DAY, isBlankDate, readDate } from "./dates.ts";
import { type Evaluate, fieldNumber, isUnknownMark, type Term } from "./term.ts";

type Scalar = number | string | boolean | bigint;
export type Sign = "==" | "!=" | "<" | "<=" | ">" | ">=";

export const COMPARISONS: Readonly<Record<Sign, (left: Scalar, right: Scalar) => boolean>> = {
  "==": (left, right) => left === right,
  "!=": (left, right) => left !== right,
  "<": (left, right) => left < right,
  "<=": (left, right) => left <= right,
  ">": (left, right) => left > right,
  ">=": (left, right) => left >= right,
};

const MIRRORED: Readonly<Record<Sign, Sign>> = {
  "==": "==",
  "!=": "!=",
  "<": ">",
  "<=": ">=",
  ">": "<",
  ">=": "<=",
};

/**
 * Whether the comparison holds whatever a date's unknown parts are. A query's date stands for its
 * whole span. Another field's is one day somewhere within it.
 */
function datesHold(sign: Sign, date: DateSpan, other: DateSpan, isWholeSpan: boolean): boolean {
  const isBefore = date.last < other.first;
  const isAfter = date.first > other.last;
  if (sign === "<" || sign === ">" || sign === "!=") {
    return (sign !== ">" && isBefore) || (sign !== "<" && isAfter);
  }
  const width = isWholeSpan || other.hasTime ? other.last - other.first : DAY - 1;
  return (sign === ">=" || date.last <= other.first + width) &&
    (sign === "<=" || date.first >= other.last - width);
}

/** Integers that a number would round are compared by their digits. */
function numbersHold(sign: Sign, one: number, other: number, texts: () => string[]): boolean {
  if (one !== other || Math.abs(one) <= Number.MAX_SAFE_INTEGER) {
    return COMPARISONS[sign](one, other);
  }
  const both = texts();
  const areWhole = both.every((text) => /^\s*-?\d{1,400}\s*$/.test(text));
  return areWhole ? COMPARISONS[sign](BigInt(both[0]), BigInt(both[1])) : COMPARISONS[sign](0, 0);
}

/** The numbers in a round such as "3.10". Parts that are not known are left out. */
export function roundParts(text: string): number[] | undefined {
  const parts = /^\s*(\d{1,9}(?:[.-]\d{1,9})*)(?:\.[?-]*)*\s*$/.exec(text)?.[1];
  return parts?.split(/[.-]/).map(Number);
}

/** A round in a query stands for all that start with it, so that 3 includes 3.1. */
function roundsHold(sign: Sign, round: number[], wanted: number[], isWholeSpan: boolean): boolean {
  const length = isWholeSpan ? wanted.length : Math.max(round.length, wanted.length);
  let at = 0;
  while (at < length - 1 && round[at] === wanted[at]) at++;
  return COMPARISONS[sign](round[at] ?? -1, wanted[at] ?? -1);
}

/** A value as a number and as a date, each worked out once while the value stays the same. */
class Reading {
  text = "";
  number: number | undefined;
  #value: FieldValue | undefined;
  #date: DateSpan | undefined | null = null;

  of(value: FieldValue): this {
    if (value === this.#value) return this;
    this.#value = value;
    this.text = fieldText(value);
    this.number = fieldNumber(value);
    this.#date = null;
    return this;
  }

  /** A number in a query can only be a year, since 2020.1 and 2020.10 are the same number. */
  get date(): DateSpan | undefined {
    if (this.#date === null) {
      const isFraction = typeof this.#value === "number" && !Number.isInteger(this.#value);
      this.#date = isFraction ? undefined : readDate(this.text);
    }
    return this.#date;
  }
}

function compareField(sign: Sign, field: Term, other: Term): Evaluate<boolean> {
  const isOrdering = sign !== "==" && sign !== "!=";
  /** What a comparison gives for a value that is not known, or is of another type. */
  const differs = sign === "!=";
  const { source } = field;
  const isField = other.type === "field";
  const isNumeric = other.type === "number";
  const mine = new Reading();
  const theirs = new Reading();
  const texts = (): string[] => [mine.text, other.digits ?? theirs.text];
  // "2020.03" may be a month or a number, and only the field's name tells.
  const prefersDates = source?.isDate === true;

  function asDates(): boolean | undefined {
    const { date } = mine;
    const wanted = date && theirs.date;
    if (!date || !wanted || (isBlankDate(wanted) && !isField && !isOrdering)) return undefined;
    if (wanted.isAmbiguous && !isField && mine.text !== theirs.text) {
      source?.onMisfit(theirs.text, "date");
      return false;
    }
    if (differs && isBlankDate(date) !== isBlankDate(wanted)) return true;
    const holds = datesHold(sign, date, wanted, !isField);
    const isOpen = date.isAmbiguous && date.last >= wanted.first && date.first <= wanted.last;
    if (!holds && isOpen) source?.onMisfit(mine.text, "date");
    return holds;
  }

  /** The type that both values need for an order, or none if they can be ordered as text. */
  function expectedType(): "date" | "number" | "text" | undefined {
    if (!isField && theirs.date && (prefersDates || theirs.number === undefined)) return "date";
    if (theirs.number !== undefined) return "number";
    return mine.number === undefined ? undefined : "text";
  }

  function compare(): boolean {
    const round = source?.isRound ? roundParts(mine.text) : undefined;
    const wantedRound = round && roundParts(other.digits ?? theirs.text);
    if (round && wantedRound) return roundsHold(sign, round, wantedRound, !isField);
    const { number } = mine;
    const areNumbers = number !== undefined && theirs.number !== undefined;
    const verdict = areNumbers && !prefersDates ? undefined : asDates();
    if (verdict !== undefined) return verdict;
    const isTextEquality = !isOrdering && !isField && !isNumeric;
    if (isTextEquality) return COMPARISONS[sign](mine.text, theirs.text);
    if (number !== undefined && theirs.number !== undefined) {
      return numbersHold(sign, number, theirs.number, texts);
    }
    const hasNumber = number !== undefined || theirs.number !== undefined;
    const isUnknown = isUnknownMark(mine.text) || (isField && isUnknownMark(theirs.text));
    if (isUnknown && (isOrdering || hasNumber)) return differs;
    if (differs) return mine.text !== theirs.text;
    if (!isNumeric && !isOrdering) return COMPARISONS[sign](mine.text, theirs.text);

    const wanted = expectedType();
    if (wanted === undefined && mine.date && !isField && !/^\d{4}/.test(theirs.text)) {
      source?.onMisfit(theirs.text, "date");
      return false;
    }
    if (wanted === undefined) return COMPARISONS[sign](mine.text, theirs.text);
    if (wanted === "text" && isField) other.source?.onMisfit(theirs.text, "number");
    else source?.onMisfit(mine.text, wanted);
    return false;
  }

  return (ply) => {
    const value = field.at(ply) as FieldValue | undefined;
    const wanted = value === undefined ? undefined : other.at(ply) as FieldValue | undefined;
    if (value === undefined || wanted === undefined) return false;
    mine.of(value);
    theirs.of(wanted);
    return compare();
  };
}

/** For two terms of which one is a field, and the other a field, a number or text. */
export function compareFields(sign: Sign, left: Term, right: Term): Evaluate<boolean> {
  return left.type === "field"
    ? compareField(sign, left, right)
    : compareField(MIRRORED[sign], right, left);
}
