// Groups rows, and adds up each group. Each thread gathers groups, which are then merged in order.
import { MAX_TALLY_GROUPS } from "../base/limits.ts";
import { listed, quoted } from "../base/printable.ts";
import { errorAt } from "../query/lexer.ts";
import { type Column, parseQuery } from "../query/parser.ts";
import type { QueryValue } from "../query/program.ts";
import { type Fold, FOLDS } from "../query/term.ts";
import { resultOf } from "../record/summary.ts";
import type { Task } from "../record/task.ts";
import type { Settings } from "../settings/settings.ts";
import { Queries } from "./queries.ts";
import { Holdings } from "./holdings.ts";
import type { Job } from "./job.ts";
import type { Ledger } from "./ledger.ts";
import { type RowsSpec, rowsTask } from "./rows.ts";
import { compareRanks, type Ordering, rankOf, Sorter } from "./sorter.ts";

/** One column's sum or extreme value in one group. */
interface Total {
  count: number;
  /** In billionths. Integers add up alike in any order, so threads give the same digits as one. */
  sum: bigint;
  best: QueryValue;
}

interface Group {
  /** The rows, and those that White won, drew and lost; or with a player, that the player did. */
  readonly counts: number[];
  readonly totals: Total[];
}

/** By the values that make them, in JSON. Their order is that of first sight. */
export type Groups = Map<string, Group>;

export interface TallySpec extends RowsSpec, Ordering {}

function totalOf(fold: Fold, value: QueryValue): Total {
  if (value === null) return { count: 0, sum: 0n, best: null };
  if (fold === "min" || fold === "max") {
    return { count: Number(rankOf(value) !== null), sum: 0n, best: value };
  }
  const whole = Math.trunc(value as number), fraction = Math.round((value as number - whole) * 1e9);
  return { count: 1, sum: BigInt(whole) * 1_000_000_000n + BigInt(fraction), best: null };
}

function addTotal(fold: Fold, total: Total, { count, sum, best }: Total): void {
  const isBetter = best !== null && count > 0 &&
    (total.count === 0 || compareRanks(rankOf(best), rankOf(total.best), fold === "max") < 0);
  if (isBetter) total.best = best;
  total.count += count;
  total.sum += sum;
}

function valueOf(fold: Fold, { count, sum, best }: Total): QueryValue {
  if (count === 0) return null;
  return fold === "min" || fold === "max"
    ? best
    : Number(`${sum}e-9`) / (fold === "avg" ? count : 1);
}

function start(spec: TallySpec, ledger: Ledger<Groups>, settings: Settings): Task {
  const queries = new Queries(spec, ledger, settings), { context } = queries;
  const columns = queries.columns(spec.columns, "sums");
  const sums = columns.folds.flatMap((fold, column) => fold ? [{ fold, column }] : []);
  let groups: Groups = new Map();
  const task = rowsTask(queries, spec.plies, (ply, record) => {
    const values = columns.values(ply), winner = context.winner();
    const key = JSON.stringify(
      sums.length === 0 ? values : values.filter((_, at) => !columns.folds[at]),
    );
    let group = groups.get(key);
    if (group === undefined) {
      groups.set(
        key,
        group = { counts: [0, 0, 0, 0], totals: sums.map(({ fold }) => totalOf(fold, null)) },
      );
    }
    const { counts, totals } = group;
    counts[0]++;
    if (winner !== undefined) counts[winner === context.side ? 1 : 3]++;
    else if (resultOf(record) !== undefined) counts[2]++;
    sums.forEach(({ fold, column }, at) =>
      addTotal(fold, totals[at], totalOf(fold, values[column]))
    );
  });
  const flush = (): void => {
    const gathered = groups;
    groups = new Map();
    ledger.submit(gathered);
  };
  return { ...task, flush };
}

/** Merges the groups that tasks submit, and gives the rows. */
export class Tally {
  readonly headings: readonly string[];
  readonly #spec: TallySpec;
  readonly #folds: readonly (Fold | undefined)[];
  readonly #sums: readonly Fold[];
  readonly #sortColumns: readonly number[];
  readonly #groups = new Holdings<Group>(MAX_TALLY_GROUPS, "groups");

  constructor(spec: TallySpec) {
    const { columns } = parseQuery(spec.columns, true);
    const added = [
      "count",
      ...spec.player === undefined ? ["white", "draw", "black"] : ["win", "draw", "loss"],
    ];
    // A column such as .white or .count must not be taken for one of those.
    this.headings = [
      ...columns.map(({ heading }) => added.includes(heading) ? `.${heading}` : heading),
      ...added,
    ];
    this.#spec = spec;
    this.#folds = columns.map(({ body }) =>
      body.kind === "name" && body.operands ? FOLDS.find((fold) => fold === body.value) : undefined
    );
    this.#sums = this.#folds.filter((fold) => fold !== undefined);
    this.#sortColumns = spec.sort === undefined
      ? []
      : parseQuery(spec.sort, true).columns.map((column) => this.#columnNamed(column));
  }

  #columnNamed({ heading, body }: Column): number {
    const bare = (text: string): string => text.replace(/\s/g, ""),
      headings = this.headings.map(bare);
    const name = bare(body.kind === "text" ? body.value : heading);
    const dotted = body.kind === "field" ? headings.indexOf(`.${name}`) : -1;
    if (dotted >= 0 || headings.includes(name)) {
      return dotted >= 0 ? dotted : headings.indexOf(name);
    }
    throw errorAt(
      body,
      `tally sorts by its headings, which are ${listed(this.headings.map(quoted), "and")}`,
    );
  }

  add(groups: Groups): void {
    for (const [key, group] of groups) {
      const known = this.#groups.get(key);
      if (known === undefined) this.#groups.add(key, group);
      else {
        group.counts.forEach((count, column) => known.counts[column] += count);
        group.totals.forEach((total, at) => addTotal(this.#sums[at], known.totals[at], total));
      }
    }
  }

  /** The largest group comes first, unless the spec sorts otherwise. */
  writeRows(write: (row: QueryValue[]) => void): void {
    const groups = [...this.#groups].sort(([, one], [, other]) => other.counts[0] - one.counts[0]);
    const sorter = new Sorter(this.#spec, write), isSorted = this.#sortColumns.length > 0;
    for (
      const [key, { counts, totals }] of isSorted ? groups : groups.slice(0, this.#spec.mostMatches)
    ) {
      const values: QueryValue[] = JSON.parse(key), sums = [...totals];
      const row = [
        ...this.#folds.map((fold) => fold ? valueOf(fold, sums.shift()!) : values.shift()!),
        ...counts,
      ];
      if (isSorted) {
        sorter.hold({
          content: row,
          ranks: this.#sortColumns.map((column) => rankOf(row[column])),
        });
      } else write(row);
    }
    sorter.finish();
  }
}

export const job: Job<TallySpec, Groups> = { url: import.meta.url, start };
