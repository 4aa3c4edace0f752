// Parses a move's text without a position. The result, a "shape", packs the text's form, role,
// origin, target and promotion into one integer.
import { byteSet } from "../base/bits.ts";
import { DASH, DIGIT_1, LETTER_A } from "../base/text/ascii.ts";
import { code } from "../base/text/bytes.ts";
import { EMPTY, PAWN, PIECE_LETTERS, roleOf } from "./piece.ts";

/** The result for text that is not a move. */
export const NO_SHAPE = 0;

// The forms of a move's text. The origin is a SAN hint in `TO_SQUARE`, and a whole square, as in
// UCI, in `BETWEEN_SQUARES`.
export const TO_SQUARE = 1;
export const BETWEEN_SQUARES = 2;
export const SHORT_CASTLING = 3;
export const LONG_CASTLING = 4;
export const PASS = 5;

/** A hint is a file from 0, a rank from `FIRST_RANK`, or `NO_HINT`. */
export const FIRST_RANK = 8;
export const NO_HINT = 16;

function makeShape(
  form: number,
  role: number,
  origin: number,
  to: number,
  promotion: number,
): number {
  return form | (role << 3) | (origin << 6) | (to << 12) | (promotion << 18);
}

export function formOf(shape: number): number {
  return shape & 7;
}

/** The role that the text names. In `BETWEEN_SQUARES` it may be `EMPTY`, which fits any piece. */
export function statedRole(shape: number): number {
  return (shape >> 3) & 7;
}

export function statedOrigin(shape: number): number {
  return (shape >> 6) & 63;
}

export function statedTarget(shape: number): number {
  return (shape >> 12) & 63;
}

export function statedPromotion(shape: number): number {
  return shape >> 18;
}

const UNSTATED = -1;

const IS_SUFFIX = byteSet("+#!?");
const IS_SEPARATOR = byteSet("x-:X");
const IS_PROMOTION_SIGN = byteSet("=/");
const IS_CASTLING_LETTER = byteSet("O0o");
const ROLES = new Uint8Array(256);
for (const letter of "PNBRQKpnbrqk") ROLES[code(letter)] = roleOf(PIECE_LETTERS.indexOf(letter));

function isFile(byte: number): boolean {
  return ((byte - LETTER_A) & ~7) === 0;
}

function isRank(byte: number): boolean {
  return ((byte - DIGIT_1) & ~7) === 0;
}

/** Reads SAN, long algebraic or UCI. Check signs are skipped, never believed. */
export function readShape(bytes: Uint8Array, start: number, end: number): number {
  while (end > start && IS_SUFFIX[bytes[end - 1]] === 1) end--;
  if (end - start < 2) return NO_SHAPE;

  // The target and promotion are read from the end, since what precedes them varies the most.
  let at = end;
  const promotion = ROLES[bytes[at - 1]];
  if (promotion !== EMPTY) at -= 1 + IS_PROMOTION_SIGN[bytes[at - 2]];
  if (at - start < 2 || !isRank(bytes[at - 1]) || !isFile(bytes[at - 2])) {
    return shapeWithoutTarget(bytes, start, end);
  }
  const to = (bytes[at - 1] - DIGIT_1) * 8 + bytes[at - 2] - LETTER_A;
  at -= 2;
  if (at > start) at -= IS_SEPARATOR[bytes[at - 1]];
  const rank = at > start && isRank(bytes[at - 1]) ? bytes[--at] - DIGIT_1 : UNSTATED;
  let file = at > start && isFile(bytes[at - 1]) ? bytes[--at] - LETTER_A : UNSTATED;
  let role = at > start && ROLES[bytes[at - 1]] !== EMPTY ? ROLES[bytes[--at]] : EMPTY;
  if (at !== start) return NO_SHAPE;

  if (role === EMPTY && (file === UNSTATED || rank === UNSTATED)) role = PAWN;
  // A pawn that names no file goes straight ahead.
  if (role === PAWN && file === UNSTATED) file = to & 7;
  if (file !== UNSTATED && rank !== UNSTATED) {
    return makeShape(BETWEEN_SQUARES, role, rank * 8 + file, to, promotion);
  }
  const hint = file !== UNSTATED ? file : rank !== UNSTATED ? FIRST_RANK + rank : NO_HINT;
  return makeShape(TO_SQUARE, role, hint, to, promotion);
}

function shapeWithoutTarget(bytes: Uint8Array, start: number, end: number): number {
  if (end - start > 5) return NO_SHAPE;
  let circles = 0;
  let dashes = 0;
  let text = "";
  for (let at = start; at < end; at++) {
    circles += IS_CASTLING_LETTER[bytes[at]];
    dashes += Number(bytes[at] === DASH);
    text += String.fromCharCode(bytes[at]);
  }
  if ((circles === 2 || circles === 3) && circles + dashes === end - start) {
    return circles === 2 ? SHORT_CASTLING : LONG_CASTLING;
  }
  return text === "--" || text === "Z0" || text === "0000" ? PASS : NO_SHAPE;
}
