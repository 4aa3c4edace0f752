import { MIB } from "../base/limits.ts";
import { ByteBuffer } from "../text/byte_buffer.ts";
import { bytesOf } from "../text/bytes.ts";
import { errorCode, Stop, systemFailure } from "./failure.ts";
import { type FileFacts, type Host, patiently } from "./host.ts";

const CAPACITY = 1 << 17;
/** Piped input is compared with the output only from here on, since asking costs a short run too much. */
const LARGE_BYTES = 32 * MIB;

function writeAll(
  host: Host,
  stream: "stdout" | "stderr",
  bytes: Uint8Array,
  isFile: boolean,
): void {
  try {
    for (let at = 0; at < bytes.length;) {
      at += patiently(() => host.write(stream, bytes.subarray(at), isFile));
    }
  } catch (error) {
    const isClosed = errorCode(error) === "EPIPE" || (error as Error).name === "BrokenPipe";
    if (isClosed) throw new Stop();
    // If standard error fails there is nowhere left to say so, and the exit status still tells.
    if (stream === "stdout") throw systemFailure("write", "standard output", error);
  }
}

/** Standard output. It is written when the buffer fills, and when a chunk of input is used up. */
export class Output extends ByteBuffer {
  readonly #host: Host;
  #written = 0;
  #facts: Pick<FileFacts, "fileId"> | undefined;

  constructor(host: Host) {
    super(CAPACITY);
    this.#host = host;
  }

  get isLarge(): boolean {
    return this.#written > LARGE_BYTES;
  }

  /** Which regular file it is, if any. Asking takes 25 ms and 8 MiB, and lets later writes be larger. */
  get fileId(): string | undefined {
    this.#facts ??= this.#host.isTerminal("stdout")
      ? { fileId: undefined }
      : this.#host.statOutput();
    return this.#facts.fileId;
  }

  protected override makeRoom(count: number): void {
    this.flush();
    if (count > this.bytes.length) super.makeRoom(count);
  }

  flush(): void {
    const pending = this.bytes.subarray(0, this.length);
    this.#written += this.length;
    this.length = 0;
    writeAll(this.#host, "stdout", pending, this.#facts?.fileId !== undefined);
  }
}

/** Throws `Stop` once nobody is listening. */
export function writeStderr(host: Host, text: string): void {
  writeAll(host, "stderr", bytesOf(text), false);
}
