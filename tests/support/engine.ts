// Engines that run in the test's own process, and the way to a real one.
import { shell } from "./process.ts";

/**
 * A host whose engines answer `go` with what `search(position, command)` returns. `onStop` is what
 * they say when they are told to stop.
 */
export function engineHost(search, options = ["Hash", "UCI_Chess960"], onStop = "") {
  return scriptedHost(() => {
    let position;
    return (line) => {
      if (line.startsWith("position")) position = line.slice("position ".length);
      if (line.startsWith("go")) return search(position, line);
      const uci = [...options.map((name) => `option name ${name} type string`), "uciok"].join("\n");
      return { uci, isready: "readyok", stop: onStop }[line];
    };
  });
}

/** Each engine has a function of its own that answers a line: with lines, nothing, or a number to exit with. */
export function scriptedHost(newScript) {
  const heard = [], running = new Set();
  const spawn = () => {
    const { promise: status, resolve } = Promise.withResolvers();
    const script = newScript();
    let output;
    const say = (text) =>
      running.has(child) && output.enqueue(new TextEncoder().encode(`${text}\r\n`));
    const end = (code) => {
      if (running.delete(child)) output.close();
      resolve({ code, signal: null });
    };
    const write = async (bytes) => {
      const line = new TextDecoder().decode(bytes).trim();
      heard.push(line);
      const answer = line === "quit" ? 0 : await script(line);
      if (typeof answer === "number") end(answer);
      else if (answer) say(answer);
    };
    const child = {
      stdin: new WritableStream({ write }),
      stdout: new ReadableStream({ start: (controller) => void (output = controller) }),
      stderr: ReadableStream.from([]),
      status,
      kill: () => end(137),
    };
    running.add(child);
    return child;
  };
  return { spawn, cores: () => 1, onInterrupt: () => () => {}, heard, running };
}

export const STOCKFISH = Deno.env.get("STOCKFISH") ??
  (await shell('PATH="$PATH:/usr/games" command -v stockfish')).out.trim();
