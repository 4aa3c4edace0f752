import { errorCode, systemFailure } from "../base/host/failure.ts";
import { type FileFacts, type Host, patiently, patientlyAsync } from "../base/host/host.ts";
import { ByteBuffer } from "../base/text/byte_buffer.ts";
import { bytesOf } from "../base/text/bytes.ts";

const CAPACITY = 1 << 17;
const NO_FILE = { fileId: undefined };

/** Ends the run without another word: the cause has been reported, or nobody is listening. */
export class Stop extends Error {}

type Stream = "stdout" | "stderr";

function failWriting(stream: Stream, error: unknown): void {
  // Nobody hears the messages, but the answers are still wanted, and the exit status still tells.
  if (stream === "stderr") return;
  const isClosed = errorCode(error) === "EPIPE" || (error as Error).name === "BrokenPipe";
  throw isClosed ? new Stop() : systemFailure("write", "standard output", error);
}

/** Standard output. It is written when the buffer fills, and when a chunk of input is used up. */
export class Output extends ByteBuffer {
  /** The bytes that have been written out. */
  written = 0;
  /** Once writes no longer block, this settles when all so far are done. */
  drained: Promise<void> | undefined;
  readonly #host: Host;
  #facts: Pick<FileFacts, "fileId"> | undefined;

  constructor(host: Host) {
    super(CAPACITY);
    this.#host = host;
  }

  /** Which regular file it is, if any. Asking takes 40 ms and 10 MiB, and lets later writes be larger. */
  identify(): string | undefined {
    try {
      this.#facts ??= this.#host.isTerminal("stdout") ? NO_FILE : this.#host.statOutput();
    } catch {
      // Windows cannot say it of every pipe or device.
      this.#facts = NO_FILE;
    }
    return this.#facts.fileId;
  }

  stopBlocking(): void {
    this.drained ??= Promise.resolve();
  }

  protected override makeRoom(count: number): void {
    this.flush();
    if (count > this.bytes.length) super.makeRoom(count);
  }

  flush(): void {
    const pending = this.bytes.subarray(0, this.length);
    this.written += this.length;
    this.length = 0;
    this.#write("stdout", pending);
  }

  /** Writes to standard error, after all that has been flushed. */
  aside(text: string): void {
    this.#write("stderr", bytesOf(text));
  }

  #write(stream: Stream, bytes: Uint8Array): void {
    const isFile = this.#facts?.fileId !== undefined;
    if (this.drained) {
      const copy = bytes.slice();
      this.drained = this.drained.then(() => this.#writeAsync(stream, copy, isFile));
      // A failure is met by whoever waits next.
      this.drained.catch(() => {});
      return;
    }
    try {
      for (let at = 0; at < bytes.length;) {
        at += patiently(() => this.#host.write(stream, bytes.subarray(at), isFile));
      }
    } catch (error) {
      failWriting(stream, error);
    }
  }

  async #writeAsync(stream: Stream, bytes: Uint8Array, isFile: boolean): Promise<void> {
    try {
      for (let at = 0; at < bytes.length;) {
        at += await patientlyAsync(() => this.#host.writeAsync(stream, bytes.subarray(at), isFile));
      }
    } catch (error) {
      failWriting(stream, error);
    }
  }
}
