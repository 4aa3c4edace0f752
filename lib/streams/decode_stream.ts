import type { ParseError } from "../board/errors.ts";
import { ALL_READERS } from "../formats/all_readers.ts";
import { Decoder } from "../formats/decoder.ts";
import type { DecodeOptions } from "../formats/options.ts";
import type { Sink } from "../formats/reading.ts";
import { Flattened } from "./flatten.ts";

export interface Listeners {
  readonly onError?: (error: ParseError) => void;
  readonly onWarning?: (message: string, line: number) => void;
}

/** Turns what a decoder lends into items that are safe to keep, and passes those to `keep`. */
export type Collector<Item> = (
  keep: (item: Item) => void,
) => Pick<Sink, "chess" | "draughts" | "endRecord">;

async function* batchesOf<Item>(
  pieces: AsyncIterable<Uint8Array>,
  options: DecodeOptions,
  collector: Collector<Item>,
  { onError, onWarning }: Listeners,
): AsyncGenerator<Item[], void> {
  // Listeners are called in their turn, once the items before them have been handed out.
  let batch: Item[] = [];
  const queue: (Item[] | (() => void))[] = [];
  const defer = (call: () => void): void => {
    queue.push(batch, call);
    batch = [];
  };
  const decoder = new Decoder(ALL_READERS, options, {
    ...collector((item) => batch.push(item)),
    error(error) {
      if (!onError) throw error;
      defer(() => onError(error));
    },
    warning: (message, line) => defer(() => onWarning?.(message, line)),
  });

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

  for await (const piece of pieces) {
    for (const items of resultsOf(() => decoder.push(piece))) yield items;
    if (decoder.closed) return;
  }
  for (const items of resultsOf(() => decoder.end())) yield items;
}

export function decodeStream<Item>(
  pieces: AsyncIterable<Uint8Array>,
  options: DecodeOptions,
  collector: Collector<Item>,
  listeners: Listeners,
): AsyncIterableIterator<Item> {
  return new Flattened(batchesOf(pieces, options, collector, listeners));
}
