import { writeGame } from "../../game/write/write_game.ts";
import { type GameToAnalyse, job } from "../../jobs/annotate.ts";
import { LF } from "../../text/ascii.ts";
import { withEngines } from "../engine_process.ts";
import type { Run } from "../run.ts";
import { runJob, specFor } from "../run_job.ts";

export function run(run: Run): Promise<void> {
  const spec = specFor(run, job);
  const give = (game: GameToAnalyse): void => {
    run.progress.yieldToOutput();
    writeGame(game, run.output);
    run.output.byte(LF);
  };
  return withEngines(run, (engines) => runJob(run, job, spec, { give }, engines));
}
