import { type Family, otherFamily } from "../../base/family.ts";
import { counted, quoted } from "../../base/printable.ts";
import { PlacedFault } from "../../base/text/fault.ts";
import { familyAdvice, type Settings } from "../settings.ts";
import type { DiagramRow } from "./diagram_line.ts";
import { familyOfSymbols, isEmptySymbol, SYMBOL_SETS } from "./diagram_symbols.ts";

export interface PlacedRow extends DiagramRow {
  readonly line: number;
  /** Set for a line that stands where a row belongs and looks nothing like one. */
  readonly text?: string;
}

/** One piece of a diagram, after any turning of the board. */
export interface DiagramPiece {
  readonly symbol: string;
  readonly file: number;
  readonly rank: number;
  readonly line: number;
  readonly column: number;
}

/** The rows of one board as they are collected, with the coordinates printed around them. */
export class Diagram {
  readonly rows: PlacedRow[] = [];
  /** Whether the file letters run from h to a. Unknown where there are none. */
  filesReversed: boolean | undefined;
  readonly #sizes: readonly number[];

  constructor(sizes: readonly number[]) {
    this.#sizes = sizes;
  }

  /** The allowed size that most rows agree on, so that one damaged row does not decide it. */
  get size(): number {
    if (this.#sizes.length === 1) return this.#sizes[0];
    const votes = (size: number): number =>
      this.rows.filter((row) => row.cells.length === size).length;
    return this.#sizes.reduce((best, size) => votes(size) > votes(best) ? size : best);
  }

  get isComplete(): boolean {
    return this.rows.length >= this.#sizes[0] && this.rows.length >= this.size;
  }

  get hasFrame(): boolean {
    return this.filesReversed !== undefined || this.rows.some((row) => row.hasFrame);
  }

  /** Throws if this is the other family's board, and else at the first row that is damaged or missing. */
  requireBoardOf(family: Family, settings: Settings): void {
    const { rows, size } = this;
    const { symbols, description } = SYMBOL_SETS[family];
    rows.forEach(({ cells, columns, line, text }, at) => {
      if (text !== undefined) {
        throw new PlacedFault(`expected row ${at + 1} of ${size}, not ${quoted(text)}`, line, 1);
      }
      const stray = cells.findIndex((cell) => !symbols.has(cell));
      if (stray >= 0) {
        if (familyOfSymbols(rows.flatMap((row) => row.cells)) && rows.length > 1) {
          const other = otherFamily(family);
          const reason = `this is a ${other} board, not a ${family} board; ${
            familyAdvice(settings, other)
          }`;
          throw new PlacedFault(reason, rows[0].line, 1);
        }
        const reason = `${quoted(cells[stray])} is not ${description}`;
        throw new PlacedFault(reason, line, columns[stray]);
      }
      if (cells.length === size) return;
      const column = columns[size] ?? (columns.at(-1) ?? 0) + 1;
      const reason = `this row has ${counted(cells.length, "square")}, not ${size}`;
      throw new PlacedFault(reason, line, column);
    });
    if (rows.length === size) return;
    const count = counted(rows.length, "row");
    const reason = `the board that starts on line ${rows[0].line} has ${count}, not ${size}`;
    throw new PlacedFault(reason, rows[rows.length - 1].line, 1);
  }

  /** Every piece, placed as the coordinates say. Without any, White is at the bottom. */
  pieces(): DiagramPiece[] {
    const { rows, size } = this;
    const ranksReversed = this.#ranksReversed() ?? this.filesReversed ?? false;
    const filesReversed = this.filesReversed ?? ranksReversed;
    const pieces: DiagramPiece[] = [];
    rows.forEach(({ cells, columns, line }, row) => {
      const rank = ranksReversed ? row : size - 1 - row;
      for (let at = 0; at < size; at++) {
        if (isEmptySymbol(cells[at])) continue;
        const file = filesReversed ? size - 1 - at : at;
        pieces.push({ symbol: cells[at], file, rank, line, column: columns[at] });
      }
    });
    return pieces;
  }

  #ranksReversed(): boolean | undefined {
    const { rows } = this;
    if (rows.every((row) => row.label === undefined)) return undefined;
    const reversed = rows[0].label === 1;
    rows.forEach(({ label, line }, at) => {
      const expected = reversed ? at + 1 : rows.length - at;
      if (label !== expected) {
        throw new PlacedFault(`this row should be numbered ${expected}`, line, 1);
      }
    });
    if (reversed && this.filesReversed === undefined) {
      throw new PlacedFault(
        "rows numbered from 1 at the top may be Black's view or just line numbers; add the file letters",
        rows[0].line,
        1,
      );
    }
    return reversed;
  }
}
