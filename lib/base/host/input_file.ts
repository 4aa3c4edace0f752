import { Failure } from "../errors.ts";
import { systemFailure } from "./failure.ts";
import { type FileFacts, type Host, type OpenFile, patiently, patientlyAsync } from "./host.ts";

/** Bytes for a run to read: a file, standard input, or a source of the module. */
export interface InputStream {
  /** What messages call it. */
  readonly name: string;
  /** Only a named file has one. */
  readonly path?: string;
  readonly bytesRead: number;
  /** Whether its bytes were made from strings, and so are UTF-8 whatever encoding is named. */
  readonly isText?: boolean;
  /** In bytes, or NaN where that cannot be known. */
  size(): number;
  open(): void;
  /** Returns how many bytes were read: 0 at the end. It may block, which is the fastest way. */
  read(buffer: Uint8Array): number | Promise<number>;
  readAsync(buffer: Uint8Array): Promise<number>;
  close(): void | Promise<void>;
}

/** A failure that ends one input, and in a run that keeps going no more than that. */
export class ReadFailure extends Failure {}

export function isStandardInput(path: string): boolean {
  return /^(?:-|\/dev\/stdin|\/dev\/fd\/0|\/proc\/self\/fd\/0)$/.test(path);
}

/** A named file or standard input, whose faults are put into words. */
export class InputFile implements InputStream {
  readonly name: string;
  readonly path: string | undefined;
  bytesRead = 0;
  readonly #host: Host;
  #file: OpenFile | undefined;

  constructor(host: Host, path: string) {
    this.#host = host;
    this.path = isStandardInput(path) ? undefined : path;
    this.name = this.path ?? "<stdin>";
  }

  size(): number {
    return this.#facts()?.size || NaN;
  }

  /** Equal for the same regular file under any name. */
  id(): string | undefined {
    return this.#facts()?.fileId;
  }

  /** A file that cannot be asked has none. Its fault is reported when it is opened. */
  #facts(): FileFacts | undefined {
    try {
      return this.#host.stat(this.path ?? "-");
    } catch {
      return undefined;
    }
  }

  open(): OpenFile {
    try {
      this.#file ??= this.path === undefined ? this.#host.stdin : this.#host.open(this.path);
      return this.#file;
    } catch (error) {
      throw this.#failure(error);
    }
  }

  read(buffer: Uint8Array): number {
    const file = this.open();
    try {
      return this.#counted(patiently(() => file.read(buffer)));
    } catch (error) {
      throw this.#failure(error);
    }
  }

  async readAsync(buffer: Uint8Array): Promise<number> {
    const file = this.open();
    try {
      return this.#counted(await patientlyAsync(() => file.readAsync(buffer)));
    } catch (error) {
      throw this.#failure(error);
    }
  }

  seek(position: number): void {
    this.open().seek(position);
    this.bytesRead = position;
  }

  /** Fills a buffer from a position, as far as the file goes. */
  readonly readAt = (buffer: Uint8Array, position: number): number => {
    this.seek(position);
    return this.fill(buffer);
  };

  fill(buffer: Uint8Array): number {
    let length = 0;
    while (length < buffer.length) {
      const count = this.read(buffer.subarray(length));
      if (count === 0) break;
      length += count;
    }
    return length;
  }

  close(): void {
    this.#file?.close();
    this.#file = undefined;
  }

  #counted(length: number): number {
    this.bytesRead += length;
    return length;
  }

  #failure(error: unknown): ReadFailure {
    // Windows only says that access to a folder is denied.
    const cause = this.#facts()?.isFolder ? { code: "EISDIR" } : error;
    return new ReadFailure(systemFailure("read", this.name, cause).message);
  }
}
