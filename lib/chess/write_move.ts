// Writes chess moves in standard algebraic notation (SAN) and UCI notation.
import { FILE_LETTERS } from "../base/coordinates.ts";
import { castledKing } from "./castling.ts";
import { isInCheck, requirePlayable } from "./check.ts";
import { LegalMoves } from "./legal_moves.ts";
import {
  applyMove,
  capturedRole,
  isCastling,
  NULL_MOVE,
  originOf,
  promotionOf,
  targetOf,
} from "./move.ts";
import { findOrigins, isLegalFrom } from "./origins.ts";
import { type ChessRole, EMPTY, KING, PAWN, PIECE_LETTERS, roleName, roleOf } from "./piece.ts";
import { SQUARE_NAMES, SquareSet } from "./square_set.ts";
import { ChessState } from "./state.ts";
import { isStuck } from "./status.ts";

/** A legal chess move. */
export interface ChessMove {
  /** The square that the piece leaves, such as `"g1"`. */
  readonly from: string;
  /** Its target. In Chess960 a castling king moves onto its rook. */
  readonly to: string;
  /** Standard algebraic notation, such as `"Nf3"` or `"e8=Q#"`. */
  readonly san: string;
  /** UCI notation, such as `"g1f3"` or `"e7e8q"`. */
  readonly uci: string;
  /** The piece that moves. A null move has none. */
  readonly piece?: ChessRole;
  /** The piece that it takes, if any. */
  readonly captured?: ChessRole;
  /** What a pawn becomes, if it does. */
  readonly promotion?: ChessRole;
}

const legalMoves = new LegalMoves();
const origins = new SquareSet();
const after = new ChessState();

const SIGNS = ["", "+", "#"];
/** A cache of the SAN of moves that name no origin, since games repeat those often. */
const plainNames: (string | undefined)[] = new Array(8 * 2 * 64 * 4).fill(undefined);

const uciNames: (string | undefined)[] = new Array(64 * 64).fill(undefined);

/** Just enough of the origin to tell the move from those of like pieces to the same square. */
function disambiguation(state: ChessState, role: number, from: number, to: number): string {
  if (!findOrigins(state, role, to, origins).hasSeveral) return "";
  const rivals = origins.drain().filter((square) =>
    square !== from && isLegalFrom(state, role, square, to)
  );
  if (rivals.length === 0) return "";
  const name = SQUARE_NAMES[from];
  if (rivals.every((square) => (square & 7) !== (from & 7))) return name[0];
  return rivals.every((square) => square >> 3 !== from >> 3) ? name[1] : name;
}

/**
 * A move's SAN, from the positions before and after it. `isUnrivalled` promises that no other piece
 * of its kind can reach the same square, which saves looking for one.
 */
export function sanBetween(
  state: ChessState,
  move: number,
  next: ChessState,
  isUnrivalled: boolean = false,
): string {
  if (move === NULL_MOVE) return "--";
  const sign = !isInCheck(next, next.turn) ? 0 : isStuck(next) ? 2 : 1;
  const from = originOf(move);
  const to = targetOf(move);
  const role = roleOf(state.pieceAt(from));
  if (role === KING && isCastling(state, move)) return (to > from ? "O-O" : "O-O-O") + SIGNS[sign];
  const takes = role === PAWN ? (from & 7) !== (to & 7) : state.pieceAt(to) !== EMPTY;
  let origin = "";
  if (role === PAWN && takes) origin = FILE_LETTERS[from & 7];
  if (role !== PAWN && !isUnrivalled) origin = disambiguation(state, role, from, to);
  const promotion = promotionOf(move);
  if (origin !== "" || promotion !== EMPTY) return spell(role, origin, takes, to, promotion, sign);
  const entry = (role << 9) | (takes ? 256 : 0) | (to << 2) | sign;
  plainNames[entry] ??= spell(role, "", takes, to, EMPTY, sign);
  return plainNames[entry];
}

function spell(
  role: number,
  origin: string,
  takes: boolean,
  to: number,
  promotion: number,
  sign: number,
): string {
  return (role === PAWN ? "" : PIECE_LETTERS[role]) + origin + (takes ? "x" : "") +
    SQUARE_NAMES[to] +
    (promotion === EMPTY ? "" : `=${PIECE_LETTERS[promotion]}`) + SIGNS[sign];
}

export function writeSan(state: ChessState, move: number): string {
  applyMove(after.copyFrom(state), move);
  return sanBetween(state, move, after);
}

export function writeUci(state: ChessState, move: number): string {
  if (move === NULL_MOVE) return "0000";
  const from = originOf(move);
  const target = targetOf(move);
  const to = !state.chess960 && isCastling(state, move) ? castledKing(from, target) : target;
  uciNames[64 * from + to] ??= SQUARE_NAMES[from] + SQUARE_NAMES[to];
  const name = uciNames[64 * from + to] as string;
  return promotionOf(move) === EMPTY ? name : name + PIECE_LETTERS[promotionOf(move) + 8];
}

export function describeChessMove(state: ChessState, move: number): ChessMove {
  const uci = writeUci(state, move);
  const san = writeSan(state, move);
  if (move === NULL_MOVE) return { from: "", to: "", san, uci };
  const captured = capturedRole(state, move);
  const promotion = promotionOf(move);
  return {
    from: uci.slice(0, 2),
    to: uci.slice(2, 4),
    san,
    uci,
    piece: roleName(state.pieceAt(originOf(move))),
    ...captured !== EMPTY && { captured: roleName(captured) },
    ...promotion !== EMPTY && { promotion: roleName(promotion) },
  };
}

/** The legal moves in a fixed order: by origin and then target, from a1 to h8. */
export function listChessMoves(state: ChessState): number[] {
  requirePlayable(state);
  return legalMoves.find(state).toArray().sort((one, other) =>
    originOf(one) - originOf(other) || targetOf(one) - targetOf(other) || other - one
  );
}
