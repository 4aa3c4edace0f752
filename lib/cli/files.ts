// Feeds files and standard input to whatever reads them.
import { Failure, systemFailure, UsageFailure } from "./failure.ts";
import { type OpenFile, patiently } from "./host.ts";
import type { Run } from "./run.ts";

export interface Consumer {
  /** Where the next chunk is to be read into. */
  space(): Uint8Array;
  push(chunk: Uint8Array): void;
  end(): void;
  /** Whether it wants no more of this input. */
  readonly closed: boolean;
}

class ReadFailure extends Failure {}

export class Files {
  readonly #run: Run;
  readonly #paths: readonly string[];
  #bytesRead = 0;
  #totalBytes: number | undefined;

  constructor(run: Run, paths: readonly string[]) {
    if (paths.length === 0 && run.host.isTerminal("stdin")) {
      throw new UsageFailure("no input: name a file, or pipe one in");
    }
    this.#run = run;
    this.#paths = paths.length > 0 ? paths : ["-"];
  }

  /** Calls `read` for each input, with a function that feeds all of it to a consumer. */
  forEach(read: (feed: (consumer: Consumer, afterChunk?: () => void) => void) => void): void {
    for (const path of this.#paths) {
      this.#run.inputName = path === "-" ? "<stdin>" : path;
      try {
        read((consumer, afterChunk) => this.#feed(path, consumer, afterChunk));
      } catch (error) {
        if (!(error instanceof ReadFailure)) throw error;
        this.#run.fail(error.message);
      }
    }
  }

  /** How much of all the input has been read, from 0 to 1, where its size is known. */
  share(): number | undefined {
    this.#totalBytes ??= this.#paths.reduce((sum, path) => sum + this.#sizeOf(path), 0);
    return this.#totalBytes > 0 ? this.#bytesRead / this.#totalBytes : undefined;
  }

  #sizeOf(path: string): number {
    try {
      return this.#run.host.sizeOf(path) || NaN;
    } catch {
      return NaN;
    }
  }

  #feed(path: string, consumer: Consumer, afterChunk?: () => void): void {
    const { host, output } = this.#run;
    const file: OpenFile = path === "-" ? host.stdin : this.#attempt(() => host.open(path));
    try {
      while (!consumer.closed) {
        const buffer = consumer.space();
        const length = this.#attempt(() => patiently(() => file.read(buffer)));
        if (length === 0) return consumer.end();
        consumer.push(buffer.subarray(0, length));
        this.#bytesRead += length;
        output.flush();
        afterChunk?.();
      }
    } finally {
      file.close();
    }
  }

  #attempt<Result>(call: () => Result): Result {
    try {
      return call();
    } catch (error) {
      throw new ReadFailure(systemFailure("read", this.#run.inputName, error).message);
    }
  }
}
