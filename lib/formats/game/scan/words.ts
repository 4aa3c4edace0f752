// The words of movetext: where one ends, and whether it is a move.
import { byteSet } from "../../../base/bits.ts";
import {
  COLON,
  COMMA,
  CR,
  DASH,
  DIGIT_0,
  DOT,
  LETTER_X,
  SLASH,
  SPACE,
  STAR,
} from "../../../base/text/ascii.ts";
import {
  blankLength,
  isBreak,
  isDigit,
  isLetter,
  skipBlanks,
  spells,
  textOf,
} from "../../../base/text/bytes.ts";
import { firstFlaggedByte, flagBytesBelow, flagBytesEqual } from "../../../base/text/four_bytes.ts";
import type { Input } from "../../../base/text/input.ts";
import { plainMoveText } from "../../notation/typeset.ts";

const ENDS_WORD = /* @__PURE__ */ byteSet(" \t\r\n\v\f\x1a{}()[;$.*");
const IS_BRACE_OR_BREAK = /* @__PURE__ */ byteSet("{}\r\n");
/** The ASCII bytes that may be part of a word. */
const IS_PLAIN = /* @__PURE__ */ ENDS_WORD.map((ends, byte) => Number(byte < 0x80 && ends === 0));

const USUAL_RESULTS = [{ result: "1-0" }, { result: "0-1" }, { result: "1/2-1/2" }];
const DRAUGHTS_RESULTS = ["2-0", "0-2", "1-1", "0-0"];

function isResult(score: string, isDraughts: boolean): boolean {
  return USUAL_RESULTS.some(({ result }) => result === score) ||
    (isDraughts && DRAUGHTS_RESULTS.includes(score));
}

