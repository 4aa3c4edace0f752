// What only the run as a whole can do with matches: drop repeats, sample, sort, and stop at enough.
import { Overflow } from "../../base/errors.ts";
import {
  grouped,
  MAX_HELD_CHARACTERS,
  MAX_SORTED_RECORDS,
  MAX_UNIQUE_KEYS,
  MIB,
} from "../../base/limits.ts";
import { PackedRows, type PackedValues, type Parcel } from "../../base/text/packed_values.ts";
import type { QueryValue } from "../../query/program.ts";
import { Holdings } from "./holdings.ts";
import type { Gatherer } from "./job.ts";
import type { Ledger } from "./ledger.ts";
import { compareRanks, type Ordering, type Rank } from "./ordering.ts";
import { Reservoir } from "./reservoir.ts";

/** A match that later ones may outrank, and earlier ones rule out. */
export interface Candidate<Content> {
  readonly content: Content;
  /** Only the first with a key is kept. */
  readonly key?: string;
  readonly ranks?: readonly Rank[];
  /** About how many bytes its content holds. */
  readonly size?: number;
}

/** Sorts stably, by merging. The built-in sort would copy the numbers to the heap, which then grows. */
export function sortNumbers(
  numbers: Uint32Array,
  compare: (one: number, other: number) => number,
): Uint32Array {
  const spare = new Uint32Array((numbers.length + 1) >> 1);
  function sort(start: number, end: number): void {
    if (end - start < 2) return;
    const middle = (start + end) >> 1;
    sort(start, middle);
    sort(middle, end);
    if (compare(numbers[middle - 1], numbers[middle]) <= 0) return;
    const count = middle - start;
    for (let at = 0; at < count; at++) spare[at] = numbers[start + at];
    for (let left = 0, right = middle, to = start; left < count; to++) {
      const takesRight = right < end && compare(spare[left], numbers[right]) > 0;
      numbers[to] = takesRight ? numbers[right++] : spare[left++];
    }
  }
  sort(0, numbers.length);
  return numbers;
}

/** Many rows with no keys, for a sorter that wants them all. */
export interface Bundle {
  readonly count: number;
  readonly bytes: number;
  readonly rows: Parcel;
}

/** The candidates that wait to be sorted, by their numbers in the order of arrival. */
export class Held<Content> {
  count = 0;
  bytes = 0;
  readonly #ordering: Ordering;
  readonly #columns: number;
  /** Each one's content, if that is a row, and then its ranks. */
  readonly #rows: PackedRows<QueryValue | Rank>;
  readonly #contents: Content[] = [];
  readonly #keys: (string | undefined)[] = [];
  /** Only a sort that drops candidates as it goes needs each one's size. */
  readonly #sizes: number[] | undefined;

  /** Contents are rows of so many values, which are packed. With 0 they may be anything. */
  constructor(ordering: Ordering, columns: number) {
    this.#ordering = ordering;
    this.#columns = columns;
    this.#rows = new PackedRows(columns + ordering.descending.length, columns);
    this.#sizes = ordering.mostMatches < Infinity ? [] : undefined;
  }

