// Spreads an input over threads, by speculative parsing.
// The main thread's decoder stays the authority: batches are cut at a
// guess, and one counts only if that decoder stands where the batch was taken to start. Any other
// batch it reads itself. So a wrong guess costs time, and never changes an answer.
import { MIB } from "../base/limits.ts";
import type { Counts, Decoder } from "../decode/decoder.ts";
import { within } from "../host/wait.ts";
import type { Ledger } from "../jobs/ledger.ts";
import type { Task } from "../record/task.ts";
import { LF } from "../text/ascii.ts";
import { Backlog } from "./backlog.ts";
import { type BatchResult, type Checkpoint, checkpointOf, playBack } from "./batch.ts";
import type { WorkerPool } from "./pool.ts";

const LEAST_BATCH_BYTES = 64;
const MOST_BATCH_BYTES = MIB;
const BATCHES_A_THREAD = 4;
const BATCH_MS = 30;
/** How long answers may be held back while the input is slow to come. */
const PATIENCE_MS = 100;
const LINES_TO_SEEK = 200;

/** A batch that has been sent to a thread, and whose result has not been used yet. */
interface Flight {
  readonly bytes: Uint8Array;
  readonly start: Checkpoint;
  readonly base: Promise<Counts>;
  readonly result: Promise<BatchResult | undefined>;
}

export class Spreader {
  readonly #threads: WorkerPool;
  readonly #task: Task;
  readonly #ledger: Ledger<unknown>;
  readonly #afterBatch: () => Promise<void>;
  readonly #chunk = new Uint8Array(MOST_BATCH_BYTES);
  readonly #backlog = new Backlog(2 * MOST_BATCH_BYTES);
  readonly #flights: Flight[] = [];
  readonly #freeSlots: ArrayBufferLike[] = [];
  readonly #decoder: Decoder;
  #batchBytes = LEAST_BATCH_BYTES;
  /** Where the next batch is taken to start. It is unknown again once this thread has had to read. */
  #next: { start: Checkpoint; base: Promise<Counts> } | undefined;
  #hasRecordALine = false;
  /** Where in the file the backlog starts. */
  #offset: number;

  constructor(
    threads: WorkerPool,
    decoder: Decoder,
    task: Task,
    ledger: Ledger<never>,
    afterBatch: () => Promise<void>,
  ) {
    this.#decoder = decoder;
    this.#offset = decoder.bytesTaken;
    this.#threads = threads;
    this.#task = task;
    this.#ledger = ledger as Ledger<unknown>;
    this.#afterBatch = afterBatch;
  }

  /** Takes over the rest of an input that can be cut, short of ending it. `read` gives 0 at the end. */
  async run(read: (buffer: Uint8Array) => Promise<number>): Promise<void> {
    for (let deadline = Date.now() + PATIENCE_MS;;) {
      const reading = read(this.#chunk);
      const early = await within(deadline - Date.now(), reading).catch(() => undefined);
      if (early === undefined || Date.now() > deadline) {
        await this.#catchUp();
        await reading;
        deadline = Date.now() + PATIENCE_MS;
      }
      const length = await reading;
      if (length === 0) return this.#catchUp();
      this.#backlog.add(this.#chunk.subarray(0, length));
      while (this.#backlog.length >= this.#batchBytes && await this.#dispatch()) {
        deadline = Date.now() + PATIENCE_MS;
      }
    }
  }

  async #land(): Promise<void> {
    while (this.#flights.length > 0) await this.#settle();
  }

  async #catchUp(): Promise<void> {
    await this.#land();
    await this.#readHere(this.#take(Infinity));
  }

