// Reads SAN, long algebraic and UCI moves straight from bytes, since games hold millions of them.
import { byteSet, highestBit } from "../base/bits.ts";
import { playerName } from "../base/color.ts";
import { RuleError } from "../base/errors.ts";
import { listed } from "../base/printable.ts";
import { DIGIT_1, LETTER_A } from "../text/ascii.ts";
import { canCastle, castledKing, castlingFiles, homeCorner } from "./castling.ts";
import { isInCheck } from "./check.ts";
import { makeMove, NULL_MOVE } from "./move.ts";
import { findOrigins, isLegalFrom, isPromotionSquare } from "./origins.ts";
import { EMPTY, KING, makePiece, PAWN, PIECE_LETTERS, roleOf, ROOK } from "./piece.ts";
import { NO_SQUARE, northBit, southBit, SquareSet } from "./square_set.ts";
import type { ChessState } from "./state.ts";
import { writeSan } from "./write_move.ts";

/** What `readChessMove` returns for text that does not have the shape of a move. */
export const NOT_A_MOVE = -1;

const UNSTATED = -1;

const IS_SUFFIX = byteSet("+#!?");
const IS_SEPARATOR = byteSet("x-:X");
const IS_PROMOTION_SIGN = byteSet("=/");
const IS_CASTLING_LETTER = byteSet("O0o");
const ROLES = new Uint8Array(256);
for (let role = PAWN; role <= KING; role++) {
  ROLES[PIECE_LETTERS.charCodeAt(role)] = ROLES[PIECE_LETTERS.charCodeAt(role + 8)] = role;
}

const origins = new SquareSet();

function isFile(byte: number): boolean {
  return ((byte - LETTER_A) & ~7) === 0;
}

function isRank(byte: number): boolean {
  return ((byte - DIGIT_1) & ~7) === 0;
}

/**
 * The legal move that the bytes name, or `NOT_A_MOVE`. Check signs are skipped, never believed.
 * An illegal or ambiguous move throws a `RuleError` whose message follows the move's text.
 */
export function readChessMove(
  state: ChessState,
  bytes: Uint8Array,
  start: number,
  end: number,
): number {
  while (end > start && IS_SUFFIX[bytes[end - 1]] === 1) end--;
  if (end - start < 2) return NOT_A_MOVE;

  // The target and promotion are read from the end, since what precedes them varies the most.
  let at = end;
  const promotion = ROLES[bytes[at - 1]];
  if (promotion !== EMPTY) at -= 1 + IS_PROMOTION_SIGN[bytes[at - 2]];
  if (at - start < 2 || !isRank(bytes[at - 1]) || !isFile(bytes[at - 2])) {
    return readMoveWithoutTarget(state, bytes, start, end);
  }
  const to = (bytes[at - 1] - DIGIT_1) * 8 + bytes[at - 2] - LETTER_A;
  at -= 2;
  if (at > start) at -= IS_SEPARATOR[bytes[at - 1]];
  const rank = at > start && isRank(bytes[at - 1]) ? bytes[--at] - DIGIT_1 : UNSTATED;
  const file = at > start && isFile(bytes[at - 1]) ? bytes[--at] - LETTER_A : UNSTATED;
  const role = at > start && ROLES[bytes[at - 1]] !== EMPTY ? ROLES[bytes[--at]] : EMPTY;
  if (at !== start) return NOT_A_MOVE;

  if (file !== UNSTATED && rank !== UNSTATED) {
    return moveBetween(state, role, rank * 8 + file, to, promotion);
  }
  const mover = role === EMPTY ? PAWN : role;
  findOrigins(state, mover, to, origins);
  // A pawn that names no file goes straight ahead.
  const originFile = file === UNSTATED && role <= PAWN ? to & 7 : file;
  if (originFile !== UNSTATED) {
    origins.south &= 0x01010101 << originFile;
    origins.north &= 0x01010101 << originFile;
  }
  if (rank !== UNSTATED) {
    origins.south &= rank < 4 ? 0xff << (rank * 8) : 0;
    origins.north &= rank < 4 ? 0 : 0xff << (rank * 8);
  }
  return onlyMove(state, mover, to, promotion);
}

