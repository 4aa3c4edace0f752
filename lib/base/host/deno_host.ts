import {
  type Child,
  factsOf,
  type FileFacts,
  type Host,
  INTERRUPTS,
  type OpenFile,
  patiently,
  patientlyAsync,
} from "./host.ts";

/** A host is loaded on demand, so a bundler would keep all that it imported from other folders. */
const LF = 0x0a;
const WORKER = new URL("../../run/threads/worker.ts", import.meta.url);
/** The most that a pipe takes whole or not at all. */
const ATOMIC_BYTES = Deno.build.os === "darwin" ? 512 : 4096;

/** Less than this, with no line break, Deno only copies into its own buffer. */
const BUFFERED_BYTES = 512;
let isTerminal: boolean | undefined;

/**
 * Deno buffers standard output by lines. If a non-blocking pipe or terminal takes only part of a
 * write, Deno throws without saying how much has gone. So each is given only what it takes whole: a
 * pipe as many lines as are atomic, and a terminal a line's text and then its break.
 */
function pieceOf(bytes: Uint8Array): Uint8Array {
  const piece = bytes.subarray(0, ATOMIC_BYTES);
  isTerminal ??= Deno.stdout.isTerminal();
  const whole = isTerminal ? Number(piece[0] === LF) : piece.lastIndexOf(LF) + 1;
  return piece.subarray(0, whole || Math.min(BUFFERED_BYTES, piece.indexOf(LF) >>> 0));
}

function write(name: "stdout" | "stderr", bytes: Uint8Array, isFile: boolean): number {
  if (isFile || name === "stderr") return Deno[name].writeSync(bytes);
  const piece = pieceOf(bytes);
  if (piece[piece.length - 1] === LF) return Deno.stdout.writeSync(piece);
  // Deno keeps part of a line even when the write throws. An empty write sends it on.
  const unsent = [piece];
  patiently(() => Deno.stdout.writeSync(unsent.pop() ?? new Uint8Array(0)));
  return piece.length;
}

async function writeAsync(
  name: "stdout" | "stderr",
  bytes: Uint8Array,
  isFile: boolean,
): Promise<number> {
  if (isFile || name === "stderr") return Deno[name].write(bytes);
  const piece = pieceOf(bytes);
  if (piece[piece.length - 1] === LF) return Deno.stdout.write(piece);
  const unsent = [piece];
  await patientlyAsync(() => Deno.stdout.write(unsent.pop() ?? new Uint8Array(0)));
  return piece.length;
}

function fileOf(file: Pick<Deno.FsFile, "read" | "readSync">): OpenFile {
  const named = file instanceof Deno.FsFile ? file : undefined;
  return {
    read: (buffer) => file.readSync(buffer) ?? 0,
    readAsync: async (buffer) => await file.read(buffer) ?? 0,
    seek: (position) => void named?.seekSync(position, Deno.SeekMode.Start),
    close: () => named?.close(),
  };
}

/** Deno's own standard streams cannot be asked this, but Node's view of them can, with no permission. */
function statDescriptor(descriptor: number): FileFacts {
  const stats = globalThis.process.getBuiltinModule("node:fs").fstatSync(descriptor);
  return factsOf(stats, stats.isFile());
}

function lackForWorkers(): string | undefined {
  const folder = new URL("../..", WORKER);
  const need: Deno.PermissionDescriptor = WORKER.protocol === "file:"
    ? { name: "read", path: folder }
    : { name: "import", host: WORKER.host };
  if (Deno.permissions.querySync(need).state === "granted") return undefined;
  const scope = WORKER.host || decodeURIComponent(folder.pathname).replace(/^\/(?=\w:)/, "");
  return `the flag --allow-${need.name}=${scope} before the script, so that Deno lets workers load`;
}

function spawn(program: string, args: readonly string[], cwd?: string): Child {
  const pipes = { stdin: "piped", stdout: "piped", stderr: "piped" } as const;
  // Detached, it leads a process group of its own, which can be ended as one. Windows has none.
  const detached = Deno.build.os !== "windows";
  const child = new Deno.Command(program, { args: [...args], cwd, ...pipes, detached })
    .spawn();
  const { stdin, stdout, stderr, status } = child;
  const kill = (): void => {
    for (const send of [() => Deno.kill(-child.pid, "SIGKILL"), () => child.kill("SIGKILL")]) {
      try {
        return send();
      } catch {
        // It has ended, or only this one program may be signalled.
      }
    }
  };
  return { stdin, stdout, stderr, status, kill };
}

function onInterrupt(cleanUp: () => void, ignoresHangUp?: boolean): () => void {
  const signals = INTERRUPTS.filter(([name]) => name === "SIGINT" || Deno.build.os !== "windows");
  const removals = signals.map(([signal, status]) => {
    const listener = (): void => {
      if (signal === "SIGHUP" && ignoresHangUp) return;
      cleanUp();
      Deno.exit(status);
    };
    Deno.addSignalListener(signal, listener);
    return () => Deno.removeSignalListener(signal, listener);
  });
  return () => removals.forEach((remove) => remove());
}

export const host: Host = {
  args: Deno.args,
  stdin: fileOf(Deno.stdin),
  // Deno's own switch is off whenever FORCE_COLOR is set, even to 0.
  noColor: () => Boolean(globalThis.process.env.NO_COLOR),
  isTerminal: (stream) => Deno[stream].isTerminal(),
  write,
  writeAsync,
  open: (path) => fileOf(Deno.openSync(path)),
  stat(path) {
    if (path === "-") return statDescriptor(0);
    const info = Deno.statSync(path);
    return factsOf(info, info.isFile, info.isDirectory);
  },
  statOutput: () => statDescriptor(1),
  getsWildcards: Deno.build.os === "windows",
  list: (folder) =>
    [...Deno.readDirSync(folder)].flatMap(({ name, isDirectory }) => isDirectory ? [] : name),
  makeFolder: (path) => Deno.mkdirSync(path, { recursive: true }),
  create: (path, mode) => Deno.openSync(path, { write: true, createNew: true, mode }).close(),
  setMode: (path, mode) => Deno.chmodSync(path, mode),
  append: (path, bytes) => Deno.writeFileSync(path, bytes, { append: true, create: false }),
  rename: (path, newPath) => Deno.renameSync(path, newPath),
  scratch(path) {
    const file = Deno.openSync(path, { read: true, write: true, createNew: true, mode: 0o600 });
    Deno.removeSync(path);
    return { ...fileOf(file), write: (bytes) => file.writeSync(bytes) };
  },
  mayRead: (path) => Deno.permissions.querySync({ name: "read", path }).state === "granted",
  remove: (path) => Deno.removeSync(path),
  cores: () => navigator.hardwareConcurrency,
  lackForWorkers,
  startWorker: () => new Worker(WORKER, { type: "module" }),
  spawn,
  onInterrupt,
  exit: (status) => Deno.exit(status),
};
