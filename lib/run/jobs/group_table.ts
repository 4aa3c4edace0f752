// A tally's groups, with their counts, sums and extremes.
import { MAX_TALLY_GROUPS, MAX_UNIQUE_KEYS } from "../../base/limits.ts";
import { PackedKeys } from "../../base/text/packed_keys.ts";
import { numberIn, PackedValues, type Parcel } from "../../base/text/packed_values.ts";
import type { Aggregate } from "../../query/compiler.ts";
import type { QueryValue } from "../../query/program.ts";
import type { Fold } from "../../query/term.ts";
import { requireRoom } from "./holdings.ts";
import { compareRanks, rankOf } from "./ordering.ts";

/** In billionths. Integers add up alike in any order, so threads give the same digits as one. */
type Sum = number | bigint;

/** One column's sum or extreme value in one group. */
type Figure = Sum | QueryValue | Counts;

/** For a median, how often each value has come. */
type Counts = Map<number, number>;

/** A group counts its rows, its games, and those that White won, drew and lost; or that the player did. */
export const ROWS = 0;
export const GAMES = 1;
export const COUNTS = 5;

/** The contents of a `GroupTable`, on their way from a task to the gatherer. */
export interface Groups {
  readonly keys: Parcel;
  readonly counts: Parcel;
  readonly figures: readonly Figure[][];
  /** The length of each key, for the limit. */
  readonly lengths: Parcel;
}

function isExtreme(fold: Fold): boolean {
  return fold === "min" || fold === "max";
}

/** A sum is a number while that is exact. */
function sumOf(value: number): Sum {
  const whole = Math.trunc(value);
  const fraction = Math.round((value - whole) * 1e9);
  return Math.abs(whole) < 9e6
    ? whole * 1e9 + fraction
    : BigInt(whole) * 1_000_000_000n + BigInt(fraction);
}

function addSums(one: Sum, other: Sum): Sum {
  const sum = typeof one === "number" && typeof other === "number" ? one + other : NaN;
  return Number.isSafeInteger(sum) ? sum : BigInt(one) + BigInt(other);
}

function multiple(sum: Sum, times: number): Sum {
  const product = typeof sum === "number" ? sum * times : NaN;
  return Number.isSafeInteger(product) ? product : BigInt(sum) * BigInt(times);
}

function combined({ fold, term }: Aggregate, one: Figure, other: Figure): Figure {
  if (!isExtreme(fold)) return addSums(one as Sum, other as Sum);
  const order = term.choices?.isOrdered ? term.choices.values : undefined;
  const [rank, otherRank] = [one, other].map((value) =>
    order?.indexOf(value as string) ?? rankOf(value as QueryValue, term)
  );
  return compareRanks(otherRank, rank, fold === "max") < 0 ? other : one;
}

/** The middle one of so many values, or the mean of the middle two. */
function medianOf(counts: Counts, all: number): number {
  let seen = 0;
  let lower: number | undefined;
  for (const value of Float64Array.from(counts.keys()).sort()) {
    seen += counts.get(value) ?? 0;
    if (2 * seen >= all) lower ??= value;
    if (2 * seen > all) return Number((((lower ?? value) + value) / 2).toPrecision(15));
  }
  return NaN;
}

/** Groups by their numbers, which are in the order of first sight. */
export class GroupTable {
  /** The values that make each group, in JSON. */
  readonly keys = new PackedKeys();
  readonly #aggregates: readonly Aggregate[];
  /** For each group, its counts and then how many values each aggregate has had. */
  readonly #counts = new PackedValues<number>();
  readonly #width: number;
  /** For each aggregate, every group's figure. */
  #figures: Figure[][];
  readonly #lengths = new PackedValues<number>();
  #characters = 0;
  #lastValues: readonly QueryValue[] | undefined;
  #lastGroup = 0;
  /** How many distinct values are held for medians. */
  #medianValues = 0;

