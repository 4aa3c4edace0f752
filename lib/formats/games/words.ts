// The words of movetext: where one ends, and whether it is a move.
import { byteSet } from "../../board/bits.ts";
import { blankLength, isDigit, isLetter, spells, textOf } from "../bytes.ts";
import type { GameText } from "./game_text.ts";

const SPACE = 0x20,
  STAR = 0x2a,
  DASH = 0x2d,
  DOT = 0x2e,
  DIGIT_0 = 0x30,
  COLON = 0x3a,
  CROSS = 0x78;

const OPEN_COMMENT = 0x7b, CLOSE_COMMENT = 0x7d;

const ENDS_WORD = byteSet(" \t\r\n\f\x1a{}()[;$.*");
const IS_BRACE_OR_BREAK = byteSet("{}\r\n");
const IS_DIGIT = byteSet("0123456789");
const IS_LETTER = ENDS_WORD.map((_, byte) => Number(isLetter(byte)));
/** The ASCII bytes that may be part of a word. */
const IS_PLAIN = ENDS_WORD.map((ends, byte) => Number(byte < 0x80 && ends === 0));

const RESULTS: Record<string, string> = {
  "1-0": "1-0",
  "0-1": "0-1",
  "1/2-1/2": "1/2-1/2",
  "1/2": "1/2-1/2",
};
const DRAUGHTS_RESULTS = ["2-0", "0-2", "1-1", "0-0"];

/** Assessments such as "+-" and "!?". A lone N may be a knight parted from its square, so not that. */
const ANNOTATION = /^(?!--$)(?:[-+=/!?#±∓∞⩲⩱⊕○□→↑⇆∆⁉‼⁈⁇,]+|TN|ep)$/;
const LONGEST_ANNOTATION = 16;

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
  return byte === DASH || byte === CROSS || byte === COLON;
}

/** Draughts files pad their columns, as in "1- 7" or "32 x 21", and mark a forced move with a star. */
export function draughtsWordEnd(bytes: Uint8Array, start: number): number {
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

/** Plain letters and digits for what typesetting makes of them. */
export function plainMoveText(text: string): string {
  if (!/[^ -~]/.test(text)) return text;
  return text.replace(/[‐-―−]/g, "-").replace(/[×х]/g, "x").replaceAll("½", "1/2");
}

/** Whether a word can only be meant as a move: a letter, and then more than "ep" or "TN". */
function isSurelyMove(bytes: Uint8Array, start: number, end: number): boolean {
  return IS_LETTER[bytes[start]] === 1 && (end - start > 2 || IS_DIGIT[bytes[end - 1]] === 1);
}

/**
 * The quick way through plain movetext: passes spaces, move numbers and comments within the line,
 * and notes lettered moves. Returns where anything else starts.
 */
export function scanPlainMoves(bytes: Uint8Array, at: number, game: GameText): number {
  for (;;) {
    while (bytes[at] === SPACE) at++;
    let end = at;
    if (bytes[at] === OPEN_COMMENT) {
      end = nextBrace(bytes, at + 1);
      if (bytes[end++] !== CLOSE_COMMENT) return at;
    } else {
      while (IS_PLAIN[bytes[end]] === 1) end++;
      if (bytes[end] === DOT && isNumber(bytes, at, end)) {
        do end++; while (bytes[end] === DOT);
      } else if (ENDS_WORD[bytes[end]] === 1 && isSurelyMove(bytes, at, end)) {
        game.addMove(at, end);
      } else return at;
    }
    at = end;
  }
}

function isNumber(bytes: Uint8Array, start: number, end: number): boolean {
  while (start < end && IS_DIGIT[bytes[start]] === 1) start++;
  return start === end;
}

/** Where the next brace stands, or else where the line ends. */
export function nextBrace(bytes: Uint8Array, at: number): number {
  while (IS_BRACE_OR_BREAK[bytes[at]] === 0) at++;
  return at;
}

/** What any other word is: a game's result, something to skip, or a move. */
export function classifyWord(
  bytes: Uint8Array,
  start: number,
  end: number,
  isDraughts: boolean,
  nextMoveNumber: number,
): { result: string } | "skip" | "move" {
  // Full stops end words, so "e.p." comes in two.
  const isEnPassant = spells(bytes, start, "e.p") ||
    (bytes[start - 1] === DOT && spells(bytes, start - 2, "e.p"));
  if (isEnPassant) return "skip";
  if (isSurelyMove(bytes, start, end) || end - start > LONGEST_ANNOTATION) return "move";
  const word = plainMoveText(textOf(bytes, start, end));
  if (Object.hasOwn(RESULTS, word)) return { result: RESULTS[word] };
  if (isDraughts && DRAUGHTS_RESULTS.includes(word)) return { result: word };
  if (bytes[start] !== DIGIT_0 && /^\d+$/.test(word)) {
    // A move number may lack its dot. In draughts it might also be half a move.
    return !isDraughts || Number(word) === nextMoveNumber ? "skip" : "move";
  }
  return ANNOTATION.test(word) ? "skip" : "move";
}