/** Such as "+-" and "!?". "N" is left out, since it may be a knight apart from its square. */
const ASSESSMENT = /^(?!--$)(?:[-+=/!?#±∓∞⩲⩱⊕○□→↑⇆∆⁉‼⁈⁇,]+|TN|ep)$/;
const LONGEST_ASSESSMENT = 16;

export function isEllipsis(bytes: Uint8Array, at: number): boolean {
  return bytes[at] === 0xe2 && bytes[at + 1] === 0x80 && bytes[at + 2] === 0xa6;
}

export function wordEnd(bytes: Uint8Array, at: number): number {
  for (;;) {
    while (IS_PLAIN[bytes[at]] === 1) at++;
    if (bytes[at] < 0x80 || blankLength(bytes, at) > 0 || isEllipsis(bytes, at)) return at;
    // A whole character is passed, since its later bytes may look like a no-break space.
    do at++; while ((bytes[at - 1] & 0x80) !== 0 && (bytes[at] & 0xc0) === 0x80);
  }
}

function isJoiner(byte: number): boolean {
  return byte === DASH || byte === LETTER_X || byte === COLON;
}

/** Draughts files pad their columns, as in "1- 7" or "32 x 21", and mark a forced move with a star. */
export function draughtsWordEnd(bytes: Uint8Array, start: number): number {
  if (bytes[start] === COMMA) return start + 1;
  let end = wordEnd(bytes, start);
  while (bytes[end] === SPACE && end - start < 400) {
    const next = bytes[end + 1] === SPACE ? end + 2 : end + 1;
    const isOpen = end - start > 1 && isJoiner(bytes[end - 1]) &&
      (isDigit(bytes[end - 2]) || bytes[end - 2] === SPACE);
    const goesOn = isOpen
      ? isDigit(bytes[next]) || isLetter(bytes[next])
      : isDigit(bytes[end - 1]) && isJoiner(bytes[next]) &&
        (bytes[next + 1] === SPACE || isDigit(bytes[next + 1]));
    if (!goesOn) break;
    end = wordEnd(bytes, next);
  }
  // Books put commas between moves. One that comes before the dash is part of a score.
  for (let at = start + 1, isJoined = false; at < end; at++) {
    if (isJoined && bytes[at] === COMMA) return at;
    isJoined ||= isJoiner(bytes[at]);
  }
  return bytes[end] === STAR ? end + 1 : end;
}

/** The end of a move number at `at` with its dots, or `at` itself where there is none. */
export function moveNumberEnd(bytes: Uint8Array, at: number): number {
  let end = at;
  while (isDigit(bytes[end])) end++;
  if (bytes[end] !== DOT && !isEllipsis(bytes, end)) return at;
  while (bytes[end] === DOT) end++;
  return end;
}

/** Whether a word can only be meant as a move: a letter, and then more than "ep" or "TN". */
function isSurelyMove(bytes: Uint8Array, start: number, end: number): boolean {
  return isLetter(bytes[start]) && (end - start > 2 || isDigit(bytes[end - 1]));
}

/** The end of a word of ASCII that can only be meant as a move, or `at` itself for any other. */
export function plainMoveEnd(bytes: Uint8Array, at: number): number {
  let end = at;
  while (IS_PLAIN[bytes[end]] === 1) end++;
  return ENDS_WORD[bytes[end]] === 1 && isSurelyMove(bytes, at, end) ? end : at;
}

export function numberAt(bytes: Uint8Array, at: number): number {
  let number = 0;
  for (; isDigit(bytes[at]); at++) number = (number * 10 + bytes[at] - DIGIT_0) & 0xfffffff;
  return number;
}

/** The end of PDN's set-up, /FEN "..."/, or `at` itself where there is none. */
export function setUpEnd(bytes: Uint8Array, at: number): number {
  if (!spells(bytes, skipBlanks(bytes, at + 1), "fen")) return at;
  let end = at + 1;
  while (bytes[end] !== SLASH && !isBreak(bytes[end])) end++;
  return bytes[end] === SLASH ? end + 1 : at;
}

/** Full stops end words, so "e.p." comes in two. */
export function isEnPassantMark(bytes: Uint8Array, start: number): boolean {
  return spells(bytes, start, "e.p") ||
    (bytes[start - 1] === DOT && spells(bytes, start - 2, "e.p"));
}

/** A tree has no place for a result at the end of a variation, so it becomes a comment. */
const RESULT_WORD = /^(?:1-0|0-1|2-0|0-2|1-1|1\/2-1\/2|½-½)$/;

/** What a word among a game's notes is. */
export function kindOfNoteWord(text: string): "move" | "glyph" | "comment" | "skip" {
  if (text === "ep" || /^(?:,|\$|[1-9]\d*)$/.test(text)) return "skip";
  if (text[0] === "$" || RESULT_WORD.test(text)) return "comment";
  return text !== "-" && ASSESSMENT.test(plainMoveText(text)) ? "glyph" : "move";
}

/** Where the next brace stands, or else where the line ends. */
export function nextBrace({ bytes, view }: Input, at: number): number {
  for (;;) {
    const word = view.getInt32(at, true);
    // SWAR tests four bytes at once. The OR turns both braces, and "y", into DEL, so one test finds them.
    const flags = flagBytesEqual(word | 0x06060606, 0x7f) | flagBytesBelow(word, CR + 1);
    if (flags === 0) at += 4;
    else {
      at += firstFlaggedByte(flags);
      if (IS_BRACE_OR_BREAK[bytes[at]] === 1) return at;
      at++;
    }
  }
}

const LOOSE_RESULT =
  /^(?:([012])[^\S\r\n]*[-‐-―−:][^\S\r\n]*([012])|(1\/2|½|0[.,]5)[^\S\r\n]*[-‐-―−:][^\S\r\n]*\3)(?![-\w/:]|\.\d)/;
/** Half a point for one side alone. */
const HALF_FORFEIT =
  /^(?:(1\/2|½|0[.,]5)[^\S\r\n]*[-‐-―−:][^\S\r\n]*0|0[^\S\r\n]*[-‐-―−:][^\S\r\n]*(?:1\/2|½|0[.,]5))(?![-\w/:.]|,\d)/;
/** A draw with an advantage, in Delft's way of counting. */
const DELFT_RESULT = /^(?:(?:1 1\/2|1½) ?- ?(?:1\/2|½)|(?:1\/2|½) ?- ?(?:1 1\/2|1½))/;
const LONGEST_RESULT = 24;

function looseResultIn(
  text: string,
  isDraughts: boolean,
): { result: string; text: string } | undefined {
  const [shared] = isDraughts && DELFT_RESULT.exec(text) || [];
  if (shared) return { result: shared, text: shared };
  const score = LOOSE_RESULT.exec(text);
  const result = score && (score[3] ? "1/2-1/2" : `${score[1]}-${score[2]}`);
  if (score && result && isResult(result, isDraughts)) return { result, text: score[0] };
  const forfeit = HALF_FORFEIT.exec(text);
  return forfeit ? { result: forfeit[1] ? "1/2-0" : "0-1/2", text: forfeit[0] } : undefined;
}

/** A result of several words, such as "1 - 0" or "0.5-0.5", if one starts at `at`. */
export function looseResultAt(
  input: Input,
  at: number,
  isDraughts: boolean,
): { result: string; end: number } | undefined {
  const { bytes } = input;
  const first = bytes[at];
  const second = bytes[at + 1];
  // Move numbers, moves and the usual results are told by their bytes, which is much faster.
  if (first > DIGIT_0 + 2 ? first < 0x80 : isDigit(second)) return;
  if (second === DOT && first !== DIGIT_0) return;
  if (second === DASH && isDigit(bytes[at + 2]) && (first !== DIGIT_0 || bytes[at + 3] <= SPACE)) {
    return;
  }
  if (spells(bytes, at, "1/2-1/2")) return;
  const loose = looseResultIn(input.textAt(at, LONGEST_RESULT), isDraughts);
  if (loose === undefined) return;
  const { result, text } = loose;
  // The bytes may be UTF-8 or Latin-1, so the end is found by decoding.
  let end = at + text.length;
  while (end < at + LONGEST_RESULT && textOf(bytes, at, end) !== text) end++;
  return { result, end };
}

/** What any other word is: a game's result, a move, or what stands beside moves. */
export function classifyWord(
  bytes: Uint8Array,
  start: number,
  end: number,
  isDraughts: boolean,
  nextMoveNumber: number,
): { result: string } | "skip" | "number" | "assessment" | "move" {
  if (isEnPassantMark(bytes, start)) return "skip";
  if (isSurelyMove(bytes, start, end) || end - start > LONGEST_ASSESSMENT) return "move";
  for (const usual of USUAL_RESULTS) {
    if (end - start === usual.result.length && spells(bytes, start, usual.result)) return usual;
  }
  const word = plainMoveText(textOf(bytes, start, end));
  const score = word === "1/2" ? "1/2-1/2" : word.replace(":", "-");
  if (isResult(score, isDraughts)) return { result: score };
  if (bytes[start] !== DIGIT_0 && /^\d+$/.test(word)) {
    // A move number may lack its dot. In draughts it might also be half a move.
    return !isDraughts || Number(word) === nextMoveNumber ? "number" : "move";
  }
  // In PDN a lone dash stands for a move that nobody knows.
  if (word === "-") return isDraughts ? "move" : "skip";
  return word === "ep" || word === "," ? "skip" : ASSESSMENT.test(word) ? "assessment" : "move";
}

const CAPTURE = /^((?:[a-l]?\d\d? *([x:]) *)+)([a-l]?\d\d?)([!?*]*)$/i;
const LONGEST_CAPTURE = 400;

/**
 * A quick test that spares most words `joinHops`: whether the first square of the word at `start`
 * ends in the same digit as the word that ends at `lastEnd`, and no dash follows it.
 */
export function mayBeHop(bytes: Uint8Array, lastEnd: number, start: number): boolean {
  const sign = start + (isDigit(bytes[start + 1]) ? isDigit(bytes[start + 2]) ? 3 : 2 : 1);
  const last = bytes[lastEnd - 1];
  return bytes[sign] !== DASH && (last === bytes[sign - 1] || !isDigit(last));
}

/**
 * One draughts capture made of two, if `hop` starts where `capture` ends. No piece of the other side
 * can stand there, so both are the same move.
 */
export function joinHops(capture: string, hop: string): string | undefined {
  if (capture.length + hop.length > LONGEST_CAPTURE) return;
  const first = CAPTURE.exec(plainMoveText(capture));
  const second = first && CAPTURE.exec(plainMoveText(hop));
  // A score such as "6:4" is no hop of a capture that is written with "x".
  if (!first || !second || first[2] !== second[2]) return;
  const square = (text: string): string => text.replace(/^0?(\w\d*).*/, "$1").toLowerCase();
  if (square(first[3]) !== square(second[1])) return;
  return first[1] + second[1] + second[3] + (second[4] || first[4]);
}
