// `annotate` and `puzzles`, which both take games to engines and write games.
import { refuseEngineOptions } from "../../engines/engine.ts";
import { type WholeGame, writeGame } from "../../formats/game/write/write_game.ts";
import type { Job, Spec } from "../../run/jobs/job.ts";
import type { AnyState } from "../../formats/notation/packed_state.ts";
import { LF } from "../../base/text/ascii.ts";
import { withEngines } from "../engine_process.ts";
import type { Run } from "../run.ts";
import { runJob, specFor } from "../run_job.ts";

export function commandFor<Of extends Spec, Item, Result extends WholeGame<AnyState>>(
  { job }: { job: Job<Of, Item, Result> },
  needsEngine: boolean,
): { run(run: Run): Promise<void> } {
  async function run(run: Run): Promise<void> {
    const { args } = run;
    const hasEngine = needsEngine || args.operands.length > (args.dashesAt ?? Infinity);
    const spec = { ...specFor(run, job), hasEngine };
    const give = (game: Result): void => {
      run.progress.yieldToOutput();
      writeGame(game, run.output);
      run.output.byte(LF);
    };
    if (hasEngine) return withEngines(run, (engines) => runJob(run, job, spec, { give }, engines));
    refuseEngineOptions(args);
    await runJob(run, job, spec, { give });
  }

  return { run };
}
