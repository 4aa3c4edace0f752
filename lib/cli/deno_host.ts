import type { Host } from "./host.ts";

export const host: Host = {
  args: Deno.args,
  noColor: Deno.noColor,
  stdin: {
    read: (buffer) => Deno.stdin.readSync(buffer) ?? 0,
    close() {},
  },
  isTerminal: (stream) => Deno[stream].isTerminal(),
  write: (stream, bytes) => Deno[stream].writeSync(bytes),
  open(path) {
    const file = Deno.openSync(path);
    return {
      read: (buffer) => file.readSync(buffer) ?? 0,
      close: () => file.close(),
    };
  },
  // Deno's own stdin has no size, but Node's view of it has, and needs no permission.
  sizeOf: (path) =>
    path === "-"
      ? globalThis.process.getBuiltinModule("node:fs").fstatSync(0).size
      : Deno.statSync(path).size,
  makeFolder: (path) => Deno.mkdirSync(path, { recursive: true }),
  create: (path, bytes) => Deno.writeFileSync(path, bytes, { createNew: true }),
  remove: (path) => Deno.removeSync(path),
  exit: (status) => Deno.exit(status),
};
