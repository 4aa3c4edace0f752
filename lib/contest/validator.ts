// Holds an input to a statement's exact layout. Unlike the readers, it forgives nothing.
import { MAX_LINE_BYTES, MIB } from "../base/limits.ts";
import { counted, quoted } from "../base/printable.ts";
import type { OnViolation, Statement } from "./statements.ts";

export class Validator {
  readonly #statement: Statement;
  readonly #report: OnViolation;
  readonly #decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  #unfinished = "";
  #line = 0;
  #rows: string[] = [];
  #firstLine = 0;
  #isDamaged = false;
  #boards = 0;
  #blankLines = 0;
  #hasEnded = false;
  /** Set when further input could not change the result, so that the caller can stop reading. */
  closed = false;

  constructor(statement: Statement, report: OnViolation) {
    this.#statement = statement;
    this.#report = report;
  }

  push(chunk: Uint8Array): void {
    if (this.#line === 0 && chunk.subarray(0, 4).includes(0)) {
      this.#report("the input is UTF-16 or binary data, not plain ASCII", 1);
      this.closed = true;
      return;
    }
    const lines = this.#decoder.decode(chunk, { stream: true }).split("\n");
    lines[0] = this.#unfinished + lines[0];
    this.#unfinished = lines.pop() ?? "";
    for (const line of lines) this.#readLine(line);
    if (this.#unfinished.length <= MAX_LINE_BYTES) return;
    const limit = `${MAX_LINE_BYTES / MIB} MiB`;
    this.#report(`this line is longer than ${limit}, so reading stops`, this.#line + 1);
    this.closed = true;
  }

  end(): void {
    if (this.closed) return;
    const last = this.#unfinished + this.#decoder.decode();
    if (last !== "") {
      this.#readLine(last);
      this.#report("the last line does not end in a newline", this.#line, last.length + 1);
    }
    this.#endBoard();
    const line = Math.max(this.#line, 1);
    if (this.#blankLines > 0) this.#report("the input ends in a blank line", line);
    if (this.#hasEnded) return;
    if (!this.#statement.hasClosingBoard) this.#report("there is no board", line);
    else this.#report("the closing board of only dots is missing", line);
  }

  #readLine(text: string): void {
    const line = ++this.#line;
    if (line === 1 && text.startsWith("\ufeff")) {
      this.#report("the input starts with a byte-order mark", line);
      text = text.slice(1);
    }
    if (text.endsWith("\r")) {
      this.#report("this line ends in CR LF, not LF", line, text.length);
      text = text.slice(0, -1);
    }
    if (text.trim() !== "") return this.#readRow(text);
    if (text !== "") this.#report("this line has white space on it", line);
    this.#endBoard();
    if (++this.#blankLines > 1 || this.#boards === 0) {
      this.#report("this blank line is one too many", line);
    }
  }

  #readRow(row: string): void {
    const line = this.#line;
    const { symbols, hasClosingBoard } = this.#statement;
    if (this.#rows.length === 8) {
      this.#endBoard();
      this.#report("a blank line must follow a board's eighth row", line);
    }
    if (this.#rows.length === 0 && this.#hasEnded) {
      if (hasClosingBoard) this.#report("the input goes on after the closing board", line);
      else this.#report("the input has more than one board", line);
    }
    const characters = [...row];
    const stray = characters.findIndex((character) => !symbols.includes(character));
    if (stray >= 0) {
      this.#report(`${quoted(characters[stray])} is not one of ${symbols}`, line, stray + 1);
    }
    if (characters.length !== 8) {
      const column = Math.min(characters.length, 8) + 1;
      this.#report(`this row has ${counted(characters.length, "character")}, not 8`, line, column);
    }
    this.#isDamaged ||= stray >= 0 || characters.length !== 8;
    this.#rows.push(row);
    this.#firstLine = line + 1 - this.#rows.length;
    this.#blankLines = 0;
  }

  #endBoard(): void {
    const rows = this.#rows;
    const statement = this.#statement;
    if (rows.length === 0) return;
    const isClosing = statement.hasClosingBoard && rows.every((row) => /^[.\s]+$/.test(row));
    if (rows.length < 8) {
      this.#report(`this board has ${counted(rows.length, "row")}, not 8`, this.#firstLine);
    } else if (!this.#isDamaged && !isClosing) statement.judge(rows, this.#firstLine, this.#report);
    this.#hasEnded ||= isClosing || !statement.hasClosingBoard;
    this.#boards++;
    this.#rows = [];
    this.#isDamaged = false;
  }
}
