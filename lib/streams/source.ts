import { wrongType } from "../base/arguments.ts";

type Chunk = Uint8Array | string;

/**
 * Input for a reader: a stream or iterable of bytes or text, all of it at once, or something that
 * holds a stream, as a `Blob`, a `Response` and an open file do.
 */
export type Source =
  | ReadableStream<Uint8Array | string>
  | AsyncIterable<Uint8Array | string>
  | Iterable<Uint8Array | string>
  | Uint8Array
  | string
  | Blob
  | Response
  | { readonly readable: ReadableStream<Uint8Array | string> };

const DONE = { done: true, value: undefined } as const;

function chunksOf(source: Source): ReadableStream<Chunk> | AsyncIterable<Chunk> | Iterable<Chunk> {
  if (typeof source === "string" || source instanceof Uint8Array) return [source];
  if (typeof source === "object" && source !== null) {
    if (Symbol.asyncIterator in source || Symbol.iterator in source) return source;
    if ("readable" in source && source.readable instanceof ReadableStream) return source.readable;
    if (source instanceof Blob) return source.stream();
    if (source instanceof Response) return source.body ?? [];
  }
  throw wrongType(
    "a string, bytes, a stream, an iterable, a Blob, a Response or an open file",
    source,
  );
}

/** A stream's own iterator would wait for a pending read before it cancels. */
function iteratorOf(chunks: ReturnType<typeof chunksOf>): AsyncIterator<Chunk> | Iterator<Chunk> {
  if (!(chunks instanceof ReadableStream)) {
    return Symbol.asyncIterator in chunks
      ? chunks[Symbol.asyncIterator]()
      : chunks[Symbol.iterator]();
  }
  const reader = chunks.getReader();
  return {
    next: () => reader.read() as Promise<IteratorResult<Chunk>>,
    return: () => reader.cancel().finally(() => reader.releaseLock()).then(() => DONE),
  };
}

/** A source that can be let go at any time, even while it is idle or before it has been read. */
export class OpenSource {
  isReleased = false;
  readonly #chunks: ReturnType<typeof chunksOf>;
  #iterator: AsyncIterator<Chunk> | Iterator<Chunk> | undefined;
  #stopWaiting: ((result: typeof DONE) => void) | undefined;

  constructor(source: Source) {
    this.#chunks = chunksOf(source);
  }

  /** There is none at the end. */
  async nextChunk(): Promise<Chunk | undefined> {
    if (this.isReleased) return undefined;
    const { done, value } = await new Promise<IteratorResult<Chunk>>((resolve, reject) => {
      this.#stopWaiting = resolve;
      Promise.resolve((this.#iterator ??= iteratorOf(this.#chunks)).next()).then(resolve, reject);
    }).finally(() => this.#stopWaiting = undefined);
    if (done) return undefined;
    const chunk = await value;
    if (typeof chunk === "string" || chunk instanceof Uint8Array) return chunk;
    throw wrongType("a source that gives strings or Uint8Arrays", chunk);
  }

  async release(): Promise<void> {
    if (this.isReleased) return;
    this.isReleased = true;
    const returning = Promise.resolve((this.#iterator ??= iteratorOf(this.#chunks)).return?.())
      .catch(() => {});
    // A generator that waits for input takes its `return` only afterwards.
    if (this.#stopWaiting) this.#stopWaiting(DONE);
    else await returning;
  }
}
