import { UsageError } from "../../base/errors.ts";
import { isStandardInput } from "../../base/host/input_file.ts";
import { writeIndex } from "../../run/index_writer.ts";
import { job } from "../../run/jobs/index.ts";
import type { Run } from "../run.ts";
import { filesNamed, listenerFor, PARTS, specFor } from "../run_job.ts";

export async function run(run: Run): Promise<void> {
  const { args, host } = run;
  const spec = specFor(run, job);
  const paths = filesNamed(run, args.operands);
  if (paths.length === 0 || paths.some(isStandardInput)) {
    throw new UsageError("name the files to index, since each index is written beside its file");
  }
  const threads = args.whole("jobs");
  for (const path of paths) {
    await writeIndex(path, spec, listenerFor(run, {}), { parts: PARTS, host, threads });
  }
}
