// Groups rows, and adds up each group. Each thread gathers groups, which are then merged in order.
import { BLACK } from "../../base/color.ts";
import type { Options } from "../../base/options.ts";
import { listed, quoted } from "../../base/printable.ts";
import { halfPointsOf } from "../../formats/game/scan/game_end.ts";
import type { InputRecord } from "../../formats/record/record.ts";
import type { Task } from "../../formats/record/task.ts";
import { errorAt } from "../../query/lexer.ts";
import { type Column, EVERY_FIELD, parseQuery, textOfSpan } from "../../query/parser.ts";
import type { QueryValue } from "../../query/program.ts";
import type { QueryContext } from "../../query/context.ts";
import { COUNTS, GAMES, type Groups, GroupTable, ROWS } from "./group_table.ts";
import type { Gatherer, Job } from "./job.ts";
import type { Ledger } from "./ledger.ts";
import { Queries, trialQueries } from "./queries.ts";
import { cellText } from "./row_text.ts";
import { rowsSpecOf, rowsTask } from "./rows.ts";
import { rankOf } from "./ordering.ts";
import { Sorter, sortNumbers } from "./sorter.ts";
import type { TableSpec } from "./table.ts";
import { tallyRule } from "./tally_rule.ts";

/** A task keeps so many groups from chunk to chunk, which spares merging them again and again. */
const MOST_WAITING_GROUPS = 4096;

export interface TallySpec extends TableSpec {
  readonly minCount: number;
  readonly sortColumns: readonly number[];
}

/** The place in a group's counts of the game's result, or 0. Forfeits may give neither side a point. */
function resultPlace(context: QueryContext, hasPlayer: boolean): number {
  const points = context.pointsOf(context.side);
  if (points === undefined) return 0;
  if (hasPlayer || points === 1) return 4 - halfPointsOf(points);
  const others = context.pointsOf(BLACK);
  if (others === 1) return 4;
  return points > 0 && others !== 0 ? 3 : 0;
}

/** The distinct words of a list. One with none stands under missing. */
function wordsIn(list: QueryValue): QueryValue[] {
  const words = Array.isArray(list) ? list.map(cellText) : cellText(list).match(/[^\s,;]+/g) ?? [];
  return words.length > 0 ? [...new Set(words)] : [null];
}

