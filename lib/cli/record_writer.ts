// Writes records so that together they are a valid file again.
import { RuleError } from "../board/errors.ts";
import type { ChessState } from "../chess/state.ts";
import type { DraughtsState } from "../draughts/state.ts";
import { bytesOf, CR, isBreak, LF } from "../formats/bytes.ts";
import { writeChessFen, writeDraughtsFen } from "../formats/fen/write.ts";
import { CLOSING_BOARD } from "../formats/grid/write.ts";
import type { GameName } from "../formats/options.ts";
import type { RecordInfo } from "../formats/reading.ts";
import type { Output } from "./output.ts";

/** The line break that a record ends in, if it ends in one. */
function lineBreakOf(record: Uint8Array): string | undefined {
  const last = record[record.length - 1];
  if (!isBreak(last)) return undefined;
  return last !== LF ? "\r" : record[record.length - 2] === CR ? "\r\n" : "\n";
}

export class RecordWriter {
  readonly #output: Output;
  #lineBreak = "\n";
  /** The game of the last board written. */
  #lastBoard: GameName | undefined;
  #kind: string | undefined;
  #header: Uint8Array | undefined;

  constructor(output: Output) {
    this.#output = output;
  }

  /** Writes a record byte for byte, with the header or blank line that its format needs. */
  copy(record: RecordInfo): void {
    const source = record.source(), output = this.#output;
    this.#requireKind(`${record.gameName} in the format ${record.format}`);
    if (record.format === "grid") return this.#board(source, record.gameName);
    if (record.header && record.header !== this.#header) {
      // Files with the same columns share one header.
      if (String(record.header) !== String(this.#header)) output.raw(record.header);
      this.#header = record.header;
    }
    output.raw(source);
    if (record.format !== "fen") output.text(lineBreakOf(source) ?? "\n\n");
  }

  board(text: string, game: GameName): void {
    this.#requireKind(`${game} in the format grid`);
    this.#board(bytesOf(text), game);
  }

  chessFen(state: ChessState): void {
    this.#requireKind("chess");
    writeChessFen(state, this.#output);
    this.#output.byte(LF);
  }

  draughtsFen(state: DraughtsState): void {
    this.#requireKind(state.variant.name);
    writeDraughtsFen(state, this.#output);
    this.#output.byte(LF);
  }

  /** A file is read as one game in one format, and a list of FENs under one rule set. */
  #requireKind(kind: string): void {
    this.#kind ??= kind;
    if (kind === this.#kind) return;
    throw new RuleError(
      `this is ${kind}, but the output so far is ${this.#kind}; one file cannot hold both`,
    );
  }

  #board(bytes: Uint8Array, game: GameName): void {
    if (this.#lastBoard) this.#output.text(this.#lineBreak);
    this.#output.raw(bytes);
    this.#lineBreak = lineBreakOf(bytes) ?? "\n";
    this.#lastBoard = game;
  }

  /** Contest programs read chess boards until they meet the closing one. */
  close(): void {
    if (this.#lastBoard === "chess") {
      this.board(CLOSING_BOARD.replaceAll("\n", this.#lineBreak), "chess");
    }
  }
}
