import type { Host } from "../base/host/host.ts";
import { printable } from "../base/printable.ts";
import { type Diagnostic, wordsOf } from "../formats/record/diagnostic.ts";
import type { Arguments } from "./flags.ts";
import { type Output, Stop } from "./output.ts";
import { Progress } from "./progress.ts";

export const SUCCESS = 0;
/** Nothing matched, or the input is not valid. */
export const NEGATIVE = 1;
export const TROUBLE = 2;

/** One run of a command: its arguments, where its answers and messages go, and how it ends. */
export class Run {
  readonly host: Host;
  readonly args: Arguments;
  readonly output: Output;
  readonly progress: Progress;
  /** The name of the input being read, for messages. */
  inputName = "";
  /** Writes answers that are being held back, which must come before any message. */
  beforeMessage: (() => void) | undefined;
  /** A job that is given this reads without blocking, so that the system's signals are heard. */
  signal: AbortSignal | undefined;
  #hasFailed = false;

  constructor(host: Host, args: Arguments, output: Output) {
    this.host = host;
    this.args = args;
    this.output = output;
    this.progress = new Progress(host, output);
  }

  /** Runs the command to its end, and writes its last answers however that comes. */
  async finish(command: () => number | Promise<number | void>): Promise<number> {
    let status = SUCCESS;
    try {
      try {
        status = await command() ?? SUCCESS;
      } finally {
        this.progress.clear();
        this.output.flush();
        await this.output.drained;
      }
    } catch (error) {
      if (!(error instanceof Stop)) throw error;
    }
    return this.#hasFailed ? TROUBLE : status;
  }

  /** "FILE:LINE:COLUMN" in the input being read. */
  place(line: number, column: number): string {
    return `${printable(this.inputName)}:${line}:${column}`;
  }

  /** Reports a warning or an error. The run ends at an error, unless it is to keep going. */
  report(diagnostic: Diagnostic, inputName?: string): void {
    const { isError, line, column = 1, ends } = diagnostic;
    const file = inputName === undefined ? "" : printable(inputName);
    const words = wordsOf(diagnostic);
    if (!isError) {
      return this.say(`${file && `${file}${line ? `:${line}` : ""}: `}warning: ${words}`);
    }
    this.#hasFailed = true;
    this.say(line === 0 ? words : `${file}:${line}:${column}: ${words}`);
    if (ends === "run" || !this.args.has("keepGoing")) throw new Stop();
  }

  say(message: string): void {
    this.beforeMessage?.();
    this.progress.clear();
    this.output.flush();
    this.output.aside(`kibitz: ${message}\n`);
  }
}
