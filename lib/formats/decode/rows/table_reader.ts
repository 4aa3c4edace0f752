// CSV, TSV, semicolon and Markdown tables with a header.
import { byteSet } from "../../../base/bits.ts";
import { ParseError } from "../../../base/errors.ts";
import { MAX_LINE_BYTES } from "../../../base/limits.ts";
import { optionName } from "../../../base/options.ts";
import { cellsOfLine } from "../../columns.ts";
import type { Settings } from "../../settings.ts";
import { fenFamily, GLIMPSE_BYTES, isComment, mayBeMovetext } from "../../line_kinds.ts";
import type { FormatReader, ReaderContext } from "../../record/format.ts";
import type { Outbox } from "../../record/outbox.ts";
import { Titles } from "../../record/titles.ts";
import { LF, QUOTE } from "../../../base/text/ascii.ts";
import { isBreak, skipBlanks, textOf } from "../../../base/text/bytes.ts";
import { PlacedFault } from "../../../base/text/fault.ts";
import type { Input } from "../../../base/text/input.ts";
import { findHeader, laterHeader } from "../header.ts";
import { noSuchColumn, RowRecords } from "./row_record.ts";
import { TableRow } from "./table_row.ts";

const STARTS_COMMENT = /* @__PURE__ */ byteSet("#%/`~");
const MARKDOWN_RULE = /^\|?\s*:?-[-:|\s]*$/;
/** The line with which Excel is told the delimiter. */
const DELIMITER_HINT = /^"?sep=/i;

const DOUBTFUL_HEADER = "this line is read as a new header; if it is a row, it is lost";
const QUOTED_ROW =
  "a quoted cell holds what looks like a row; if a quote is stray, that row is lost";
const JOINED_ROWS = "two rows have run together here; give each a line of its own";
const SURPLUS_CELLS = "a row has more cells than the header, so its fields may be out of place";

function holdsFen(text: string): boolean {
  return fenFamily(text.slice(0, GLIMPSE_BYTES)) !== undefined;
}

/** Whether a row has lost the line break before a header, or before a row like itself. */
function isTwoRows(row: TableRow): boolean {
  const { count, names, fenCell, gameCell } = row;
  if (count !== 2 * names.length - 1) return false;
  if (row.text(count - 1) === names.at(-1)) return true;
  const twin = Math.max(fenCell, gameCell) + names.length - 1;
  if (twin >= count) return false;
  const text = row.text(twin);
  return gameCell < 0 ? holdsFen(text) : mayBeMovetext(text.slice(0, GLIMPSE_BYTES));
}

export class TableReader implements FormatReader {
  readonly #input: Input;
  readonly #settings: Settings;
  readonly #outbox: Outbox;
  readonly #records: RowRecords;
  readonly #row: TableRow;
  #titles = new Titles();
  /** The lines that may yet prove to be the header, with their places from the mark. */
  #above: { text: string; offset: number; line: number }[] = [];
  #hint: Uint8Array = new Uint8Array(0);
  /** How far from the mark a closing quote has been sought already. */
  #searched = 0;

  constructor(context: ReaderContext) {
    this.#input = context.input;
    this.#settings = context.settings;
    this.#outbox = context.outbox;
    this.#records = new RowRecords(context);
    this.#row = new TableRow(context.input);
  }

