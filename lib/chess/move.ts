// A move is one integer. Castling is the king's move onto its own rook, in every kind of chess.
import { castledKing, castledRook, homeCorner } from "./castling.ts";
import { canCaptureEnPassant, passedPawn } from "./en_passant.ts";
import * as pieces from "./piece.ts";
import * as squareSets from "./square_set.ts";
import type { ChessState } from "./state.ts";

// V8 inlines local constants but not imported ones. These copies make replay 7% faster.
const { EMPTY, KING, makePiece, ownerOf, PAWN, roleOf, ROOK } = pieces;
const { NO_SQUARE } = squareSets;

/** Passing the turn, which annotated games use to show a threat. */
export const NULL_MOVE = 0;

export function makeMove(from: number, to: number, promotion: number): number {
  return from | (to << 6) | (promotion << 12);
}

export function originOf(move: number): number {
  return move & 63;
}

export function targetOf(move: number): number {
  return (move >> 6) & 63;
}

export function promotionOf(move: number): number {
  return move >> 12;
}

export function isCastling(state: ChessState, move: number): boolean {
  return move !== NULL_MOVE && state.pieceAt(targetOf(move)) === makePiece(ROOK, state.turn);
}

/** The bit of `ChessState.castling` that a rook on each square would hold. */
const CASTLING_RIGHTS = new Int32Array(64);
for (let right = 0; right < 16; right++) {
  CASTLING_RIGHTS[homeCorner(right >> 3) + (right & 7)] = 1 << right;
}

/** The rights that each piece gives up by moving at all. */
const KING_RIGHTS = new Int32Array(16).map((_, piece) =>
  roleOf(piece) === KING ? 0xff << (ownerOf(piece) * 8) : 0
);
/** Indexed by victim and piece: 0 if the move resets the fifty-move clock, and otherwise 1. */
const KEEPS_CLOCK = new Uint8Array(256).map((_, pair) =>
  Number(pair < 16 && roleOf(pair) !== PAWN)
);

/** Plays a legal move in place. */
export function applyMove(state: ChessState, move: number): void {
  const side = state.turn;
  const enPassant = state.enPassant;
  state.turn = side ^ 1;
  state.turnIsKnown = true;
  state.enPassant = NO_SQUARE;
  state.halfmoves++;
  state.fullmoves += side;
  if (move === NULL_MOVE) return;

  const from = originOf(move);
  const to = targetOf(move);
  const source = state.halfOf(from);
  const target = state.halfOf(to);
  const piece = source.pieceAt(from);
  const victim = target.pieceAt(to);
  source.put(from, EMPTY);
  // Tables replace branches here, since the CPU predicts the piece and the capture badly.
  state.castling &= ~(CASTLING_RIGHTS[from] | CASTLING_RIGHTS[to] | KING_RIGHTS[piece]);
  if (victim === makePiece(ROOK, side)) return castle(state, side, from, to);
  state.halfmoves *= KEEPS_CLOCK[(victim << 4) | piece];
  target.put(to, promotionOf(move) === EMPTY ? piece : makePiece(promotionOf(move), side));
  if (to === enPassant && roleOf(piece) === PAWN) state.put(passedPawn(to), EMPTY);
  const isDoubleStep = ((from ^ to ^ 16) | (roleOf(piece) ^ PAWN)) === 0;
  const passed = (from + to) >> 1;
  if (isDoubleStep && canCaptureEnPassant(state, passed)) state.enPassant = passed;
}

function castle(state: ChessState, side: number, king: number, rook: number): void {
  state.put(rook, EMPTY);
  state.put(castledRook(king, rook), makePiece(ROOK, side));
  state.put(castledKing(king, rook), makePiece(KING, side));
}

/** Where the moving piece ends up: in castling, the king. */
export function landingOf(state: ChessState, move: number): number {
  return isCastling(state, move) ? castledKing(originOf(move), targetOf(move)) : targetOf(move);
}

export function isEnPassant(state: ChessState, move: number): boolean {
  return targetOf(move) === state.enPassant && roleOf(state.pieceAt(originOf(move))) === PAWN;
}

/** The role that a move takes, or `EMPTY`. */
export function capturedRole(state: ChessState, move: number): number {
  if (move === NULL_MOVE || isCastling(state, move)) return EMPTY;
  return isEnPassant(state, move) ? PAWN : roleOf(state.pieceAt(targetOf(move)));
}
