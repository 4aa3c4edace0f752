import type { QueryValue } from "../query/program.ts";
import type { Task } from "../record/task.ts";
import type { Settings } from "../settings/settings.ts";
import { Queries } from "./queries.ts";
import type { Job } from "./job.ts";
import type { Ledger } from "./ledger.ts";
import { csvRow, jsonRow } from "./row_text.ts";
import { type RowsSpec, rowsTask } from "./rows.ts";
import { type Candidate, type Ordering, rankOf } from "./sorter.ts";

export interface TableSpec extends RowsSpec, Ordering {
  /** The keys of JSON rows. Without them, rows are CSV. */
  readonly keys: readonly string[] | undefined;
  /** Whether rows are submitted, to be counted, sorted or aligned, instead of being written. */
  readonly submits: boolean;
}

export type TableRowItem = Candidate<QueryValue[]>;

function start(spec: TableSpec, ledger: Ledger<TableRowItem>, settings: Settings): Task {
  const { keys, sort } = spec, queries = new Queries(spec, ledger, settings);
  const columns = queries.columns(spec.columns);
  const order = sort === undefined ? undefined : queries.columns(sort, "columns", columns);
  return rowsTask(queries, spec.plies, (ply) => {
    const content = columns.values(ply);
    if (!spec.submits) return ledger.out.text(keys ? jsonRow(keys, content) : csvRow(content));
    const size = order && JSON.stringify(content).length;
    ledger.submit({ content, ranks: order?.values(ply).map(rankOf), size });
  });
}

export const job: Job<TableSpec, TableRowItem> = { url: import.meta.url, start };
