// A run's results as an async iterable. The run reads on only when they have been used up.
import type { ParseError } from "../base/errors.ts";
import { type Diagnostic, parseErrorOf, wordsOf } from "../formats/record/diagnostic.ts";
import type { Listener } from "./runner.ts";
import { ByteBuffer } from "../base/text/byte_buffer.ts";

export interface Callbacks {
  readonly onError?: (error: ParseError) => void;
  readonly onWarning?: (message: string, line: number) => void;
}

/** An error with no column is about a file or an engine, and not about the text. */
export function throwError(diagnostic: Diagnostic): never {
  throw diagnostic.column === undefined ? new Error(wordsOf(diagnostic)) : parseErrorOf(diagnostic);
}

/** An async generator would do the same, at several times the cost of reading a board. */
export class Results<Result> implements AsyncIterableIterator<Result>, Listener<Result> {
  readonly out = new ByteBuffer(0);
  readonly #callbacks: Callbacks;
  readonly #start: (listener: Listener<Result>, signal: AbortSignal) => Promise<unknown>;
  readonly #release: () => Promise<unknown>;
  readonly #leaving = new AbortController();
  /** Callbacks wait their turn among the results. */
  #queue: (Result | (() => void))[] = [];
  #next = 0;
  #running: Promise<void> | undefined;
  #hasEnded = false;
  #failure: { error: unknown } | undefined;
  /** The loop waits for the first of these, and the run for the second. */
  #filled = new Gate();
  #emptied = new Gate();

  /** `release` lets the sources go, even if the run has not begun. */
  constructor(
    callbacks: Callbacks,
    start: (listener: Listener<Result>, signal: AbortSignal) => Promise<unknown>,
    release: () => Promise<unknown>,
  ) {
    this.#callbacks = callbacks;
    this.#start = start;
    this.#release = release;
  }

  give(result: Result): void {
    this.#queue.push(result);
  }

  report(diagnostic: Diagnostic): void {
    const { onError, onWarning } = this.#callbacks;
    const { isError, line, ends } = diagnostic;
    if (!isError) {
      if (onWarning) this.#queue.push(() => onWarning(wordsOf(diagnostic), line));
    } else if (onError && !ends) this.#queue.push(() => onError(parseErrorOf(diagnostic)));
    else throwError(diagnostic);
  }

  flush(): Promise<void> | undefined {
    if (this.#next === this.#queue.length || this.#leaving.signal.aborted) return undefined;
    this.#filled.open();
    return this.#emptied.wait();
  }

  [Symbol.asyncIterator](): this {
    return this;
  }

  next(): Promise<IteratorResult<Result, undefined>> {
    const entry = this.#queue[this.#next];
    if (entry === undefined || typeof entry === "function") return this.#waitForNext();
    this.#next++;
    return Promise.resolve({ done: false, value: entry });
  }

  async return(): Promise<IteratorResult<Result, undefined>> {
    this.#leaving.abort();
    this.#emptied.open();
    this.#running ??= Promise.resolve();
    await this.#release();
    await this.#running;
    this.#queue = [];
    this.#failure = undefined;
    this.#hasEnded = true;
    return { done: true, value: undefined };
  }

  async #waitForNext(): Promise<IteratorResult<Result, undefined>> {
    for (;;) {
      if (this.#leaving.signal.aborted) return { done: true, value: undefined };
      if (this.#next < this.#queue.length) {
        const entry = this.#queue[this.#next++];
        if (typeof entry !== "function") return { done: false, value: entry };
        await this.#call(entry as () => void);
      } else if (this.#hasEnded) {
        const failure = this.#failure;
        await this.return();
        if (failure) throw failure.error;
      } else {
        this.#queue = [];
        this.#next = 0;
        const filling = this.#filled.wait();
        this.#running ??= this.#run();
        this.#emptied.open();
        await filling;
      }
    }
  }

  async #call(callback: () => void): Promise<void> {
    try {
      callback();
    } catch (error) {
      await this.return();
      throw error;
    }
  }

  async #run(): Promise<void> {
    try {
      await this.#start(this, this.#leaving.signal);
    } catch (error) {
      // What was read before an error still comes out first.
      this.#failure = { error };
    }
    this.#hasEnded = true;
    this.#filled.open();
  }
}

class Gate {
  #waiting: (() => void)[] = [];

  wait(): Promise<void> {
    return new Promise((resolve) => this.#waiting.push(resolve));
  }

  open(): void {
    for (const resolve of this.#waiting.splice(0)) resolve();
  }
}
