import { job } from "../../jobs/table.ts";
import { SUCCESS } from "../failure.ts";
import { JobRun } from "../job_run.ts";
import { RowPrinter, rowsOptions } from "../row_printer.ts";
import type { Run } from "../run.ts";
import { maxCountOf, settingsOf } from "../settings.ts";

export async function run(run: Run): Promise<number> {
  const { spec, headings, paths } = rowsOptions(run), most = maxCountOf(run.args);
  const printer = new RowPrinter(run, headings);
  const submits = printer.isAligned || most < Infinity;
  const table = new JobRun(run, job, { ...spec, keys: printer.keys, submits }, {
    settings: settingsOf(run.args),
    paths,
    collect(values, ledger) {
      printer.print(values);
      ledger.countMatch(most);
    },
    beforeFlush: () => printer.releaseIfLate(),
  });
  printer.printHeadings();
  run.beforeMessage = () => printer.release();
  try {
    await table.readAll();
  } finally {
    printer.release();
  }
  return SUCCESS;
}
