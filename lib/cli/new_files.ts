import { UsageError } from "../base/errors.ts";
import { systemFailure } from "../base/host/failure.ts";
import type { Host } from "../base/host/host.ts";
import { undoOnInterrupt } from "../base/host/interrupt.ts";
import { bytesOf } from "../base/text/bytes.ts";
import { Stop } from "./output.ts";
import type { Run } from "./run.ts";

/** The files that a command writes into the folder of `--out`. Nothing there is ever overwritten. */
export class NewFiles {
  readonly #run: Run;
  readonly #host: Host;
  readonly #folder: string;
  readonly #made: string[] = [];

  constructor(run: Run) {
    const folder = run.args.text("out");
    if (!folder) throw new UsageError('--out needs a folder\'s name; this folder is "."');
    this.#run = run;
    this.#host = run.host;
    this.#folder = folder.replace(/(?<=.)\/+$/, "");
  }

  /** Makes a file, and the folder if need be, and returns its path. */
  create(name: string, text: string = ""): string {
    const path = `${this.#folder}/${name}`;
    this.#writing(path, () => {
      if (this.#made.length === 0) this.#host.makeFolder(this.#folder);
      this.#host.create(path);
    });
    this.#made.push(path);
    this.append(path, bytesOf(text));
    return path;
  }

  append(path: string, bytes: Uint8Array): void {
    if (bytes.length > 0) this.#writing(path, () => this.#host.append(path, bytes));
  }

  /*   * Runs the work that fills the files. If that is refused or interrupted, half a set of files would
   * block the next try, so those that it made are removed. A bad record only stops the work, and its
   * answers so far stay.
   */
  async fill<Result>(work: () => Promise<Result>): Promise<Result> {
    const controller = new AbortController();
    const undo = (): void => {
      controller.abort();
      this.#removeAll();
    };
    this.#run.signal = controller.signal;
    this.#run.output.stopBlocking();
    try {
      return await undoOnInterrupt(this.#host, undo, work);
    } catch (error) {
      if (!(error instanceof Stop)) undo();
      throw error;
    }
  }

  #removeAll(): void {
    for (const path of this.#made.splice(0)) {
      try {
        this.#host.remove(path);
      } catch {
        // The fault that ended the work is the one to report.
      }
    }
  }

  #writing(path: string, action: () => void): void {
    try {
      action();
    } catch (error) {
      throw systemFailure("write", path, error, this.#folder);
    }
  }
}
