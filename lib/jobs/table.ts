import type { Options } from "../base/options.ts";
import { parseQuery } from "../query/parser.ts";
import type { QueryValue } from "../query/program.ts";
import type { Task } from "../record/task.ts";
import type { Job } from "./job.ts";
import type { Ledger } from "./ledger.ts";
import { Queries } from "./queries.ts";
import { csvRow, jsonRow } from "./row_text.ts";
import { type RowsSpec, rowsSpecOf, rowsTask } from "./rows.ts";
import { type Candidate, ranksOf, Sorter } from "./sorter.ts";

export interface TableSpec extends RowsSpec {
  readonly headings: readonly string[];
  /** The form in which the task may write rows itself, which spares passing them between threads. */
  readonly form?: "csv" | "json";
}

function specOf(options: Options, columns?: string): TableSpec {
  const spec = rowsSpecOf(options, columns);
  return {
    ...spec,
    headings: parseQuery(spec.columns, true).columns.map(({ heading }) => heading),
  };
}

function start(spec: TableSpec, ledger: Ledger<Candidate<QueryValue[]>>): Task {
  const { headings, sort } = spec;
  const queries = new Queries(spec, ledger);
  const columns = queries.columns(spec.columns);
  const order = sort === undefined ? undefined : queries.columns(sort, "columns", columns);
  const form = order || spec.mostMatches < Infinity ? undefined : spec.form;
  return rowsTask(queries, spec.plies, (ply) => {
    const content = columns.values(ply);
    if (form) {
      return ledger.out.text(form === "json" ? jsonRow(headings, content) : csvRow(content));
    }
    const size = order && JSON.stringify(content).length;
    ledger.submit({ content, ranks: order && ranksOf(order, ply), size });
  });
}

export const job: Job<TableSpec, Candidate<QueryValue[]>, QueryValue[]> = {
  url: () => import.meta.url,
  usesIndex: true,
  hasOperand: true,
  specOf,
  start,
  gather: (spec, ledger, give) => new Sorter(spec, ledger, give),
};
