import { main } from "../../lib/cli/main.ts";
import { bytes } from "./reading.ts";

function fileOf(content) {
  let rest = typeof content === "string" ? bytes(content) : content;
  return {
    readAsync(buffer) {
      return Promise.resolve(this.read(buffer));
    },
    read(buffer) {
      const length = Math.min(buffer.length, rest.length);
      buffer.set(rest.subarray(0, length));
      rest = rest.subarray(length);
      return length;
    },
    close() {},
  };
}

function systemError(code) {
  return Object.assign(new Error(code), { code });
}

/** Runs the command line in this process, on files that are held in the `files` object. */
export async function kibitz(line, stdin = "", { files = {}, terminals = [], ...overrides } = {}) {
  const written = { stdout: [], stderr: [] };
  const status = await main({
    args: typeof line === "string" ? line.split(" ").filter((word) => word !== "") : line,
    noColor: () => false,
    stdin: fileOf(stdin),
    isTerminal: (stream) => terminals.includes(stream),
    // Like a real pipe, it takes only so much at a time.
    write: (
      stream,
      data,
    ) => (written[stream].push(data.slice(0, 4096)), Math.min(data.length, 4096)),
    writeAsync(stream, data) {
      return Promise.resolve().then(() => this.write(stream, data));
    },
    open(path) {
      if (!(path in files)) throw systemError("ENOENT");
      return fileOf(files[path]);
    },
    stat: (path) => ({ size: files[path]?.length ?? 0 }),
    statOutput: () => ({ size: 0 }),
    lackForWorkers: () => "workers",

    makeFolder() {},
    create(path) {
      if (path in files) throw systemError("EEXIST");
      files[path] = "";
    },
    append: (path, data) => files[path] += new TextDecoder().decode(data),
    mayRead: () => false,
    onInterrupt: () => () => {},
    remove: (path) => delete files[path],
    ...overrides,
  });
  const raw = await new Blob(written.stdout).bytes();
  const out = new TextDecoder().decode(raw), err = await new Blob(written.stderr).text();
  return {
    status,
    raw,
    out,
    err,
    files,
    objects: () => out.trimEnd().split("\n").map((row) => JSON.parse(row)),
  };
}