  drain(): void {
    const input = this.#input;
    if (this.#outbox.record.header === undefined && !this.#findHeader()) return;
    for (input.setMark(input.at); input.at < input.end; input.setMark(input.at)) {
      const start = skipBlanks(input.bytes, input.at);
      if (isBreak(input.bytes[start])) input.nextLine(start);
      else if (!this.#readRow(start)) return;
    }
  }

  #findHeader(): boolean {
    const input = this.#input;
    const above = this.#above;
    for (; input.at < input.end; input.nextLine(input.at)) {
      const text = input.textAt(skipBlanks(input.bytes, input.at), GLIMPSE_BYTES).trim();
      if (text === "") continue;
      const found = findHeader(text, above.slice(-200).map(({ text }) => text), this.#settings);
      above.push({ text, offset: input.at - input.mark, line: input.line });
      if (found === undefined && !fenFamily(text)) continue;
      if (found === undefined) break;
      const titles = above.splice(0, above.length - 1 - found.linesUp);
      for (const { text, offset, line } of titles) {
        input.moveTo(input.mark + offset, line);
        this.#titles.add(text);
        this.#noteHint(text);
      }
      input.moveTo(input.mark + above[0].offset, above[0].line);
      return this.#readHeader(found.delimiter);
    }
    if (above.length === 0 || (!input.ended && input.at === input.end)) return false;
    const settings = this.#settings;
    throw new ParseError(
      `no header names a column of FENs or moves; name one with ${
        optionName(settings, "fenColumn")
      } or ${optionName(settings, "movesColumn")}`,
      { line: above[0].line, column: 1 },
    );
  }

  #restOfLine(): Uint8Array {
    const input = this.#input;
    return input.bytes.slice(input.at, input.lineAfter(input.at));
  }

  #noteHint(text: string): boolean {
    if (DELIMITER_HINT.test(text)) this.#hint = this.#restOfLine();
    return DELIMITER_HINT.test(text);
  }

