import { wrongType } from "../base/arguments.ts";
import type { InputStream } from "../base/host/input_file.ts";
import { LF } from "../base/text/ascii.ts";
import { bytesOf } from "../base/text/bytes.ts";

type Chunk = Uint8Array | string;

/**
 * Input for a reader: a stream or iterable of bytes or text, all of it at once, or something that
 * holds a stream, as a `Blob`, a `Response` and an open file do. `{ path }` names a file, which needs
 * the permission to read it, and may have an index.
 */
export type Source =
  | ReadableStream<Uint8Array | string>
  | AsyncIterable<Uint8Array | string>
  | Iterable<Uint8Array | string>
  | Uint8Array
  | string
  | Blob
  | Response
  | { readonly readable: ReadableStream<Uint8Array | string> }
  | { readonly path: string };

/** Small enough that the boards made from one piece are gone before the garbage collector ages them. */
const PIECE_BYTES = 1 << 15;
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
    "a string, bytes, a stream, an iterable, a Blob, a Response, an open file or { path }",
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

function endsInHalfCharacter(text: string): boolean {
  return text.charCodeAt(text.length - 1) >> 10 === 0xd800 >> 10;
}

/** A source as a run's input. It can be let go at any time, even while it is idle or unread. */
export class SourceStream implements InputStream {
  readonly name = "the source";
  bytesRead = 0;
  isText = false;
  readonly #chunks: ReturnType<typeof chunksOf>;
  readonly #isLines: boolean;
  #iterator: AsyncIterator<Chunk> | Iterator<Chunk> | undefined;
  #unread: Uint8Array = new Uint8Array(0);
  /** Half a character, which goes before the next chunk. */
  #carried = "";
  #isWaiting = false;
  #isClosed = false;

  /** With `isLines`, each chunk is a line without its break. */
  constructor(source: Source, isLines: boolean) {
    this.#chunks = chunksOf(source);
    this.#isLines = isLines;
  }

  size(): number {
    return NaN;
  }

  open(): AsyncIterator<Chunk> | Iterator<Chunk> {
    this.#iterator ??= iteratorOf(this.#chunks);
    return this.#iterator;
  }

  read(buffer: Uint8Array): Promise<number> {
    return this.readAsync(buffer);
  }

  async readAsync(buffer: Uint8Array): Promise<number> {
    while (this.#unread.length === 0) {
      const chunk = await this.#nextChunk();
      if (chunk === undefined && this.#carried === "") return 0;
      this.#unread = this.#bytesOf(chunk);
    }
    const piece = this.#unread.subarray(0, Math.min(buffer.length, PIECE_BYTES));
    buffer.set(piece);
    this.#unread = this.#unread.subarray(piece.length);
    this.bytesRead += piece.length;
    return piece.length;
  }

  async close(): Promise<void> {
    if (this.#isClosed) return;
    this.#isClosed = true;
    const returning = Promise.resolve(this.open().return?.()).catch(() => {});
    // A generator that waits for input takes its `return` only afterwards.
    if (!this.#isWaiting) await returning;
  }

  async #nextChunk(): Promise<Chunk | undefined> {
    this.#isWaiting = true;
    try {
      const { done, value } = await this.open().next();
      const chunk = await value;
      if (done) return undefined;
      if (typeof chunk === "string" || chunk instanceof Uint8Array) return chunk;
      throw wrongType("a source that gives strings or Uint8Arrays", chunk);
    } finally {
      this.#isWaiting = false;
    }
  }

  #bytesOf(chunk: Chunk | undefined): Uint8Array {
    if (chunk instanceof Uint8Array) {
      if (!this.#isLines) return chunk;
      const line = new Uint8Array(chunk.length + 1).fill(LF);
      line.set(chunk);
      return line;
    }
    this.isText = true;
    const text = this.#carried + (chunk ?? "") + (this.#isLines ? "\n" : "");
    this.#carried = chunk !== undefined && endsInHalfCharacter(text) ? text.slice(-1) : "";
    return bytesOf(this.#carried ? text.slice(0, -1) : text);
  }
}
