// Engines as processes of a command: starting them, and making sure that they end.
import { UsageError } from "../base/errors.ts";
import { systemFailure } from "../base/host/failure.ts";
import type { Child } from "../base/host/host.ts";
import { breather, within } from "../base/host/wait.ts";
import { MAX_THREADS } from "../base/limits.ts";
import { printable } from "../base/printable.ts";
import { Conversation } from "../engines/conversation.ts";
import { engineSettingsOf, SetUpError } from "../engines/engine.ts";
import { type Connection, EnginePool } from "../engines/pool.ts";
import type { Run } from "./run.ts";

const STDERR_CHARACTERS_KEPT = 200;
/** How long an engine has to end by itself. */
const QUIT_MS = 200;

/** Waits for a promise, but no longer than an engine takes to end. */
function briefly<Value>(promise: Promise<Value>): Promise<Value | undefined> {
  return within(QUIT_MS, promise);
}

class EngineProcess implements Connection {
  readonly conversation: Conversation;
  readonly #child: Child;
  readonly #errors: ReadableStreamDefaultReader<Uint8Array>;
  readonly #lastWords: Promise<string>;
  #hasEnded = false;

  constructor(child: Child) {
    this.conversation = new Conversation(child.stdin, child.stdout, () => this.#causeOfEnd());
    this.#child = child;
    this.#errors = child.stderr.getReader();
    this.#lastWords = this.#drainErrors().catch(() => "");
    // What it left running would hold its pipes open.
    child.status.then(() => this.kill(), () => {});
  }

  kill(): void {
    if (!this.#hasEnded) this.#child.kill();
    this.#hasEnded = true;
  }

  async close(): Promise<void> {
    const { writer, reader } = this.conversation;
    this.conversation.send("quit");
    await briefly(this.#child.status);
    this.kill();
    const endings = [this.#child.status, writer.abort(), reader.cancel(), this.#errors.cancel()];
    await Promise.allSettled(endings.map(briefly<unknown>));
  }

  /** An engine would stall once this pipe was full. */
  async #drainErrors(): Promise<string> {
    const decoder = new TextDecoder();
    const breathe = breather();
    let text = "";
    for (;;) {
      const { done, value } = await this.#errors.read();
      if (done) return text.trim().split("\n").pop() ?? "";
      text = (text + decoder.decode(value, { stream: true })).slice(-STDERR_CHARACTERS_KEPT);
      await breathe();
    }
  }

  async #causeOfEnd(): Promise<string> {
    const status = await briefly(this.#child.status);
    const words = await briefly(this.#lastWords);
    let cause = "closed its output";
    if (status?.signal) cause = `was ended by ${status.signal}`;
    else if (status) cause = `exited with status ${status.code}`;
    return `the engine ${cause}${words ? `: ${printable(words)}` : ""}`;
  }
}

/** Lends `work` the engines that the words after "--" name. None outlives it, or a signal. */
export async function withEngines(
  { args, host, output }: Run,
  work: (engines: EnginePool) => Promise<unknown>,
): Promise<void> {
  const [program, ...words] = args.operands.splice(args.dashesAt ?? Infinity);
  if (program === undefined) throw new UsageError("name the engine, after --");
  const folder = args.text("engineDir");
  const name = folder === undefined ? program : `${program} in ${folder}`;
  // A path to the engine counts from its folder, but Deno's flag counts from this one.
  const isInFolder = folder !== undefined && /^(?![\\/]|\w:).*[\\/]/.test(program);
  const scope = isInFolder ? `${folder}/${program.replace(/^\.[\\/]/, "")}` : program;
  const processes: EngineProcess[] = [];
  const connect = async (): Promise<Connection> => {
    try {
      const process = new EngineProcess(await host.spawn(program, words, folder));
      processes.push(process);
      return process;
    } catch (error) {
      throw new SetUpError(systemFailure("run", name, error, scope).message);
    }
  };
  const count = args.whole("jobs") ?? Math.min(host.cores(), MAX_THREADS);
  const engines = new EnginePool(connect, engineSettingsOf(args), count);
  const stopListening = host.onInterrupt(() => processes.forEach((process) => process.kill()));
  // A signal is heard only while no write blocks.
  output.stopBlocking();
  try {
    await work(engines);
  } finally {
    await engines.close();
    await output.drained?.catch(() => {});
    stopListening();
  }
}
