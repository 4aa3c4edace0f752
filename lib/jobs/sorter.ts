// What only the run as a whole can do with matches: drop repeats, sort, and stop at enough.
import { Overflow } from "../base/errors.ts";
import {
  grouped,
  MAX_HELD_CHARACTERS,
  MAX_SORTED_RECORDS,
  MAX_UNIQUE_KEYS,
  MIB,
} from "../base/limits.ts";
import { DAY, readDate } from "../query/dates.ts";
import type { QueryValue } from "../query/program.ts";
import { fieldNumber, isUnknownMark } from "../query/term.ts";
import { Holdings } from "./holdings.ts";
import type { Ledger } from "./ledger.ts";
import { cellText } from "./row_text.ts";

/** A value as it sorts. A date is its year with a fraction, so that a bare year sorts among dates. */
export type Rank = number | bigint | string | null;

export function rankOf(value: QueryValue): Rank {
  if (typeof value === "number" || typeof value === "boolean") return Number(value);
  const text = cellText(value), number = fieldNumber(text);
  if (number !== undefined) return /^\d{16,400}$/.test(text) ? BigInt(text) : number;
  if (isUnknownMark(text)) return null;
  const date = readDate(text);
  return date ? date.first / DAY / 10_000 : text.toLowerCase();
}

/** Numbers and dates come before text, and missing last, in either direction. */
export function compareRanks(one: Rank, other: Rank, isReversed: boolean): number {
  const kindOf = (rank: Rank): number => rank === null ? 2 : Number(typeof rank === "string");
  const order = one! < other! ? -1 : Number(one! > other!);
  return kindOf(one) - kindOf(other) || (isReversed ? -order : order);
}

export interface Ordering {
  /** The columns to sort by. */
  readonly sort?: string;
  readonly isReversed?: boolean;
  readonly mostMatches: number;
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
export class Sorter<Content> {
  readonly #ordering: Ordering;
  readonly #write: (content: Content) => void;
  readonly #seen = new Holdings<true>(MAX_UNIQUE_KEYS, "distinct games, positions or values");
  #held: Candidate<Content>[] = [];
  #heldBytes = 0;

  constructor(ordering: Ordering, write: (content: Content) => void) {
    this.#ordering = ordering;
    this.#write = write;
  }

  add(candidate: Candidate<Content>, ledger: Ledger<never>): void {
    const { key, ranks, content } = candidate, { mostMatches } = this.#ordering;
    if (ranks !== undefined) return this.hold(candidate);
    if (key !== undefined && this.#seen.has(key)) return;
    if (key !== undefined) this.#seen.add(key, true);
    this.#write(content);
    ledger.countMatch(mostMatches);
  }

  /** Writes what was held to be sorted, and returns how many those are. */
  finish(): number {
    this.#keepBest();
    for (const { content } of this.#held) this.#write(content);
    return this.#held.length;
  }

  /** Keeps a candidate with ranks until `finish`. */
  hold(candidate: Candidate<Content>): void {
    this.#heldBytes += sizeOf(candidate);
    // Only the best are wanted, so the others need not wait for the end.
    if (this.#held.push(candidate) > 2 * this.#ordering.mostMatches + 1000) this.#keepBest();
    if (this.#held.length <= MAX_SORTED_RECORDS && this.#heldBytes <= MAX_HELD_CHARACTERS) return;
    throw new Overflow(
      `there is too much to sort; the limit is ${grouped(MAX_SORTED_RECORDS)} matches, or ${
        MAX_HELD_CHARACTERS / MIB
      } MiB of them, ` +
        "so narrow the test, or ask for the first few",
    );
  }

  #keepBest(): void {
    const { isReversed = false, mostMatches } = this.#ordering, keys = new Set<string>();
    this.#held = this.#held.sort(({ ranks: one }, { ranks: other }) => {
      for (let at = 0; at < one!.length; at++) {
        const order = compareRanks(one![at], other![at], isReversed);
        if (order !== 0) return order;
      }
      return 0;
    }).filter(({ key }) => key === undefined || keys.size < keys.add(key).size).slice(
      0,
      mostMatches,
    );
    this.#heldBytes = this.#held.reduce((bytes, candidate) => bytes + sizeOf(candidate), 0);
  }
}

function sizeOf({ size = 0, key = "", ranks = [] }: Candidate<unknown>): number {
  return ranks.reduce<number>(
    (bytes, rank) => bytes + (typeof rank === "string" ? rank.length : 0),
    size + key.length,
  );
}
