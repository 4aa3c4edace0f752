// A UCI engine that runs in the test's own process, and the way to a real one.
import { shell } from "./process.ts";

/**
 * A host whose engines answer `go` with what `search(position)` returns: lines, nothing to hang, or
 * a number to exit with. `onStop` is what they say when they are told to stop.
 */
export function engineHost(search, options = ["Hash", "UCI_Chess960"], onStop = "") {
  const heard = [], running = new Set();
  const spawn = () => {
    const { promise: status, resolve } = Promise.withResolvers();
    let output, position;
    const say = (text) =>
      running.has(child) && output.enqueue(new TextEncoder().encode(`${text}\r\n`));
    const end = (code) => {
      if (running.delete(child)) output.close();
      resolve({ code, signal: null });
    };
    const write = async (bytes) => {
      const line = new TextDecoder().decode(bytes).trim();
      heard.push(line);
      if (line === "uci") {
        say([...options.map((name) => `option name ${name} type string`), "uciok"].join("\n"));
      } else if (line === "isready") say("readyok");
      else if (line === "stop") say(onStop);
      else if (line === "quit") end(0);
      else if (line.startsWith("position")) position = line.slice("position ".length);
      else if (line.startsWith("go")) {
        const answer = await search(position, line);
        if (typeof answer === "number") end(answer);
        else if (answer) say(answer);
      }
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
