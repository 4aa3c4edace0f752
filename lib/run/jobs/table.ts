import { MIB } from "../../base/limits.ts";
import type { Options } from "../../base/options.ts";
import type { Task } from "../../formats/record/task.ts";
import { errorAt } from "../../query/lexer.ts";
import { EVERY_FIELD, parseQuery, textOfSpan } from "../../query/parser.ts";
import type { QueryValue } from "../../query/program.ts";
import type { Gatherer, Job } from "./job.ts";
import type { Ledger } from "./ledger.ts";
import { Queries } from "./queries.ts";
import { jsonRow, writeCsvRow } from "./row_text.ts";
import { refuseEmptyRows, rowRule, type RowsSpec, rowsSpecOf, rowsTask } from "./rows.ts";
import { ranksOf, takesFewer } from "./ordering.ts";
import { type Bundle, type Candidate, Held, Sorter } from "./sorter.ts";

export interface TableSpec extends RowsSpec {
  readonly headings: readonly string[];
  /** The form in which the task may write rows itself, which spares passing them between threads. */
  readonly form?: "csv" | "json";
}

function specOf(options: Options, columns?: string): TableSpec {
  const spec = rowsSpecOf(options, columns);
  const parsed = parseQuery(spec.columns, true).columns;
  const stars = parsed.filter(({ heading, body }) =>
    heading === EVERY_FIELD || textOfSpan(body) === EVERY_FIELD
  );
  const odd = stars.find(({ isNamed, body }, at) => at > 0 || isNamed || body.kind !== "name");
  if (odd) throw errorAt(odd.body, "* stands for every field, once, and takes no other heading");
  return { ...spec, headings: parsed.map(({ heading }) => heading) };
}

type Row = Candidate<QueryValue[]>;

/** Counts a value's text towards the limit of a sort. A number counts as one character. */
function addLength(length: number, value: QueryValue): number {
  if (typeof value === "string") return length + value.length + 1;
  return length + (typeof value === "object" ? JSON.stringify(value).length : 1) + 1;
}

function start(spec: TableSpec, ledger: Ledger<Row | Bundle>): Task {
  const { headings, sort } = spec;
  const queries = new Queries(spec, ledger);
  const columns = queries.columns(spec.columns);
  const order = sort === undefined ? undefined : queries.columns(sort, "columns", columns);
  const rule = rowRule(spec, queries.test?.whole, order?.columns ?? [], columns.columns);
  refuseEmptyRows(queries, spec, columns.columns);
  const form = order || takesFewer(spec) ? undefined : spec.form;
  const isHeld = order !== undefined || spec.sample !== undefined;
  // Rows are packed as they come. As objects they would swell the heap of each thread they pass.
  const held = order && !takesFewer(spec) ? new Held(spec, headings.length) : undefined;
  const flush = (): void => {
    if (held && held.count > 0) ledger.submit(held.takeBundle());
  };
  const cells: QueryValue[] = headings.map(() => null);
  const task = rowsTask(queries, rule, (ply) => {
    if (form === "csv") return writeCsvRow(cells, ledger.out, columns.prepareRow(ply, cells), ply);
    const content = columns.values(ply);
    if (form === "json") return ledger.out.text(jsonRow(headings, content));
    const size = isHeld ? content.reduce(addLength, 0) : 0;
    const row = { content, ranks: order && ranksOf(order, ply), size };
    if (held === undefined) return ledger.submit(row);
    held.add(row);
    if (held.bytes > MIB) flush();
  });
  return { ...task, flush };
}

function gather(
  spec: TableSpec,
  ledger: Ledger<never>,
  give: (row: QueryValue[]) => void,
): Gatherer<Row | Bundle> {
  const sorter = new Sorter(spec, ledger, give, { columns: spec.headings.length });
  return {
    add: (item) => "content" in item ? sorter.add(item) : sorter.addBundle(item),
    finish: () => sorter.finish(),
  };
}

export const job: Job<TableSpec, Row | Bundle, QueryValue[]> = {
  url: () => import.meta.url,
  usesIndex: true,
  hasOperand: true,
  specOf,
  start,
  gather,
};
