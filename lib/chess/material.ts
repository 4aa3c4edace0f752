// What the pieces on a board add up to.
import { bitCount } from "../base/bits.ts";
import { BLACK, WHITE } from "../base/color.ts";
import { BISHOP, KING, KNIGHT, makePiece, PAWN, PIECE_LETTERS, QUEEN, ROOK } from "./piece.ts";
import { SquareSet } from "./square_set.ts";
import type { ChessState } from "./state.ts";

/** By role. A king outweighs anything that could be had for it. */
export const WORTH: readonly number[] = [0, 1, 3, 3, 5, 9, 100];
const STRONGEST_FIRST = [KING, QUEEN, ROOK, BISHOP, KNIGHT, PAWN];

/** The dark squares of either half of the board. */
export const DARK_SQUARES = 0xaa55aa55 | 0;

const pieces = /* @__PURE__ */ new SquareSet();

export function countPieces(state: ChessState, role: number, side: number): number {
  return state.findPieces(role, side, pieces).size;
}

/** A bit for each pawn on its side's second rank: White's in the low byte, by file. */
export function homePawns({ south, north }: ChessState): number {
  return ((south.pawns & ~south.black & 0xff00) | (north.pawns & north.black & 0xff0000)) >> 8;
}

export function countChessPieces({ south, north }: ChessState): number {
  return bitCount(south.occupied) + bitCount(north.occupied);
}

/** How many there are of each piece, by its code. */
export function pieceCounts(state: ChessState): number[] {
  const counts = new Array<number>(16).fill(0);
  for (let role = PAWN; role <= KING; role++) {
    counts[makePiece(role, WHITE)] = countPieces(state, role, WHITE);
    counts[makePiece(role, BLACK)] = countPieces(state, role, BLACK);
  }
  return counts;
}

/** White's worth less Black's. */
export function chessBalance(state: ChessState): number {
  let balance = 0;
  for (let role = PAWN; role < KING; role++) {
    balance += WORTH[role] * (countPieces(state, role, WHITE) - countPieces(state, role, BLACK));
  }
  return balance;
}

/** "KRPvKR": White's pieces, and then Black's. */
export function materialName(state: ChessState): string {
  let name = "";
  for (let side = WHITE; side <= BLACK; side++) {
    if (side === BLACK) name += "v";
    for (const role of STRONGEST_FIRST) {
      name += PIECE_LETTERS[role].repeat(countPieces(state, role, side));
    }
  }
  return name;
}

/** Whether no series of moves can mate: bare kings, a lone knight, or bishops all on one colour. */
export function isInsufficient({ south, north }: ChessState): boolean {
  if ((south.pawns | north.pawns | south.straightSliders | north.straightSliders) !== 0) {
    return false;
  }
  const knights = bitCount(south.knights) + bitCount(north.knights);
  const bishops = south.diagonalSliders | north.diagonalSliders;
  if (knights > 0) return knights === 1 && bishops === 0;
  return (bishops & DARK_SQUARES) === 0 || (bishops & ~DARK_SQUARES) === 0;
}
