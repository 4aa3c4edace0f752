// Times a whole program, with its input and output in files.
import { spawnSync } from "node:child_process";
import { rmSync } from "node:fs";

export interface Measurement {
  readonly seconds: number;
  /** Unknown without GNU time. */
  readonly peakMib?: number;
}

const RUNS = 3;

export function succeeds(...command: string[]): boolean {
  return spawnSync(command[0], command.slice(1)).status === 0;
}

const TIMER = succeeds("/usr/bin/time", "-f", "%M", "true") ? ["/usr/bin/time", "-f", "\n%M"] : [];

function runOnce(command: string[], input: string, output: string): Measurement {
  rmSync(output, { force: true });
  const script = 'in=$1 out=$2; shift 2; exec "$@" < "$in" > "$out"';
  const start = performance.now();
  const { status, stderr } = spawnSync("sh", [
    "-c",
    script,
    "sh",
    input,
    output,
    ...TIMER,
    ...command,
  ], { encoding: "utf8" });
  const seconds = (performance.now() - start) / 1000;
  if (status !== 0) throw new Error(`${command.join(" ")} failed: ${stderr}`);
  return {
    seconds,
    peakMib: TIMER.length > 0 ? Number(stderr.trim().split("\n").at(-1)) / 1024 : undefined,
  };
}

/** The run with the median time. */
export function measure(command: string[], input: string, output: string): Measurement {
  return Array.from({ length: RUNS }, () => runOnce(command, input, output))
    .sort((one, other) => one.seconds - other.seconds)[RUNS >> 1];
}
