// Groups rows, and adds up each group. Each thread gathers groups, which are then merged in order.
import { MAX_TALLY_GROUPS } from "../base/limits.ts";
import type { Options } from "../base/options.ts";
import { listed, quoted } from "../base/printable.ts";
import { errorAt } from "../query/lexer.ts";
import { type Column, parseQuery } from "../query/parser.ts";
import type { QueryValue } from "../query/program.ts";
import { type Fold, FOLDS } from "../query/term.ts";
import { resultOf } from "../record/summary.ts";
import type { Task } from "../record/task.ts";
import { Holdings } from "./holdings.ts";
import type { Gatherer, Job } from "./job.ts";
import type { Ledger } from "./ledger.ts";
import { Queries } from "./queries.ts";
import { rowsSpecOf, rowsTask } from "./rows.ts";
import { compareRanks, rankOf, Sorter } from "./sorter.ts";
import type { TableSpec } from "./table.ts";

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

export interface TallySpec extends TableSpec {
  /** How each column is added up, if it is. */
  readonly folds: readonly (Fold | undefined)[];
  readonly sortColumns: readonly number[];
}

function totalOf(fold: Fold, value: QueryValue): Total {
  if (value === null) return { count: 0, sum: 0n, best: null };
  if (fold === "min" || fold === "max") {
    return { count: Number(rankOf(value) !== null), sum: 0n, best: value };
  }
  const whole = Math.trunc(value as number);
  const fraction = Math.round((value as number - whole) * 1e9);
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

function start(spec: TallySpec, ledger: Ledger<Groups>): Task {
  const queries = new Queries(spec, ledger);
  const { context } = queries;
  const columns = queries.columns(spec.columns, "sums");
  const sums = columns.folds.flatMap((fold, column) => fold ? [{ fold, column }] : []);
  let groups: Groups = new Map();
  const task = rowsTask(queries, spec.plies, (ply, record) => {
    const values = columns.values(ply);
    const winner = context.winner();
    const key = JSON.stringify(
      sums.length === 0 ? values : values.filter((_, at) => !columns.folds[at]),
    );
    let group = groups.get(key);
    if (group === undefined) {
      group = { counts: [0, 0, 0, 0], totals: sums.map(({ fold }) => totalOf(fold, null)) };
      groups.set(key, group);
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

function columnNamed(headings: readonly string[], { heading, body }: Column): number {
  const bare = (text: string): string => text.replace(/\s/g, "");
  const known = headings.map(bare);
  const name = bare(body.kind === "text" ? body.value : heading);
  if (body.kind === "field" && known.includes(`.${name}`)) return known.indexOf(`.${name}`);
  if (known.includes(name)) return known.indexOf(name);
  const all = listed(headings.map(quoted), "and");
  throw errorAt(body, `tally sorts by its headings, which are ${all}`);
}

function specOf(options: Options, operand?: string): TallySpec {
  const spec = rowsSpecOf(options, operand);
  const { columns } = parseQuery(spec.columns, true);
  const results = spec.player === undefined ? ["white", "draw", "black"] : ["win", "draw", "loss"];
  const added = ["count", ...results];
  // A column such as .white or .count must not be taken for one of those.
  const own = columns.map(({ heading }) => added.includes(heading) ? `.${heading}` : heading);
  const headings = [...own, ...added];
  const order = spec.sort === undefined ? [] : parseQuery(spec.sort, true).columns;
  return {
    ...spec,
    headings,
    folds: columns.map(({ body }) =>
      body.kind === "name" && body.operands ? FOLDS.find((fold) => fold === body.value) : undefined
    ),
    sortColumns: order.map((column) => columnNamed(headings, column)),
  };
}

/** Merges the groups that tasks submit. The largest comes first, unless the spec sorts otherwise. */
function gather(
  spec: TallySpec,
  ledger: Ledger<never>,
  give: (row: QueryValue[]) => void,
): Gatherer<Groups> {
  const { folds, sortColumns } = spec;
  const sums = folds.filter((fold) => fold !== undefined);
  const merged = new Holdings<Group>(MAX_TALLY_GROUPS, "groups");

  function add(groups: Groups): void {
    for (const [key, group] of groups) {
      const known = merged.get(key);
      if (known === undefined) merged.add(key, group);
      else {
        for (const [at, count] of group.counts.entries()) known.counts[at] += count;
        group.totals.forEach((total, at) => addTotal(sums[at], known.totals[at], total));
      }
    }
  }

  function rowOf(key: string, { counts, totals }: Group): QueryValue[] {
    const values: QueryValue[] = JSON.parse(key);
    const figures = totals.map((total, at) => valueOf(sums[at], total));
    return [...folds.map((fold) => (fold ? figures : values).shift() ?? null), ...counts];
  }

  function finish(): void {
    const groups = [...merged].sort(([, one], [, other]) => other.counts[0] - one.counts[0]);
    if (sortColumns.length === 0) {
      for (const [key, group] of groups.slice(0, spec.mostMatches)) give(rowOf(key, group));
      return;
    }
    const sorter = new Sorter(spec, ledger, give);
    for (const [key, group] of groups) {
      const content = rowOf(key, group);
      sorter.add({ content, ranks: sortColumns.map((column) => rankOf(content[column])) });
    }
    sorter.finish();
  }

  return { add, finish };
}

export const job: Job<TallySpec, Groups, QueryValue[]> = {
  url: () => import.meta.url,
  usesIndex: true,
  hasOperand: true,
  specOf,
  start,
  gather,
};