  #take(most: number): Uint8Array {
    const bytes = this.#backlog.take(most);
    this.#offset += bytes.length;
    return bytes;
  }

  #readHere(bytes: Uint8Array): Promise<void> {
    this.#next = undefined;
    this.#decoder.push(bytes);
    return this.#afterBatch();
  }

  /** Sends the next batch, and says whether there was one. If not, more bytes have to come. */
  async #dispatch(): Promise<boolean> {
    if (this.#flights.length >= BATCHES_A_THREAD * this.#threads.count) await this.#settle();
    if (this.#next === undefined) {
      await this.#land();
      const start = await this.#seekCheckpoint();
      if (start === undefined) return false;
      this.#next = { start, base: Promise.resolve(this.#decoder.counts) };
    }
    const length = this.#batchLength();
    if (length > 0) this.#launch(this.#next, this.#offset, this.#take(length));
    else if (this.#backlog.length >= MOST_BATCH_BYTES) await this.#catchUp();
    return length > 0;
  }

  /** Reads on here, a line at a time, until a record ends. It uses up the backlog if none soon does. */
  async #seekCheckpoint(): Promise<Checkpoint | undefined> {
    const backlog = this.#backlog;
    for (let lines = 1;; lines++) {
      const checkpoint = checkpointOf(this.#decoder, this.#ledger);
      if (checkpoint !== undefined || backlog.length === 0) return checkpoint;
      const lineLength = lines < LINES_TO_SEEK ? backlog.peek(Infinity).indexOf(LF) + 1 : 0;
      await this.#readHere(this.#take(lineLength || Infinity));
    }
  }

  #batchLength(): number {
    const most = Math.min(this.#backlog.length, MOST_BATCH_BYTES);
    for (let size = this.#batchBytes;; size *= 2) {
      const length = this.#decoder.lastBoundary(this.#backlog.peek(Math.min(size, most)));
      if (length > 0 || size >= most) return length;
    }
  }

  #launch(
    { start, base }: Pick<Flight, "start" | "base">,
    offset: number,
    content: Uint8Array,
  ): void {
    const slot = this.#freeSlots.pop() ?? new SharedArrayBuffer(MOST_BATCH_BYTES);
    const bytes = new Uint8Array(slot, 0, content.length);
    bytes.set(content);
    const batch = { bytes, path: this.#ledger.path, start, offset, base: undefined };
    const result = base.then((base) => this.#threads.run({ ...batch, base }));
    // A failure is met when its turn comes.
    result.catch(() => {});
    this.#flights.push({ bytes, start, base, result });
    if (this.#task.ignoresNumbers) return;
    const counts = this.#hasRecordALine
      ? countLines(bytes)
      : this.#threads.run(batch).then((counted) => counted?.counts, () => undefined);
    const end = Promise.all([base, counts]).then(([base, counts]) =>
      added(base, counts ?? base, 1)
    );
    this.#next = { start, base: end };
  }

  async #settle(): Promise<void> {
    const [{ bytes, start, ...flight }] = this.#flights.splice(0, 1);
    const decoder = this.#decoder;
    const result = await flight.result;
    const shift = added(decoder.counts, await flight.base, -1);
    const hasRightNumbers = this.#task.ignoresNumbers || (shift.records === 0 && shift.lines === 0);
    if (result && hasRightNumbers && start === checkpointOf(decoder, this.#ledger)) {
      decoder.skip(result.counts, bytes.length);
      playBack(result, shift, this.#ledger);
      await this.#afterBatch();
    } else await this.#readHere(bytes);
    this.#freeSlots.push(bytes.buffer);
    if (result === undefined) return;
    this.#hasRecordALine = result.counts.records === result.counts.lines;
    const fitting = this.#task.gathersBlocks
      ? Infinity
      : bytes.length * Math.min(8, BATCH_MS / result.milliseconds);
    this.#batchBytes = Math.min(MOST_BATCH_BYTES, Math.max(LEAST_BATCH_BYTES, Math.floor(fitting)));
  }
}

function added(counts: Counts, { records, lines }: Counts, times: number): Counts {
  return { records: counts.records + times * records, lines: counts.lines + times * lines };
}

function countLines(bytes: Uint8Array): Counts {
  let lines = 0;
  for (let at = bytes.indexOf(LF); at >= 0; at = bytes.indexOf(LF, at + 1)) lines++;
  return { records: lines, lines };
}
