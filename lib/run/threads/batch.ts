// What one thread does with one batch of an input.
import { Overflow } from "../../base/errors.ts";
import { MIB } from "../../base/limits.ts";
import { ByteBuffer } from "../../base/text/byte_buffer.ts";
import { openAnyReader } from "../../formats/decode/all_readers.ts";
import { CHUNK_BYTES, type Counts, Decoder } from "../../formats/decode/decoder.ts";
import type { Diagnostic } from "../../formats/record/diagnostic.ts";
import type { Observations, Task } from "../../formats/record/task.ts";
import type { ReadStored, StoredBatch } from "../../index/open_index.ts";
import type { Spec, Work } from "../jobs/job.ts";
import { Ledger } from "../jobs/ledger.ts";

/** The state of the reader and of the output between two records, as JSON. */
export type Checkpoint = string;

/** What a thread is told first. */
export interface Assignment {
  /** The module that exports the job. */
  readonly url: string;
  readonly spec: Spec;
  /** Whether some input is read from its index. */
  readonly hasIndex: boolean;
}

export interface Batch {
  readonly content: Uint8Array | StoredBatch;
  readonly path: string | undefined;
  readonly start: Checkpoint;
  /** Where its bytes lie in the file. */
  readonly offset: number;
  /** How many records and lines lie before it, as far as is known. Without this it is only counted. */
  readonly base: Counts | undefined;
}

/** A diagnostic or item that a ledger was given, after so many bytes of output. */
export type Event =
  | [offset: number, kind: "diagnostic", diagnostic: Diagnostic]
  | [offset: number, kind: "item", item: unknown, observed: number];

export interface BatchResult {
  readonly counts: Counts;
  readonly output: Uint8Array<ArrayBuffer>;
  readonly events: readonly Event[];
  readonly matches: number;
  readonly observations: Observations;
  readonly milliseconds: number;
}

export const MOST_BATCH_BYTES: number = 2 * MIB;
const MOST_OUTPUT_BYTES = 16 * MIB;

/** The checkpoint where a decoder stands. Within a record there is none. */
export function checkpointOf(decoder: Decoder, { records }: Ledger<never>): Checkpoint | undefined {
  const bookmark = decoder.bookmark();
  return bookmark && JSON.stringify([bookmark, records.memory()]);
}

const COUNTING: Task = { answer(): void {}, skipsNotes: true, answerTimes(): void {} };

class BoundedBuffer extends ByteBuffer {
  protected override makeRoom(count: number): void {
    if (this.length + count > MOST_OUTPUT_BYTES) throw new Overflow("too much for one batch");
    super.makeRoom(count);
  }
}

export class BatchRunner {
  readonly #spec: Spec;
  readonly #ledger: Ledger<unknown>;
  readonly #readStored: ReadStored | undefined;
  readonly #text = new Uint8Array(CHUNK_BYTES);
  #task: Task = { answer() {} };
  #events: Event[] = [];

  private constructor(spec: Spec, readStored: ReadStored | undefined) {
    const out = new BoundedBuffer(1 << 16);
    this.#readStored = readStored;
    this.#spec = spec;
    this.#ledger = new Ledger<unknown>(
      out,
      (diagnostic) => this.#events.push([out.length, "diagnostic", diagnostic]),
      (item) => this.#events.push([out.length, "item", item, this.#ledger.observations.size]),
    );
  }

  static async start(
    work: Work<Spec, unknown>,
    spec: Spec,
    readStored?: ReadStored,
  ): Promise<BatchRunner> {
    const runner = new BatchRunner(spec, readStored);
    runner.#task = await work.start(spec, runner.#ledger);
    return runner;
  }

  /**
   * V8 copies from shared memory ten times as slowly to a place that is not aligned, as a decoder's
   * is. So each chunk goes through a buffer that is, and that stays in the processor's cache.
   */
  #push(shared: Uint8Array, decoder: Decoder): void {
    for (let at = 0; at < shared.length; at += CHUNK_BYTES) {
      const chunk = shared.subarray(at, at + CHUNK_BYTES);
      this.#text.set(chunk);
      decoder.push(this.#text.subarray(0, chunk.length));
    }
  }

  /**
   * Answers a batch. There is no result if the batch ends within a record or changes the reader's state,
   * or if something in it ends the run. The main thread then reads that batch itself.
   */
  run(
    { content, path, start, offset, base }: Batch,
  ): BatchResult | undefined {
    const ledger = this.#ledger;
    const started = performance.now();
    const [bookmark, memory] = JSON.parse(start);
    const task = base ? this.#task : COUNTING;
    const decoder = new Decoder(openAnyReader, this.#spec.settings, task, ledger.report);
    const before = base ?? { records: 0, lines: 0 };
    this.#events = [];
    ledger.resume(path, memory);
    // An earlier batch may have been cut in the wrong place, so what it noticed does not count.
    ledger.observations.clear();
    try {
      decoder.resume(bookmark);
      decoder.skip(before, offset);
      task.resume?.(offset, before);
      const feed = { task, report: ledger.report, spec: this.#spec };
      if (content instanceof Uint8Array) this.#push(content, decoder);
      else if (!this.#readStored?.(path ?? "", content, decoder, feed)) return undefined;
    } catch {
      return undefined;
    } finally {
      this.#task.flush?.(false);
    }
    if (checkpointOf(decoder, ledger) !== start) return undefined;
    const { records, lines } = decoder.counts;
    return {
      counts: { records: records - before.records, lines: lines - before.lines },
      output: ledger.out.bytes.slice(0, ledger.out.length),
      events: base ? this.#events : [],
      matches: ledger.matches,
      observations: new Map(ledger.observations),
      milliseconds: performance.now() - started,
    };
  }
}

/** Plays a result into the run's ledger. `shift` corrects the numbers that the batch was given. */
export function playBack(result: BatchResult, shift: Counts, ledger: Ledger<unknown>): void {
  let written = 0;
  const observations = [...result.observations];
  let passedOn = 0;
  const passOnObservations = (count: number): void => {
    for (; passedOn < count; passedOn++) {
      const [topic, example] = observations[passedOn];
      if (!ledger.observations.has(topic)) ledger.observations.set(topic, example);
    }
  };
  for (const [offset, kind, content, observed] of result.events) {
    if (offset > written) ledger.out.raw(result.output.subarray(written, offset));
    written = offset;
    if (kind === "item") {
      // An item may end the run, whose warnings must then be about earlier records only.
      passOnObservations(observed);
      ledger.submit(content);
      continue;
    }
    const { line, index } = content;
    ledger.report({ ...content, line: line + shift.lines, index: index && index + shift.records });
  }
  ledger.out.raw(result.output.subarray(written));
  ledger.matches += result.matches;
  passOnObservations(observations.length);
}
