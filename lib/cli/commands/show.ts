import { Failure } from "../../base/errors.ts";
import type { Scene } from "../../render/scene.ts";
import { Sheet } from "../../render/sheet.ts";
import { type Drawing, job, type ShowSpec } from "../../run/jobs/show.ts";
import { NewFiles } from "../new_files.ts";
import type { Run } from "../run.ts";
import { runJob, specFor } from "../run_job.ts";

function fileNameOf({ index, variation, ply }: Drawing): string {
  const padded = (number: number): string => String(number).padStart(4, "0");
  const line = variation > 0 ? `-v${padded(variation)}` : "";
  return `${padded(index)}${line}${ply === undefined ? "" : `-${padded(ply)}`}.svg`;
}

/** Boards for a terminal follow one another, but an output has room for only one picture. */
function toOutput(run: Run, isSvg: boolean): (drawing: Drawing) => void {
  let gap = "";
  return ({ picture, line }) => {
    if (isSvg && gap) {
      const advice = "a second position needs a file of its own; add --out DIR";
      throw new Failure(`${run.place(line, 1)}: ${advice}`);
    }
    run.output.text(gap + picture);
    gap = "\n";
  };
}

async function writeSheet(run: Run, spec: ShowSpec): Promise<void> {
  const { output } = run;
  const sheet = new Sheet(run.args.text("title"));
  let isOpen = false;
  try {
    await runJob(run, job, spec, {
      onStart() {
        isOpen = true;
        output.text(sheet.open());
      },
      give: ({ picture, caption, answer }) =>
        output.text(sheet.add(picture as Scene, caption, answer)),
    });
  } finally {
    if (isOpen) output.text(sheet.close());
  }
}

function usesColor({ args, host }: Run): boolean {
  const when = args.choice("color") ?? "auto";
  return when === "auto" ? host.isTerminal("stdout") && !host.noColor() : when === "always";
}

export async function run(run: Run): Promise<void> {
  const spec = specFor(run, job);
  if (spec.medium === "sheet") return writeSheet(run, spec);
  if (run.args.has("out")) {
    const files = new NewFiles(run);
    const give = (drawing: Drawing): string =>
      files.create(fileNameOf(drawing), drawing.picture as string);
    await files.fill(() => runJob(run, job, spec, { give }));
    return;
  }
  const medium = spec.medium === "text" && usesColor(run) ? "colour" : spec.medium;
  await runJob(run, job, { ...spec, medium }, { give: toOutput(run, medium === "svg") });
}
