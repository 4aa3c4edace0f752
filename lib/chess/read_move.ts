// Finds the legal move that a text's shape stands for.
import { highestBit } from "../base/bits.ts";
import { playerName } from "../base/color.ts";
import { RuleError } from "../base/errors.ts";
import { listed } from "../base/printable.ts";
import { canCastle, castledKing, castlingFiles, homeCorner } from "./castling.ts";
import { isInCheck } from "./check.ts";
import { makeMove, NULL_MOVE } from "./move.ts";
import * as shapes from "./move_shape.ts";
import { findOrigins, isLegalFrom, isPromotionSquare } from "./origins.ts";
import * as pieces from "./piece.ts";
import * as squareSets from "./square_set.ts";
import { SquareSet } from "./square_set.ts";
import type { ChessState } from "./state.ts";
import { writeSan } from "./write_move.ts";

// V8 inlines local constants but not imported ones. These copies make replay 7% faster.
const {
  BETWEEN_SQUARES,
  FIRST_RANK,
  formOf,
  NO_HINT,
  PASS,
  SHORT_CASTLING,
  statedOrigin,
  statedPromotion,
  statedRole,
  statedTarget,
  TO_SQUARE,
} = shapes;
const { EMPTY, KING, makePiece, PAWN, roleOf, ROOK } = pieces;
const { NO_SQUARE, northBit, southBit } = squareSets;

/** The two halves of the squares that each hint allows. */
const HINTED = new Int32Array(2 * (NO_HINT + 1));
for (let square = 0; square < 64; square++) {
  for (const hint of [square & 7, FIRST_RANK + (square >> 3), NO_HINT]) {
    HINTED[2 * hint + (square >> 5)] |= 1 << square;
  }
}

const origins = new SquareSet();

/** An illegal or ambiguous move throws a `RuleError` whose message follows the move's text. */
export function moveOfShape(state: ChessState, shape: number): number {
  if (formOf(shape) !== TO_SQUARE) return moveOfRareShape(state, shape);
  const role = statedRole(shape);
  const to = statedTarget(shape);
  const hint = statedOrigin(shape);
  findOrigins(state, role, to, origins);
  origins.south &= HINTED[hint << 1];
  origins.north &= HINTED[(hint << 1) | 1];
  return onlyMove(state, role, to, statedPromotion(shape));
}

function moveOfRareShape(state: ChessState, shape: number): number {
  const form = formOf(shape);
  if (form === BETWEEN_SQUARES) return moveBetween(state, shape);
  if (form !== PASS) return castling(state, castlingRook(state, form === SHORT_CASTLING));
  if (isInCheck(state, state.turn)) throw illegal(state);
  return NULL_MOVE;
}

function moveBetween(state: ChessState, shape: number): number {
  const from = statedOrigin(shape);
  const to = statedTarget(shape);
  const role = statedRole(shape);
  const promotion = statedPromotion(shape);
  const piece = state.pieceAt(from);
  const { turn } = state;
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

function castlingRook(state: ChessState, kingside: boolean): number {
  const below = (1 << (state.soleKing(state.turn) & 7)) - 1;
  const files = castlingFiles(state, state.turn) & (kingside ? ~below : below);
  if (files === 0) throw illegal(state);
  return homeCorner(state.turn) + highestBit(files);
}

function castling(state: ChessState, rook: number): number {
  const { turn } = state;
  const king = state.soleKing(turn);
  const hasRight = (rook & 56) === homeCorner(turn) &&
    ((castlingFiles(state, turn) >> (rook & 7)) & 1) === 1;
  if (!hasRight || isInCheck(state, turn) || !canCastle(state, king, rook)) throw illegal(state);
  return makeMove(king, rook, EMPTY);
}

/** The one legal move from `origins` to a square. */
function onlyMove(state: ChessState, role: number, to: number, promotion: number): number {
  const from = origins.hasSeveral ? onlyLegalOrigin(state, role, to, promotion) : origins.last;
  if (from === NO_SQUARE || !isLegalFrom(state, role, from, to)) throw illegal(state);
  if (isPromotionSquare(to) && role === PAWN) {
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
