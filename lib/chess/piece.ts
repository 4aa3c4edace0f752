/** A kind of chess piece. */
export type ChessRole = "pawn" | "knight" | "bishop" | "rook" | "queen" | "king";

// A piece is four bits: its role in the low three, and its side above them.
export const EMPTY = 0;
export const PAWN = 1;
export const KNIGHT = 2;
export const BISHOP = 3;
export const ROOK = 4;
export const QUEEN = 5;
export const KING = 6;
/** The one unused role, with which readers mark a character that is no piece. */
export const NO_ROLE = 7;

/** Each piece's letter, at its code. */
export const PIECE_LETTERS = ".PNBRQK??pnbrqk";

export const ROLE_NAMES: readonly ChessRole[] = [
  "pawn",
  "knight",
  "bishop",
  "rook",
  "queen",
  "king",
];

export function makePiece(role: number, side: number): number {
  return role | (side << 3);
}

export function roleOf(piece: number): number {
  return piece & 7;
}

export function ownerOf(piece: number): number {
  return piece >> 3;
}

export function roleName(piece: number): ChessRole {
  return ROLE_NAMES[roleOf(piece) - 1];
}
