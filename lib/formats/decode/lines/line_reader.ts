// Files with one position a line: FEN, EPD, and rows that have no header.
import { byteSet } from "../../../base/bits.ts";
import { ParseError } from "../../../base/errors.ts";
import { quoted } from "../../../base/printable.ts";
import { COLON, SLASH } from "../../../base/text/ascii.ts";
import { isBreak, lineEnd, lineOf, skipBlanks } from "../../../base/text/bytes.ts";
import { Fault } from "../../../base/text/fault.ts";
import type { Input } from "../../../base/text/input.ts";
import { ChessState } from "../../../chess/state.ts";
import { headerDelimiter } from "../../columns.ts";
import { Replay } from "../../game/replay/replay.ts";
import {
  fenFamily,
  fenOfWords,
  GLIMPSE_BYTES,
  holdsWholeFen,
  isComment,
  isCommentedRow,
  isStartpos,
} from "../../line_kinds.ts";
import { ChessFenFinder } from "../../notation/chess_fen_finder.ts";
import { type FenFinder, movesFault, secondFenFault } from "../../notation/fen_finder.ts";
import type { FormatReader, Opening, ReaderContext } from "../../record/format.ts";
import type { Outbox } from "../../record/outbox.ts";
import { Titles } from "../../record/titles.ts";
import type { Settings } from "../../settings.ts";
import { isOperations, Operations } from "./operations.ts";

const STARTS_COMMENT = /* @__PURE__ */ byteSet("#%;/");
/** Spreadsheets save an empty row as its separators, and Markdown rules off with dashes. */
const NOTHING_BUT_MARKS = /^[\s,;"]*$|^\|?\s*:?-[-:|\s]*$/;

export class LineReader implements FormatReader {
  readonly #input: Input;
  readonly #settings: Settings;
  readonly #outbox: Outbox;
  readonly #fens: FenFinder;
  readonly #operations: Operations;
  #titles = new Titles();
  #hasBegun = false;

  constructor({ input, settings, outbox }: Omit<ReaderContext, "kit">, fens: FenFinder) {
    this.#input = input;
    this.#settings = settings;
    this.#outbox = outbox;
    this.#fens = fens;
    this.#operations = new Operations(input);
    outbox.record.fields = this.#operations;
    const column = settings.fenColumn ?? settings.movesColumn;
    if (column !== undefined) {
      const reason = `there is no column ${quoted(column)}, since no header stands above the FENs`;
      throw new ParseError(reason, { line: input.line, column: 1 });
    }
  }

  drain(): void {
    const input = this.#input;
    for (input.setMark(input.at); input.at < input.end; input.setMark(input.at)) {
      const start = skipBlanks(input.bytes, input.at);
      if (isBreak(input.bytes[start])) input.nextLine(start);
      else this.#readLine(start);
    }
  }

  #readLine(start: number): void {
    const input = this.#input;
    const outbox = this.#outbox;
    const { line } = input;
    let end: number;
    try {
      end = this.#findPosition(start);
      if (end >= 0 && !isBreak(input.bytes[end])) this.#inspectRest(end);
    } catch (error) {
      this.#hasBegun = true;
      input.nextLine(start);
      outbox.begin(line);
      return outbox.fail(error);
    }
    input.nextLine(Math.max(start, end));
    if (end < 0) return;
    const doubt = this.#fens.doubt();
    if (doubt !== undefined) outbox.warnOnce(doubt, line);
    this.#hasBegun = true;
    this.#operations.start = end;
    outbox.begin(line);
    outbox.deliver(input.at);
  }

  /** Where the line's position ends, or -1 for a title, comment or other line that needs none. */
  #findPosition(start: number): number {
    const input = this.#input;
    const isRow = STARTS_COMMENT[input.bytes[start]] === 0 ||
      isCommentedRow(input.textAt(start, GLIMPSE_BYTES));
    const end = isRow ? this.#fens.read(input.bytes, start, input.end) : -1;
    return end >= 0 ? end : this.#readOtherLine(start);
  }

  #readOtherLine(start: number): number {
    const input = this.#input;
    const text = input.textAt(start, GLIMPSE_BYTES).trim();
    if (isStartpos(text)) {
      const rest = text.replace(/^.*?startpos"?\s*/i, "");
      if (/^\w/.test(rest)) throw movesFault(rest, start + text.length - rest.length);
      this.#fens.readStart(start);
      return lineEnd(input.bytes, start);
    }
    const fen = this.#outbox.record.family === "draughts" ? fenOfWords(text) : undefined;
    if (fen !== undefined) {
      try {
        this.#fens.read(lineOf(fen), 0, fen.length);
      } catch (error) {
        throw error instanceof Fault ? new Fault(error.message, start) : error;
      }
      return lineEnd(input.bytes, start);
    }
    if (!isComment(text) && !NOTHING_BUT_MARKS.test(text)) {
      if (fenFamily(text)) {
        throw new Fault(`this is no ${this.#outbox.record.family} FEN: ${quoted(text)}`, start);
      }
      const isTitle = !this.#hasBegun || this.#titles.has(text) ||
        headerDelimiter(text, this.#settings) !== undefined;
      if (!isTitle || text.startsWith("{")) throw new Fault(`no FEN in ${quoted(text)}`, start);
      this.#titles.add(text);
      if (!this.#hasBegun && !/^\d+$/.test(text)) {
        this.#outbox.record.header = input.bytes.slice(input.at, input.lineAfter(start));
      }
    }
    this.#outbox.skipTitle(text, input.line);
    return -1;
  }

  /** Files that were joined without a line break between them have two records on one line. */
  #inspectRest(end: number): void {
    const { bytes } = this.#input;
    let marks = 0;
    for (let at = end; !isBreak(bytes[at]); at++) {
      marks += bytes[at] === SLASH ? 2 : bytes[at] === COLON ? 7 : 0;
    }
    if (marks < 14) return;
    const text = this.#input.textAt(end, GLIMPSE_BYTES);
    if (isOperations(text)) {
      if (holdsWholeFen(text.replace(/"[^"]*"/g, ""))) throw secondFenFault(end);
    } else if (fenFamily(text)) {
      const reason =
        "a line has two FENs, and only its first is read; a header would let you choose";
      this.#outbox.warnOnce(reason, this.#input.line);
    }
  }

  memory(): string {
    return JSON.stringify([this.#titles.known, [...this.#outbox.record.header ?? []]]);
  }

  resume(memory: string): void {
    const [titles, header] = JSON.parse(memory);
    this.#titles = new Titles(titles);
    this.#hasBegun = true;
    if (header.length > 0) this.#outbox.record.header = Uint8Array.from(header);
  }
}

export function openChessFens({ input, settings, outboxFor }: Opening): FormatReader {
  const state = new ChessState();
  const outbox = outboxFor(new Replay(state));
  return new LineReader({ input, settings, outbox }, new ChessFenFinder(state, settings));
}
