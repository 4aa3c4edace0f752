// What one thread does with one batch of an input.
import { Overflow } from "../../base/errors.ts";
import { MIB } from "../../base/limits.ts";
import { openAnyReader } from "../../formats/decode/all_readers.ts";
import { type Counts, Decoder } from "../../formats/decode/decoder.ts";
import type { ReadStored, StoredBatch } from "../../index/open_index.ts";
import type { Spec, Work } from "../jobs/job.ts";
import { Ledger } from "../jobs/ledger.ts";
import type { Diagnostic } from "../../formats/record/diagnostic.ts";
import { type Observations, repeatNothing, type Task } from "../../formats/record/task.ts";
import type { Settings } from "../../formats/settings.ts";
import { ByteBuffer } from "../../base/text/byte_buffer.ts";

/** All that a batch's answers depend on besides its bytes and numbers, as JSON. */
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
  /** The records and lines that are taken to lie before it. Without them it is only counted. */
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

export const MOST_BATCH_BYTES: number = MIB;
const MOST_OUTPUT_BYTES = 16 * MIB;

/** The checkpoint where a decoder stands. Within a record there is none. */
export function checkpointOf(decoder: Decoder, { records }: Ledger<never>): Checkpoint | undefined {
  const bookmark = decoder.bookmark();
  return bookmark && JSON.stringify([bookmark, records.memory()]);
}

const COUNTING: Task = { answer(): void {}, skipsNotes: true, repeater: repeatNothing };

class BoundedBuffer extends ByteBuffer {
  protected override makeRoom(count: number): void {
    if (this.length + count > MOST_OUTPUT_BYTES) throw new Overflow("too much for one batch");
    super.makeRoom(count);
  }
}

export class BatchRunner {
  readonly #settings: Settings;
  readonly #ledger: Ledger<unknown>;
  readonly #readStored: ReadStored | undefined;
  readonly #text = new Uint8Array(MOST_BATCH_BYTES);
  #task: Task = { answer() {} };
  #events: Event[] = [];
  #wasText = false;

  private constructor(settings: Settings, readStored: ReadStored | undefined) {
    const out = new BoundedBuffer(1 << 16);
    this.#readStored = readStored;
    this.#settings = settings;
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
    const runner = new BatchRunner(spec.settings, readStored);
    runner.#task = await work.start(spec, runner.#ledger);
    return runner;
  }

  /** V8 copies from shared memory ten times as slowly to a place that is not aligned, as a decoder's is. */
  #ownCopy(shared: Uint8Array): Uint8Array {
    this.#text.set(shared);
    return this.#text.subarray(0, shared.length);
  }

  /**
   * There is no result unless the batch ends at the checkpoint where it began. Whatever ends a run
   * leaves none either: the main thread then reads the batch itself, and meets the same fault.
   */
  run(
    { content, path, start, offset, base }: Batch,
  ): BatchResult | undefined {
    const ledger = this.#ledger;
    const started = performance.now();
    const [bookmark, memory] = JSON.parse(start);
    const task = base ? this.#task : COUNTING;
    const decoder = new Decoder(openAnyReader, this.#settings, task, ledger.report);
    const before = base ?? { records: 0, lines: 0 };
    this.#events = [];
    ledger.resume(path, memory);
    // Text may have been cut at a wrong guess. An index never is, and its answers rest on what was noticed.
    if (this.#wasText || content instanceof Uint8Array) ledger.observations.clear();
    this.#wasText = content instanceof Uint8Array;
    try {
      decoder.resume(bookmark);
      decoder.skip(before, offset);
      task.resume?.(offset, before);
      const { report, observations } = ledger;
      const feed = { task, report, observations, settings: this.#settings };
      if (content instanceof Uint8Array) decoder.push(this.#ownCopy(content));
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
  const learn = (count: number): void => {
    for (
      const [topic, example] of observations.splice(
        0,
        count - result.observations.size + observations.length,
      )
    ) {
      if (!ledger.observations.has(topic)) ledger.observations.set(topic, example);
    }
  };
  for (const [offset, kind, content, observed] of result.events) {
    if (offset > written) ledger.out.raw(result.output.subarray(written, offset));
    written = offset;
    if (kind === "item") {
      // An item may end the run, which then knows just what one thread would.
      learn(observed);
      ledger.submit(content);
      continue;
    }
    const { line, index } = content;
    ledger.report({ ...content, line: line + shift.lines, index: index && index + shift.records });
  }
  ledger.out.raw(result.output.subarray(written));
  ledger.matches += result.matches;
  learn(result.observations.size);
}
