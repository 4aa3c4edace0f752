import { job, JUMPS_PATH_KEY } from "../../jobs/jumps.ts";
import { runJob } from "../job_run.ts";
import type { Run } from "../run.ts";
import { answerSpec, settingsOf } from "../settings.ts";

export function run(run: Run): Promise<number> {
  const settings = settingsOf(run.args, "draughts");
  return runJob(run, job, answerSpec(run.args), { settings, pathKey: JUMPS_PATH_KEY });
}
