// Tag pairs such as [Event "x"], with the damage that exporters do to them.
import { byteSet } from "../../../base/bits.ts";
import { GLIMPSE_BYTES, mayBeMovetext } from "../../line_kinds.ts";
import { BACKSLASH, CLOSE_BRACKET, OPEN_BRACKET, QUOTE, SPACE } from "../../../base/text/ascii.ts";
import {
  isBreak,
  isDigit,
  isLetter,
  lineEnd,
  skipBlanks,
  spells,
  textOf,
} from "../../../base/text/bytes.ts";
import type { Input } from "../../../base/text/input.ts";

const ENDS_NAME = /* @__PURE__ */ byteSet('"]\r\n');
const INTERRUPTS_VALUE = /* @__PURE__ */ byteSet('"\\\r\n');

/** The end of a well-formed tag at `at`, or -1. */
export function strictTagEnd(bytes: Uint8Array, at: number): number {
  while (ENDS_NAME[bytes[at]] === 0) at++;
  if (bytes[at] !== QUOTE) return -1;
  for (at++;; at += 2) {
    while (INTERRUPTS_VALUE[bytes[at]] === 0) at++;
    if (bytes[at] === QUOTE) break;
    if (bytes[at] !== BACKSLASH || isBreak(bytes[at + 1])) return -1;
  }
  if (bytes[at + 1] === CLOSE_BRACKET) return at + 2;
  at = skipBlanks(bytes, at + 1);
  return bytes[at] === CLOSE_BRACKET ? at + 1 : -1;
}

export const NOT_A_TAG = -1;
export const UNFINISHED = -2;

const MOST_TAG_LINES = 8;
/** A tag's parts, with line breaks between them or in its value, as far as they have come. */
const WRAPPED_TAG = /^\[\s*(?:\w+\s*(?:"(?:[^"\\[\]]|\\.)*(?:"\s*(\])?)?)?)?/;

/** The end of a tag that runs over several lines, `NOT_A_TAG`, or `UNFINISHED` until more have come. */
export function wrappedTagEnd(input: Input, start: number): number {
  const { bytes } = input;
  let text = "";
  for (let at = start, lines = 0; lines < MOST_TAG_LINES; lines++) {
    if (at >= input.end) return input.ended ? NOT_A_TAG : UNFINISHED;
    // A line may hold many broken tags, so the search for its end stops at a glimpse.
    let end = at;
    while (end < at + GLIMPSE_BYTES && !isBreak(bytes[end])) end++;
    if (!isBreak(bytes[end])) break;
    const next = input.lineAfter(end);
    // One character for each byte makes offsets in the text equal to those in the input.
    text += String.fromCharCode(...bytes.subarray(at, next));
    at = next;
    const [tag, close] = WRAPPED_TAG.exec(text) ?? [""];
    if (close) return start + tag.length;
    if (tag.length < text.length) break;
  }
  return NOT_A_TAG;
}

/** A tag with broken quotes runs to its first `"]`, or else to its first `]` or the line's end. */
export function brokenTagEnd(bytes: Uint8Array, start: number): number {
  let firstClose = -1;
  let at = start;
  for (; !isBreak(bytes[at]) && !(bytes[at] === OPEN_BRACKET && firstClose >= 0); at++) {
    if (bytes[at] !== CLOSE_BRACKET) continue;
    if (bytes[at - 1] === QUOTE) return at + 1;
    if (firstClose < 0) firstClose = at;
  }
  return firstClose >= 0 ? firstClose + 1 : at;
}

/** Whether a line with no opening bracket ends like a tag: one that lost it, or was wrapped. */
export function endsLikeTag(bytes: Uint8Array, at: number): boolean {
  const end = lineEnd(bytes, at);
  if (end - at < 2 || bytes[end - 1] !== CLOSE_BRACKET || bytes[end - 2] !== QUOTE) return false;
  // Moves may have a comment, or the next game's first tag, at the end of their line.
  const text = textOf(bytes, at, Math.min(end, at + GLIMPSE_BYTES));
  return /^\w+ "/.test(text) || !(mayBeMovetext(text) || /^(?:\*|\S+ \*)\s*\[/.test(text));
}

export function tagNameStart(bytes: Uint8Array, start: number): number {
  let at = bytes[start] === OPEN_BRACKET ? start + 1 : start;
  if (isLetter(bytes[at])) return at;
  at = skipBlanks(bytes, at);
  // A line break may follow the bracket.
  for (let breaks = 0; breaks < 2 && isBreak(bytes[at]); breaks++) at = skipBlanks(bytes, at + 1);
  return at;
}

function isNameByte(byte: number): boolean {
  return isLetter(byte) || isDigit(byte) || byte === 0x5f || (byte >= 0x80 && byte !== 0xe2);
}

/** Whether the tag at `start` has this lower-case name, in any letter case. */
export function isTagNamed(bytes: Uint8Array, start: number, name: string): boolean {
  const at = tagNameStart(bytes, start);
  return spells(bytes, at, name) &&
    (!isNameByte(bytes[at + name.length]) ||
      skipBlanks(bytes, at + name.length) > at + name.length);
}

/** The value of a tag with nothing unusual about it. */
export function plainTagValue(bytes: Uint8Array, start: number, end: number): string | undefined {
  let first = start + 1;
  while (isLetter(bytes[first])) first++;
  if (bytes[start] !== OPEN_BRACKET || bytes[first] !== SPACE || bytes[first + 1] !== QUOTE) return;
  first += 2;
  let last = first;
  while (INTERRUPTS_VALUE[bytes[last]] === 0) last++;
  const isPlain = last === end - 2 && bytes[last] === QUOTE && bytes[last + 1] === CLOSE_BRACKET;
  return isPlain ? textOf(bytes, first, last) : undefined;
}

export function tagNameAndValue(tag: string): [string, string] {
  const plain = /^\[(\w+) "([^"\\\r\n]*)"\]$/.exec(tag);
  if (plain) return [plain[1], plain[2]];
  const line = tag.replace(/\r\n?|\n/g, " ");
  const [, name = "", rest = ""] = /^\[?\s*([^\s"“”\]]*)\s*(.*)$/s.exec(line) ?? [];
  const value = (rest.endsWith("]") ? rest.slice(0, -1) : rest).trimEnd()
    .replace(/^["“”]|["“”]$/g, "");
  return [name, value.replace(/\\(["\\])/g, "$1")];
}

/** Where the value of an ASCII-named tag starts, for errors that point into it. */
export function tagValueStart(bytes: Uint8Array, start: number): number {
  let at = tagNameStart(bytes, start);
  while (isLetter(bytes[at])) at++;
  at = skipBlanks(bytes, at);
  return skipBlanks(bytes, at + (bytes[at] === QUOTE ? 1 : bytes[at] === 0xe2 ? 3 : 0));
}
