// What bars and lines share: their data, text that fits, and the card that they are drawn on.
import { printable } from "../base/printable.ts";
import { escaped, label } from "./svg.ts";

export interface ChartColumn {
  readonly heading: string;
  readonly kind: "number" | "date" | "text";
  readonly cells: (number | string | null)[];
  /** Each cell as a number or a time, or NaN. Text has none. */
  readonly values: Float64Array;
}

export interface Series extends ChartColumn {
  readonly color: string;
}

/** What a chart shows. */
export interface Plan {
  /** The columns that name a row. */
  readonly labels: readonly ChartColumn[];
  /** The column that a line runs along. Bars have none. */
  readonly place?: ChartColumn;
  readonly series: readonly Series[];
  /** What the lines show, where their own headings are the values of a text column. */
  readonly figures?: string;
  /** The results that a tally's count is made of. */
  readonly parts?: readonly Series[];
  /** Whether the rows are known to come with the most wanted first. */
  readonly isRanked?: boolean;
  readonly notes: readonly string[];
}

export const WIDTH = 800;
export const MARGIN = 16;
/** Where the plot starts, below the title and the legend. */
export const TOP = 68;
const FONT_SIZE = 12;
const NOTE_HEIGHT = 18;

export function isKnown(value: number): boolean {
  return !Number.isNaN(value);
}

export function countKnown(values: Float64Array): number {
  return values.reduce((count, value) => count + Number(isKnown(value)), 0);
}

/** A coordinate, to a tenth of a pixel. */
export function pixel(value: number): number {
  return Math.round(value * 10) / 10;
}

export function numberText(value: number): string {
  return String(Number(Math.abs(value) < 1 ? value.toPrecision(3) : value.toFixed(2)));
}

export function cellText({ cells }: ChartColumn, row: number): string {
  const cell = cells[row] ?? "";
  return typeof cell === "number" ? numberText(cell) : cell.trim() || "(none)";
}

/** The font is the viewer's, so widths are those of a broad one, in ems. */
function emsOf(character: string): number {
  if (/[ ,.:;'!|ijlI]/.test(character)) return 0.35;
  if (/[()/frt-]/.test(character)) return 0.42;
  if (/[mwMW@%]/.test(character)) return 1;
  if (/[\p{Ll}\d_]/u.test(character)) return character < "\u0100" ? 0.64 : 0.8;
  if (character < "\u0100") return 0.84;
  return character.length > 1 ? 1.4 : 1.1;
}

export function widthOf(text: string): number {
  return FONT_SIZE * [...text].reduce((ems, character) => ems + emsOf(character), 0);
}

/** Cuts out the middle, since the names of openings and events often differ only at their ends. */
export function fitted(text: string, width: number, length: number = 120): string {
  const characters = [...printable(text)];
  let shown = characters.join("");
  if (characters.length <= length && widthOf(shown) <= width) return shown;
  for (let kept = Math.min(characters.length, length) - 1; kept >= 0; kept--) {
    const tail = characters.slice(characters.length - (kept >> 1));
    shown = `${characters.slice(0, kept - tail.length).join("")}…${tail.join("")}`;
    if (widthOf(shown) <= width) break;
  }
  return shown;
}

export function namesOf(columns: readonly ChartColumn[]): string {
  return columns.map(({ heading }) => heading).join(", ");
}

/** Shapes that show a text under the pointer. */
export function mark(title: string, shapes: string): string {
  return `<g><title>${escaped(title)}</title>${shapes}</g>`;
}

export function rule(x1: number, y1: number, x2: number, y2: number, isAxis?: boolean): string {
  return `<path d="M${x1} ${y1}L${x2} ${y2}" stroke="${isAxis ? "#666" : "#e3e3e3"}"/>`;
}

export function axisName(x: number, y: number, name: string, turn: string = ""): string {
  return label(x, y, name, `text-anchor="middle" font-style="italic"${turn}`);
}

/** A legend's entry: its name, and a picture that is 24 wide around the origin. */
export type Key = readonly [name: string, sample: string];

function drawLegend(keys: readonly Key[]): string[] {
  let x = MARGIN;
  return keys.map(([name, sample]) => {
    const shown = fitted(name, (WIDTH - 2 * MARGIN) / keys.length - 46);
    const key = `<g transform="translate(${x + 12} 48)">${sample}${label(18, 4, shown)}</g>`;
    x += Math.ceil(widthOf(shown)) + 46;
    return key;
  });
}

/** The chart brings its own background, as a board does, so that it reads alike on any page. */
export function drawCard(
  title: string,
  keys: readonly Key[],
  plot: readonly string[],
  bottom: number,
  notes: readonly string[],
): string {
  const height = bottom + notes.length * NOTE_HEIGHT + MARGIN;
  const shown = fitted(title, 520);
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" role="img" viewBox="0 0 ${WIDTH} ${height}" ` +
    `width="${WIDTH}" height="${height}" font-family="sans-serif" font-size="${FONT_SIZE}" fill="#222">`,
    `<title>${escaped(shown)}</title>`,
    `<rect width="${WIDTH}" height="${height}" rx="6" fill="#fff"/>`,
    label(MARGIN, 28, shown, 'font-size="15" font-weight="bold"'),
    ...drawLegend(keys.length > 1 ? keys : []),
    ...plot,
    ...notes.map((note, at) => label(MARGIN, bottom + (at + 1) * NOTE_HEIGHT, note, 'fill="#555"')),
    "</svg>\n",
  ].join("\n");
}
