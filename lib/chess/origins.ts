// Finds the pieces that may move to a square, by looking outward from that square (reverse attack
// look-up). Reading or naming one move thus needs no list of all legal moves.
import { findAimers, keepOrigins } from "./attacks.ts";
import { isSafeEnPassant } from "./en_passant.ts";
import { keepUnblocked } from "./rays.ts";
import * as pieces from "./piece.ts";
import * as squareSets from "./square_set.ts";
import { SquareSet } from "./square_set.ts";
import type { ChessState } from "./state.ts";

// V8 inlines local constants but not imported ones. These copies make replay 7% faster.
const { EMPTY, makePiece, ownerOf, PAWN, roleOf } = pieces;
const { northBit, southBit } = squareSets;

const attackers = new SquareSet();
const scratch = new SquareSet();

/** Whether the mover's king is safe once a piece has moved. Not for castling or en passant. */
export function leavesKingSafe(state: ChessState, from: number, to: number): boolean {
  const king = state.soleKing(state.turn);
  const target = from === king ? to : king;
  findAimers(state, target, state.turn ^ 1, attackers);
  if (attackers.isEmpty) return true;
  const southTo = southBit(to);
  const northTo = northBit(to);
  return keepUnblocked(
    target,
    (state.south.occupied ^ southBit(from)) | southTo,
    (state.north.occupied ^ northBit(from)) | northTo,
    attackers.assign(attackers.south & ~southTo, attackers.north & ~northTo),
  ).isEmpty;
}

/** Fills `out` with the mover's pieces of a role that reach a square, whatever that does to the king. */
export function findOrigins(
  state: ChessState,
  role: number,
  to: number,
  out: SquareSet,
): SquareSet {
  const victim = state.pieceAt(to);
  // The product is 0 unless the mover's own piece stands there. It saves a branch.
  if (roleOf(victim) * (ownerOf(victim) ^ state.turn ^ 1) !== 0) return out.assign(0, 0);
  const takes = victim | Number(to === state.enPassant);
  keepOrigins(makePiece(role, state.turn), takes, to, state.findPieces(role, state.turn, out));
  return keepUnblocked(to, state.south.occupied, state.north.occupied, out);
}

/** Whether the move of a piece that `findOrigins` found is legal. */
export function isLegalFrom(state: ChessState, role: number, from: number, to: number): boolean {
  return to === state.enPassant && role === PAWN
    ? isSafeEnPassant(state, from, to)
    : leavesKingSafe(state, from, to);
}

/** Whether the mover has a piece on one square that may go to another. Castling does not count. */
export function canMove(state: ChessState, from: number, to: number): boolean {
  const piece = state.pieceAt(from);
  const role = roleOf(piece);
  return piece !== EMPTY && ownerOf(piece) === state.turn &&
    findOrigins(state, role, to, scratch).has(from) && isLegalFrom(state, role, from, to);
}

export function isPromotionSquare(square: number): boolean {
  return square < 8 || square >= 56;
}