  constructor(aggregates: readonly Aggregate[]) {
    this.#aggregates = aggregates;
    this.#width = COUNTS + aggregates.length;
    this.#figures = aggregates.map(() => []);
  }

  /** Rows in a run often share their group, which then needs no key. */
  groupOf(values: readonly QueryValue[]): number {
    const last = this.#lastValues;
    let same = 0;
    while (last && same < values.length && values[same] === last[same]) same++;
    if (last && same === values.length) return this.#lastGroup;
    const key = JSON.stringify(values);
    const group = this.keys.enter(key);
    if (this.#openIfNew(group)) this.#lengths.push(key.length);
    this.#lastValues = values;
    this.#lastGroup = group;
    return group;
  }

  count(group: number, at: number): number {
    return this.#counts.numberAt(group * this.#width + at);
  }

  addCount(group: number, at: number, count: number): void {
    this.#counts.setNumber(group * this.#width + at, this.count(group, at) + count);
  }

  addValue(group: number, at: number, value: QueryValue, times: number): void {
    if (value === null) return;
    const { fold } = this.#aggregates[at];
    if (fold === "median") this.#addToMedian(group, at, value as number, times);
    else if (!isExtreme(fold)) {
      this.#addFigure(group, at, times, multiple(sumOf(value as number), times));
    } else if (rankOf(value) !== null) this.#addFigure(group, at, times, value);
  }

  total(group: number, at: number): QueryValue {
    const { fold } = this.#aggregates[at];
    const count = this.count(group, COUNTS + at);
    const figure = this.#figures[at][group];
    if (count === 0) return null;
    if (isExtreme(fold)) return figure as QueryValue;
    if (fold === "median") return medianOf(figure as Counts, count);
    return Number(`${figure}e-9`) / (fold === "avg" ? count : 1);
  }

  /** Empties the table. */
  take(): Groups {
    const figures = this.#figures;
    this.#figures = figures.map(() => []);
    this.#medianValues = 0;
    this.#lastValues = undefined;
    return {
      keys: this.keys.take(),
      counts: this.#counts.take(),
      figures,
      lengths: this.#lengths.take(),
    };
  }

  merge({ keys, counts, figures, lengths }: Groups): void {
    for (let from = 0; from < keys.length; from++) {
      const group = this.keys.enterFrom(keys, from);
      if (this.#openIfNew(group)) {
        this.#characters += numberIn(lengths, from);
        requireRoom(this.keys.size, this.#characters, MAX_TALLY_GROUPS, "groups");
      }
      for (let at = 0; at < this.#width; at++) {
        const count = numberIn(counts, from * this.#width + at);
        if (at < COUNTS) this.addCount(group, at, count);
        else if (count > 0) this.#addFigure(group, at - COUNTS, count, figures[at - COUNTS][from]);
      }
    }
  }

  #openIfNew(group: number): boolean {
    if (group * this.#width < this.#counts.length) return false;
    for (let at = 0; at < this.#width; at++) this.#counts.push(0);
    for (const figures of this.#figures) figures.push(0);
    return true;
  }

  #addToMedian(group: number, at: number, value: number, times: number): void {
    const counts = (this.#figures[at][group] || new Map()) as Counts;
    const known = counts.get(value) ?? 0;
    if (known === 0) {
      requireRoom(++this.#medianValues, 0, MAX_UNIQUE_KEYS, "distinct values for medians");
    }
    this.#figures[at][group] = counts.set(value, known + times);
    this.addCount(group, COUNTS + at, times);
  }

  /** Adds the figure of so many values. */
  #addFigure(group: number, at: number, count: number, figure: Figure): void {
    if (figure instanceof Map) {
      for (const [value, times] of figure as Counts) this.#addToMedian(group, at, value, times);
      return;
    }
    const figures = this.#figures[at];
    const isFirst = this.count(group, COUNTS + at) === 0;
    figures[group] = isFirst ? figure : combined(this.#aggregates[at], figures[group], figure);
    this.addCount(group, COUNTS + at, count);
  }
}
