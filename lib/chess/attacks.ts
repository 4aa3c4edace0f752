// Which squares pieces attack. Sliders use "kindergarten" look-ups: one multiplication gathers a
// line's blockers into a byte, and a small table says how far a piece gets along such a line.
// That takes no branch, and on varied boards it is mispredicted branches that cost the time.
import { SquareSet } from "./square_set.ts";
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

const RANKS = lineTable([1, 0]);
const RISING_DIAGONALS = lineTable([1, 1]);
const FALLING_DIAGONALS = lineTable([1, -1]);

/** Both are indexed by the slider's place in its line and the line's six inner blockers. */
const SLIDES_ACROSS_FILES = slideTable((place) => A_FILE << place);
const SLIDES_ALONG_FILE = slideTable((place) => 1 << ((place & 3) * 8 + (place & 4)));

const diagonals = new SquareSet(), straights = new SquareSet();

function lineTable([files, ranks]: Step): Int32Array {
  return reachTable([[files, ranks], [-files, -ranks]], 7);
}

function slideTable(bitsOf: (place: number) => number): Int32Array {
  const table = new Int32Array(8 * 64);
  for (let entry = 0; entry < table.length; entry++) {
    const blockers = (entry & 63) << 1;
    for (let step = -1; step <= 1; step += 2) {
      for (let place = (entry >> 6) + step; place >= 0 && place < 8; place += step) {
        table[entry] |= bitsOf(place);
        if ((blockers >> place) & 1) break;
      }
    }
  }
  return table;
}

/** The files that a slider reaches, on every rank, given the blockers on its rank or diagonal. */
function filesReached(square: number, blockers: number): number {
  return SLIDES_ACROSS_FILES[((square & 7) << 6) | ((Math.imul(blockers, A_FILE) >> 25) & 63)];
}

// Each of these adds to `out`. `south` and `north` are the occupied squares.

export function addDiagonalAttacks(
  square: number,
  south: number,
  north: number,
  out: SquareSet,
): void {
  const risingSouth = RISING_DIAGONALS[square], risingNorth = RISING_DIAGONALS[square | 64];
  const fallingSouth = FALLING_DIAGONALS[square], fallingNorth = FALLING_DIAGONALS[square | 64];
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
  const rankSouth = RANKS[square], rankNorth = RANKS[square | 64];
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

/**
 * Fills `out` with the pieces of side `by` that attack a square, by looking outward from it.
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
  addDiagonalAttacks(square, southBlockers, northBlockers, diagonals.assign(0, 0));
  addStraightAttacks(square, southBlockers, northBlockers, straights.assign(0, 0));
  const pawnSquare = ((by ^ 1) << 7) | square;
  return out.assign(
    state.south.piecesOn(
      by,
      PAWN_ATTACKS[pawnSquare],
      KNIGHT_ATTACKS[square],
      KING_ATTACKS[square],
      diagonals.south,
      straights.south,
    ),
    state.north.piecesOn(
      by,
      PAWN_ATTACKS[pawnSquare | 64],
      KNIGHT_ATTACKS[square | 64],
      KING_ATTACKS[square | 64],
      diagonals.north,
      straights.north,
    ),
  );
}

export function findAttackers(
  state: ChessState,
  square: number,
  by: number,
  out: SquareSet,
): SquareSet {
  return findAttackersThrough(state, square, by, state.south.occupied, state.north.occupied, out);
}