/** A move that names both of its squares, as UCI does. */
function moveBetween(
  state: ChessState,
  role: number,
  from: number,
  to: number,
  promotion: number,
): number {
  const piece = state.pieceAt(from), { turn } = state;
  if (piece === EMPTY || piece !== makePiece(role || roleOf(piece), turn)) throw illegal(state);
  if (roleOf(piece) === KING && promotion === EMPTY) {
    if (Math.abs(to - from) > 1 && to === castledKing(from, to)) {
      return castling(state, castlingRook(state, to > from));
    }
    if (state.pieceAt(to) === makePiece(ROOK, turn)) return castling(state, to);
  }
  findOrigins(state, roleOf(piece), to, origins);
  origins.assign(origins.south & southBit(from), origins.north & northBit(from));
  return onlyMove(state, roleOf(piece), to, promotion);
}

function readMoveWithoutTarget(
  state: ChessState,
  bytes: Uint8Array,
  start: number,
  end: number,
): number {
  if (end - start > 5) return NOT_A_MOVE;
  let circles = 0, dashes = 0, text = "";
  for (let at = start; at < end; at++) {
    circles += IS_CASTLING_LETTER[bytes[at]];
    dashes += Number(bytes[at] === 0x2d);
  }
  if ((circles === 2 || circles === 3) && circles + dashes === end - start) {
    return castling(state, castlingRook(state, circles === 2));
  }
  for (let at = start; at < end; at++) text += String.fromCharCode(bytes[at]);
  if (text !== "--" && text !== "Z0" && text !== "0000") return NOT_A_MOVE;
  if (isInCheck(state, state.turn)) throw illegal(state);
  return NULL_MOVE;
}

function castlingRook(state: ChessState, kingside: boolean): number {
  const below = (1 << (state.soleKing(state.turn) & 7)) - 1;
  const files = castlingFiles(state, state.turn) & (kingside ? ~below : below);
  if (files === 0) throw illegal(state);
  return homeCorner(state.turn) + highestBit(files);
}

function castling(state: ChessState, rook: number): number {
  const { turn } = state, king = state.soleKing(turn);
  const hasRight = (rook & 56) === homeCorner(turn) &&
    ((castlingFiles(state, turn) >> (rook & 7)) & 1) === 1;
  if (!hasRight || isInCheck(state, turn) || !canCastle(state, king, rook)) throw illegal(state);
  return makeMove(king, rook, EMPTY);
}

/** The one legal move from `origins` to a square. */
function onlyMove(state: ChessState, role: number, to: number, promotion: number): number {
  const from = origins.hasSeveral ? onlyLegalOrigin(state, role, to, promotion) : origins.last;
  if (from === NO_SQUARE || !isLegalFrom(state, role, from, to)) throw illegal(state);
  if (role === PAWN && isPromotionSquare(to)) {
    if (promotion === EMPTY) throw new RuleError("names no piece to promote to");
    if (promotion === PAWN || promotion === KING) throw illegal(state);
  } else if (promotion !== EMPTY) throw illegal(state);
  return makeMove(from, to, promotion);
}

function onlyLegalOrigin(state: ChessState, role: number, to: number, promotion: number): number {
  const legal = origins.drain().filter((from) => isLegalFrom(state, role, from, to));
  if (legal.length < 2) return legal[0] ?? NO_SQUARE;
  const names = legal.map((from) => writeSan(state, makeMove(from, to, promotion))).sort();
  throw new RuleError(`is ambiguous: it may be ${listed(names, "or")}`);
}

function illegal(state: ChessState): RuleError {
  const why = isInCheck(state, state.turn) ? ", who is in check" : "";
  return new RuleError(`is illegal for ${playerName(state.turn)}${why}`);
}
