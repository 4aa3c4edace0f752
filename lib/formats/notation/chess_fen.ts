// The fields of a chess FEN after the board. Each may be left out, along with those behind it.
import { byteSet } from "../../base/bits.ts";
import { BLACK, WHITE } from "../../base/color.ts";
import { optionName } from "../../base/options.ts";
import { quoted } from "../../base/printable.ts";
import {
  DASH,
  HASH,
  LETTER_A,
  LETTER_B,
  LETTER_K,
  LETTER_Q,
  LETTER_W,
  LOWER_CASE,
  QUOTE,
  SEMICOLON,
  SPACE,
  UNDERSCORE,
} from "../../base/text/ascii.ts";
import {
  blankLength,
  bytesOf,
  isBreak,
  isDigit,
  isLetter,
  skipBlanks,
  spells,
  textOf,
} from "../../base/text/bytes.ts";
import { Fault } from "../../base/text/fault.ts";
import { grantFile, grantWing, restoreLostCastling } from "../../chess/castling.ts";
import { supportsEnPassant } from "../../chess/en_passant.ts";
import { ChessState } from "../../chess/state.ts";
import type { Settings } from "../settings.ts";
import { endsField, placementFault, readPlacement } from "./chess_placement.ts";

const LONGEST_COUNTER = 9;
const PARTS_CELLS = byteSet('\t,;" ');
const STARTS_FIELD = byteSet("-0123456789wKQkqabcdefgh");
const CASTLING_CELL = /^(?:-|[KQkq]{1,4}|[A-H]{1,2}[a-h]{0,2})$/;
const CASTLING_RULE = 'castling rights are "-", letters of KQkq, or files';

function wordEnd(bytes: Uint8Array, at: number): number {
  while (!endsField(bytes, at)) at++;
  return at;
}

function refuse(bytes: Uint8Array, at: number, rule: string): Fault {
  return new Fault(`${rule}, not ${quoted(textOf(bytes, at, wordEnd(bytes, at)))}`, at);
}

/** Where the field after `at` starts, or -1 where the FEN, or its cell of a table, has ended. */
function nextField(bytes: Uint8Array, at: number, inCells: boolean): number {
  const isPlain = bytes[at] === SPACE && STARTS_FIELD[bytes[at + 1]] === 1;
  return isPlain ? at + 1 : fieldAfterGap(bytes, at, inCells);
}

function fieldAfterGap(bytes: Uint8Array, at: number, inCells: boolean): number {
  let next = at;
  while (bytes[next] === SPACE || bytes[next] === UNDERSCORE) next++;
  if (inCells === true) {
    while (PARTS_CELLS[bytes[next]] === 1) next++;
  }
  while (bytes[next] > 0x7f && blankLength(bytes, next) > 0) next = skipBlanks(bytes, next);
  return next === at || endsField(bytes, next) || bytes[next] === HASH ? -1 : next;
}

/** The length of a lone dash at `at`, or 0. Word processors make it an en dash. */
function dashLength(bytes: Uint8Array, at: number): number {
  const length = bytes[at] === DASH ? 1 : bytes[at] === 0xe2 && isEnDash(bytes, at) ? 3 : 0;
  return length > 0 && endsField(bytes, at + length) ? length : 0;
}

function isEnDash(bytes: Uint8Array, at: number): boolean {
  return textOf(bytes, at, at + 3) === "–";
}

function isTurn(bytes: Uint8Array, at: number): boolean {
  const letter = bytes[at] | LOWER_CASE;
  return (letter === LETTER_W || letter === LETTER_B) && endsField(bytes, at + 1);
}

function readCastling(bytes: Uint8Array, start: number, state: ChessState): number {
  const dash = dashLength(bytes, start);
  if (dash > 0) return start + dash;
  let at = start;
  for (; !endsField(bytes, at); at++) {
    const letter = bytes[at] | LOWER_CASE;
    const side = bytes[at] === letter ? BLACK : WHITE;
    if (letter === LETTER_K || letter === LETTER_Q) grantWing(state, side, letter === LETTER_K);
    else if (((letter - LETTER_A) & ~7) === 0) grantFile(state, side, letter - LETTER_A);
    else throw refuse(bytes, start, CASTLING_RULE);
  }
  // A castling right written as a file letter shows Chess960, which changes what K and Q mean.
  if (state.lostCastling !== 0 && state.chess960) restoreLostCastling(state);
  return at;
}

function readEnPassant(bytes: Uint8Array, at: number, state: ChessState): number {
  const dash = dashLength(bytes, at);
  if (dash > 0) return at + dash;
  const file = (bytes[at] | LOWER_CASE) - LETTER_A;
  const rank = bytes[at + 1] - 0x31;
  if (((file | rank) & ~7) !== 0 || !endsField(bytes, at + 2)) {
    throw refuse(bytes, at, 'the en passant field is "-" or a square');
  }
  if (supportsEnPassant(state, rank * 8 + file)) state.enPassant = rank * 8 + file;
  return at + 2;
}