function start(spec: TallySpec, ledger: Ledger<Groups>): Task {
  const queries = new Queries(spec, ledger);
  const { context } = queries;
  const columns = queries.columns(spec.columns, "sums");
  const { aggregates } = columns;
  const rule = tallyRule(spec, queries, columns);
  const hasPlayer = spec.player !== undefined;
  const list = rule.groups.findIndex(({ isList }) => isList);
  const isPerGame = aggregates.map(({ term }) =>
    term.measures === "game" && term.reads !== "nothing"
  );
  const isOwn = aggregates.map(({ term }) =>
    hasPlayer && term.measures === "move" && !term.picksSide && !queries.test?.whole.picksSide &&
    !rule.groups.some(({ picksSide }) => picksSide)
  );
  const groups = new GroupTable(aggregates);
  /** How many games the record at hand stands for. */
  let times = 1;
  /** The groups that the game at hand has counted in. */
  const counted = new Set<number>();
  let serial = -1;
  let place = 0;

  /** Says whether this is the game's first row in the group. */
  function countGame(group: number): boolean {
    if (serial !== context.serial) {
      serial = context.serial;
      place = resultPlace(context, hasPlayer);
      if (counted.size > 0) counted.clear();
    }
    if (counted.has(group)) return false;
    if (rule.isOfMoves) counted.add(group);
    groups.addCount(group, GAMES, times);
    if (place > 0) groups.addCount(group, place, times);
    return true;
  }

  function addTo(values: QueryValue[], ply: number, isRow: boolean): void {
    const group = groups.groupOf(values);
    const isFirst = countGame(group);
    if (isRow) groups.addCount(group, ROWS, times);
    for (let at = 0; at < aggregates.length; at++) {
      if (isPerGame[at] ? !isFirst : !isRow) continue;
      const isTheirs = isOwn[at] && ply > 0 && context.moverTo(ply) !== context.side;
      // A game that the opponent has ended is one in which the player gave no mate.
      if (isTheirs && !aggregates[at].term.isOnce) continue;
      groups.addValue(group, at, isTheirs ? 0 : columns.summand(at, ply), times);
    }
  }

  function take(ply: number, isRow: boolean): void {
    const values = columns.values(ply);
    if (list < 0) return addTo(values, ply, isRow);
    for (const word of wordsIn(values[list])) addTo(values.with(list, word), ply, isRow);
  }

  // A forfeit has no move to add up, but its points still count.
  const keepsGames = rule.isImplied && queries.test?.whole.measures !== "move" &&
    rule.groups.every(({ measures }) => measures === "game");
  const takeEmpty = keepsGames ? (ply: number): void => take(ply, false) : undefined;
  const task = rowsTask(queries, rule, (ply) => take(ply, true), takeEmpty);
  const answerTimes = (record: InputRecord, count: number): void => {
    times = count;
    task.answer(record);
  };
  const answer = (record: InputRecord): void => answerTimes(record, 1);
  const flush = (mayWait: boolean): void => {
    if (groups.keys.size > (mayWait ? MOST_WAITING_GROUPS : 0)) ledger.submit(groups.take());
  };
  return { ...task, answer, answerTimes, flush, writesAtEnd: true };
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
  const star = columns.find(({ body }) => textOfSpan(body) === EVERY_FIELD);
  if (star) throw errorAt(star.body, "* is a column of table; name the columns to group by");
  const queries = trialQueries(spec);
  const program = queries.columns(spec.columns, "sums");
  const [, second] = columns.filter((_, at) => program.columns[at].isList);
  if (second) throw errorAt(second.body, "a tally has at most one column with each");
  const { isOfMoves } = tallyRule(spec, queries, program);
  const results = spec.player === undefined ? ["white", "draw", "black"] : ["win", "draw", "loss"];
  const addsGames = isOfMoves && !program.headings.includes("games");
  const added = ["count", ...addsGames ? ["games"] : [], ...results];
  // A column such as .white or .count must not be taken for one of those.
  const own = program.headings.map((heading) => added.includes(heading) ? `.${heading}` : heading);
  const headings = [...own, ...added];
  const order = spec.sort === undefined ? [] : parseQuery(spec.sort, true).columns;
  return {
    ...spec,
    headings,
    minCount: options.whole("minCount") ?? 0,
    sortColumns: order.map((column) => columnNamed(headings, column)),
  };
}

/** The places of the columns that make the groups, as against those that hold their totals. */
export function groupsOf(spec: TallySpec): number[] {
  const { columns } = trialQueries(spec).columns(spec.columns, "sums");
  return columns.flatMap(({ measures }, at) => measures === "group" ? [] : [at]);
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
  const merged = new GroupTable(aggregates);
  const addsGames = spec.headings.length === columns.headings.length + COUNTS;

  function rowOf(group: number): QueryValue[] {
    const figures = aggregates.map((_, at) => merged.total(group, at));
    const row = columns.rowOf(JSON.parse(merged.keys.at(group)), figures);
    for (let at = 0; at < COUNTS; at++) {
      if (at !== GAMES || addsGames) row.push(merged.count(group, at));
    }
    return row;
  }

  function finish(): void {
    const all = new Uint32Array(merged.keys.size);
    let kept = 0;
    for (let group = 0; group < all.length; group++) {
      if (merged.count(group, ROWS) >= minCount) all[kept++] = group;
    }
    const groups = sortNumbers(
      all.subarray(0, kept),
      (one, other) => merged.count(other, ROWS) - merged.count(one, ROWS),
    );
    if (sortColumns.length === 0 && spec.sample === undefined) {
      for (const group of groups.subarray(0, spec.mostMatches)) give(rowOf(group));
      return;
    }
    const sorter = new Sorter<number>(spec, ledger, (group) => give(rowOf(group)));
    for (const group of groups) {
      const row = rowOf(group);
      const ranks = sortColumns.map((at) => rankOf(row[at], columns.columns[at]));
      sorter.add({ content: group, ranks });
    }
    sorter.finish();
  }

  return { add: (groups) => merged.merge(groups), finish };
}

export const job: Job<TallySpec, Groups, QueryValue[]> = {
  url: () => import.meta.url,
  usesIndex: true,
  hasOperand: true,
  specOf,
  start,
  gather,
};
