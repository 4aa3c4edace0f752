import { ParseError } from "../../base/errors.ts";
import type { Family } from "../../base/family.ts";
import { LF } from "../../base/text/ascii.ts";
import { Transcoder } from "../../base/text/encoding.ts";
import { Input } from "../../base/text/input.ts";
import type { Report } from "../record/diagnostic.ts";
import type { FormatReader, OpenReader } from "../record/format.ts";
import { Outbox } from "../record/outbox.ts";
import { type AnyReplay, InputRecord } from "../record/record.ts";
import type { Task } from "../record/task.ts";
import type { Settings } from "../settings.ts";
import { type Detected, Detector } from "./detector.ts";
import { formatNamed } from "./formats.ts";

/** The most bytes that are read at a time. It keeps the window within the processor's cache. */
export const CHUNK_BYTES: number = 131_072;

/** All that a decoder knows between two records but their numbers, as plain data. */
export interface Bookmark {
  readonly format: string;
  readonly family: Family;
  readonly memory: string;
}

/** How many records and lines lie before a place, or between two. */
export interface Counts {
  readonly records: number;
  readonly lines: number;
}

/**
 * Decodes one input: bytes go in, and records go to the task before `push` returns.
 * A bad record is reported. A fault that ends the whole input is thrown as a `ParseError`.
 */
export class Decoder {
  readonly #settings: Settings;
  readonly #task: Task;
  readonly #report: Report;
  readonly #recordsBefore: number;
  readonly #input = new Input();
  #transcoder: Transcoder;
  readonly #detector: Detector;
  #openReader: OpenReader | undefined;
  #detected: Detected | undefined;
  #outbox: Outbox | undefined;
  #reader: FormatReader | undefined;

  /** Numbering goes on from `recordsBefore`. With no `openReader`, reading pauses once the format is known. */
  constructor(
    openReader: OpenReader | undefined,
    settings: Settings,
    task: Task,
    report: Report,
    recordsBefore: number = 0,
  ) {
    this.#openReader = openReader;
    this.#settings = settings;
    this.#task = task;
    this.#report = report;
    this.#recordsBefore = recordsBefore;
    this.#transcoder = new Transcoder(settings.encoding);
    this.#detector = new Detector(this.#input, settings);
  }

  /** The records so far, good or bad, and the lines that have been passed. */
  get counts(): Counts {
    return {
      records: this.#outbox?.record.index ?? this.#recordsBefore,
      lines: this.#input.line - 1,
    };
  }

  get bytesTaken(): number {
    return this.#input.taken;
  }

  /** Whether a closing board has ended the input, so that no more need be read. */
  get closed(): boolean {
    return this.#outbox?.closed === true;
  }

  /** The format and family, while reading is paused for want of their reader. */
  get wanted(): Detected | undefined {
    return this.#reader === undefined ? this.#detected : undefined;
  }

  /** Gives the wanted reader, and goes on reading. */
  provide(openReader: OpenReader): void {
    this.#openReader = openReader;
    if (this.#input.ended) this.end();
    else this.#drain();
  }

  /** The best place to read the next chunk into. */
  space(): Uint8Array {
    return this.#input.space(CHUNK_BYTES);
  }

  /** Takes the input for UTF-8, whatever encoding was named. No bytes may have come yet. */
  ignoreEncoding(): void {
    this.#transcoder = new Transcoder();
  }

  push(chunk: Uint8Array): void {
    for (let at = 0; at < chunk.length && !this.closed; at += CHUNK_BYTES) {
      const piece = chunk.subarray(at, at + CHUNK_BYTES);
      this.#input.append(this.#transcoder.convert(piece, false));
      this.#input.taken += this.#transcoder.transcodes ? NaN : piece.length;
      this.#drain();
    }
  }

  end(): void {
    if (this.closed) return;
    this.#input.append(this.#transcoder.convert(new Uint8Array(0), true));
    this.#input.finish();
    this.#drain();
    if (this.wanted) return;
    const skippedText = this.#outbox?.skippedText ?? this.#detector.hasSeenText;
    if (skippedText && !this.closed && this.counts.records === this.#recordsBefore) {
      throw new ParseError(
        "this is text with no board in it; give rows of squares, a FEN on each line, or games in PGN or PDN",
        { line: 1, column: 1 },
      );
    }
  }

  #drain(): void {
    if (this.#reader === undefined) {
      this.#detected ??= this.#detector.detect();
      this.#open();
    }
    this.#reader?.drain();
  }

  /** Opens the reader, once both the format and the way to its reader are known. */
  #open(): void {
    if (this.#detected === undefined || this.#openReader === undefined) return;
    const { format, family } = this.#detected;
    const input = this.#input;
    const settings = this.#settings;
    const outboxFor = (replay: AnyReplay): Outbox => {
      const record = new InputRecord(format.names[family], family, replay);
      record.index = this.#recordsBefore;
      this.#outbox = new Outbox(input, record, this.#task, this.#report, settings);
      return this.#outbox;
    };
    this.#reader = this.#openReader({ format, family, input, settings, outboxFor });
  }

  /** Whether the rest of the input can be cut into batches. Until a record has come, that is not known. */
  get canBeCut(): boolean | undefined {
    if (this.#reader !== undefined && this.#reader.memory === undefined) return false;
    return this.counts.records === this.#recordsBefore ? undefined : this.#transcoder.isPlain;
  }

  /** A guess at where the last whole record of some bytes ends, or 0. By default a line is a record. */
  lastBoundary(bytes: Uint8Array): number {
    return this.#reader?.lastBoundary?.(bytes) ?? bytes.lastIndexOf(LF) + 1;
  }

  /** Where another decoder could take over, if all bytes so far are used up and no record is open. */
  bookmark(): Bookmark | undefined {
    const { at, end, unfinished } = this.#input;
    if (this.#outbox === undefined || at !== end || unfinished !== 0) return undefined;
    const { format, family } = this.#outbox.record;
    const memory = this.#reader?.memory?.();
    return memory === undefined ? undefined : { format, family, memory };
  }

  /** Makes a new decoder go on from another's bookmark. */
  resume({ format, family, memory }: Bookmark): void {
    this.#transcoder.skipStart();
    const named = formatNamed(format);
    this.#detected = named && { format: named, family };
    this.#open();
    if (!this.#reader?.resume) throw new RangeError(`no reader can resume ${format}`);
    this.#reader.resume(memory);
  }

  /** At a bookmark, passes over what another decoder has read. */
  skip({ records, lines }: Counts, bytes: number): void {
    this.#input.taken += bytes;
    if (this.#outbox) this.#outbox.record.index += records;
    this.#input.moveTo(this.#input.at, this.#input.line + lines);
  }
}
