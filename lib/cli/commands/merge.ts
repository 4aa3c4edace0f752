import { Failure } from "../../base/errors.ts";
import { MAX_RECORD_BYTES, MIB } from "../../base/limits.ts";
import { writeGame } from "../../formats/game/write/write_game.ts";
import { job } from "../../run/jobs/merge.ts";
import type { MergedGame } from "../../run/jobs/move_tree.ts";
import { LF } from "../../base/text/ascii.ts";
import { ByteBuffer } from "../../base/text/byte_buffer.ts";
import type { Run } from "../run.ts";
import { runJob, specFor } from "../run_job.ts";

export async function run(run: Run): Promise<void> {
  const out = new ByteBuffer(1 << 16);
  let isSplit = false;

  function give(game: MergedGame): void {
    writeGame({ ...game, warn() {} }, out);
    if (out.length > MAX_RECORD_BYTES) {
      const limit = `the limit of ${MAX_RECORD_BYTES / MIB} MiB for a game`;
      throw new Failure(`one line's comments pass ${limit}; strip them with convert`);
    }
    out.byte(LF);
    run.output.raw(out.release());
    isSplit ||= game.isSequel;
  }

  await runJob(run, job, specFor(run, job), { give });
  if (!isSplit) return;
  run.say(
    "warning: a tree is too large for one game, and goes on in the next; prune it with --min-games or --max-plies",
  );
}
