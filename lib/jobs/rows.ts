// The rows that `table` prints and `tally` counts.
import { counted } from "../base/printable.ts";
import { firstPly, isEveryPly, lastPly, type Plies } from "../game/replay/plies.ts";
import type { InputRecord } from "../record/record.ts";
import type { Task } from "../record/task.ts";
import type { Queries, QuerySpec } from "./queries.ts";

export interface RowsSpec extends QuerySpec {
  readonly columns: string;
  /** By default, one row a record: the first position that passes, or else the last. */
  readonly plies: Plies | undefined;
}

/** The task that calls `take` for each ply that makes a row, with the context turned to its record. */
export function rowsTask(
  queries: Queries,
  plies: Plies | undefined,
  take: (ply: number, record: InputRecord) => void,
): Task {
  const searched = plies ?? queries.defaultPlies,
    takesAll = plies !== undefined && isEveryPly(plies);

  function visit(record: InputRecord): boolean {
    const { replay } = record, last = lastPly(searched, replay);
    let ply = queries.find(firstPly(searched, replay), last);
    for (; ply >= 0; ply = takesAll ? queries.find(ply + 1, last) : -1) {
      if (typeof plies === "number" && ply < plies && replay.game !== undefined) {
        queries.context.warn(
          "short game",
          () =>
            `a game of ${
              counted(ply, "ply", "plies")
            } gave its last position for --ply ${plies}; ` +
            `to leave such games out, add --where 'ply == ${plies}'`,
        );
      }
      take(ply, record);
    }
    return false;
  }

  return queries.task((record) => void queries.some(record, visit), true);
}
