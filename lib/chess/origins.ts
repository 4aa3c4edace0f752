// Which pieces may move to a square. Reading or naming one move needs no more than this look
// outward from its target, and one from the king.
import { addPawnAttacks, findAimers, keepReach } from "./attacks.ts";
import { isSafeEnPassant } from "./en_passant.ts";
import { keepUnblocked } from "./lines.ts";
import { EMPTY, makePiece, ownerOf, PAWN, roleOf } from "./piece.ts";
import { NO_SQUARE, northBit, southBit, SquareSet } from "./square_set.ts";
import type { ChessState } from "./state.ts";

const attackers = new SquareSet();
const scratch = new SquareSet();

/** Whether the mover's king is safe once a piece has moved. Not for castling or en passant. */
export function leavesKingSafe(state: ChessState, from: number, to: number): boolean {
  const king = state.soleKing(state.turn), target = from === king ? to : king;
  findAimers(state, target, state.turn ^ 1, attackers);
  if (attackers.isEmpty) return true;
  const southTo = southBit(to), northTo = northBit(to);
  return keepUnblocked(
    target,
    (state.south.occupied ^ southBit(from)) | southTo,
    (state.north.occupied ^ northBit(from)) | northTo,
    attackers.assign(attackers.south & ~southTo, attackers.north & ~northTo),
  ).isEmpty;
}

/** The square of the pawn that can step straight to an empty square, or `NO_SQUARE`. */
function pusherTo(state: ChessState, to: number): number {
  const { turn } = state, back = turn * 16 - 8, pawn = makePiece(PAWN, turn);
  const behind = to + back;
  if ((behind & ~63) !== 0) return NO_SQUARE;
  const piece = state.pieceAt(behind);
  if (piece === pawn) return behind;
  const mayLeap = piece === EMPTY && to >> 3 === 3 + turn;
  return mayLeap && state.pieceAt(behind + back) === pawn ? behind + back : NO_SQUARE;
}

function findPawnOrigins(state: ChessState, to: number, isEmpty: boolean, out: SquareSet): void {
  if (isEmpty && to !== state.enPassant) {
    const from = pusherTo(state, to);
    if (from === NO_SQUARE) out.assign(0, 0);
    else out.assignSquare(from);
    return;
  }
  const { south, north, turn } = state;
  addPawnAttacks(to, turn ^ 1, out.assign(0, 0));
  out.assign(
    out.south & south.pawns & south.side(turn),
    out.north & north.pawns & north.side(turn),
  );
}

/** Fills `out` with the mover's pieces of a role that reach a square, whatever that does to the king. */
export function findOrigins(
  state: ChessState,
  role: number,
  to: number,
  out: SquareSet,
): SquareSet {
  const victim = state.pieceAt(to);
  if (victim !== EMPTY && ownerOf(victim) === state.turn) return out.assign(0, 0);
  if (role === PAWN) {
    findPawnOrigins(state, to, victim === EMPTY, out);
    return out;
  }
  keepReach(role, to, state.findPieces(role, state.turn, out));
  return keepUnblocked(to, state.south.occupied, state.north.occupied, out);
}

/** For a piece that `findOrigins` found. */
export function isLegalFrom(state: ChessState, role: number, from: number, to: number): boolean {
  return role === PAWN && to === state.enPassant
    ? isSafeEnPassant(state, from, to)
    : leavesKingSafe(state, from, to);
}

/** Whether the mover has a piece on one square that may go to another. Castling does not count. */
export function canMove(state: ChessState, from: number, to: number): boolean {
  const piece = state.pieceAt(from), role = roleOf(piece);
  return piece !== EMPTY && ownerOf(piece) === state.turn &&
    findOrigins(state, role, to, scratch).has(from) && isLegalFrom(state, role, from, to);
}

export function isPromotionSquare(square: number): boolean {
  return square < 8 || square >= 56;
}
