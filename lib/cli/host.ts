export type StreamName = "stdin" | "stdout" | "stderr";

export interface OpenFile {
  /** Returns how many bytes were read: 0 at the end. */
  read(buffer: Uint8Array): number;
  close(): void;
}

/** What the command line needs from its runtime. Calls block, which is the fastest way to stream. */
export interface Host {
  readonly args: readonly string[];
  readonly noColor: boolean;
  readonly stdin: OpenFile;
  isTerminal(stream: StreamName): boolean;
  /** May write only part, and returns how much. */
  write(stream: "stdout" | "stderr", bytes: Uint8Array): number;
  open(path: string): OpenFile;
  /** The length of a file, or of standard input for "-". It is 0 where that cannot be known. */
  sizeOf(path: string): number;
  makeFolder(path: string): void;
  /** Fails if the file exists. */
  create(path: string, bytes: Uint8Array): void;
  remove(path: string): void;
  exit(status: number): never;
}

/** Repeats a read or write on a pipe that another program has made non-blocking. */
export function patiently(attempt: () => number): number {
  for (;;) {
    try {
      return attempt();
    } catch (error) {
      const { code, name } = error as { code?: string; name?: string };
      if (code !== "EAGAIN" && code !== "EINTR" && name !== "WouldBlock") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2);
    }
  }
}
