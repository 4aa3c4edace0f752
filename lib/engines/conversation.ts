// Lines to and from an engine, each answer within a time limit.
import { MAX_ENGINE_LINE_LENGTH } from "../base/limits.ts";
import { counted } from "../base/printable.ts";
import { breather } from "../base/host/wait.ts";
import { bytesOf } from "../base/text/bytes.ts";
import { EngineError } from "./engine.ts";

/** A time limit is counted in ticks, so that a pause of our own costs the engine one at most. */
const TICKS = 10;
/** How long a search has to end once it is told to stop. */
const STOP_SECONDS = 1;

export interface Question {
  readonly command: string;
  /** The first word of the line that ends the answer. */
  readonly last: string;
  readonly seconds: number;
  /** Whether it starts a search, which is told to stop when its time is spent. */
  readonly isSearch?: boolean;
  /** Gets each line before that one. */
  hear?(line: string): void;
}

export class Conversation {
  readonly writer: WritableStreamDefaultWriter<Uint8Array>;
  readonly reader: ReadableStreamDefaultReader<Uint8Array>;
  readonly #causeOfEnd: () => string | Promise<string>;
  readonly #decoder = new TextDecoder();
  readonly #breathe = breather();
  /** The whole lines that have come, the next one last. */
  #lines: string[] = [];
  #unfinished = "";
  #answer: Promise<string> | undefined;
  #isOver = false;
  #isStopped = false;

  constructor(
    stdin: WritableStream<Uint8Array>,
    stdout: ReadableStream<Uint8Array>,
    causeOfEnd: () => string | Promise<string>,
  ) {
    this.writer = stdin.getWriter();
    this.reader = stdout.getReader();
    this.#causeOfEnd = causeOfEnd;
  }

  send(line: string): void {
    // An engine that has ended is noticed when its answer is read.
    this.writer.write(bytesOf(`${line}\n`)).catch(() => {});
  }

  /** Returns the line that ends the answer. */
  ask(question: Question): Promise<string> {
    const { last, seconds, isSearch } = question;
    const grace = isSearch ? Math.ceil(TICKS * STOP_SECONDS / seconds) : 0;
    let ticks = 0;
    this.#isStopped = false;
    let timer: ReturnType<typeof setInterval>;
    this.#answer = new Promise<string>((resolve, reject) => {
      timer = setInterval(() => {
        if (++ticks === TICKS && isSearch) this.stopSearch();
        if (ticks < TICKS + grace) return;
        this.#isOver = true;
        reject(new EngineError(`the engine gave no ${last} in ${counted(seconds, "second")}`));
      }, seconds * 1000 / TICKS);
      this.#listen(question, () => ticks >= TICKS + grace).then(resolve, reject);
    }).finally(() => {
      clearInterval(timer);
      this.#answer = undefined;
    });
    return this.#answer;
  }

  /** Both protocols have the same word for it. */
  stopSearch(): void {
    if (!this.#isStopped) this.send("stop");
    this.#isStopped = true;
  }

  /** Asks nothing more, and waits for the answer under way, so that the next user is not given it. */
  async end(): Promise<void> {
    this.#isOver = true;
    if (this.#answer) this.stopSearch();
    await this.#answer?.catch(() => {});
  }

  async #listen({ command, last, hear }: Question, isLate: () => boolean): Promise<string> {
    if (this.#isOver) throw new EngineError("the engine is no longer in use");
    this.send(command);
    while (!isLate()) {
      const line = this.#lines.pop()?.trim();
      if (line === undefined) await this.#readLines();
      else if (line.split(/\s/, 1)[0] === last) return line;
      else hear?.(line);
    }
    return "";
  }

  async #readLines(): Promise<void> {
    await this.#breathe();
    const { done, value } = await this.reader.read();
    if (done) throw new EngineError(await this.#causeOfEnd());
    const lines = this.#decoder.decode(value, { stream: true }).split(/[\r\n]+/);
    lines[0] = this.#unfinished + lines[0];
    if (lines[0].length > MAX_ENGINE_LINE_LENGTH) {
      throw new EngineError("the engine wrote a line of more than 1 MiB");
    }
    this.#unfinished = lines.pop() ?? "";
    this.#lines = lines.reverse();
  }
}
