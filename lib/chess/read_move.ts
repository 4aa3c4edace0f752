// Reads SAN, long algebraic and UCI moves straight from bytes, since games hold millions of them.
import { byteSet, highestBit } from "../board/bits.ts";
import { playerName } from "../board/color.ts";
import { RuleError } from "../board/errors.ts";
import { listed } from "../board/printable.ts";
import { castledKing, castlingFiles, homeCorner } from "./castling.ts";
import { isInCheck } from "./check.ts";
import { LegalMoves } from "./legal_moves.ts";
import { NULL_MOVE, promotionOf } from "./move.ts";
import * as pieceCodes from "./piece.ts";
import { SquareSet } from "./square_set.ts";
import type { ChessState } from "./state.ts";
import { writeSan } from "./write_move.ts";

// V8 compiles a module's own constants into its code, but looks up an import at every use.
const { EMPTY, KING, makePiece, PAWN, PIECE_LETTERS, ROOK } = pieceCodes;

/** What `readChessMove` returns for text that does not have the shape of a move. */
export const NOT_A_MOVE = -1;

const LETTER_A = 0x61, DIGIT_1 = 0x31;
const UNSTATED = -1;

const IS_SUFFIX = byteSet("+#!?");
const IS_SEPARATOR = byteSet("x-:X");
const IS_PROMOTION_SIGN = byteSet("=/");
const IS_CASTLING_LETTER = byteSet("O0o");
const ROLES = new Uint8Array(256);
for (let role = PAWN; role <= KING; role++) {
  ROLES[PIECE_LETTERS.charCodeAt(role)] = ROLES[PIECE_LETTERS.charCodeAt(role + 8)] = role;
}

const legalMoves = new LegalMoves();
const origins = new SquareSet();
const goal = new SquareSet();
const candidates: number[] = [];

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
  state.findPieces(role === EMPTY ? PAWN : role, state.turn, origins);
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
  // "Kh1" onto the king's own rook is no way to write castling.
  if (role === KING && state.pieceAt(to) === makePiece(ROOK, state.turn)) throw illegal(state);
  return onlyMove(state, to, promotion);
}

/** A move that names both of its squares, as UCI does. */
function moveBetween(
  state: ChessState,
  role: number,
  from: number,
  to: number,
  promotion: number,
): number {
  const piece = state.pieceAt(from);
  if (role !== EMPTY && piece !== makePiece(role, state.turn)) throw illegal(state);
  const castles = piece === makePiece(KING, state.turn) && Math.abs(to - from) > 1 &&
    to === castledKing(from, to);
  origins.assignSquare(from);
  return onlyMove(state, castles ? castlingRook(state, to > from) : to, promotion);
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
    origins.assignSquare(state.soleKing(state.turn));
    return onlyMove(state, castlingRook(state, circles === 2), EMPTY);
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

/** The one legal move from `origins` to a square. */
function onlyMove(state: ChessState, to: number, promotion: number): number {
  const count = legalMoves.find(state, origins, goal.assignSquare(to)).writeTo(candidates);
  return count === 1 && promotion === EMPTY
    ? candidates[0]
    : chooseCandidate(state, count, promotion);
}

function chooseCandidate(state: ChessState, count: number, promotion: number): number {
  const fitting = candidates.slice(0, count).filter((move) => promotionOf(move) === promotion);
  if (fitting.length === 1) return fitting[0];
  if (fitting.length > 1) {
    const names = fitting.map((move) => writeSan(state, move)).sort();
    throw new RuleError(`is ambiguous: it may be ${listed(names, "or")}`);
  }
  if (count > 0 && promotion === EMPTY) throw new RuleError("names no piece to promote to");
  throw illegal(state);
}

function illegal(state: ChessState): RuleError {
  const why = isInCheck(state, state.turn) ? ", who is in check" : "";
  return new RuleError(`is illegal for ${playerName(state.turn)}${why}`);
}
