import { job } from "../../jobs/moves.ts";
import { runJob } from "../job_run.ts";
import type { Run } from "../run.ts";
import { answerSpec, settingsOf } from "../settings.ts";

export function run(run: Run): Promise<number> {
  const { args } = run, isUci = args.has("uci");
  const settings = settingsOf(args, isUci ? "chess" : undefined, "leave out --uci");
  return runJob(run, job, { ...answerSpec(args), isUci }, { settings });
}
