// A row of values as CSV, JSON or aligned columns.
import { UsageError } from "../../base/errors.ts";
import { printable, printableJson, quoted } from "../../base/printable.ts";
import { COMMA, LF } from "../../base/text/ascii.ts";
import type { ByteBuffer } from "../../base/text/byte_buffer.ts";
import { fieldText } from "../../formats/record/fields.ts";
import { EVERY_FIELD } from "../../query/parser.ts";
import type { QueryValue } from "../../query/program.ts";
import { looksLikeNumber, type Writable } from "../../query/term.ts";

const STARTS_FORMULA = /^[=+\-@\t\r][^]/;
/** Tabs and line breaks are data in CSV. Other control characters could steer a terminal. */
// deno-lint-ignore no-control-regex
const CONTROLS = /[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]/g;

/** A list of plain words, such as a set of squares, is separated by spaces. */
export function cellText(value: QueryValue): string {
  if (value === null) return "";
  const isWords = Array.isArray(value) &&
    value.every((item) => typeof item === "string" && /^\S+$/.test(item));
  return isWords ? value.join(" ") : fieldText(value);
}

function csvCell(value: QueryValue): string {
  let text = cellText(value).replace(CONTROLS, printable);
  if (STARTS_FORMULA.test(text) && (/^\s/.test(text) || !looksLikeNumber(text))) text = `'${text}`;
  // A spreadsheet may split on semicolons and tabs too, and what follows one could start a formula.
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** For each ASCII character, 1 if it needs no care in CSV, and 2 if it only must not come first. */
const PLAINNESS = /* @__PURE__ */ new Uint8Array(128).map((_, unit) => {
  const character = String.fromCharCode(unit);
  return /[=+\-@]/.test(character)
    ? 2
    : Number(/[ -~]/.test(character) && !/[",;]/.test(character));
});

/** Most cells are plain text, which needs only a look at each character. */
function writeCsvCell(value: QueryValue, out: ByteBuffer): void {
  if (value === null) return;
  const text = typeof value === "number" || typeof value === "boolean" ? String(value) : value;
  if (typeof text !== "string" || PLAINNESS[text.charCodeAt(0)] !== 1) {
    return out.text(csvCell(value));
  }
  out.reserve(text.length);
  const { bytes, length } = out;
  for (let at = 0; at < text.length; at++) {
    const unit = text.charCodeAt(at);
    if (unit >= 0x80 || PLAINNESS[unit] === 0) return out.text(csvCell(value));
    bytes[length + at] = unit;
  }
  out.length = length + text.length;
}

/** Writes a row as CSV. A column that has a writer needs no value. */
export function writeCsvRow(
  values: readonly QueryValue[],
  out: ByteBuffer,
  writers: readonly Writable["write"][] = [],
  ply: number = 0,
): void {
  for (let at = 0; at < values.length; at++) {
    const write = writers[at];
    if (at > 0) out.byte(COMMA);
    if (write) write(ply, out);
    // Readers skip an empty line.
    else if (values.length === 1 && cellText(values[0]) === "") out.text('""');
    else writeCsvCell(values[at], out);
  }
  out.byte(LF);
}

export function requireDistinct(keys: readonly string[]): void {
  const twin = keys.find((key, at) => keys.indexOf(key) < at);
  if (twin === undefined) return;
  throw new UsageError(`two columns are headed ${quoted(twin)}; rename one with "as"`);
}

/** A row's headings and values, with `*` spread out. A column of its own wins over a field. */
export function cellsOf(
  headings: readonly string[],
  values: readonly QueryValue[],
): [heading: string, value: QueryValue][] {
  return headings.flatMap((heading, at) =>
    heading === EVERY_FIELD
      ? spreadFields(values[at], headings)
      : [[heading, values[at]] as [string, QueryValue]]
  );
}

/** The fields that the value of `*` holds. */
export function spreadFields(
  value: QueryValue,
  headings: readonly string[],
): [string, QueryValue][] {
  return (value as [string, QueryValue][]).filter(([name]) => !headings.includes(name));
}

/** Keys keep their order, which an object would not do for those that are numbers. */
export function jsonRow(headings: readonly string[], values: readonly QueryValue[]): string {
  const members = cellsOf(headings, values).map(([key, value]) =>
    `${printableJson(key)}:${printableJson(value)}`
  );
  return `{${members}}\n`;
}

/** Columns for a terminal. Rows are held back until `release`, so that their widths are known. */
export class AlignedRows {
  readonly #widths: number[] = [];
  readonly #isNumeric: boolean[] = [];
  #held: string[][] = [];

  add(values: readonly QueryValue[]): void {
    const cells = values.map((value) => printable(cellText(value)));
    cells.forEach((cell, column) => {
      this.#widths[column] = Math.max(this.#widths[column] ?? 0, cell.length);
      this.#isNumeric[column] ||= typeof values[column] === "number";
    });
    this.#held.push(cells);
  }

  get heldRows(): number {
    return this.#held.length;
  }

  release(): string {
    const pad = (cell: string, column: number): string =>
      cell[this.#isNumeric[column] ? "padStart" : "padEnd"](this.#widths[column]);
    return this.#held.splice(0).map((cells) => `${cells.map(pad).join("  ").trimEnd()}\n`).join("");
  }
}
