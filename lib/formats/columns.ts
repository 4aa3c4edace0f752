// Splits a table's header and rows into cells, by the quoting rules of RFC 4180, and tells from the
// name of a column or JSON key what it holds.
import { byteSet } from "../base/bits.ts";
import type { Settings } from "./settings.ts";
import { CR, LF, QUOTE, SPACE } from "../base/text/ascii.ts";
import { blankLength, bytesOf, textOf } from "../base/text/bytes.ts";
import { fenFamily, isStartpos, isTag } from "./line_kinds.ts";

/** "start" is where a game begins. "pgn" is a game too, and comes before plain moves. */
export type ColumnRole = "fen" | "start" | "pgn" | "moves" | "other";

const ROLES: readonly [RegExp, ColumnRole][] = [
  [
    /^(?:initial|start|starting)[ _-]?(?:fen|setup|pos|position)$|^fen[ _-]?(?:initial|start)$/i,
    "start",
  ],
  // "FEN" may have a word before it and one behind. One pattern for all cases would be quadratic.
  [/^(?=\w+$)(?:\w+_)?[Ff][Ee][Nn](?:$|_\w|[A-Z\d])/, "fen"],
  [/^\w+ [Ff][Ee][Nn](?:[ _]\w+|[A-Z\d]\w*)?$/, "fen"],
  [/^(?:\w+_)?fen \w+$/i, "fen"],
  [/^p[gd]n$/i, "pgn"],
  [/^(?:moves|movetext)$/i, "moves"],
];

export const DELIMITERS = "\t;,|";

export function roleOfColumn(name: string): ColumnRole {
  return ROLES.find(([pattern]) => pattern.test(name))?.[1] ?? "other";
}

/** How a cell is quoted. */
const PLAIN = 0;
export const QUOTED = 1;
export const HAS_QUOTES_WITHIN = 2;
/** The text ends within a quoted cell. */
export const STILL_OPEN = -1;
/** A quote spans lines, and closes in the middle of a cell. */
const BADLY_CLOSED = -2;

const IS_QUOTE_OR_BREAK = /* @__PURE__ */ byteSet('"\r\n');
const CTRL_Z = 0x1a;

/** Finds one cell at a time. A quote is only a character unless it encloses the whole cell. */
export class CellSplitter {
  /** The content of the last cell, without its enclosing quotes. */
  start = 0;
  end = 0;
  quoting: number = PLAIN;
  /** The line breaks within the last cell. */
  breaks = 0;
  readonly #endsCell: Uint8Array;

  constructor(delimiter: string) {
    this.#endsCell = byteSet(`\r\n${delimiter}`);
  }

  /**
   * Reads the cell at `at`, in text that ends in a line break just before `limit`. Returns the place
   * of the delimiter or line break behind it, or else `STILL_OPEN` or `BADLY_CLOSED`.
   */
  read(bytes: Uint8Array, at: number, limit: number): number {
    while (bytes[at] === SPACE || (bytes[at] > 0x7f && blankLength(bytes, at) > 0)) {
      at += blankLength(bytes, at);
    }
    if (bytes[at] === QUOTE) {
      const next = this.#readQuoted(bytes, at, limit);
      if (next !== BADLY_CLOSED || this.breaks > 0) return next;
    }
    const endsCell = this.#endsCell;
    this.start = at;
    this.quoting = PLAIN;
    this.breaks = 0;
    while (endsCell[bytes[at]] === 0) at++;
    this.end = at;
    return at;
  }

  #readQuoted(bytes: Uint8Array, quote: number, limit: number): number {
    let at = quote + 1;
    this.start = at;
    this.quoting = QUOTED;
    this.breaks = 0;
    for (;;) {
      while (IS_QUOTE_OR_BREAK[bytes[at]] === 0) at++;
      this.end = at;
      if (bytes[at] !== QUOTE) {
        this.breaks++;
        at += bytes[at] === CR && bytes[at + 1] === LF ? 2 : 1;
        if (at >= limit) return STILL_OPEN;
      } else if (bytes[at + 1] === QUOTE) {
        this.quoting = HAS_QUOTES_WITHIN;
        at += 2;
      } else break;
    }
    do at++; while (bytes[at] === SPACE || bytes[at] === CTRL_Z);
    return this.#endsCell[bytes[at]] === 1 ? at : BADLY_CLOSED;
  }
}

/** The text of a cell that a `CellSplitter` found. */
export function textOfCell(bytes: Uint8Array, start: number, end: number, quoting: number): string {
  const text = textOf(bytes, start, end);
  return quoting === PLAIN ? text.trim() : quoting === QUOTED ? text : text.replaceAll('""', '"');
}

/** The trimmed cells of a line. With no delimiter there is one. An open quote takes the rest. */
export function cellsOfLine(line: string, delimiter: string): string[] {
  const bytes = bytesOf(`${line}\n`);
  const splitter = new CellSplitter(delimiter);
  const cells: string[] = [];
  for (let at = 0;; at++) {
    at = splitter.read(bytes, at, bytes.length);
    cells.push(textOfCell(bytes, splitter.start, splitter.end, splitter.quoting).trim());
    if (at < 0 || at === bytes.length - 1) return cells;
  }
}

/** The delimiter under which a line is a header that names a position or a game: "" for one column. */
export function headerDelimiter(
  line: string,
  { fenColumn, movesColumn }: Settings,
): string | undefined {
  const isKnown = (name: string): boolean =>
    roleOfColumn(name) !== "other" || name.toLowerCase() === fenColumn?.toLowerCase() ||
    name.toLowerCase() === movesColumn?.toLowerCase();
  if (!/fen|p[gd]n|move|start|initial/i.test(line) && !fenColumn && !movesColumn) return undefined;
  if (fenFamily(line) || isTag(line) || /^[{[]/.test(line)) return undefined;
  if (isStartpos(line) && !/[\t;,|]/.test(line)) return undefined;
  const delimiters = [...DELIMITERS].filter((delimiter) => line.includes(delimiter));
  return [...delimiters, ""].find((delimiter) => cellsOfLine(line, delimiter).some(isKnown));
}
