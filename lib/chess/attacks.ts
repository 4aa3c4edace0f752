// Which squares pieces attack. Sliders use "kindergarten" look-ups: one multiplication gathers a
// line's blockers into a byte, and a small table says how far a piece gets along such a line.
import { highestBit } from "../base/bits.ts";
import { keepUnblocked } from "./rays.ts";
import { BISHOP, KING, KNIGHT, makePiece, ownerOf, PAWN, QUEEN, roleOf, ROOK } from "./piece.ts";
import type { SquareSet } from "./square_set.ts";
import type { ChessState } from "./state.ts";
import {
  BLACK_PAWN_STEPS,
  DIAGONAL_STEPS,
  KNIGHT_STEPS,
  reachTable,
  type Step,
  STRAIGHT_STEPS,
  WHITE_PAWN_STEPS,
} from "./steps.ts";

const A_FILE = 0x01010101;

const KNIGHT_ATTACKS = reachTable(KNIGHT_STEPS, 1);
const KING_ATTACKS = reachTable([...DIAGONAL_STEPS, ...STRAIGHT_STEPS], 1);
const PAWN_ATTACKS = new Int32Array(256);
PAWN_ATTACKS.set(reachTable(WHITE_PAWN_STEPS, 1));
PAWN_ATTACKS.set(reachTable(BLACK_PAWN_STEPS, 1), 128);

const RANKS = reachTable([[1, 0], [-1, 0]], 7);
const RISING_DIAGONALS = reachTable([[1, 1], [-1, -1]], 7);
const FALLING_DIAGONALS = reachTable([[1, -1], [-1, 1]], 7);
const DIAGONALS = RISING_DIAGONALS.map((squares, at) => squares | FALLING_DIAGONALS[at]);
const STRAIGHTS = reachTable(STRAIGHT_STEPS, 7);

/** What each role but the pawn reaches on an empty board. */
const REACH = new Int32Array((KING + 1) * 128);
REACH.set(KNIGHT_ATTACKS, KNIGHT * 128);
REACH.set(DIAGONALS, BISHOP * 128);
REACH.set(STRAIGHTS, ROOK * 128);
REACH.set(DIAGONALS.map((squares, at) => squares | STRAIGHTS[at]), QUEEN * 128);
REACH.set(KING_ATTACKS, KING * 128);

/**
 * The squares that each piece may come from on an empty board. Rows 0 to 15 are for quiet moves,
 * and rows 16 to 31 for captures.
 */
const ORIGINS = new Int32Array(32 * 128);
for (let side = 0; side < 2; side++) {
  const row = makePiece(0, side) * 128;
  const pawn = row + PAWN * 128;
  const back: Step[] = [[0, 2 * side - 1]];
  const steps = reachTable(back, 1);
  const leaps = reachTable(back, 2);
  ORIGINS.set(REACH, row);
  ORIGINS.set(REACH, row + 16 * 128);
  ORIGINS.set(steps.map((step, at) => ((at >> 3) & 7) === 3 + side ? leaps[at] : step), pawn);
  ORIGINS.set(PAWN_ATTACKS.subarray((side ^ 1) * 128).subarray(0, 128), pawn + 16 * 128);
}

/** What a slider reaches in a line of eight, indexed by its place and the six inner blockers. */
const SLIDES = new Int32Array(8 * 64).map((_, entry) => {
  const slider = 1 << (entry >> 6);
  const blockers = (entry & 63) << 1;
  const above = blockers & -(slider << 1);
  const below = (blockers & (slider - 1)) | 1;
  return ((((above & -above) << 1) - (1 << highestBit(below))) & 0xff) ^ slider;
});
const SLIDES_ACROSS_FILES = SLIDES.map((places) => Math.imul(places, A_FILE));
/** `SLIDES` turned onto the a-file. Each byte has the south half in bit 0, the north in bit 4. */
const SLIDES_ALONG_FILE = SLIDES.map((places) =>
  upTheFile(places & 15) | (upTheFile(places >> 4) << 4)
);

/** Four bits, moved to the a-file of four ranks. */
function upTheFile(bits: number): number {
  return (bits * 0x204081) & A_FILE;
}

/** The files that a slider reaches, on every rank, given the blockers on its rank or diagonal. */
function filesReached(square: number, blockers: number): number {
  return SLIDES_ACROSS_FILES[((square & 7) << 6) | ((Math.imul(blockers, A_FILE) >> 25) & 63)];
}

// The functions below add attacked squares to `out`. `south` and `north` are the occupied squares.

