// One row of a table, split by the quoting rules of RFC 4180. Cells stay in the input until asked for.
import type { Location } from "../../../base/errors.ts";
import { grouped, MAX_COLUMNS } from "../../../base/limits.ts";
import { COLON, COMMA, SPACE } from "../../../base/text/ascii.ts";
import { bytesOf, code, skipBlanks } from "../../../base/text/bytes.ts";
import { Fault, PlacedFault } from "../../../base/text/fault.ts";
import type { Input } from "../../../base/text/input.ts";
import {
  CellSplitter,
  type ColumnRole,
  HAS_QUOTES_WITHIN,
  roleOfColumn,
  STILL_OPEN,
  textOfCell,
} from "../../columns.ts";
import type { FieldName } from "../../game/scan/field_name.ts";
import { Spans } from "../../game/scan/spans.ts";
import type { FenFinder } from "../../notation/fen_finder.ts";
import type { Row } from "./row.ts";

/** An empty cell, a dash, or a unit in brackets. */
const NO_DATUM = /^(?:-*|\(.*\)|\[.*\])$/;
const TOTAL = /^(?:(?:grand |sub)?totals?|sum|average|mean):?$/i;

export class TableRow implements Row {
  fenCell = -1;
  gameCell = -1;
  names: readonly string[] = [];
  delimiter = "";
  /** Where the row's last line break stands, and on which line. */
  end = 0;
  lastLine = 0;
  readonly #input: Input;
  /** Each span's kind says how the cell is quoted. */
  readonly #cells = new Spans();
  #roles: readonly ColumnRole[] = [];
  #columns = new Map<string, number>();
  #delimiterByte = -1;
  #splitter = new CellSplitter("");

  constructor(input: Input) {
    this.#input = input;
  }

  get count(): number {
    return this.#cells.count;
  }

  /** A short or blank row is no game, nor is one of totals or one that may have lost its FEN. */
  get hasEmptyGames(): boolean {
    if (this.count < this.names.length || this.#roles.includes("fen")) return false;
    const first = this.names.map((_, cell) => this.text(cell)).find((text) => !NO_DATUM.test(text));
    return first !== undefined && !TOTAL.test(first);
  }

  setColumns(names: readonly string[], delimiter: string): void {
    this.names = names;
    this.delimiter = delimiter;
    this.#roles = names.map(roleOfColumn);
    this.#columns = new Map(
      names.map((name, cell) => [name.toLowerCase(), cell] as const).reverse(),
    );
    this.#delimiterByte = delimiter === "" ? -1 : code(delimiter);
    this.#splitter = new CellSplitter(delimiter);
  }

  /** Splits the row at the input's place, or says that more lines must come. Bad quotes are thrown. */
  split(): boolean {
    const input = this.#input;
    const { bytes } = input;
    const splitter = this.#splitter;
    this.#cells.count = 0;
    this.lastLine = input.line;
    for (let at = input.at;; at++) {
      const line = this.lastLine;
      at = splitter.read(bytes, at, input.end);
      if (at < 0) {
        if (at === STILL_OPEN && !input.ended) return false;
        const column = input.columnOf(splitter.start - 1, line);
        throw new PlacedFault("this quote is never closed", line, column);
      }
      this.#cells.add(splitter.start, splitter.end, line, splitter.quoting);
      this.lastLine = line + splitter.breaks;
      if (bytes[at] !== this.#delimiterByte) {
        this.end = at;
        return true;
      }
      if (this.count >= MAX_COLUMNS) {
        const reason = `a row may have at most ${grouped(MAX_COLUMNS)} cells`;
        throw new PlacedFault(reason, input.line, 1);
      }
    }
  }

  name(cell: number): string {
    return this.names[cell] ?? "";
  }

  role(cell: number): ColumnRole {
    return cell < this.#roles.length ? this.#roles[cell] : "other";
  }

  isEmpty(cell: number): boolean {
    return this.#start(cell) >= this.#cells.end(cell);
  }

  #start(cell: number): number {
    const { bytes } = this.#input;
    const start = this.#cells.start(cell);
    const isBlank = start < this.#cells.end(cell) && (bytes[start] <= SPACE || bytes[start] > 0x7f);
    return isBlank ? skipBlanks(bytes, start) : start;
  }

  text(cell: number): string {
    const cells = this.#cells;
    return textOfCell(this.#input.bytes, cells.start(cell), cells.end(cell), cells.kind(cell));
  }

  content(cell: number): Uint8Array {
    if (this.#cells.kind(cell) === HAS_QUOTES_WITHIN) return bytesOf(this.text(cell));
    return this.#input.bytes.subarray(this.#cells.start(cell), this.#cells.end(cell));
  }

  startsWithFen(cell: number, fens: FenFinder): boolean {
    return !this.isEmpty(cell) && fens.startsAt(this.#input.bytes, this.#start(cell));
  }

  readFen(cell: number, fens: FenFinder): boolean {
    const { bytes } = this.#input;
    const cells = this.#cells;
    const start = this.#start(cell);
    try {
      const end = fens.read(bytes, start, cells.end(cell));
      // A chess FEN may have each field in a cell of its own, but a draughts FEN has no such parts.
      if (end > cells.end(cell) && this.#delimiterByte === COMMA && bytes[start + 1] === COLON) {
        const reason = "in a CSV file this FEN needs quotes, since commas also separate the cells";
        throw new Fault(reason, start);
      }
      return end >= 0;
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      const line = cells.line(cell);
      throw new PlacedFault(error.message, line, this.#input.columnOf(error.offset, line));
    }
  }

  place(cell: number): Location {
    const line = this.#cells.line(cell);
    return { line, column: this.#input.columnOf(this.#cells.start(cell), line) };
  }

  value({ lowerCase }: FieldName): string | undefined {
    const cell = this.#columns.get(lowerCase);
    return cell === undefined ? undefined : cell < this.count ? this.text(cell) : "";
  }

  others(withRecord?: boolean): [string, string][] {
    const others: [string, string][] = [];
    for (let cell = 0; cell < this.count; cell++) {
      const isUsed = cell === this.fenCell || cell === this.gameCell;
      if (!withRecord && (isUsed || this.isEmpty(cell))) continue;
      others.push([this.name(cell) || `Column${cell + 1}`, this.text(cell)]);
    }
    return others;
  }
}
