// A spreadsheet quotes a cell that has line breaks in it, so one row may take several lines.
import { byteSet } from "../../board/bits.ts";
import { isBreak } from "../bytes.ts";
import type { Input } from "../input.ts";

const TAB = 0x09, QUOTE = 0x22, COMMA = 0x2c, SEMICOLON = 0x3b;
const IS_QUOTE_OR_BREAK = byteSet('"\r\n');
const MOST_LINES = 200;

/**
 * How many lines the row at the input's place takes, or 0 until more have come.
 * A quote that is never closed leaves its line a row of its own.
 */
export function linesInRow(input: Input): number {
  const { bytes, end } = input;
  let lines = 1;
  for (let at = input.at;; at++) {
    while (IS_QUOTE_OR_BREAK[bytes[at]] === 0) at++;
    if (bytes[at] !== QUOTE) return lines;
    const before = at === input.at ? COMMA : bytes[at - 1];
    if (before !== COMMA && before !== SEMICOLON && before !== TAB) continue;
    for (at++; bytes[at] !== QUOTE || bytes[at + 1] === QUOTE;) {
      if (!isBreak(bytes[at])) at += bytes[at] === QUOTE ? 2 : 1;
      else if (++lines > MOST_LINES) return 1;
      else if ((at = input.afterBreak(at)) === end) return input.ended ? 1 : 0;
    }
  }
}
