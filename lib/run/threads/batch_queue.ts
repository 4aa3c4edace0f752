// The batches that threads are working on, in the input's order. Each was cut at a guess of where a
// record ends. Its result is used only if the main thread's decoder arrives at just that place, and
// otherwise that decoder reads the batch itself. So a wrong guess costs time, and changes no answer.
import { LF } from "../../base/text/ascii.ts";
import type { Counts, Decoder } from "../../formats/decode/decoder.ts";
import type { Task } from "../../formats/record/task.ts";
import type { Ledger } from "../jobs/ledger.ts";
import { type Batch, type BatchResult, type Checkpoint, checkpointOf, playBack } from "./batch.ts";
import type { WorkerPool } from "./pool.ts";

const BATCHES_A_THREAD = 5;
const BATCH_MS = 30;

/** A part of the input for a thread. */
export interface InputPart {
  readonly content: Batch["content"];
  readonly length: number;
  /** Has the main thread's decoder read it. */
  readHere(): void;
  /** Its content is no longer needed. */
  onDone?(): void;
}

/** Where a batch is expected to start. */
interface BatchStart {
  readonly start: Checkpoint;
  readonly offset: number;
  readonly base: Promise<Counts>;
}

/** A batch that has been sent to a thread, and whose result has not been used yet. */
interface SentBatch extends BatchStart {
  readonly part: InputPart;
  readonly result: Promise<BatchResult | undefined>;
}

export class BatchQueue {
  /** How long a batch should be, by how quickly the last went. */
  fittingBytes = 0;
  readonly #threads: WorkerPool;
  readonly #decoder: Decoder;
  readonly #task: Task;
  readonly #ledger: Ledger<unknown>;
  readonly #afterBatch: () => Promise<void>;
  readonly #sent: SentBatch[] = [];
  /** Where the next batch starts. It has to be found again whenever the main thread has read a part. */
  #next: BatchStart | undefined;
  #hasRecordALine = false;

  constructor(
    threads: WorkerPool,
    decoder: Decoder,
    task: Task,
    ledger: Ledger<never>,
    afterBatch: () => Promise<void>,
  ) {
    this.#threads = threads;
    this.#decoder = decoder;
    this.#task = task;
    this.#ledger = ledger as Ledger<unknown>;
    this.#afterBatch = afterBatch;
  }

  /** Waits for room in the queue. Gives the next batch's offset, or nothing if a record is still open. */
  async nextOffset(): Promise<number | undefined> {
    if (this.#sent.length >= BATCHES_A_THREAD * this.#threads.count) await this.#settle();
    if (this.#next !== undefined) return this.#next.offset;
    await this.drain();
    const { bytesTaken: offset, counts } = this.#decoder;
    const start = checkpointOf(this.#decoder, this.#ledger);
    if (start !== undefined) this.#next = { start, offset, base: Promise.resolve(counts) };
    return this.#next?.offset;
  }

  send(part: InputPart): void {
    if (this.#next === undefined) throw new RangeError("a batch has no place to start");
    const { start, offset, base } = this.#next;
    const batch = {
      content: part.content,
      path: this.#ledger.path,
      start,
      offset,
      base: undefined,
    };
    const result = base.then((base) => this.#threads.run({ ...batch, base }));
    // `#settle` throws the failure when this batch's turn comes.
    result.catch(() => {});
    this.#sent.push({ start, offset, base, part, result });
    const end = this.#task.ignoresNumbers ? base : this.#countsAfter(batch, base);
    this.#next = { start, offset: offset + part.length, base: end };
  }

  async #countsAfter(batch: Batch, base: Promise<Counts>): Promise<Counts> {
    const counts = this.#hasRecordALine && batch.content instanceof Uint8Array
      ? countLines(batch.content)
      : await this.#threads.run(batch).then((counted) => counted?.counts, () => undefined);
    return added(await base, counts ?? await base, 1);
  }

  async drain(): Promise<void> {
    while (this.#sent.length > 0) await this.#settle();
  }

  /** Has the main thread read a part itself. All batches before that part must have been settled. */
  readHere(read: () => void): Promise<void> {
    this.#next = undefined;
    read();
    return this.#afterBatch();
  }

  async #settle(): Promise<void> {
    const [{ part, start, offset, ...sent }] = this.#sent.splice(0, 1);
    const decoder = this.#decoder;
    const result = await sent.result;
    const shift = added(decoder.counts, await sent.base, -1);
    const hasRightNumbers = this.#task.ignoresNumbers || (shift.records === 0 && shift.lines === 0);
    const isInPlace = offset === decoder.bytesTaken &&
      start === checkpointOf(decoder, this.#ledger);
    if (result && hasRightNumbers && isInPlace) {
      decoder.skip(result.counts, part.length);
      playBack(result, shift, this.#ledger);
      await this.#afterBatch();
    } else await this.readHere(part.readHere);
    part.onDone?.();
    if (result === undefined) return;
    this.#hasRecordALine = result.counts.records === result.counts.lines;
    this.fittingBytes = this.#task.gathersBlocks
      ? Infinity
      : Math.floor(part.length * Math.min(8, BATCH_MS / result.milliseconds));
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