export function addDiagonalAttacks(
  square: number,
  south: number,
  north: number,
  out: SquareSet,
): void {
  const risingSouth = RISING_DIAGONALS[square];
  const risingNorth = RISING_DIAGONALS[square | 64];
  const fallingSouth = FALLING_DIAGONALS[square];
  const fallingNorth = FALLING_DIAGONALS[square | 64];
  const rising = filesReached(square, (south & risingSouth) | (north & risingNorth));
  const falling = filesReached(square, (south & fallingSouth) | (north & fallingNorth));
  out.south |= (rising & risingSouth) | (falling & fallingSouth);
  out.north |= (rising & risingNorth) | (falling & fallingNorth);
}

export function addStraightAttacks(
  square: number,
  south: number,
  north: number,
  out: SquareSet,
): void {
  const rankSouth = RANKS[square];
  const rankNorth = RANKS[square | 64];
  const across = filesReached(square, (south & rankSouth) | (north & rankNorth));
  const file = square & 7;
  const column = ((south >> file) & A_FILE) | (((north >> file) & A_FILE) << 4);
  const blockers = (Math.imul(column, 0x01020408) >> 25) & 63;
  const along = SLIDES_ALONG_FILE[((square >> 3) << 6) | blockers];
  out.south |= (across & rankSouth) | ((along & A_FILE) << file);
  out.north |= (across & rankNorth) | (((along >> 4) & A_FILE) << file);
}

export function addKnightAttacks(square: number, out: SquareSet): void {
  out.south |= KNIGHT_ATTACKS[square];
  out.north |= KNIGHT_ATTACKS[square | 64];
}

export function addKingAttacks(square: number, out: SquareSet): void {
  out.south |= KING_ATTACKS[square];
  out.north |= KING_ATTACKS[square | 64];
}

export function addPawnAttacks(square: number, side: number, out: SquareSet): void {
  out.south |= PAWN_ATTACKS[(side << 7) | square];
  out.north |= PAWN_ATTACKS[(side << 7) | square | 64];
}

/** Adds the squares that a piece on a square attacks. */
export function addAttacks(
  piece: number,
  square: number,
  south: number,
  north: number,
  out: SquareSet,
): void {
  const role = roleOf(piece);
  if (role === PAWN) addPawnAttacks(square, ownerOf(piece), out);
  else if (role === KNIGHT) addKnightAttacks(square, out);
  else if (role === KING) addKingAttacks(square, out);
  else {
    if (role !== ROOK) addDiagonalAttacks(square, south, north, out);
    if (role !== BISHOP) addStraightAttacks(square, south, north, out);
  }
}

/** Keeps the squares that a role other than the pawn reaches from `square` on an empty board. */
export function keepReach(role: number, square: number, squares: SquareSet): void {
  squares.south &= REACH[(role << 7) | square];
  squares.north &= REACH[(role << 7) | square | 64];
}

/** Keeps the squares from which a piece gets to `to` on an empty board. `takes` is 0 in a quiet move. */
export function keepOrigins(piece: number, takes: number, to: number, squares: SquareSet): void {
  const entry = ((piece | ((takes + 15) & 16)) << 7) | to;
  squares.south &= ORIGINS[entry];
  squares.north &= ORIGINS[entry | 64];
}

/** Fills `out` with the pieces of side `by` that would attack a square if nothing stood between. */
export function findAimers(
  state: ChessState,
  square: number,
  by: number,
  out: SquareSet,
): SquareSet {
  const pawnSquare = ((by ^ 1) << 7) | square;
  return out.assign(
    state.south.piecesOn(
      by,
      PAWN_ATTACKS[pawnSquare],
      KNIGHT_ATTACKS[square],
      KING_ATTACKS[square],
      DIAGONALS[square],
      STRAIGHTS[square],
    ),
    state.north.piecesOn(
      by,
      PAWN_ATTACKS[pawnSquare | 64],
      KNIGHT_ATTACKS[square | 64],
      KING_ATTACKS[square | 64],
      DIAGONALS[square | 64],
      STRAIGHTS[square | 64],
    ),
  );
}

/**
 * Fills `out` with the pieces of side `by` that attack a square.
 * The blockers are given apart from the board, so that a move can be tried without playing it.
 */
export function findAttackersThrough(
  state: ChessState,
  square: number,
  by: number,
  southBlockers: number,
  northBlockers: number,
  out: SquareSet,
): SquareSet {
  return keepUnblocked(square, southBlockers, northBlockers, findAimers(state, square, by, out));
}

export function findAttackers(
  state: ChessState,
  square: number,
  by: number,
  out: SquareSet,
): SquareSet {
  return findAttackersThrough(state, square, by, state.south.occupied, state.north.occupied, out);
}
