import { WHITE } from "../base/color.ts";
import { addPawnAttacks, findAttackersThrough } from "./attacks.ts";
import { EMPTY, makePiece, PAWN } from "./piece.ts";
import { NO_SQUARE, northBit, southBit, SquareSet } from "./square_set.ts";
import type { ChessState } from "./state.ts";

const attackers = new SquareSet();
const capturers = new SquareSet();

/** The square of the pawn that has just passed over `target`. */
export function passedPawn(target: number): number {
  return target ^ 8;
}

/** Whether the board looks as if a pawn of the side that just moved passed over `target`. */
export function supportsEnPassant(state: ChessState, target: number): boolean {
  const ahead = state.turn === WHITE ? 8 : -8;
  return target >> 3 === (state.turn === WHITE ? 5 : 2) &&
    state.pieceAt(passedPawn(target)) === makePiece(PAWN, state.turn ^ 1) &&
    state.pieceAt(target) === EMPTY && state.pieceAt(target + ahead) === EMPTY;
}

/** Whether en passant leaves the king safe. It empties two squares, so pin masks cannot tell. */
export function isSafeEnPassant(state: ChessState, from: number, target: number): boolean {
  const victim = passedPawn(target);
  const south = (state.south.occupied & ~(southBit(from) | southBit(victim))) | southBit(target);
  const north = (state.north.occupied & ~(northBit(from) | northBit(victim))) | northBit(target);
  findAttackersThrough(state, state.soleKing(state.turn), state.turn ^ 1, south, north, attackers);
  return ((attackers.south & south) | (attackers.north & north)) === 0;
}

export function canCaptureEnPassant(state: ChessState, target: number): boolean {
  const { south, north, turn } = state;
  addPawnAttacks(target, turn ^ 1, capturers.assign(0, 0));
  capturers.south &= south.pawns & south.side(turn);
  capturers.north &= north.pawns & north.side(turn);
  while (!capturers.isEmpty) {
    if (isSafeEnPassant(state, capturers.pop(), target)) return true;
  }
  return false;
}

/** The en passant square if a pawn may really take there, and otherwise `NO_SQUARE`. */
export function legalEnPassant(state: ChessState): number {
  const isLegal = state.enPassant !== NO_SQUARE && state.soleKing(state.turn) !== NO_SQUARE &&
    canCaptureEnPassant(state, state.enPassant);
  return isLegal ? state.enPassant : NO_SQUARE;
}
