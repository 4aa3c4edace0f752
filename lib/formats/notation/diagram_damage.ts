// Tells a damaged row from a title. Skipping a row would shift every board after it, so in doubt
// a line counts as a row, and is refused.
import { isSymbol, SIZES } from "./diagram_symbols.ts";

/** A fence, a count, or marks that only decorate. */
const NEVER_A_ROW = /^(?:```|~~~)|^(?:[1-9]\d*|\.{3}|#{1,7}|#{14,})$/;
const COMMENT_SIGN = /^(?:#+|\/\/|;|%+)$/;
const WORD_TRAILING_OFF = /^\p{Lu}\p{Ll}+\.+$/u;

function isRowOfSymbols(word: string): boolean {
  return word.length >= 7 && /[^.#]/.test(word) && [...word].every(isSymbol);
}

/** Whether a run of unknown characters looks like a row, and not like a word, number or date. */
function isForeignRow(run: string): boolean {
  if (!/^[!-~]+$/.test(run)) return !/[\p{L}\p{N}]/u.test(run);
  return new Set(run).size <= 3 || !/[aeiou]|^#|\d[-/.:]\d/i.test(run);
}

/** `squares` are the line's characters, without white space and frame. */
export function isDamagedRow(line: string, squares: readonly string[]): boolean {
  const text = line.replaceAll("…", "...").trim();
  const run = squares.join("");
  const words = text.split(/[\s|]+/);
  const isOneRun = words.length === 1 || words.every((word) => [...word].length <= 1);
  if (NEVER_A_ROW.test(text) || (COMMENT_SIGN.test(words[0]) && !isOneRun)) return false;
  if (words.some(isRowOfSymbols)) return true;
  if (squares.length > 40) return false;

  const symbols = squares.filter(isSymbol).length;
  const share = symbols / squares.length;
  if (symbols >= 3 && /\p{Cc}/u.test(run)) return true;
  if (WORD_TRAILING_OFF.test(text) && share < 0.75) return false;
  if (squares.length < 7) return run.includes("..") && share >= 0.75;
  if (!isOneRun) return share >= 0.75 && /\.\s*\.|[pnbrqk]{4}/i.test(text);
  if (share >= (run.includes("..") ? 0.5 : 0.75)) return true;
  return SIZES.includes(squares.length) && isForeignRow(run);
}
