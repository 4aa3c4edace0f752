// Castling by the Chess960 rule, of which the classical one is a special case.
import { highestBit } from "../base/bits.ts";
import { findAttackersThrough } from "./attacks.ts";
import { KING, makePiece, ROOK } from "./piece.ts";
import { NO_SQUARE, northBit, southBit, SquareSet } from "./square_set.ts";
import type { ChessState } from "./state.ts";

const E_FILE = 4;
const CORNER_FILES = 0x81;

const scratch = new SquareSet();

/** a1 or a8. */
export function homeCorner(side: number): number {
  return side * 56;
}

export function castledKing(king: number, rook: number): number {
  return (king & 56) + (rook > king ? 6 : 2);
}

export function castledRook(king: number, rook: number): number {
  return (king & 56) + (rook > king ? 5 : 3);
}

/** The files of the side's rooks that may still castle, a bit each. */
export function castlingFiles(state: ChessState, side: number): number {
  return (state.castling >> (side * 8)) & 0xff;
}

function homeRankOf(south: number, north: number, side: number): number {
  return side === 0 ? south & 0xff : north >>> 24;
}

/** The files from one square's to another's, both included. */
function fileSpan(one: number, other: number): number {
  return (2 << Math.max(one & 7, other & 7)) - (1 << Math.min(one & 7, other & 7));
}

/** Whether castling is legal, given that the king is not in check and the rook has the right. */
export function canCastle(state: ChessState, king: number, rook: number): boolean {
  const south = state.south.occupied & ~(southBit(king) | southBit(rook));
  const north = state.north.occupied & ~(northBit(king) | northBit(rook));
  const goal = castledKing(king, rook);
  const crossed = fileSpan(king, goal) | fileSpan(rook, castledRook(king, rook));
  if ((homeRankOf(south, north, state.turn) & crossed) !== 0) return false;
  for (let square = Math.min(king, goal); square <= Math.max(king, goal); square++) {
    // The king's own square is known to be safe, unless it stays there while its rook leaves.
    if (square === king && square !== goal) continue;
    if (!findAttackersThrough(state, square, state.turn ^ 1, south, north, scratch).isEmpty) {
      return false;
    }
  }
  return true;
}

/** Grants the right that FEN writes as K or Q, if the board supports it. */
export function grantWing(state: ChessState, side: number, kingside: boolean): void {
  const corner = homeCorner(side);
  const file = kingside ? 7 : 0;
  const isHome = state.pieceAt(corner + E_FILE) === makePiece(KING, side) &&
    state.pieceAt(corner + file) === makePiece(ROOK, side);
  if (isHome) state.castling |= 1 << (side * 8 + file);
  else grantOutermostRook(state, side, kingside);
}

/** Grants the right to the wing's outermost rook, which is what K or Q means in X-FEN. */
function grantOutermostRook(state: ChessState, side: number, kingside: boolean): void {
  const king = state.soleKing(side);
  if (king === NO_SQUARE || (king & 56) !== homeCorner(side)) return;
  state.findPieces(ROOK, side, scratch);
  const rooks = homeRankOf(scratch.south, scratch.north, side) & fileSpan(king, kingside ? 7 : 0);
  if (rooks === 0) return;
  const file = highestBit(kingside ? rooks : rooks & -rooks);
  if (state.chess960) grantFile(state, side, file);
  else state.lostCastling |= 1 << (side * 8 + file);
}

/** Switches the position to Chess960, and grants the claimed rights that classical chess refused. */
export function restoreLostCastling(state: ChessState): void {
  const lost = state.lostCastling;
  state.chess960 = true;
  state.lostCastling = 0;
  for (let right = 0; right < 16; right++) {
    if ((lost >> right) & 1) grantFile(state, right >> 3, right & 7);
  }
}

/**
 * Grants the right that Shredder-FEN writes as the rook's file, if the board supports it.
 * A right that classical chess cannot have makes the position one of Chess960.
 */
export function grantFile(state: ChessState, side: number, file: number): void {
  const corner = homeCorner(side);
  const king = state.soleKing(side);
  if (king === NO_SQUARE || (king & 56) !== corner) return;
  if (state.pieceAt(corner + file) !== makePiece(ROOK, side)) return;
  const wing = fileSpan(king, corner + file > king ? 7 : 0);
  state.castling = (state.castling & ~(wing << (side * 8))) | (1 << (side * 8 + file));
  if ((king & 7) !== E_FILE || ((1 << file) & CORNER_FILES) === 0) state.chess960 = true;
}
