import * as childProcess from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import process from "node:process";
import { Readable, Writable } from "node:stream";
import { isatty } from "node:tty";
import { promisify } from "node:util";
import {
  type Child,
  factsOf,
  type FileFacts,
  type Host,
  INTERRUPTS,
  type OpenFile,
} from "./host.ts";

const DESCRIPTORS = { stdin: 0, stdout: 1, stderr: 2 };

const readAsync = promisify(fs.read);
const writeAsync = promisify(fs.write);

function fileAt(descriptor: number, close: () => void): OpenFile {
  let position: number | null = null;
  const passed = (length: number): number => {
    if (position !== null) position += length;
    return length;
  };
  return {
    read: (buffer) => passed(fs.readSync(descriptor, buffer, 0, buffer.length, position)),
    readAsync: async (buffer) =>
      passed((await readAsync(descriptor, buffer, 0, buffer.length, position)).bytesRead),
    seek(to) {
      position = to;
    },
    close,
  };
}

function factsFrom(stats: fs.Stats): FileFacts {
  return factsOf(stats, stats.isFile(), stats.isDirectory());
}

async function spawn(program: string, args: readonly string[], cwd?: string): Promise<Child> {
  const child = childProcess.spawn(program, args, { cwd, detached: process.platform !== "win32" });
  await once(child, "spawn");
  return {
    stdin: Writable.toWeb(child.stdin) as Child["stdin"],
    stdout: Readable.toWeb(child.stdout) as Child["stdout"],
    stderr: Readable.toWeb(child.stderr) as Child["stderr"],
    status: once(child, "exit").then(([code, signal]) => ({ code, signal })),
    kill() {
      try {
        process.kill(-Number(child.pid), "SIGKILL");
      } catch {
        child.kill("SIGKILL");
      }
    },
  };
}

function onInterrupt(cleanUp: () => void, ignoresHangUp?: boolean): () => void {
  const removals = INTERRUPTS.map(([signal]) => {
    const listener = (): void => {
      if (signal === "SIGHUP" && ignoresHangUp) return;
      cleanUp();
      // Node's `exit` would wait for a read of an idle pipe, so the signal itself ends the run.
      process.removeAllListeners(signal);
      process.kill(process.pid, signal);
    };
    process.on(signal, listener);
    return () => process.off(signal, listener);
  });
  return () => removals.forEach((remove) => remove());
}

export const host: Host = {
  args: process.argv.slice(2),
  stdin: fileAt(DESCRIPTORS.stdin, () => {}),
  noColor: () => Boolean(process.env.NO_COLOR),
  isTerminal: (stream) => isatty(DESCRIPTORS[stream]),
  write: (stream, bytes) => fs.writeSync(DESCRIPTORS[stream], bytes),
  writeAsync: async (stream, bytes) => (await writeAsync(DESCRIPTORS[stream], bytes)).bytesWritten,
  open(path) {
    const descriptor = fs.openSync(path, "r");
    return fileAt(descriptor, () => fs.closeSync(descriptor));
  },
  stat: (path) => factsFrom(path === "-" ? fs.fstatSync(DESCRIPTORS.stdin) : fs.statSync(path)),
  statOutput: () => factsFrom(fs.fstatSync(DESCRIPTORS.stdout)),
  getsWildcards: process.platform === "win32",
  list: (folder) =>
    fs.readdirSync(folder, { withFileTypes: true })
      .flatMap((entry) => entry.isDirectory() ? [] : entry.name),
  makeFolder: (path) => void fs.mkdirSync(path, { recursive: true }),
  create: (path, mode) => fs.closeSync(fs.openSync(path, "wx", mode)),
  setMode: (path, mode) => fs.chmodSync(path, mode),
  append: (path, bytes) => fs.appendFileSync(path, bytes),
  rename: (path, newPath) => fs.renameSync(path, newPath),
  scratch(path) {
    const descriptor = fs.openSync(path, "wx+", 0o600);
    fs.rmSync(path);
    return {
      ...fileAt(descriptor, () => fs.closeSync(descriptor)),
      write: (bytes) => fs.writeSync(descriptor, bytes),
    };
  },
  mayRead: () => true,
  remove: (path) => fs.rmSync(path),
  cores: () => 1,
  lackForWorkers: () => "Deno, since under Node there is only one thread",
  startWorker() {
    throw new TypeError("Node has no web workers");
  },
  spawn,
  onInterrupt,
  exit: (status) => process.exit(status),
};
