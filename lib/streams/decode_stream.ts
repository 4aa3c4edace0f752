import type { ParseError } from "../base/errors.ts";
import { openAnyReader } from "../decode/all_readers.ts";
import { Decoder } from "../decode/decoder.ts";
import { Enough } from "../jobs/ledger.ts";
import { parseErrorOf, type Report, Topics, wordsOf } from "../record/diagnostic.ts";
import type { Task } from "../record/task.ts";
import type { Settings } from "../settings/settings.ts";
import { Flattened } from "./flatten.ts";
import { piecesOf } from "./pieces.ts";
import { OpenSource, type Source } from "./source.ts";

export interface StreamSettings {
  readonly lines?: boolean;
  readonly onError?: (error: ParseError) => void;
  readonly onWarning?: (message: string, line: number) => void;
}

/**
 * Makes the task that turns records, which are only lent, into items that are safe to keep, and passes
 * those to `keep`. Its `end` is called after the last record, or once it has thrown `Enough`.
 */
export type Collector<Item> = (
  keep: (item: Item) => void,
  report: Report,
) => Task & { end?(hasReadAll: boolean): void };

async function* batchesOf<Item>(
  source: OpenSource,
  settings: Settings,
  collector: Collector<Item>,
  { lines, onError, onWarning }: StreamSettings,
): AsyncGenerator<Item[], void> {
  // Listeners are called in their turn, once the items before them have been handed out.
  let batch: Item[] = [];
  const queue: (Item[] | (() => void))[] = [], topics = new Topics();
  const defer = (call: () => void): void => {
    queue.push(batch, call);
    batch = [];
  };
  const report: Report = (diagnostic) => {
    if (diagnostic.isError) {
      if (!onError) throw parseErrorOf(diagnostic);
      defer(() => onError(parseErrorOf(diagnostic)));
    } else if (onWarning && topics.isNew(diagnostic)) {
      defer(() => onWarning(wordsOf(diagnostic), diagnostic.line));
    }
  };
  const task = collector((item) => batch.push(item), report);
  const decoder = new Decoder(openAnyReader, settings, task, report);

  function* resultsOf(step: () => void): Generator<Item[]> {
    try {
      step();
    } finally {
      // What was read before an error still comes out first.
      queue.push(batch);
      batch = [];
      for (const entry of queue.splice(0)) {
        if (typeof entry === "function") entry();
        else if (entry.length > 0) yield entry;
      }
    }
  }

  try {
    for await (const piece of piecesOf(source, lines === true)) {
      for (const items of resultsOf(() => (decoder.push(piece), task.flush?.(true)))) yield items;
      if (decoder.closed) break;
    }
    if (source.isReleased) return;
    for (const items of resultsOf(() => (decoder.end(), task.flush?.(false), task.end?.(true)))) {
      yield items;
    }
  } catch (error) {
    if (!(error instanceof Enough)) throw error;
    for (const items of resultsOf(() => task.end?.(false))) yield items;
  } finally {
    await source.release();
  }
}

export function decodeStream<Item>(
  source: Source,
  settings: Settings,
  collector: Collector<Item>,
  streamSettings: StreamSettings,
): AsyncIterableIterator<Item> {
  const open = new OpenSource(source);
  return new Flattened(batchesOf(open, settings, collector, streamSettings), () => open.release());
}
