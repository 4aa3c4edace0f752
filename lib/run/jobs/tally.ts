// Groups rows, and adds up each group. Each thread gathers groups, which are then merged in order.
import { BLACK } from "../../base/color.ts";
import { type Options, optionText } from "../../base/options.ts";
import { listed, printable, quoted } from "../../base/printable.ts";
import type { InputRecord } from "../../formats/record/record.ts";
import type { Task } from "../../formats/record/task.ts";
import type { Settings } from "../../formats/settings.ts";
import { errorAt } from "../../query/lexer.ts";
import { type Column, parseQuery } from "../../query/parser.ts";
import { Program, type QueryValue } from "../../query/program.ts";
import { QueryContext } from "../../query/view.ts";
import { COUNTS, type Groups, GroupTable } from "./group_table.ts";
import type { Gatherer, Job } from "./job.ts";
import type { Ledger } from "./ledger.ts";
import { Queries } from "./queries.ts";
import { rowsSpecOf, rowsTask } from "./rows.ts";
import { rankOf, Sorter, sortNumbers } from "./sorter.ts";
import type { TableSpec } from "./table.ts";

/** A task keeps so many groups from chunk to chunk, which spares merging them again and again. */
const MOST_WAITING_GROUPS = 4096;

export interface TallySpec extends TableSpec {
  readonly minCount: number;
  readonly sortColumns: readonly number[];
}

/** With nothing to choose the moves, each game would be taken at its last, which is rarely meant. */
function refuseLastMoves({ aggregates }: Program, { settings, player }: TallySpec): void {
  const ofMoves = aggregates.find(({ term }) => term.measures === "move");
  if (ofMoves === undefined) return;
  const { fold, site } = ofMoves;
  const value = printable(site.operandsText ?? "");
  const isOwn = player !== undefined && !/\bmine\b/.test(value);
  const everyMove = optionText(settings, { everyMove: true, ...isOwn && { where: "mine" } });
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
  const groups = new GroupTable(aggregates);

  /** How many games the record at hand stands for. */
  let times = 1;

  function takeRow(ply: number): void {
    const group = groups.groupOf(JSON.stringify(columns.values(ply)));
    if (takesLast && ofMoves) {
      context.warn("last moves", () => lastMovesWarning(spec.settings, ofMoves));
    }
    const place = resultPlace(context, spec.player !== undefined);
    groups.addCount(group, 0, times);
    if (place > 0) groups.addCount(group, place, times);
    columns.summands(ply).forEach((summand, at) => groups.addValue(group, at, summand, times));
  }

  const task = rowsTask(queries, spec.plies, takeRow, { skipsShortGames: true });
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

function lastMovesWarning(settings: Settings, heading: string): string {
  const all = optionText(settings, { everyMove: true });
  const last = optionText(settings, { ply: "last" });
  return `${quoted(heading)} is of each game's last move; add ${all} for all, or ${last} to say so`;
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
    minCount: options.whole("minCount") ?? 1,
    sortColumns: order.map((column) => columnNamed(headings, column)),
  };
}

/** The places of the columns that make the groups, as against those that hold their totals. */
export function groupsOf(spec: TallySpec): number[] {
  const context = new QueryContext(new Map());
  // The run itself says if a player or a book is lacking.
  context.lacks = {};
  const { columns } = new Program([spec.columns], "sums", context, spec.settings);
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

  function rowOf(group: number): QueryValue[] {
    const figures = aggregates.map((_, at) => merged.total(group, at));
    const row = columns.rowOf(JSON.parse(merged.keys.at(group)), figures);
    for (let at = 0; at < COUNTS; at++) row.push(merged.count(group, at));
    return row;
  }

  function finish(): void {
    const all = new Uint32Array(merged.keys.size);
    let kept = 0;
    for (let group = 0; group < all.length; group++) {
      if (merged.count(group, 0) >= minCount) all[kept++] = group;
    }
    const groups = sortNumbers(
      all.subarray(0, kept),
      (one, other) => merged.count(other, 0) - merged.count(one, 0),
    );
    if (sortColumns.length === 0) {
      for (const group of groups.subarray(0, spec.mostMatches)) give(rowOf(group));
      return;
    }
    const sorter = new Sorter<number>(spec, ledger, (group) => give(rowOf(group)));
    for (const group of groups) {
      const row = rowOf(group);
      const ranks = sortColumns.map((at) => rankOf(row[at], columns.columns[at]?.source));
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
