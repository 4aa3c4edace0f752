import { job } from "../../jobs/solve.ts";
import { runJob } from "../job_run.ts";
import type { Run } from "../run.ts";
import { answerSpec, goalOf, settingsOf } from "../settings.ts";

export function run(run: Run): Promise<number> {
  const { args } = run, goal = goalOf(args);
  const settings = goal.isCombination
    ? settingsOf(args, "draughts", "leave out --combination")
    : settingsOf(args);
  return runJob(run, job, { ...answerSpec(args, 0), ...goal }, { settings });
}
