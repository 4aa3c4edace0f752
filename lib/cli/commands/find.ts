import { UsageError } from "../../base/errors.ts";
import { shellWord } from "../../base/printable.ts";
import { job } from "../../run/jobs/find.ts";
import { NewFiles } from "../new_files.ts";
import { NEGATIVE, type Run, SUCCESS } from "../run.ts";
import { runJob, specFor } from "../run_job.ts";
import { SplitFiles } from "../split_files.ts";

export async function run(run: Run): Promise<number> {
  const test = run.args.operands.find((word) => /==|!=| [<>~]=? |^[a-z_ ]+\(.*\)$/.test(word));
  if (test !== undefined && !/\.\w{2,6}$/.test(test)) {
    throw new UsageError(`a test goes behind its flag: --where ${shellWord(test)}`);
  }
  const spec = specFor(run, job);
  const split = async (files: NewFiles): Promise<number> => {
    const parts = new SplitFiles(files);
    return await runJob(run, job, spec, { give: (match) => parts.write(match) })
      .finally(() => parts.close());
  };
  const files = spec.split === undefined ? undefined : new NewFiles(run);
  const matches = await (files ? files.fill(() => split(files)) : runJob(run, job, spec));
  if (spec.onlyCounts) run.output.text(`${matches}\n`);
  return matches > 0 ? SUCCESS : NEGATIVE;
}
