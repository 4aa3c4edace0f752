// Files with one position a line: FEN, EPD, and tables with a FEN in each row.
import { quoted } from "../../board/printable.ts";
import { isBreak, skipBlanks } from "../bytes.ts";
import { Fault } from "../fault.ts";
import type { FormatReader, Reading } from "../reading.ts";
import { fenGame, isComment, isCommentedRow, isStartpos, SHAPE_BYTES } from "../shapes.ts";
import { Headings } from "./headings.ts";
import { linesInRow } from "./table_row.ts";

/** One game's FEN. */
export interface FenLines {
  /** Reads the first FEN on the line and returns where it ends, or -1 if the line has none. */
  read(bytes: Uint8Array, start: number, header: string): number;
  readStart(offset: number): void;
  /** Hands the position to the sink. */
  emit(): void;
}

const HASH = 0x23, PERCENT = 0x25, SLASH = 0x2f, SEMICOLON = 0x3b;

export class FenReader implements FormatReader {
  readonly #reading: Reading;
  readonly #fens: FenLines;
  readonly #headings = new Headings();

  constructor(reading: Reading, fens: FenLines) {
    this.#reading = reading;
    this.#fens = fens;
  }

  drain(): void {
    const reading = this.#reading, { input } = reading;
    for (input.mark = input.at; input.at < input.end; input.mark = input.at) {
      const start = skipBlanks(input.bytes, input.at);
      const lines = reading.header === undefined ? 1 : linesInRow(input);
      if (lines === 0) return;
      if (isBreak(input.bytes[start])) input.nextLine(start);
      else this.#readRow(start, lines);
    }
  }

  #readRow(start: number, lines: number): void {
    const reading = this.#reading, { input } = reading;
    let { line } = input;
    reading.beginRecord(line);
    try {
      const holder = lines === 1 ? undefined : this.#lineWithFen(lines);
      for (let skipped = 0; skipped < (holder ?? 0); skipped++, line++) {
        input.nextLine(start);
        start = input.at;
      }
      const end = this.#findPosition(start);
      input.nextLine(Math.max(start, end));
      while (holder !== undefined && input.line < reading.line + lines) input.nextLine(input.at);
      if (end < 0) return reading.skipRecord();
      this.#headings.rowsHaveBegun = true;
      this.#fens.emit();
      reading.endRecord(input.at);
    } catch (error) {
      this.#headings.rowsHaveBegun = true;
      if (input.line === line) input.nextLine(start);
      reading.fail(error, line);
    }
  }

  /** Which of a row's lines has its FEN. If several have one, a stray quote has joined real rows. */
  #lineWithFen(lines: number): number | undefined {
    const { input } = this.#reading;
    const holders: number[] = [];
    for (let line = 0, at = input.at; line < lines; line++, at = input.lineAfter(at)) {
      if (fenGame(input.textAt(at, SHAPE_BYTES))) holders.push(line);
    }
    return holders.length === 1 ? holders[0] : undefined;
  }

  /** Where the line's position ends, or -1 for a line that is rightly without one. */
  #findPosition(start: number): number {
    const { input } = this.#reading, { bytes } = input, headings = this.#headings;
    const first = bytes[start];
    const mayBeComment = first === HASH || first === PERCENT || first === SEMICOLON ||
      first === SLASH;
    const isRow = !mayBeComment || isCommentedRow(input.textAt(start, SHAPE_BYTES));
    const end = isRow ? this.#fens.read(bytes, start, headings.headerText) : -1;
    if (end >= 0) return end;

    const text = input.textAt(start, SHAPE_BYTES).trim();
    if (isStartpos(text)) {
      const rest = text.replace(/^.*?startpos"?\s*/i, "");
      if (/^\w/.test(rest)) throw movesFault(rest, start + text.length - rest.length);
      this.#fens.readStart(start);
      return start;
    }
    if (!isComment(text) && fenGame(text)) {
      throw new Fault(`this is no ${this.#reading.gameName} FEN: ${quoted(text)}`, start);
    }
    if (text.startsWith("{") || !headings.accept(text, input)) {
      throw new Fault(`no FEN in ${quoted(text)}`, start);
    }
    this.#reading.header = headings.header;
    return -1;
  }
}

/** UCI puts moves behind a position. To ignore them would answer for the wrong one. */
export function movesFault(moves: string, offset: number): Fault {
  return new Fault(`${quoted(moves)} would change the position; write it as a game in PGN`, offset);
}
