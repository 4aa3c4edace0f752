// What every format's reader shares: where its positions go, and how its errors get their place.
import { LimitError, ParseError, RuleError } from "../board/errors.ts";
import type { ChessState } from "../chess/state.ts";
import type { DraughtsState } from "../draughts/state.ts";
import { Fault } from "./fault.ts";
import { Input } from "./input.ts";
import type { DecodeOptions, Format, GameName } from "./options.ts";

/** The game that a position comes from. Its details are worked out only when asked for. */
export interface GameDetails {
  /** The moves played so far. */
  readonly ply: number;
  /** The last of them, in standard notation. */
  lastMove(): string;
  tags(): Record<string, string>;
  result(): string | null;
}

/** The record being read: a diagram, a line or a game. */
export interface RecordInfo {
  readonly index: number;
  /** The line where it starts. */
  readonly line: number;
  readonly format: Format;
  readonly gameName: GameName;
  readonly game: GameDetails | undefined;
  /** The line that heads a table's rows. */
  readonly header: Uint8Array | undefined;
  /** The record's bytes as they came, once it has ended. */
  source(): Uint8Array;
}

/**
 * Receives what is read, in order. States and records are lent for the call. A `RuleError` or
 * `LimitError` that a handler throws counts as an error of that record.
 */
export interface Sink {
  chess(state: ChessState, record: RecordInfo): void;
  draughts(state: DraughtsState, record: RecordInfo): void;
  /** Follows the positions of a good record. */
  endRecord(record: RecordInfo): void;
  /** Reading goes on with the next record, unless this throws. */
  error(error: ParseError): void;
  warning(message: string, line: number): void;
}

/** Reads one format. It is called whenever more lines have come, and at the end. */
export interface FormatReader {
  drain(): void;
}

/** Each game has its own, so that a command for one game does not load the other. */
export interface Readers {
  /** The one game that they read, unless they read both. */
  readonly game?: GameName;
  /** The reader for the format and game that were detected. */
  open(reading: Reading): FormatReader;
}

export class Reading implements RecordInfo {
  readonly input: Input = new Input();
  readonly options: DecodeOptions;
  readonly sink: Sink;
  index: number;
  line = 0;
  format: Format = "grid";
  gameName: GameName = "chess";
  game: GameDetails | undefined = undefined;
  header: Uint8Array | undefined = undefined;
  /** Whether a closing board has ended the input. */
  closed = false;
  /** Whether any line was skipped as a title or comment. */
  skippedText = false;
  #recordEnd = 0;
  readonly #warned = new Set<string>();

  constructor(options: DecodeOptions, sink: Sink, recordsBefore: number) {
    this.options = options;
    this.sink = sink;
    this.index = recordsBefore;
  }

  beginRecord(line: number): void {
    this.index++;
    this.line = line;
  }

  /** Takes back `beginRecord`, for what turned out to be a heading or comment. */
  skipRecord(): void {
    this.index--;
    this.skippedText = true;
  }

  /** Ends the record that runs from the input's mark to `end`. */
  endRecord(end: number): void {
    this.#recordEnd = end;
    this.sink.endRecord(this);
  }

  source(): Uint8Array {
    return this.input.bytes.subarray(this.input.mark, this.#recordEnd);
  }

  reject(reason: string, line: number, column: number): void {
    this.sink.error(new ParseError(reason, { line, column, index: this.index }));
  }

  /** Reports what a parser or handler threw on this line. Anything unforeseen is thrown on. */
  fail(error: unknown, line: number): void {
    if (error instanceof Fault) {
      this.reject(error.message, line, this.input.columnOf(error.offset, line));
    } else if (error instanceof RuleError || error instanceof LimitError) {
      this.reject(error.message, line, 1);
    } else throw error;
  }

  warnOnce(message: string, line: number): void {
    if (this.#warned.has(message)) return;
    this.#warned.add(message);
    this.sink.warning(message, line);
  }
}
