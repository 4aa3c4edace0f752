// The positions that queries choose: the rows of `table` and `tally`, and what `show` and `solve` take.
import { UsageError } from "../../base/errors.ts";
import { type FrontEnd, type Options, optionText } from "../../base/options.ts";
import { counted } from "../../base/printable.ts";
import { firstPly, isEveryPly, lastPly, type Plies } from "../../formats/game/replay/plies.ts";
import type { AnyState } from "../../formats/notation/packed_state.ts";
import type { InputRecord } from "../../formats/record/record.ts";
import type { Task } from "../../formats/record/task.ts";
import { pliesOf, type QuerySpec, querySpecOf, type Visit } from "./job.ts";
import type { Queries } from "./queries.ts";
import { type Ordering, orderingOf } from "./sorter.ts";

export interface RowsSpec extends QuerySpec, Ordering {
  readonly columns: string;
  /** By default, one row a record: the first position that passes, or else the last. */
  readonly plies: Plies | undefined;
}

export function rowsSpecOf(options: Options, columns: string | undefined): RowsSpec {
  if (columns === undefined) throw new UsageError('name the columns, as in ".White, result"');
  return { ...querySpecOf(options), ...orderingOf(options), columns, plies: pliesOf(options) };
}

interface RowsUsage {
  readonly usualPly?: Plies;
  /** Whether a game that ends before a chosen ply makes no row. */
  readonly skipsShortGames?: boolean;
}

function shortGameWarning(frontEnd: FrontEnd, plies: number, wanted: number): string {
  const ply = optionText(frontEnd, { ply: wanted });
  const where = optionText(frontEnd, { where: `ply == ${wanted}` });
  return `a game of ${counted(plies, "ply", "plies")} gave its last position for ${ply}; ` +
    `to leave such games out, add ${where}`;
}

/**
 * The task that calls `take` for each ply that makes a row, with the context turned to its record.
 * A test of the whole game chooses no position, and leaves a game at `usualPly`.
 */
export function rowsTask(
  queries: Queries,
  plies: Plies | undefined,
  take: (ply: number, record: InputRecord) => void,
  { usualPly = "last", skipsShortGames }: RowsUsage = {},
): Task {
  const searched = plies ?? queries.defaultPlies;
  const takesAll = plies !== undefined && isEveryPly(plies);
  const isOfGame = plies === undefined && !queries.test?.choosesPositions;

  function visit(record: InputRecord): boolean {
    const { replay } = record;
    const last = lastPly(searched, replay);
    let ply = queries.find(firstPly(searched, replay), last);
    if (ply >= 0 && isOfGame) ply = firstPly(usualPly, replay);
    for (; ply >= 0 && ply <= last; ply = takesAll ? queries.find(ply + 1, last) : -1) {
      if (typeof plies === "number" && ply < plies && replay.game !== undefined) {
        if (skipsShortGames) break;
        queries.context.warn("short game", () => shortGameWarning(queries.context, ply, plies));
      }
      take(ply, record);
    }
    return false;
  }

  return queries.task((record) => void queries.some(record, visit), { screens: true });
}

/** Visits the positions that would make rows of a table, but one that both sides ask for only once. */
export function chosenTask(
  queries: Queries,
  plies: Plies | undefined,
  usualPly: Plies,
  visit: Visit<AnyState>,
): Task {
  const visited = new Set<string>();
  const task = rowsTask(queries, plies, (ply, record) => {
    const place = `${record.replay.variation} ${ply}`;
    if (visited.has(place)) return;
    visited.add(place);
    visit(record.replay.at(ply), record, ply);
  }, { usualPly });
  return {
    ...task,
    answer(record): void {
      visited.clear();
      record.replay.keepHistory();
      task.answer(record);
    },
  };
}
