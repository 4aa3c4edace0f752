// Tag pairs such as [Event "x"], with the damage that exporters do to them.
import { byteSet } from "../../board/bits.ts";
import { isBreak, isDigit, isLetter, lineEnd, skipBlanks, spells, textOf } from "../bytes.ts";

const QUOTE = 0x22, OPEN = 0x5b, BACKSLASH = 0x5c, CLOSE = 0x5d;
const ENDS_NAME = byteSet('"]\r\n');
const INTERRUPTS_VALUE = byteSet('"\\\r\n');

/** The end of a well-formed tag at `at`, or -1. */
export function strictTagEnd(bytes: Uint8Array, at: number): number {
  while (ENDS_NAME[bytes[at]] === 0) at++;
  if (bytes[at] !== QUOTE) return -1;
  for (at++;; at += 2) {
    while (INTERRUPTS_VALUE[bytes[at]] === 0) at++;
    if (bytes[at] === QUOTE) break;
    if (bytes[at] !== BACKSLASH || isBreak(bytes[at + 1])) return -1;
  }
  if (bytes[at + 1] === CLOSE) return at + 2;
  at = skipBlanks(bytes, at + 1);
  return bytes[at] === CLOSE ? at + 1 : -1;
}

/** A tag with broken quotes runs to its first `"]`, or else to its first `]` or the line's end. */
export function tagEnd(bytes: Uint8Array, start: number): number {
  const strict = strictTagEnd(bytes, start);
  if (strict >= 0) return strict;
  let firstClose = -1, at = start;
  for (; !isBreak(bytes[at]) && !(bytes[at] === OPEN && firstClose >= 0); at++) {
    if (bytes[at] !== CLOSE) continue;
    if (bytes[at - 1] === QUOTE) return at + 1;
    if (firstClose < 0) firstClose = at;
  }
  return firstClose >= 0 ? firstClose + 1 : at;
}

/** Whether a line with no opening bracket ends like a tag: one that lost it, or was wrapped. */
export function endsLikeTag(bytes: Uint8Array, at: number): boolean {
  const end = lineEnd(bytes, at);
  return end - at >= 2 && bytes[end - 1] === CLOSE && bytes[end - 2] === QUOTE;
}

function nameStart(bytes: Uint8Array, start: number): number {
  return skipBlanks(bytes, bytes[start] === OPEN ? start + 1 : start);
}

function isNameByte(byte: number): boolean {
  return isLetter(byte) || isDigit(byte) || byte === 0x5f || (byte >= 0x80 && byte !== 0xe2);
}

/** Whether the tag at `start` has this lower-case name, in any letter case. */
export function isTagNamed(bytes: Uint8Array, start: number, name: string): boolean {
  const at = bytes[start] === OPEN && isLetter(bytes[start + 1])
    ? start + 1
    : nameStart(bytes, start);
  return spells(bytes, at, name) &&
    (!isNameByte(bytes[at + name.length]) ||
      skipBlanks(bytes, at + name.length) > at + name.length);
}

export function tagNameAndValue(bytes: Uint8Array, start: number, end: number): [string, string] {
  const [, name, rest] = /^\[?\s*([^\s"“”\]]*)\s*(.*)$/s.exec(textOf(bytes, start, end))!;
  const value = (rest.endsWith("]") ? rest.slice(0, -1) : rest).trimEnd().replace(
    /^["“”]|["“”]$/g,
    "",
  );
  return [name, value.replace(/\\(["\\])/g, "$1")];
}

/** Where the value of an ASCII-named tag starts, for errors that point into it. */
export function tagValueStart(bytes: Uint8Array, start: number): number {
  let at = nameStart(bytes, start);
  while (isLetter(bytes[at])) at++;
  at = skipBlanks(bytes, at);
  return skipBlanks(bytes, at + (bytes[at] === QUOTE ? 1 : bytes[at] === 0xe2 ? 3 : 0));
}
