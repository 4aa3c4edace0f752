import { ParseError } from "../board/errors.ts";
import { type Detected, Detector } from "./detect.ts";
import { Transcoder } from "./encoding.ts";
import type { DecodeOptions } from "./options.ts";
import { type FormatReader, type Readers, Reading, type Sink } from "./reading.ts";

/** The most bytes that are read at a time. It keeps the window within the processor's cache. */
export const CHUNK_BYTES: number = 1 << 17;

/**
 * Decodes one input: bytes go in, and positions come out through the sink before `push` returns.
 * A bad record goes to the sink. A fault that ends the whole input is thrown as a `ParseError`.
 */
export class Decoder {
  readonly #readers: Readers;
  readonly #reading: Reading;
  readonly #recordsBefore: number;
  readonly #transcoder = new Transcoder();
  readonly #detector: Detector;
  #reader: FormatReader | undefined;

  /** Numbering goes on from `recordsBefore`. */
  constructor(readers: Readers, options: DecodeOptions, sink: Sink, recordsBefore: number = 0) {
    this.#readers = readers;
    this.#reading = new Reading(options, sink, recordsBefore);
    this.#recordsBefore = recordsBefore;
    this.#detector = new Detector(this.#reading);
  }

  /** The number of the last record, good or bad. */
  get index(): number {
    return this.#reading.index;
  }

  /** Whether a closing board has ended the input, so that no more need be read. */
  get closed(): boolean {
    return this.#reading.closed;
  }

  /** The best place to read the next chunk into. */
  space(): Uint8Array {
    return this.#reading.input.space(CHUNK_BYTES);
  }

  push(chunk: Uint8Array): void {
    for (let at = 0; at < chunk.length && !this.closed; at += CHUNK_BYTES) {
      this.#reading.input.append(
        this.#transcoder.convert(chunk.subarray(at, at + CHUNK_BYTES), false),
      );
      this.#drain();
    }
  }

  end(): void {
    const reading = this.#reading;
    if (reading.closed) return;
    reading.input.append(this.#transcoder.convert(new Uint8Array(0), true));
    reading.input.finish();
    this.#drain();
    if (reading.skippedText && !reading.closed && reading.index === this.#recordsBefore) {
      throw new ParseError(
        "this is text with no board in it; give rows of squares, a FEN on each line, or games in PGN or PDN",
        { line: 1, column: 1 },
      );
    }
  }

  #drain(): void {
    this.#reader ??= this.#open(this.#detector.detect());
    this.#reader?.drain();
  }

  #open(detected: Detected | undefined): FormatReader | undefined {
    if (detected === undefined) return undefined;
    this.#reading.format = detected.format;
    this.#reading.gameName = detected.game;
    return this.#readers.open(this.#reading);
  }
}
