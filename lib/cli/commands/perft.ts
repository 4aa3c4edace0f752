import { MAX_PERFT_DEPTH } from "../../base/limits.ts";
import { job } from "../../jobs/perft.ts";
import { wholeNumber } from "../flags.ts";
import { runJob } from "../job_run.ts";
import type { Run } from "../run.ts";
import { answerSpec, settingsOf } from "../settings.ts";

export function run(run: Run): Promise<number> {
  const { args } = run, divides = args.has("divide"), [depthText, ...paths] = args.operands;
  const depth = wholeNumber("the depth", depthText, Number(divides), MAX_PERFT_DEPTH);
  return runJob(run, job, { ...answerSpec(args), depth, divides }, {
    settings: settingsOf(args),
    paths,
  });
}
