import { ByteBuffer } from "../formats/byte_buffer.ts";
import { bytesOf } from "../formats/bytes.ts";
import { errorCode, Stop, systemFailure } from "./failure.ts";
import { type Host, patiently } from "./host.ts";

const CAPACITY = 1 << 17;

function writeAll(host: Host, stream: "stdout" | "stderr", bytes: Uint8Array): void {
  for (let at = 0; at < bytes.length;) {
    at += patiently(() => host.write(stream, bytes.subarray(at)));
  }
}

/** Standard output. It is written when the buffer fills, and when a chunk of input is used up. */
export class Output extends ByteBuffer {
  readonly #host: Host;

  constructor(host: Host) {
    super(CAPACITY);
    this.#host = host;
  }

  protected override makeRoom(count: number): void {
    this.flush();
    if (count > this.bytes.length) super.makeRoom(count);
  }

  flush(): void {
    const pending = this.bytes.subarray(0, this.length);
    this.length = 0;
    try {
      writeAll(this.#host, "stdout", pending);
    } catch (error) {
      const isClosed = errorCode(error) === "EPIPE" || (error as Error).name === "BrokenPipe";
      throw isClosed ? new Stop() : systemFailure("write", "standard output", error);
    }
  }
}

export function writeStderr(host: Host, text: string): void {
  try {
    writeAll(host, "stderr", bytesOf(text));
  } catch {
    // There is nowhere left to say so, and the exit status still tells.
  }
}
