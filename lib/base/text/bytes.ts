// Small questions about bytes of text. Every line that a reader sees ends in a line break, so
// scanning stops without a bounds check.
import { byteSet } from "../bits.ts";
import { CR, LF, LOWER_CASE } from "./ascii.ts";

const IS_BLANK = byteSet(" \t\v\f\x1a");

const utf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });
const encoder = new TextEncoder();

export function code(character: string): number {
  return character.charCodeAt(0);
}

export function isBreak(byte: number): boolean {
  return byte === LF || byte === CR;
}

export function isDigit(byte: number): boolean {
  return byte >= 0x30 && byte <= 0x39;
}

export function isLetter(byte: number): boolean {
  return (byte | 0x20) >= 0x61 && (byte | 0x20) <= 0x7a;
}

/** Where the line that holds `at` has its break. */
export function lineEnd(bytes: Uint8Array, at: number): number {
  while (bytes[at] > CR || !isBreak(bytes[at])) at++;
  return at;
}

/** The length of the white space at `at`, or 0. Stray BOMs and Ctrl-Z count, as joined files have them. */
export function blankLength(bytes: Uint8Array, at: number): number {
  const byte = bytes[at];
  if (byte < 0x80) return IS_BLANK[byte];
  if (byte === 0xa0) return 1; // a no-break space in Latin-1
  if (byte === 0xc2) return bytes[at + 1] === 0xa0 ? 2 : 0;
  const sequence = (byte << 16) | (bytes[at + 1] << 8) | bytes[at + 2];
  const isBlank = (sequence >= 0xe28080 && sequence <= 0xe2808f) || sequence === 0xe280af ||
    sequence === 0xe38080 || sequence === 0xefbbbf;
  return isBlank ? 3 : 0;
}

export function skipBlanks(bytes: Uint8Array, at: number): number {
  for (;;) {
    const length = blankLength(bytes, at);
    if (length === 0) return at;
    at += length;
  }
}

/** Whether the bytes at `at` spell a lower-case word, in any letter case. */
export function spells(bytes: Uint8Array, at: number, word: string): boolean {
  for (let letter = 0; letter < word.length; letter++) {
    if ((bytes[at + letter] | LOWER_CASE) !== (word.charCodeAt(letter) | LOWER_CASE)) return false;
  }
  return true;
}

/** Decodes UTF-8, or else Windows-1252, which older files use and which includes Latin-1. */
export function textOf(bytes: Uint8Array, start: number, end: number): string {
  if (end - start <= 16) {
    // For a move or a square, a call into the decoder costs more than the text.
    let text = "";
    for (let at = start; at < end && bytes[at] < 0x80; at++) text += String.fromCharCode(bytes[at]);
    if (text.length === end - start) return text;
  }
  try {
    return utf8.decode(bytes.subarray(start, end));
  } catch {
    hasFallenBack = true;
    return new TextDecoder("windows-1252").decode(bytes.subarray(start, end));
  }
}

let hasFallenBack = false;

/**
 * Whether `textOf` has taken some of a record for Windows-1252 since this was last asked. The whole
 * record is checked, since a slice may only have cut a character in two.
 */
export function wasReadAsLatin(record: { source(): Uint8Array }): boolean {
  if (!hasFallenBack) return false;
  hasFallenBack = false;
  try {
    utf8.decode(record.source());
    return false;
  } catch {
    return true;
  }
}

export function bytesOf(text: string): Uint8Array {
  return encoder.encode(text);
}

let lineBuffer = new Uint8Array(256);

/** A text's bytes with a line break behind them, as parsers expect. They are lent until the next call. */
export function lineOf(text: string): Uint8Array {
  if (lineBuffer.length < 3 * text.length + 32) lineBuffer = new Uint8Array(3 * text.length + 32);
  lineBuffer[encoder.encodeInto(text, lineBuffer).written] = LF;
  return lineBuffer;
}
