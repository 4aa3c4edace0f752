// Groups rows, and adds up each group. Each thread gathers groups, which are then merged in order.
import { BLACK } from "../base/color.ts";
import { MAX_TALLY_GROUPS } from "../base/limits.ts";
import type { Options } from "../base/options.ts";
import { listed, printable, quoted } from "../base/printable.ts";
import type { Aggregate } from "../query/compiler.ts";
import { errorAt } from "../query/lexer.ts";
import { type Column, parseQuery } from "../query/parser.ts";
import type { Program, QueryValue } from "../query/program.ts";
import type { Fold } from "../query/term.ts";
import type { QueryContext } from "../query/view.ts";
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
  readonly minCount: number;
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

function addTotal({ fold, term }: Aggregate, total: Total, { count, sum, best }: Total): void {
  const isBetter = best !== null && count > 0 &&
    (total.count === 0 ||
      compareRanks(rankOf(best, term.source), rankOf(total.best, term.source), fold === "max") < 0);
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

/** With nothing to choose the moves, each game would be taken at its last, which is rarely meant. */
function refuseLastMoves({ aggregates }: Program, { settings, player }: TallySpec): void {
  const ofMoves = aggregates.find(({ term }) => term.measures === "move");
  if (ofMoves === undefined) return;
  const { fold, site } = ofMoves;
  const value = printable(site.operandsText ?? "");
  const isOwn = player !== undefined && !/\bmine\b/.test(value);
  const everyMove = settings.terms.rules.startsWith("--")
    ? `--every-move${isOwn ? " --where mine" : ""}`
    : `{ everyMove: true${isOwn ? ', where: "mine"' : ""} }`;
  throw errorAt(
    site,
    `${value} measures a move, and nothing says which moves are meant. ` +
      `For all moves, write ${everyMove} '${fold}(${value})'; ` +
      `for one figure a game, '${fold}(total(${value}${isOwn ? ", mine" : ""}))'`,
  );
}

/** The place in a group's counts of the game's result, or 0. Forfeits may give neither side a point. */
function resultPlace(context: QueryContext, hasPlayer: boolean): number {
  const points = context.pointsOf(context.side);
  if (points === undefined) return 0;
  if (hasPlayer || points === 1) return 3 - 2 * points;
  const others = context.pointsOf(BLACK);
  if (others === 1) return 3;
  return points === 0.5 && others === 0.5 ? 2 : 0;
}

function start(spec: TallySpec, ledger: Ledger<Groups>): Task {
  const queries = new Queries(spec, ledger);
  const { context } = queries;
  const columns = queries.columns(spec.columns, "sums");
  const { aggregates } = columns;
  const takesLast = spec.plies === undefined && !queries.test?.choosesPositions;
  if (takesLast) refuseLastMoves(columns, spec);
  const ofMoves = columns.headings.find((_, at) => columns.columns[at].measures === "move");
  let groups: Groups = new Map();
  const task = rowsTask(queries, spec.plies, (ply) => {
    const key = JSON.stringify(columns.values(ply));
    let group = groups.get(key);
    if (group === undefined) {
      group = { counts: [0, 0, 0, 0], totals: aggregates.map(({ fold }) => totalOf(fold, null)) };
      groups.set(key, group);
      if (takesLast && ofMoves) context.warn("last moves", () => lastMovesWarning(ofMoves));
    }
    const { counts, totals } = group;
    const place = resultPlace(context, spec.player !== undefined);
    counts[0]++;
    if (place > 0) counts[place]++;
    if (aggregates.length === 0) return;
    columns.summands(ply).forEach((value, at) =>
      addTotal(aggregates[at], totals[at], totalOf(aggregates[at].fold, value))
    );
  });
  const flush = (): void => {
    const gathered = groups;
    groups = new Map();
    ledger.submit(gathered);
  };
  return { ...task, flush };
}

function lastMovesWarning(heading: string): string {
  return `${
    quoted(heading)
  } is of each game's last move; add --every-move for all, or --ply last to say so`;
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
    minCount: options.whole("minCount", 1) ?? 1,
    sortColumns: order.map((column) => columnNamed(headings, column)),
  };
}

/** Merges the groups that tasks submit. The largest comes first, unless the spec sorts otherwise. */
function gather(
  spec: TallySpec,
  ledger: Ledger<never>,
  give: (row: QueryValue[]) => void,
): Gatherer<Groups> {
  const { minCount, sortColumns } = spec;
  const columns = new Queries(spec, ledger).columns(spec.columns, "sums");
  const { aggregates } = columns;
  const merged = new Holdings<Group>(MAX_TALLY_GROUPS, "groups");

  function add(groups: Groups): void {
    for (const [key, group] of groups) {
      const known = merged.get(key);
      if (known === undefined) merged.add(key, group);
      else {
        for (const [at, count] of group.counts.entries()) known.counts[at] += count;
        group.totals.forEach((total, at) => addTotal(aggregates[at], known.totals[at], total));
      }
    }
  }

  function rowOf(key: string, { counts, totals }: Group): QueryValue[] {
    const figures = totals.map((total, at) => valueOf(aggregates[at].fold, total));
    return [...columns.rowOf(JSON.parse(key), figures), ...counts];
  }

  function finish(): void {
    const groups = [...merged].filter(([, { counts }]) => counts[0] >= minCount).sort((
      [, one],
      [, other],
    ) => other.counts[0] - one.counts[0]);
    if (sortColumns.length === 0) {
      for (const [key, group] of groups.slice(0, spec.mostMatches)) give(rowOf(key, group));
      return;
    }
    const sorter = new Sorter(spec, ledger, give);
    for (const [key, group] of groups) {
      const content = rowOf(key, group);
      const ranks = sortColumns.map((at) => rankOf(content[at], columns.columns[at]?.source));
      sorter.add({ content, ranks });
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