  add(candidate: Candidate<Content>): void {
    const { content, key, ranks = [], size = 0 } = candidate;
    if (this.#columns === 0) this.#contents.push(content);
    this.#rows.push(this.#columns === 0 ? ranks : [...content as QueryValue[], ...ranks]);
    this.#sizes?.push(size);
    if (key !== undefined) this.#keys[this.count] = key;
    this.count++;
    this.bytes += sizeOf(candidate);
  }

  takeBundle(): Bundle {
    const { count, bytes } = this;
    this.count = 0;
    this.bytes = 0;
    return { count, bytes, rows: this.#rows.take() };
  }

  addBundle({ count, bytes, rows }: Bundle): void {
    this.#rows.append(rows);
    this.count += count;
    this.bytes += bytes;
  }

  contentAt(index: number): Content {
    if (this.#columns === 0) return this.#contents[index];
    return this.#rows.at(index, 0, this.#columns) as Content;
  }

  at(index: number): Candidate<Content> {
    return {
      content: this.contentAt(index),
      key: this.#keys[index],
      ranks: this.#rows.at(index, this.#columns) as Rank[],
      size: this.#sizes?.[index],
    };
  }

  /** The numbers of those that are wanted, in their order. */
  best(): Uint32Array {
    const { descending, mostMatches } = this.#ordering;
    const values = this.#rows.values as PackedValues<Rank>;
    const first = this.#columns;
    const width = first + descending.length;
    let order = sortNumbers(new Uint32Array(this.count).map((_, index) => index), (one, other) => {
      for (let at = first; at < width; at++) {
        const sign = comparePacked(
          values,
          one * width + at,
          other * width + at,
          descending[at - first],
        );
        if (sign !== 0) return sign;
      }
      return 0;
    });
    if (this.#keys.length > 0) {
      const seen = new Set<string>();
      order = order.filter((index) => {
        const key = this.#keys[index];
        return key === undefined || seen.size < seen.add(key).size;
      });
    }
    return order.subarray(0, mostMatches);
  }
}

/** As `compareRanks`, but two numbers or two plain texts are not unpacked. */
function comparePacked(
  ranks: PackedValues<Rank>,
  one: number,
  other: number,
  isReversed: boolean,
): number {
  const sign = ranks.compare(one, other);
  if (Number.isNaN(sign)) return compareRanks(ranks.at(one), ranks.at(other), isReversed);
  return isReversed ? 0 - sign : sign;
}

/** Receives candidates in the input's order, and writes those that are wanted in theirs. */
export class Sorter<Content> implements Gatherer<Candidate<Content>> {
  readonly #ordering: Ordering;
  readonly #ledger: Ledger<never>;
  readonly #write: (content: Content) => void;
  readonly #seen = new Holdings<true>(MAX_UNIQUE_KEYS, "distinct games, positions or values");
  readonly #columns: number;
  #held: Held<Content>;
  /** Once enough are held, the ranks of the last of them. */
  #ranksToBeat: readonly Rank[] | undefined;

  readonly #reservoir: Reservoir<Candidate<Content>> | undefined;
  /** The order decides which of two repeats is kept, so with both, the sample is drawn last. */
  readonly #samplesLast: boolean;

  /** `columns` is as for `Held`, and `hasKeys` says that candidates may repeat. */
  constructor(
    ordering: Ordering,
    ledger: Ledger<never>,
    write: (content: Content) => void,
    { columns = 0, hasKeys = false }: { columns?: number; hasKeys?: boolean } = {},
  ) {
    this.#ordering = ordering;
    this.#ledger = ledger;
    this.#write = write;
    this.#columns = columns;
    this.#reservoir = ordering.sample && new Reservoir(ordering.sample);
    this.#samplesLast = hasKeys && ordering.sort !== undefined && ordering.sample !== undefined;
    this.#held = new Held(
      this.#samplesLast ? { ...ordering, mostMatches: Infinity } : ordering,
      columns,
    );
  }

  add(candidate: Candidate<Content>): void {
    const { key, ranks, content } = candidate;
    if (ranks !== undefined && (this.#samplesLast || !this.#reservoir)) {
      return this.#hold(candidate);
    }
    if (key !== undefined && this.#seen.has(key)) return;
    if (key !== undefined) this.#seen.add(key, true);
    if (this.#reservoir) return this.#reservoir.add(candidate, sizeOf(candidate));
    this.#write(content);
    this.#ledger.countMatch(this.#ordering.mostMatches);
  }

  addBundle(bundle: Bundle): void {
    this.#held.addBundle(bundle);
    this.#requireRoom();
  }

  /** Writes what was held to be sampled or sorted. */
  finish(): void {
    const held = this.#held;
    const reservoir = this.#reservoir;
    const { sort, mostMatches } = this.#ordering;
    if (this.#samplesLast) { for (const index of held.best()) reservoir?.add(held.at(index), 0); }
    const sample = reservoir?.items();
    if (sample && (sort === undefined || this.#samplesLast)) {
      return this.#writeAll(sample.slice(0, mostMatches), ({ content }) => content);
    }
    for (const candidate of sample ?? []) held.add(candidate);
    this.#writeAll(held.best(), (index) => held.contentAt(index));
  }

  #writeAll<Item>(items: Iterable<Item>, contentOf: (item: Item) => Content): void {
    for (const item of items) {
      this.#write(contentOf(item));
      this.#ledger.matches++;
    }
  }

  #hold(candidate: Candidate<Content>): void {
    if (this.#isTooLow(candidate)) return;
    this.#held.add(candidate);
    // Only the best are wanted, so the others need not wait for the end.
    const hasSpare = this.#held.count > 2 * this.#ordering.mostMatches + 1000;
    if (hasSpare && !this.#samplesLast) this.#keepBest();
    this.#requireRoom();
  }

  #requireRoom(): void {
    if (this.#held.count <= MAX_SORTED_RECORDS && this.#held.bytes <= MAX_HELD_CHARACTERS) return;
    const limit = `${grouped(MAX_SORTED_RECORDS)} matches, or ${MAX_HELD_CHARACTERS / MIB} MiB`;
    throw new Overflow(
      `there is too much to sort; the limit is ${limit} of them, so narrow the test, or ask for the first few`,
    );
  }

  #isTooLow({ ranks = [] }: Candidate<Content>): boolean {
    const toBeat = this.#ranksToBeat;
    if (toBeat === undefined) return false;
    for (let at = 0; at < ranks.length; at++) {
      const order = compareRanks(ranks[at], toBeat[at], this.#ordering.descending[at]);
      if (order !== 0) return order > 0;
    }
    return true;
  }

  #keepBest(): void {
    const all = this.#held;
    const best = all.best();
    this.#held = new Held(this.#ordering, this.#columns);
    for (const index of best) this.#held.add(all.at(index));
    if (best.length < this.#ordering.mostMatches) return;
    this.#ranksToBeat = all.at(best[best.length - 1]).ranks;
  }
}

function sizeOf({ size = 0, key = "", ranks = [] }: Candidate<unknown>): number {
  return ranks.reduce<number>(
    (bytes, rank) => bytes + (typeof rank === "string" ? rank.length : 0),
    size + key.length,
  );
}
