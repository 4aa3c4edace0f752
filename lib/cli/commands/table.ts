import { EVERY_FIELD } from "../../query/parser.ts";
import { job, type TableSpec } from "../../run/jobs/table.ts";
import { RowPrinter } from "../row_printer.ts";
import type { Run } from "../run.ts";
import { runJob, specFor } from "../run_job.ts";

async function printEveryField(run: Run, spec: TableSpec, printer: RowPrinter): Promise<void> {
  const { FieldRows } = await import("../field_rows.ts");
  const rows = new FieldRows(spec.headings);
  let hasStarted = false;
  const onStart = (): void => {
    hasStarted = true;
  };
  try {
    await runJob(run, job, spec, { give: (row) => rows.add(row), onStart });
  } finally {
    for (const line of hasStarted ? rows.lines() : []) printer.print(line);
    printer.release();
  }
}

export async function run(run: Run): Promise<void> {
  const spec = specFor(run, job);
  if (run.args.has("chart")) return (await import("./chart.ts")).printChart(run, job, spec);
  const printer = new RowPrinter(run, spec.headings);
  if (spec.headings.includes(EVERY_FIELD) && printer.form !== "json") {
    return printEveryField(run, spec, printer);
  }
  run.beforeMessage = () => printer.release();
  await runJob(run, job, { ...spec, form: printer.form }, {
    give: (row) => printer.print(row),
    onStart: () => printer.printHeadings(),
    beforeFlush: () => spec.sort === undefined && printer.releaseIfLate(),
  }).finally(() => printer.release());
}
