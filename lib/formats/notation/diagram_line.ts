// Takes one line of a diagram apart, and tells rows, damaged or not, from the text around them.
import { FILE_LETTERS } from "../../base/coordinates.ts";
import { isDamagedRow } from "./diagram_damage.ts";
import { isSymbol, SIZES } from "./diagram_symbols.ts";

export interface DiagramRow {
  readonly kind: "row";
  /** What stands for each square. */
  readonly cells: string[];
  readonly columns: number[];
  /** The rank's number, where it is printed beside the row. */
  readonly label: number | undefined;
  readonly hasFrame: boolean;
}

export type DiagramLine =
  | DiagramRow
  | { readonly kind: "files"; readonly reversed: boolean }
  | { readonly kind: "blank" | "rule" | "text" };

const BARS = "|│┃║";
// deno-lint-ignore no-control-regex
const IGNORED = /[\s\x1a\u200b-\u200f\ufe0e\ufe0f]/;
const RULE = /^[-+=_*|:\u2500-\u257f]+$/;
const QUOTE_MARKS = /^(?:\s*>)+/;
const LIST_MARKS = /[,;'"[\]]/g;
const TRAILING_COMMENT = /\s(?:\/\/|<-|[;%←]|#(?=\s*\p{L}{2})).*/u;

interface Cell {
  readonly character: string;
  readonly column: number;
}

/** The line's visible characters. A word processor's ellipsis is three dots again. */
function visibleCells(line: string): Cell[] {
  const cells: Cell[] = [];
  let column = 0;
  for (const character of line) {
    column++;
    if (character === "…") {
      for (let dot = 0; dot < 3; dot++) cells.push({ character: ".", column });
    } else if (!IGNORED.test(character)) cells.push({ character, column });
  }
  return cells;
}

function isBar(cell: Cell): boolean {
  return BARS.includes(cell.character);
}

function joined(cells: readonly Cell[]): string {
  return cells.map((cell) => cell.character).join("");
}

/** Cuts a rank's number off either end, where a space or a bar sets it apart. */
function cutLabels(cells: Cell[]): number[] {
  const labels: number[] = [];
  for (let end = 0; end < 2; end++, cells.reverse()) {
    const first = isBar(cells[0] ?? { character: " " }) ? 1 : 0;
    const digits = /^\d{1,2}(?!\d)/.exec(joined(cells.slice(first, first + 3)))?.[0];
    const next = digits && cells[first + digits.length];
    if (!next) continue;
    const isApart = Math.abs(next.column - cells[first + digits.length - 1].column) > 1;
    if (!isBar(next) && (!isApart || first === 1)) continue;
    cells.splice(0, first + digits.length);
    labels.push(Number(end === 0 ? digits : [...digits].reverse().join("")));
  }
  return labels;
}

/** Drops a frame. Where bars part all the squares, nothing between two bars is an empty square. */
function cutFrame(cells: Cell[]): Cell[] {
  const partsSquares = cells.filter(isBar).length > 2;
  return cells.flatMap((cell, at) => {
    if (!isBar(cell)) return [cell];
    const isEmpty = partsSquares && at + 1 < cells.length && isBar(cells[at + 1]);
    return isEmpty ? [{ character: ".", column: cell.column + 1 }] : [];
  });
}

function parseRow(line: string): DiagramRow {
  const cells = visibleCells(line);
  const labels = cutLabels(cells);
  const squares = cutFrame(cells);
  return {
    kind: "row",
    cells: squares.map((cell) => cell.character),
    columns: squares.map((cell) => cell.column),
    label: labels.every((label) => label === labels[0]) ? labels[0] : NaN,
    hasFrame: labels.length > 0 || cells.some(isBar),
  };
}

export function isGoodRow({ cells }: DiagramRow): boolean {
  return SIZES.includes(cells.length) && cells.every(isSymbol);
}

/** The quick way through a row that has only squares and white space. */
function plainRow(text: string): DiagramRow | undefined {
  const cells: string[] = [];
  const columns: number[] = [];
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (character === " " || character === "\t") continue;
    if (!isSymbol(character)) return undefined;
    cells.push(character);
    columns.push(at + 1);
  }
  return SIZES.includes(cells.length)
    ? { kind: "row", cells, columns, label: undefined, hasFrame: false }
    : undefined;
}

export function classifyLine(text: string): DiagramLine {
  const plain = plainRow(text);
  if (plain) return plain;
  const line = text.replace(QUOTE_MARKS, (marks) => " ".repeat(marks.length));
  const visible = joined(visibleCells(line));
  if (visible === "") return { kind: "blank" };
  if (RULE.test(visible) && ![...visible].every((character) => BARS.includes(character))) {
    return { kind: "rule" };
  }
  const letters = [...visible.toLowerCase()].filter((character) => !`${BARS}+`.includes(character));
  if (SIZES.includes(letters.length)) {
    const files = FILE_LETTERS.slice(0, letters.length);
    if (letters.join("") === files) return { kind: "files", reversed: false };
    if (letters.reverse().join("") === files) return { kind: "files", reversed: true };
  }
  const row = parseRow(line);
  if (isGoodRow(row)) return row;
  // A comment may follow a row, and a spreadsheet or program may have printed it as a list.
  for (const bare of [line.replace(TRAILING_COMMENT, ""), line.replace(LIST_MARKS, " ")]) {
    const bareRow = bare === line ? row : parseRow(bare);
    if (isGoodRow(bareRow)) return bareRow;
  }
  return isDamagedRow(line, row.cells) ? row : { kind: "text" };
}

/** Whether a line is a row of a board, damaged or not. */
export function isDiagramRow(text: string): boolean {
  return classifyLine(text).kind === "row";
}

/** Whether a line is surely the first of a diagram. */
export function startsDiagram(text: string): boolean {
  const line = classifyLine(text);
  return line.kind === "files" || (line.kind === "row" && isGoodRow(line)) ||
    /^\+[-+]+$/.test(text);
}
