// The positions that queries choose: the rows of `table` and `tally`, and what the other commands take.

import { UsageError } from "../../base/errors.ts";
import type { Options } from "../../base/options.ts";
import { firstPly, isEveryPly, lastPly, type Plies } from "../../formats/game/replay/plies.ts";
import type { AnyState } from "../../formats/notation/packed_state.ts";
import type { InputRecord } from "../../formats/record/record.ts";
import { isSetUp } from "../../formats/record/summary.ts";
import type { Task } from "../../formats/record/task.ts";
import { type Syntax, textOfSpan } from "../../query/parser.ts";
import type { Traits } from "../../query/program.ts";
import { pliesOf, type QuerySpec, querySpecOf, type Visit } from "./job.ts";
import type { Queries } from "./queries.ts";
import { type Ordering, orderingOf } from "./ordering.ts";

export interface RowsSpec extends QuerySpec, Ordering {
  readonly columns: string;
  /** Without them, `rowRule` chooses. */
  readonly plies: Plies | undefined;
}

export function rowsSpecOf(options: Options, columns: string | undefined): RowsSpec {
  if (columns === undefined) throw new UsageError('name the columns, as in ".White, result"');
  return { ...querySpecOf(options), ...orderingOf(options), columns, plies: pliesOf(options) };
}

/** Which positions of a game make rows. */
export interface RowRule {
  /** Without them, the first that passes the test. A test of the whole game leaves it at `usualPly`. */
  readonly plies: Plies | undefined;
  readonly usualPly?: Plies;
  /** Whether nobody asked for these moves by a flag. A set-up position with no moves is then a row too. */
  readonly isImplied?: boolean;
  /** Whether only the player's own moves count. */
  readonly isOwn?: boolean;
}

/** A mate ends its game, so it is as much a figure of the game as of a move. */
function isOfEveryMove({ measures, isOnce }: Traits): boolean {
  return measures === "move" && !isOnce;
}

/**
 * The one rule for `table` and `tally`. `deciders` are the values that need every move if they measure
 * one: what is sorted by, grouped by or added up. `others` are the remaining columns.
 */
export function rowRule(
  { plies, player }: RowsSpec,
  test: Traits | undefined,
  deciders: readonly Traits[],
  others: readonly Traits[] = [],
): RowRule {
  const all = [...test ? [test] : [], ...deciders];
  if (plies !== undefined || test?.isOnce || !all.some(isOfEveryMove)) return { plies };
  const isOwn = player !== undefined && ![...all, ...others].some(({ picksSide }) => picksSide);
  return { plies: "moves", isImplied: true, isOwn };
}

/**
 * The task that calls `take` for each ply that makes a row, with the context turned to its record.
 * `takeEmpty` hears of each game that passes the test and still has no move to give.
 */
export function rowsTask(
  queries: Queries,
  { plies, usualPly = "last", isImplied, isOwn }: RowRule,
  take: (ply: number, record: InputRecord) => void,
  takeEmpty?: (ply: number) => void,
): Task {
  const { context } = queries;
  const searched = plies ?? queries.defaultPlies;
  const takesAll = plies !== undefined && isEveryPly(plies);
  const isOfGame = plies === undefined && !queries.test?.choosesPositions;

  function visit(record: InputRecord): boolean {
    const { replay } = record;
    const last = lastPly(searched, replay);
    const isPosition = isImplied && last === 0 && isSetUp(record);
    let ply = queries.find(isPosition ? 0 : firstPly(searched, replay), last);
    if (ply >= 0 && isOfGame) ply = firstPly(usualPly, replay);
    let hasRow = false;
    for (; ply >= 0 && ply <= last; ply = takesAll ? queries.find(ply + 1, last) : -1) {
      if (isOwn && ply > 0 && context.moverTo(ply) !== context.side) continue;
      take(ply, record);
      hasRow = true;
    }
    if (!hasRow && takeEmpty && queries.find(replay.firstNewPly, last) >= 0) takeEmpty(last);
    return false;
  }

  return queries.task((record) => void queries.some(record, visit), { screens: true });
}

/** Visits the first position that passes, or those that `plies` names. One that both sides ask for comes once. */
export function chosenTask(
  queries: Queries,
  plies: Plies | undefined,
  usualPly: Plies,
  visit: Visit<AnyState>,
): Task {
  const visited = new Set<string>();
  const task = rowsTask(queries, { plies, usualPly }, (ply, record) => {
    const place = `${record.replay.variation} ${ply}`;
    if (visited.has(place)) return;
    visited.add(place);
    visit(record.replay.at(ply), record, ply);
  });
  return {
    ...task,
    answer(record): void {
      visited.clear();
      record.replay.keepHistory();
      task.answer(record);
    },
  };
}

/** `move_number < 20` takes each game's first position, which nobody means. */
function isUpperBound(part: Syntax): boolean {
  if (part.kind !== "operator" || (part.value !== "<" && part.value !== "<=")) return false;
  return /^(?:ply|move_number)$/.test(textOfSpan(part.operands[0]));
}

/** Refuses a test that was meant to choose games, as the columns show, and that takes them all. */
export function refuseEmptyRows(
  queries: Queries,
  spec: RowsSpec,
  columns: readonly Traits[],
): void {
  const test = queries.test?.whole;
  const areOfGames = columns.every(({ measures, reads }) =>
    measures === "game" && reads !== "nothing"
  );
  if (spec.plies !== undefined || test?.picksSide || !areOfGames) return;
  queries.refuseEmptyTest((part) =>
    isUpperBound(part) || (part.kind === "operator" && part.value === "not")
  );
}
