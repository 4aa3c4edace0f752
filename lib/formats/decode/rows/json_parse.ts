// `JSON.parse`, with long IDs kept whole and a place for every error.
import { printable } from "../../../base/printable.ts";
import { PlacedFault } from "../../../base/text/fault.ts";

/** An ID that a number would round stays text. */
function keepLongInteger(_: string, value: unknown, context?: { source?: string }): unknown {
  const isRounded = typeof value === "number" && !Number.isSafeInteger(value);
  return isRounded && /^-?\d+$/.test(context?.source ?? "") ? context?.source : value;
}

const V8_MESSAGE = /^(.*?)(?:, .* is not valid JSON| (?:in JSON )?at position (\d+).*)?$/s;
const VALUE_WORD = /^(?:true|false|null|-?\d.*)$/;

/** The place of the first word or mark that stands where a value should. V8 names none for those. */
function strayToken(text: string): number {
  const tokens = /[{}[\],:"]|[^ \t\r\n{}[\],:"]+/g;
  let last = "";
  for (let found = tokens.exec(text); found !== null; found = tokens.exec(text)) {
    const [token] = found;
    if (token === '"') {
      let at = found.index + 1;
      while (at < text.length && text[at] !== '"') at += text[at] === "\\" ? 2 : 1;
      tokens.lastIndex = at + 1;
    } else if (",:]}".includes(token)) {
      if (last === "," || last === ":" || (last === "[" && token !== "]")) return found.index;
    } else if (token !== "{" && token !== "[" && !VALUE_WORD.test(token)) return found.index;
    last = token;
  }
  return text.length;
}

/** `column` gives the column where the text starts, on `line`. */
export function parseJson(text: string, line: number, column: () => number): object {
  try {
    return JSON.parse(text, /[:,[]\s*-?\d{16}/.test(text) ? keepLongInteger : undefined);
  } catch (error) {
    const { message } = error as Error;
    const [, cause = message, position] = V8_MESSAGE.exec(message) ?? [];
    const at = position === undefined ? strayToken(text) : Number(position);
    // A text that breaks off is blamed where it stops, and not on the blank lines behind that.
    const lines = text.slice(0, Math.min(at, text.trimEnd().length)).split(/\r\n?|\n/);
    const linesDown = lines.length - 1;
    const lastColumn = [...lines[linesDown]].length + (linesDown > 0 ? 1 : column());
    const reason = `this is not valid JSON: ${printable(cause[0].toLowerCase() + cause.slice(1))}`;
    throw new PlacedFault(reason, line + linesDown, lastColumn);
  }
}
