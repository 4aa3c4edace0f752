import { sleep } from "./wait.ts";

export type StreamName = "stdin" | "stdout" | "stderr";

export interface OpenFile {
  /** Returns how many bytes were read: 0 at the end. */
  read(buffer: Uint8Array): number;
  readAsync(buffer: Uint8Array): Promise<number>;
  /** Makes the next read start at a position. Only a named file can. */
  seek(position: number): void;
  close(): void;
}

export interface FileFacts {
  /** 0 where it cannot be known. */
  readonly size: number;
  readonly isFile: boolean;
  readonly isFolder?: boolean;
  /** Its permission bits and its group, where the system has them. */
  readonly mode?: number | null;
  readonly gid?: number | null;
  /** Equal for the same regular file under any name. Anything else has none. */
  readonly fileId: string | undefined;
  /** Differs after any write, even one that puts the date back, if that comes after `settlesAt`. */
  readonly stamp?: string;
  /** Some systems keep a file's time of change only to a second or two. */
  readonly settlesAt?: number;
}

export interface Child {
  readonly stdin: WritableStream<Uint8Array>;
  readonly stdout: ReadableStream<Uint8Array>;
  readonly stderr: ReadableStream<Uint8Array>;
  readonly status: Promise<{ code: number | null; signal: string | null }>;
  /** Ends it, and its process group where the system and the permissions allow. */
  kill(): void;
}

/** What a run needs from its runtime. Most calls block, which is the fastest way to stream. */
export interface Host {
  readonly args: readonly string[];
  readonly stdin: OpenFile;
  noColor(): boolean;
  isTerminal(stream: StreamName): boolean;
  /** May write only part, and returns how much. It throws only if it has written nothing. */
  write(stream: "stdout" | "stderr", bytes: Uint8Array, isFile: boolean): number;
  writeAsync(stream: "stdout" | "stderr", bytes: Uint8Array, isFile: boolean): Promise<number>;
  open(path: string): OpenFile;
  /** "-" is standard input. */
  stat(path: string): FileFacts;
  statOutput(): FileFacts;
  /** Whether its shells leave wildcards to the program, as those of Windows do. */
  readonly getsWildcards: boolean;
  /** The names of the files in a folder. */
  list(folder: string): string[];
  makeFolder(path: string): void;
  /** Makes an empty file. It fails if one exists, so a file that it has made is this run's own. */
  create(path: string, mode?: number): void;
  setMode(path: string, mode: number): void;
  append(path: string, bytes: Uint8Array): void;
  rename(path: string, newPath: string): void;
  /**
   * Makes a file to write and then read back. It is removed at once, so it is gone when the run is,
   * however that ends. Windows may keep its name taken until it is closed.
   */
  scratch(path: string): OpenFile & { write(bytes: Uint8Array): number };
  /** Whether a path can be read with no question to the user. */
  mayRead(path: string): boolean;
  remove(path: string): void;
  cores(): number;
  /** What is missing for workers to start, if anything. */
  lackForWorkers(): string | undefined;
  startWorker(): Worker;
  spawn(program: string, args: readonly string[], cwd?: string): Child | Promise<Child>;
  /** Calls `cleanUp` before a signal ends the run, until the returned function is called. */
  onInterrupt(cleanUp: () => void, ignoresHangUp?: boolean): () => void;
  exit(status: number): never;
}

const RETRY_MS = 2;

/** The signals that end a run, with the exit status that shells give each. */
export const INTERRUPTS = [["SIGHUP", 129], ["SIGINT", 130], ["SIGQUIT", 131], [
  "SIGTERM",
  143,
]] as const;

/** Whether a read or write met a pipe that another program has made non-blocking. */
function wouldBlock(error: unknown): boolean {
  const { code, name } = error as { code?: string; name?: string };
  return code === "EAGAIN" || code === "EINTR" || name === "WouldBlock";
}

export function patiently(attempt: () => number): number {
  for (;;) {
    try {
      return attempt();
    } catch (error) {
      if (!wouldBlock(error)) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RETRY_MS);
    }
  }
}

export async function patientlyAsync(attempt: () => Promise<number>): Promise<number> {
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (!wouldBlock(error)) throw error;
      await sleep(RETRY_MS);
    }
  }
}

type Stats = Pick<
  Deno.FileInfo,
  "size" | "dev" | "ino" | "mtime" | "ctime" | "birthtime" | "mode" | "gid"
>;

export function factsOf(stats: Stats, isFile: boolean, isFolder?: boolean): FileFacts {
  const { size, dev, ino, mtime, ctime, birthtime, mode, gid } = stats;
  // NTFS's ids have 64 bits. A double drops the lowest, which tell neighbouring files apart.
  const id = Number.isSafeInteger(ino) ? ino : `${ino}:${size}:${Number(birthtime)}`;
  return {
    size,
    isFile,
    isFolder,
    mode,
    gid,
    fileId: isFile && ino ? `${dev}:${id}` : undefined,
    stamp: ino && ctime ? `${ino}:${Number(mtime)}:${Number(ctime)}` : undefined,
    settlesAt: Number(ctime) + 2100,
  };
}

export async function loadHost(): Promise<Host> {
  const { host } = "Deno" in globalThis
    ? await import("./deno_host.ts")
    : await import("./node_host.ts");
  return host;
}
