// `table --chart` and `tally --chart`.
import { UsageError } from "../../base/errors.ts";
import { EVERY_FIELD } from "../../query/parser.ts";
import type { QueryValue } from "../../query/program.ts";
import { Chart } from "../../render/chart.ts";
import type { Job } from "../../run/jobs/job.ts";
import type { TableSpec } from "../../run/jobs/table.ts";
import type { Run } from "../run.ts";
import { runJob } from "../run_job.ts";

export async function printChart<Of extends TableSpec, Item>(
  run: Run,
  job: Job<Of, Item, QueryValue[]>,
  spec: Of,
  groups?: readonly number[],
): Promise<void> {
  run.args.refuseBoth("chart", "json");
  if (spec.headings.includes(EVERY_FIELD)) throw new UsageError("name the columns to chart, not *");
  const chart = new Chart(spec.headings, groups);
  await runJob(run, job, spec, { give: (row) => chart.add(row) });
  run.output.text(chart.draw());
}
