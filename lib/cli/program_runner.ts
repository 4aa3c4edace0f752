import { Failure } from "../base/errors.ts";
import { MIB } from "../base/limits.ts";
import { counted, printable } from "../base/printable.ts";
import type { Attempt, Verdict } from "../contest/attempt.ts";
import { systemFailure } from "../base/host/failure.ts";
import type { Child, Host } from "../base/host/host.ts";
import { ByteBuffer } from "../base/text/byte_buffer.ts";
import { bytesOf } from "../base/text/bytes.ts";

const MOST_OUTPUT_BYTES = MIB;
const STDERR_BYTES_KEPT = 1000;

/** What to do with a source file, by its extension. FILE stands for its path. */
const SOURCE_ADVICE: readonly (readonly [RegExp, string])[] = [
  [/\.py$/i, "name its interpreter: -- python3 FILE"],
  [/\.[cm]?js$/i, "name its interpreter: -- node FILE"],
  [/\.ts$/i, "name its interpreter: -- deno run FILE"],
  [/\.rb$/i, "name its interpreter: -- ruby FILE"],
  [/\.sh$/i, "name its interpreter: -- sh FILE"],
  [/\.java$/i, "run it through Java: -- java FILE"],
  [/\.(?:cpp|cc|cxx)$/i, "compile it first (c++ FILE), and judge the result: -- ./a.out"],
  [/\.c$/i, "compile it first (cc FILE), and judge the result: -- ./a.out"],
  [/\.(?:rs|go|pas|kt|cs|hs)$/i, "compile it first, and judge the result"],
];

/** What might make a program start. The file is not looked at, which would need a permission. */
function adviceOn(program: string): string {
  const source = SOURCE_ADVICE.find(([extension]) => extension.test(program))?.[1];
  const advice = source ? [`If it is source code, ${source}`] : [];
  if (!/[\\/]/.test(program)) {
    advice.push("If it is an executable in this folder, write: -- ./FILE");
  }
  return advice.map((line) => `\n  ${line.replace("FILE", () => printable(program))}`).join("");
}

/** Runs a student's program on one input after another, each time within limits. */
export class ProgramRunner {
  readonly #host: Host;
  readonly #command: readonly string[];
  readonly #seconds: number;
  readonly #running = new Set<Child>();

  constructor(host: Host, command: readonly string[], seconds: number) {
    this.#host = host;
    this.#command = command;
    this.#seconds = seconds;
  }

  killAll(): void {
    for (const child of this.#running) child.kill();
  }

  async run(input: string): Promise<Attempt> {
    const child = await this.#spawn();
    const readers = [child.stdout.getReader(), child.stderr.getReader()];
    const kept = [new ByteBuffer(256), new ByteBuffer(256)];
    let fault: Attempt["fault"];
    const stop = (verdict: Verdict, cause: string): void => {
      fault ??= { verdict, cause };
      child.kill();
      for (const reader of readers) reader.cancel().catch(() => {});
    };
    const gather = async (stream: number): Promise<void> => {
      for (;;) {
        const chunk = await readers[stream].read();
        if (chunk.done) return;
        kept[stream].raw(chunk.value);
        if (kept[stream].length <= MOST_OUTPUT_BYTES * (1 + 15 * stream)) continue;
        stop(
          "output limit",
          `it wrote more than ${stream === 0 ? "1 MiB" : "16 MiB to standard error"}`,
        );
      }
    };
    const timer = setTimeout(
      () => stop("time limit", `it ran for more than ${counted(this.#seconds, "second")}`),
      this.#seconds * 1000,
    );
    // A program need not read all of its input.
    const writer = child.stdin.getWriter();
    writer.write(bytesOf(input)).then(() => writer.close()).catch(() => {});
    // What it left running would hold its pipes open.
    const ending = child.status.finally(() => child.kill());
    const [{ code, signal }] = await Promise.all([ending, gather(0), gather(1)]);
    clearTimeout(timer);
    this.#running.delete(child);
    if (code !== 0) {
      fault ??= {
        verdict: "crash",
        cause: signal ? `it was ended by ${signal}` : `it exited with status ${code}`,
      };
    }
    const [output, errors] = kept;
    const errorText = new TextDecoder().decode(
      errors.bytes.subarray(0, errors.length).subarray(-STDERR_BYTES_KEPT),
    );
    return { output: output.takeText(), errors: errorText, fault };
  }

  async #spawn(): Promise<Child> {
    const [program, ...args] = this.#command;
    try {
      const child = await this.#host.spawn(program, args);
      this.#running.add(child);
      return child;
    } catch (error) {
      const failure = systemFailure("run", program, error);
      if ((error as Error).name === "NotCapable") throw failure;
      throw new Failure(failure.message + adviceOn(program));
    }
  }
}
