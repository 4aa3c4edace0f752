import { job } from "../../jobs/check.ts";
import { runJob } from "../job_run.ts";
import type { Run } from "../run.ts";
import { answerSpec, settingsOf } from "../settings.ts";

export function run(run: Run): Promise<number> {
  return runJob(run, job, answerSpec(run.args), { settings: settingsOf(run.args, "chess") });
}
