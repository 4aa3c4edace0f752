import { groupsOf, job } from "../../run/jobs/tally.ts";
import { RowPrinter } from "../row_printer.ts";
import type { Run } from "../run.ts";
import { runJob, specFor } from "../run_job.ts";

export async function run(run: Run): Promise<void> {
  const spec = specFor(run, job);
  if (run.args.has("chart")) {
    return (await import("./chart.ts")).printChart(run, job, spec, groupsOf(spec));
  }
  const printer = new RowPrinter(run, spec.headings);
  run.beforeMessage = () => printer.release();
  await runJob(run, job, spec, {
    give: (row) => printer.print(row),
    onEnd: () => printer.printHeadings(),
  }).finally(() => printer.release());
}
