// Tells the lines that head a list or table of FENs from rows that have lost theirs.
import type { Input } from "../input.ts";
import { isComment, namesFenColumn } from "../shapes.ts";

/** Spreadsheets save an empty row as its separators. */
const EMPTY_ROW = /^[\s,;"]*$/;
const MARKDOWN_RULE = /^\|?\s*:?-[-:|\s]*$/;
const MOST_TITLES = 100;

/** "Puzzle 1" and "Puzzle 2" are the same title. */
function withoutNumbers(text: string): string {
  return text.replace(/\d+/g, "0");
}

export class Headings {
  /** The lines that a table needs above its rows. */
  header: Uint8Array | undefined;
  headerText = "";
  /** Set by the first row, or by a header that names the FEN's column. */
  rowsHaveBegun = false;
  /** Whether the header has the line of dashes that a Markdown table puts under it. */
  #hasRule = false;
  readonly #titles = new Set<string>();

  /** Says whether the line at the input's place, which has no FEN, is rightly without one. */
  accept(text: string, input: Input): boolean {
    const isHeader = namesFenColumn(text);
    if (!isHeader && (isComment(text) || EMPTY_ROW.test(text))) return true;
    const isRule = MARKDOWN_RULE.test(text);
    if (isRule && (this.#hasRule || !this.headerText.includes("|"))) return true;
    if (isRule || isHeader) this.#hasRule = isRule;
    const line = input.bytes.slice(input.at, input.lineAfter(input.at));
    if (isRule || (isHeader && /^"?sep=/.test(this.headerText))) {
      this.header = Uint8Array.from([...this.header ?? [], ...line]);
    } else if (isHeader || !this.rowsHaveBegun) {
      if (!/^\d+$/.test(text)) this.header = line;
      if (this.#titles.size < MOST_TITLES) this.#titles.add(withoutNumbers(text));
    } else return this.#titles.has(withoutNumbers(text));
    if (!isRule) this.headerText = text;
    this.rowsHaveBegun ||= isHeader;
    return true;
  }
}
