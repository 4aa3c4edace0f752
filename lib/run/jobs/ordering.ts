// The order that a user asks for: its options, and how two values compare in it.
import type { Options } from "../../base/options.ts";
import { roundParts } from "../../query/compare.ts";
import { DAY, readDate } from "../../query/dates.ts";
import { parseOrder } from "../../query/parser.ts";
import type { Program, QueryValue, Traits } from "../../query/program.ts";
import { fieldNumber, isLongWhole, isUnknownMark } from "../../query/term.ts";
import type { Sample } from "./reservoir.ts";
import { cellText } from "./row_text.ts";

/** A value as it sorts. A date is its year with a fraction, so that a bare year sorts among dates. */
export type Rank = number | bigint | string | null;

export function rankOf(value: QueryValue, { source, choices }: Partial<Traits> = {}): Rank {
  // Speeds and phases sort by the alphabet, as any text does. Nobody wants that of weekdays.
  if (choices?.name === "weekday" && value !== null) return choices.values.indexOf(value as string);
  const round = source?.isRound ? roundParts(cellText(value)) : undefined;
  if (round) return round.reduceRight((rest, part) => part + (rest + 1) / 100_000, -1);
  if (typeof value === "number" || typeof value === "boolean") return Number(value);
  const text = cellText(value);
  const number = fieldNumber(text);
  if (number !== undefined) return isLongWhole(text) ? BigInt(text) : number;
  if (isUnknownMark(text)) return null;
  const date = readDate(text);
  return date ? date.first / DAY / 10_000 : text.toLowerCase();
}

export function ranksOf(order: Program, ply: number): Rank[] {
  return order.values(ply).map((value, column) => rankOf(value, order.columns[column]));
}

/** Numbers and dates come before text, and missing last, in either direction. */
export function compareRanks(one: Rank, other: Rank, isReversed: boolean): number {
  if (one === null || other === null) return Number(one === null) - Number(other === null);
  const order = one < other ? -1 : Number(one > other);
  const kinds = Number(typeof one === "string") - Number(typeof other === "string");
  return kinds || (isReversed ? -order : order);
}

export interface Ordering {
  /** The columns to sort by. */
  readonly sort?: string;
  /** For each of them, whether the greatest comes first. */
  readonly descending: readonly boolean[];
  readonly mostMatches: number;
  readonly sample?: Sample;
}

/** Whether later records have a say in what becomes of a match, sorting aside. */
export function takesFewer({ mostMatches, sample }: Ordering): boolean {
  return mostMatches < Infinity || sample !== undefined;
}

/** Reads how many are wanted, for a job that does not sort. */
export function numberWantedOf(options: Options): Ordering {
  const size = options.whole("sample");
  const seed = options.whole("seed") ?? 1;
  options.requireWith("seed", "sample");
  return {
    descending: [],
    mostMatches: options.whole("maxCount") ?? Infinity,
    sample: size === undefined ? undefined : { size, seed },
  };
}

export function orderingOf(options: Options): Ordering {
  options.requireWith("reverse", "sort");
  const text = options.text("sort");
  const order = text === undefined ? undefined : parseOrder(text);
  const isReversed = options.isOn("reverse");
  return {
    ...numberWantedOf(options),
    sort: order?.columns,
    descending: order?.descending.map((isDescending) => isDescending !== isReversed) ?? [],
  };
}
