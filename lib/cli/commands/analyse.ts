// `annotate` and `puzzles`, which both take games to engines and write games.
import { type WholeGame, writeGame } from "../../game/write/write_game.ts";
import type { Job, Spec } from "../../jobs/job.ts";
import type { AnyState } from "../../notation/packed_state.ts";
import { LF } from "../../text/ascii.ts";
import { withEngines } from "../engine_process.ts";
import type { Run } from "../run.ts";
import { runJob, specFor } from "../run_job.ts";

export function commandFor<Of extends Spec, Item, Result extends WholeGame<AnyState>>(
  { job }: { job: Job<Of, Item, Result> },
): { run(run: Run): Promise<void> } {
  function run(run: Run): Promise<void> {
    const spec = specFor(run, job);
    const give = (game: Result): void => {
      run.progress.yieldToOutput();
      writeGame(game, run.output);
      run.output.byte(LF);
    };
    return withEngines(run, (engines) => runJob(run, job, spec, { give }, engines));
  }

  return { run };
}
