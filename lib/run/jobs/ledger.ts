import { type Report, Topics } from "../../formats/record/diagnostic.ts";
import type { Observations } from "../../formats/record/task.ts";
import type { SearchListener } from "../../solve/budget.ts";
import type { ByteBuffer } from "../../base/text/byte_buffer.ts";
import { RecordWriter } from "./record_writer.ts";

/** Ends a run that has found as much as it was asked for. */
export class Enough extends Error {}

/**
 * Where a task's results go, and the one owner of all that depends on their order. A thread keeps a
 * ledger of its own for each batch, which is then played back into the run's.
 */
export class Ledger<Item> {
  readonly out: ByteBuffer;
  readonly records: RecordWriter;
  readonly onSearch: SearchListener | undefined;
  /** The file being read, unless it is piped in. */
  path: string | undefined;
  matches = 0;
  readonly observations: Observations = new Map();
  readonly #submit: (item: unknown) => void;
  readonly #report: Report;
  #topics = new Topics();

  constructor(
    out: ByteBuffer,
    report: Report,
    submit: (item: Item) => void,
    onSearch?: SearchListener,
  ) {
    this.out = out;
    this.records = new RecordWriter(out);
    this.onSearch = onSearch;
    this.#submit = submit as (item: unknown) => void;
    this.#report = report;
  }

  beginInput(path: string | undefined): void {
    this.path = path;
    this.#topics.beginInput();
  }

  /** Forgets all but its observations, and goes on from another ledger's `records.memory()`. */
  resume(path: string | undefined, memory: string): void {
    this.path = path;
    this.#topics = new Topics();
    this.matches = 0;
    this.out.length = 0;
    this.records.resume(memory);
  }

  /** Passes on an error, or a warning that is new. */
  readonly report: Report = (diagnostic) => {
    if (this.#topics.isNew(diagnostic)) this.#report(diagnostic);
  };

  /** Warns of a topic once in the whole run. The words are made only then. */
  warnOnce(topic: string, line: number, words: () => string): void {
    if (!this.#topics.isSpent(topic)) this.report({ reason: words(), line, topic, isForRun: true });
  }

  /** Hands on a result that only the run as a whole can write: a row to count, a record that may repeat. */
  submit(item: Item): void {
    this.#submit(item);
  }

  /** Counts a match that has been written, and ends the run at the last one wanted. */
  countMatch(most: number): void {
    if (++this.matches >= most) throw new Enough();
  }
}