  #readHeader(delimiter: string): true {
    const input = this.#input;
    const { fenColumn, movesColumn } = this.#settings;
    // A leading tab ends an unnamed first column, as it ends an empty first cell in a row.
    const start = delimiter === "\t" ? input.at : skipBlanks(input.bytes, input.at);
    const names = cellsOfLine(input.textAt(start, MAX_LINE_BYTES), delimiter);
    for (const wanted of [fenColumn, movesColumn]) {
      if (wanted === undefined) continue;
      if (names.some((name) => name.toLowerCase() === wanted.toLowerCase())) continue;
      throw new ParseError(noSuchColumn(wanted, names), { line: input.line, column: 1 });
    }
    if (this.#outbox.record.header === undefined || String(names) !== String(this.#row.names)) {
      this.#outbox.record.header = Uint8Array.from([...this.#hint, ...this.#restOfLine()]);
    }
    this.#hint = new Uint8Array(0);
    this.#row.setColumns(names, delimiter);
    input.nextLine(input.at);
    return true;
  }

  /** Reads one row, or returns false if a quoted cell in it needs more input. */
  #readRow(start: number): boolean {
    const input = this.#input;
    const row = this.#row;
    const { line } = input;
    if (this.#searched > 0 && !input.ended) {
      const fresh = input.bytes.subarray(input.mark + this.#searched, input.end);
      if (!fresh.includes(QUOTE)) return this.#wait();
    }
    let isSplit = false;
    try {
      if (!row.split()) return this.#wait();
      isSplit = true;
      this.#searched = 0;
      const mayBeComment = STARTS_COMMENT[input.bytes[start]] === 1 &&
        isComment(input.textAt(start, 3));
      if (!this.#records.load(row, mayBeComment)) return this.#readOtherRow(start);
      if (row.gameCell >= 0 && row.isEmpty(row.gameCell) && this.#isTitle(start)) {
        return this.#readOtherRow(start);
      }
      if (row.count > row.names.length || row.lastLine > line) this.#inspect(row);
    } catch (error) {
      if (error instanceof ParseError) throw error;
      this.#searched = 0;
      if (isSplit) input.moveTo(row.end, row.lastLine);
      input.nextLine(input.at);
      this.#records.refuse(error, line);
      return true;
    }
    input.moveTo(input.afterBreak(row.end), row.lastLine + 1);
    this.#outbox.begin(line);
    this.#outbox.deliver(input.at);
    return true;
  }

  /** A spreadsheet pads a title with empty cells, so that it looks like a game of no moves. */
  #isTitle(start: number): boolean {
    const text = this.#input.textAt(start, GLIMPSE_BYTES).trim();
    return this.#titles.has(text) || DELIMITER_HINT.test(text);
  }

  #wait(): false {
    const input = this.#input;
    input.requireShortRecord(input.end);
    this.#searched = input.end - input.mark;
    return false;
  }

  /** Passes a header, rule, comment or title, and throws for any other row without a record. */
  #readOtherRow(start: number): true {
    const input = this.#input;
    const row = this.#row;
    const text = input.textAt(start, GLIMPSE_BYTES).trim();
    if (row.names.every((name, cell) => cell < row.count && row.text(cell) === name)) {
      return this.#readHeader(row.delimiter);
    }
    const found = row.isEmpty(row.count - 1) ? undefined : findHeader(text, [], this.#settings);
    if (found) {
      const verdict = laterHeader(cellsOfLine(text, found.delimiter), row.names);
      if (verdict === "perhaps") this.#outbox.warn(DOUBTFUL_HEADER, input.line);
      if (verdict !== "no") return this.#readHeader(found.delimiter);
    }
    if (MARKDOWN_RULE.test(text)) this.#keepRule();
    else if (!this.#isRemark(text) && !this.#noteHint(text) && !this.#titles.has(text)) {
      throw new PlacedFault(this.#records.complaint(row, text), input.line, 1);
    }
    input.nextLine(start);
    return true;
  }

  /** The first rule below a Markdown header is part of that header. */
  #keepRule(): void {
    const { record } = this.#outbox;
    if (record.header === undefined || this.#row.delimiter !== "|") return;
    if (/-:?\s*(?:\|\s*)?$/.test(textOf(record.header, 0, record.header.length))) return;
    record.header = Uint8Array.from([...record.header, ...this.#restOfLine()]);
  }

  /** Whether a line is a comment, a code fence, or separators alone. */
  #isRemark(text: string): boolean {
    return /^(?:#|%|\/\/|```|~~~|[\s,;|"]*$)/.test(text) ||
      (text[0] === ";" && this.#row.delimiter !== ";");
  }

  /** Looks for a second row within this one, where a line break is lost or a quote is stray. */
  #inspect(row: TableRow): void {
    const { line } = this.#input;
    let hasSurplus = false;
    for (let cell = 0; cell < row.count; cell++) {
      if (cell === row.gameCell || row.role(cell) === "pgn" || row.isEmpty(cell)) continue;
      const text = row.text(cell);
      const [, ...later] = text.split(/\r\n?|\n/);
      if (later.some((rest) => rest.includes(row.delimiter) && holdsFen(rest))) {
        this.#outbox.warn(QUOTED_ROW, line);
      }
      hasSurplus ||= cell >= row.names.length;
    }
    if (!hasSurplus) return;
    if (isTwoRows(row)) throw new PlacedFault(JOINED_ROWS, line, 1);
    this.#outbox.warnOnce(SURPLUS_CELLS, line);
  }

  memory(): string {
    const { names, delimiter } = this.#row;
    const header = [...this.#outbox.record.header ?? []];
    return JSON.stringify([names, delimiter, this.#titles.known, header, [...this.#hint]]);
  }

  resume(memory: string): void {
    const [names, delimiter, titles, header, hint] = JSON.parse(memory);
    this.#row.setColumns(names, delimiter);
    this.#titles = new Titles(titles);
    this.#outbox.record.header = Uint8Array.from(header);
    this.#hint = Uint8Array.from(hint);
  }

  /** The last line break that has an even number of quotes before it. */
  lastBoundary(bytes: Uint8Array): number {
    let quotes = 0;
    for (let at = bytes.indexOf(QUOTE); at >= 0; at = bytes.indexOf(QUOTE, at + 1)) quotes++;
    for (let at = bytes.length - 1; at >= 0; at--) {
      if (bytes[at] === QUOTE) quotes--;
      else if (bytes[at] === LF && quotes % 2 === 0) return at + 1;
    }
    return 0;
  }
}
