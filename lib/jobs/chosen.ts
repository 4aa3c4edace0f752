// The positions that `show` and `solve` take when a query chooses them.
import type { ChessState } from "../chess/state.ts";
import type { DraughtsState } from "../draughts/state.ts";
import type { Plies } from "../game/replay/plies.ts";
import type { Task } from "../record/task.ts";
import type { Queries } from "./queries.ts";
import type { Visit } from "./job.ts";
import { rowsTask } from "./rows.ts";

/**
 * Visits the positions that would make rows of a table, but one that both sides ask for only once.
 * A test that reads no position only chooses games, and leaves each at `usualPly`.
 */
export function chosenTask(
  queries: Queries,
  plies: Plies | undefined,
  usualPly: Plies,
  visit: Visit<ChessState | DraughtsState>,
): Task {
  const visited = new Set<string>();
  const chosen = plies ?? (queries.test?.readsPositions ? undefined : usualPly);
  const task = rowsTask(queries, chosen, (ply, record) => {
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
