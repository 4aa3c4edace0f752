import { FILE_LETTERS } from "../board/coordinates.ts";
import { castledKing } from "./castling.ts";
import { isInCheck, requirePlayable } from "./check.ts";
import { LegalMoves } from "./legal_moves.ts";
import { applyMove, isCastling, NULL_MOVE, originOf, promotionOf, targetOf } from "./move.ts";
import { EMPTY, PAWN, PIECE_LETTERS, roleOf } from "./piece.ts";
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
}

const legalMoves = new LegalMoves();
const origins = new SquareSet();
const goal = new SquareSet();
const after = new ChessState();

/** Just enough of the origin to tell the move from those of like pieces to the same square. */
function disambiguation(state: ChessState, role: number, from: number, to: number): string {
  if (state.findPieces(role, state.turn, origins).size === 1) return "";
  const rivals = legalMoves.find(state, origins, goal.assignSquare(to)).toArray()
    .map(originOf).filter((square) => square !== from);
  if (rivals.length === 0) return "";
  const name = SQUARE_NAMES[from];
  if (rivals.every((square) => (square & 7) !== (from & 7))) return name[0];
  return rivals.every((square) => square >> 3 !== from >> 3) ? name[1] : name;
}

function sanWithoutSign(state: ChessState, move: number): string {
  const from = originOf(move), to = targetOf(move);
  if (isCastling(state, move)) return to > from ? "O-O" : "O-O-O";
  const role = roleOf(state.pieceAt(from));
  if (role !== PAWN) {
    const capture = state.pieceAt(to) === EMPTY ? "" : "x";
    return PIECE_LETTERS[role] + disambiguation(state, role, from, to) + capture + SQUARE_NAMES[to];
  }
  const capture = (from & 7) === (to & 7) ? "" : `${FILE_LETTERS[from & 7]}x`;
  const promotion = promotionOf(move) === EMPTY ? "" : `=${PIECE_LETTERS[promotionOf(move)]}`;
  return capture + SQUARE_NAMES[to] + promotion;
}

export function writeSan(state: ChessState, move: number): string {
  if (move === NULL_MOVE) return "--";
  const san = sanWithoutSign(state, move);
  applyMove(after.copyFrom(state), move);
  if (!isInCheck(after, after.turn)) return san;
  return san + (isStuck(after) ? "#" : "+");
}

export function writeUci(state: ChessState, move: number): string {
  if (move === NULL_MOVE) return "0000";
  const from = originOf(move), target = targetOf(move);
  const to = !state.chess960 && isCastling(state, move) ? castledKing(from, target) : target;
  const promotion = promotionOf(move) === EMPTY ? "" : PIECE_LETTERS[promotionOf(move) + 8];
  return SQUARE_NAMES[from] + SQUARE_NAMES[to] + promotion;
}

export function describeChessMove(state: ChessState, move: number): ChessMove {
  const uci = writeUci(state, move);
  const [from, to] = move === NULL_MOVE ? ["", ""] : [uci.slice(0, 2), uci.slice(2, 4)];
  return { from, to, san: writeSan(state, move), uci };
}

/** The legal moves in a fixed order: by origin and then target, from a1 to h8. */
export function listChessMoves(state: ChessState): number[] {
  requirePlayable(state);
  return legalMoves.find(state).toArray().sort((one, other) =>
    originOf(one) - originOf(other) || targetOf(one) - targetOf(other) || other - one
  );
}
