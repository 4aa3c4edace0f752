import { Sorter } from "../../jobs/sorter.ts";
import { job } from "../../jobs/table.ts";
import { parseQuery } from "../../query/parser.ts";
import type { QueryValue } from "../../query/program.ts";
import { RowPrinter, rowsOptions } from "../row_printer.ts";
import type { Run } from "../run.ts";
import { runJob } from "../run_job.ts";
import { settingsOf } from "../settings.ts";

export async function run(run: Run): Promise<void> {
  const { spec, paths } = rowsOptions(run);
  const printer = new RowPrinter(
    run,
    parseQuery(spec.columns, true).columns.map(({ heading }) => heading),
  );
  const sorter = new Sorter<QueryValue[]>(spec, (values) => printer.print(values));
  const submits = printer.isAligned || spec.mostMatches < Infinity || spec.sort !== undefined;
  run.beforeMessage = () => printer.release();
  await runJob(run, job, { ...spec, keys: printer.keys, submits }, {
    settings: settingsOf(run.args),
    paths,
    usesIndex: true,
    collect: (row, ledger) => sorter.add(row, ledger),
    onStart: () => printer.printHeadings(),
    onEnd: () => sorter.finish(),
    beforeFlush: () => spec.sort === undefined && printer.releaseIfLate(),
  }).finally(() => printer.release());
}
