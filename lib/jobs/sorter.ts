// What only the run as a whole can do with matches: drop repeats, sort, and stop at enough.
import { Overflow } from "../base/errors.ts";
import {
  grouped,
  MAX_HELD_CHARACTERS,
  MAX_SORTED_RECORDS,
  MAX_UNIQUE_KEYS,
  MIB,
} from "../base/limits.ts";
import type { Options } from "../base/options.ts";
import { roundParts } from "../query/compare.ts";
import { DAY, readDate } from "../query/dates.ts";
import { parseOrder } from "../query/parser.ts";
import type { Program, QueryValue } from "../query/program.ts";
import { fieldNumber, type FieldSource, isUnknownMark } from "../query/term.ts";
import { Holdings } from "./holdings.ts";
import type { Gatherer } from "./job.ts";
import type { Ledger } from "./ledger.ts";
import { cellText } from "./row_text.ts";

/** A value as it sorts. A date is its year with a fraction, so that a bare year sorts among dates. */
export type Rank = number | bigint | string | null;

export function rankOf(value: QueryValue, source?: FieldSource): Rank {
  const round = source?.isRound ? roundParts(cellText(value)) : undefined;
  if (round) return round.reduceRight((rest, part) => part + (rest + 1) / 100_000, -1);
  if (typeof value === "number" || typeof value === "boolean") return Number(value);
  const text = cellText(value);
  const number = fieldNumber(text);
  if (number !== undefined) return /^\d{16,400}$/.test(text) ? BigInt(text) : number;
  if (isUnknownMark(text)) return null;
  const date = readDate(text);
  return date ? date.first / DAY / 10_000 : text.toLowerCase();
}

export function ranksOf(order: Program, ply: number): Rank[] {
  return order.values(ply).map((value, column) => rankOf(value, order.columns[column].source));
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
}

export function orderingOf(options: Options): Ordering {
  options.requireWith("reverse", "sort");
  const text = options.text("sort");
  const order = text === undefined ? undefined : parseOrder(text);
  const isReversed = options.isOn("reverse");
  return {
    sort: order?.columns,
    descending: order?.descending.map((isDescending) => isDescending !== isReversed) ?? [],
    mostMatches: options.whole("maxCount", 1) ?? Infinity,
  };
}

/** A match that later ones may outrank, and earlier ones rule out. */
export interface Candidate<Content> {
  readonly content: Content;
  /** Only the first with a key is kept. */
  readonly key?: string;
  readonly ranks?: readonly Rank[];
  /** About how many bytes its content holds. */
  readonly size?: number;
}

/** Receives candidates in the input's order, and writes those that are wanted in theirs. */
export class Sorter<Content> implements Gatherer<Candidate<Content>> {
  readonly #ordering: Ordering;
  readonly #ledger: Ledger<never>;
  readonly #write: (content: Content) => void;
  readonly #seen = new Holdings<true>(MAX_UNIQUE_KEYS, "distinct games, positions or values");
  #held: Candidate<Content>[] = [];
  #heldBytes = 0;

  constructor(ordering: Ordering, ledger: Ledger<never>, write: (content: Content) => void) {
    this.#ordering = ordering;
    this.#ledger = ledger;
    this.#write = write;
  }

  add(candidate: Candidate<Content>): void {
    const { key, ranks, content } = candidate;
    if (ranks !== undefined) return this.#hold(candidate);
    if (key !== undefined && this.#seen.has(key)) return;
    if (key !== undefined) this.#seen.add(key, true);
    this.#write(content);
    this.#ledger.countMatch(this.#ordering.mostMatches);
  }

  /** Writes what was held to be sorted. */
  finish(): void {
    this.#keepBest();
    for (const { content } of this.#held) this.#write(content);
    this.#ledger.matches += this.#held.length;
  }

  #hold(candidate: Candidate<Content>): void {
    this.#heldBytes += sizeOf(candidate);
    this.#held.push(candidate);
    // Only the best are wanted, so the others need not wait for the end.
    if (this.#held.length > 2 * this.#ordering.mostMatches + 1000) this.#keepBest();
    if (this.#held.length <= MAX_SORTED_RECORDS && this.#heldBytes <= MAX_HELD_CHARACTERS) return;
    const limit = `${grouped(MAX_SORTED_RECORDS)} matches, or ${MAX_HELD_CHARACTERS / MIB} MiB`;
    throw new Overflow(
      `there is too much to sort; the limit is ${limit} of them, so narrow the test, or ask for the first few`,
    );
  }

  #keepBest(): void {
    const { descending, mostMatches } = this.#ordering;
    this.#held.sort(({ ranks: one = [] }, { ranks: other = [] }) => {
      for (let at = 0; at < one.length; at++) {
        const order = compareRanks(one[at], other[at], descending[at]);
        if (order !== 0) return order;
      }
      return 0;
    });
    const keys = new Set<string>();
    const firsts = this.#held.filter(({ key }) =>
      key === undefined || keys.size < keys.add(key).size
    );
    this.#held = firsts.slice(0, mostMatches);
    this.#heldBytes = this.#held.reduce((bytes, candidate) => bytes + sizeOf(candidate), 0);
  }
}

function sizeOf({ size = 0, key = "", ranks = [] }: Candidate<unknown>): number {
  return ranks.reduce<number>(
    (bytes, rank) => bytes + (typeof rank === "string" ? rank.length : 0),
    size + key.length,
  );
}