/** A word that is not all digits is an EPD operation or a label, and is left unread. */
function readCounters(
  bytes: Uint8Array,
  end: number,
  inCells: boolean,
  state: ChessState,
): number {
  for (let counter = 0; counter < 2; counter++) {
    const start = nextField(bytes, end, inCells);
    if (start < 0) break;
    let at = start;
    let value = 0;
    while (isDigit(bytes[at]) && at - start < LONGEST_COUNTER) {
      value = value * 10 + bytes[at++] - 0x30;
    }
    if (!endsField(bytes, at)) break;
    if (counter === 0) state.halfmoves = value;
    else state.fullmoves = Math.max(value, 1);
    end = at;
  }
  return end;
}

/** Reads EPD's `hmvc` and `fmvn` behind a FEN that ends at `end`, unless it has its own counters. */
export function readCounterOperations(
  bytes: Uint8Array,
  end: number,
  limit: number,
  state: ChessState,
): void {
  if (isDigit(bytes[end - 1]) && !isLetter(bytes[end - 2])) return;
  for (let at = end; at < limit && !isBreak(bytes[at]);) {
    while (bytes[at] === SEMICOLON) at++;
    at = skipBlanks(bytes, at);
    const isHalfmoves = spells(bytes, at, "hmvc ");
    if (at < limit && (isHalfmoves || spells(bytes, at, "fmvn "))) {
      const start = skipBlanks(bytes, at + 4);
      const first = start + Number(bytes[start] === QUOTE);
      const digits = textOf(bytes, first, wordEnd(bytes, first));
      if (!/^\d+$/.test(digits) || digits.length > LONGEST_COUNTER) {
        throw refuse(bytes, first, `${textOf(bytes, at, at + 4)} is a whole number`);
      }
      if (isHalfmoves) state.halfmoves = Number(digits);
      else state.fullmoves = Math.max(Number(digits), 1);
    }
    for (let isQuoted = false; at < limit && !isBreak(bytes[at]); at++) {
      if (bytes[at] === QUOTE) isQuoted = !isQuoted;
      else if (bytes[at] === SEMICOLON && !isQuoted) break;
    }
  }
}

/** Some programs write nothing for no castling rights, so that the field after them comes early. */
function isEnPassantField(bytes: Uint8Array, at: number): boolean {
  return /^(?:-[ _]\d|[a-h][36])/.test(textOf(bytes, at, at + 3));
}

/** Reads the fields from the side to move on, and returns where they end. */
export function readFromTurn(
  bytes: Uint8Array,
  at: number,
  state: ChessState,
  inCells: boolean = false,
): number {
  if (!isTurn(bytes, at)) throw refuse(bytes, at, 'the side to move is "w" or "b"');
  state.turn = (bytes[at] | LOWER_CASE) === LETTER_W ? WHITE : BLACK;
  state.turnIsKnown = true;
  const castling = nextField(bytes, at + 1, inCells);
  if (castling < 0) return at + 1;
  // In a table, the next cell may belong to another column.
  if (inCells && !CASTLING_CELL.test(textOf(bytes, castling, wordEnd(bytes, castling)))) {
    return at + 1;
  }
  if (castling > at + 2 && isEnPassantField(bytes, castling)) {
    return readCounters(bytes, readEnPassant(bytes, castling, state), inCells, state);
  }
  const castlingEnd = readCastling(bytes, castling, state);
  const enPassant = nextField(bytes, castlingEnd, inCells);
  if (enPassant < 0) return castlingEnd;
  return readCounters(bytes, readEnPassant(bytes, enPassant, state), inCells, state);
}

/** Reads whatever fields follow a board, and returns where they end. */
export function readChessDetails(bytes: Uint8Array, boardEnd: number, state: ChessState): number {
  const turn = nextField(bytes, boardEnd, false);
  if (turn >= 0) return readFromTurn(bytes, turn, state);
  // A spreadsheet may have put each field in a cell of its own.
  const cell = nextField(bytes, boardEnd, true);
  return cell >= 0 && isTurn(bytes, cell) ? readFromTurn(bytes, cell, state, true) : boardEnd;
}

/** Reads a whole FEN that must start at `at`, into a state whose details were reset. */
export function readChessFen(bytes: Uint8Array, at: number, state: ChessState): void {
  const boardEnd = readPlacement(bytes, at, state);
  if (boardEnd < 0) throw placementFault(bytes, at, wordEnd(bytes, at));
  readChessDetails(bytes, boardEnd, state);
}

let opening: ChessState | undefined;

export function setChessStart(state: ChessState, chess960: boolean): void {
  if (opening === undefined) {
    const fen = bytesOf("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1\n");
    opening = new ChessState();
    readChessFen(fen, 0, opening);
  }
  state.copyFrom(opening).chess960 = chess960;
  state.lostCastling = 0;
}

export function lostCastlingWarning(settings: Settings): string {
  return "castling rights that only Chess960 allows are dropped; " +
    `if this is Chess960, say so with ${optionName(settings, "rules")}`;
}
