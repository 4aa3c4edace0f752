// Bitboards of the position as the side to move sees it: the free squares, and the enemy pieces.
// The capture search lifts pieces off this view, so the position itself is never touched.
import type { DraughtsState } from "./state.ts";

/** Empty words lie below and above the board, as far as any jump can overshoot it. */
const MARGIN = 3;
const free = new Int32Array(6 + 2 * MARGIN);
const foes = new Int32Array(6 + 2 * MARGIN);

/** For each pair of ranks, the mover's pieces that may have a capture and are yet to be tried. */
const jumpers = new Int32Array(8);

/**
 * Looks at a position, and returns the set of rank pairs that have jumpers. Men that capture along
 * diagonals are tested a word at a time; other pieces are left to the search.
 */
export function viewPosition(state: DraughtsState): number {
  const { turn, variant } = state;
  const pairs = variant.pairs & 7;
  const pairOfRanks = variant.pairOfRanks | 0;
  const directions = variant.manCaptures[turn];
  // These three masks are all ones or all zeros, which saves branches in the loop. `everyMan` is
  // set where men capture along ranks and files too, so that no man can be ruled out here.
  const northward = (directions << 31) >> 31;
  const southward = (directions << 29) >> 31;
  const everyMan = (0x0f - directions) >> 31;
  let foesBelow = state.pieces(0, turn ^ 1);
  let ownBelow = state.pieces(0, turn);
  let freeBelow = pairOfRanks ^ ownBelow ^ foesBelow;
  let found = 0;
  let ableBelow = everyMan;
  foes[MARGIN] = foesBelow;
  free[MARGIN] = freeBelow;
  // A jump can cross into the next pair of ranks, so each round completes the pair below it.
  for (let pair = 1; pair < pairs; pair++) {
    const own = state.pieces(pair, turn);
    const foe = state.pieces(pair, turn ^ 1);
    const vacant = pairOfRanks ^ own ^ foe;
    foes[MARGIN + pair] = foe;
    free[MARGIN + pair] = vacant;
    const between = (foesBelow >> 16) | (foe << 16);
    ableBelow |= (takeoffs(between, vacant) & northward) | state.kings(pair - 1);
    found |= listJumpers(pair - 1, ownBelow & ableBelow);
    ableBelow = (takeoffs(between, freeBelow) & southward) | everyMan;
    ownBelow = own;
    foesBelow = foe;
    freeBelow = vacant;
  }
  // Clear the words above the board, which a larger board may have filled earlier.
  free[MARGIN + pairs] = 0;
  free[MARGIN + pairs + 1] = 0;
  foes[MARGIN + pairs] = 0;
  return found | listJumpers(pairs - 1, ownBelow & (ableBelow | state.kings(pairs - 1)));
}

/** Stores a pair's jumpers. Returns `1 << pair` if there are any, and otherwise 0. */
function listJumpers(pair: number, squares: number): number {
  jumpers[pair] = squares;
  return ((0 - squares) >>> 31) << pair;
}

/** Takes one of a pair's jumpers off the list, and returns its square. */
export function nextJumper(pair: number): number {
  const bit = 31 - Math.clz32(jumpers[pair]);
  jumpers[pair] ^= 1 << bit;
  return (pair << 5) | bit;
}

/** 1 if the pair has no jumper left, and otherwise 0. */
export function isExhausted(pair: number): number {
  return (jumpers[pair] - 1) >>> 31;
}

/** The squares from which a diagonal jump passes over `victims` and ends on `landings`. */
function takeoffs(victims: number, landings: number): number {
  return ((victims >> 1) & (landings >> 2)) | ((victims << 1) & (landings << 2));
}

export function isFree(square: number): boolean {
  return ((free[MARGIN + (square >> 5)] >> square) & 1) === 1;
}

export function toggleFree(square: number): void {
  free[MARGIN + (square >> 5)] ^= 1 << square;
}

export function toggleFoe(square: number): void {
  foes[MARGIN + (square >> 5)] ^= 1 << square;
}

/**
 * The foes left on a third of the largest board, as a word that tells apart any two sets of one
 * piece's victims. Only an 8x8 game mixes the two colours of squares within a move, so on larger
 * boards a pair's two ranks can lie on top of each other.
 */
export function foesLeft(third: number, boardSize: number): number {
  const lower = foes[MARGIN + 2 * third];
  const upper = foes[MARGIN + 2 * third + 1];
  const fold = boardSize > 8 ? 16 : 8;
  return ((lower ^ (lower >> fold)) & 0xffff) | ((upper ^ (upper >> fold)) << 16);
}

/** The squares of a pair of ranks from which one step reaches a free square. */
export function freeAfterStep(pair: number, step: number): number {
  const word = MARGIN + pair + (step >> 5);
  return (free[word] >> step) | (free[word + 1] << (32 - (step & 31)));
}

function canJump(square: number, step: number): number {
  const victim = square + step;
  const landing = victim + step;
  return (foes[MARGIN + (victim >> 5)] >> victim) & (free[MARGIN + (landing >> 5)] >> landing) & 1;
}

/** The diagonal directions in which a piece can jump a neighbour. */
export function diagonalJumps(square: number): number {
  // Each of these has the square to the west in bit 0. The one to the east is in bit 2 or 4.
  const above = (foes[MARGIN + ((square + 16) >> 5)] << 1) >> (square ^ 16);
  const below = (foes[MARGIN + ((square - 16) >> 5)] << 1) >> (square ^ 16);
  const farAbove = (free[MARGIN + 1 + (square >> 5)] << 2) >> square;
  const farBelow = (free[MARGIN - 1 + (square >> 5)] << 2) >> square;
  return ((above >> 2) & (farAbove >> 4) & 1) | ((above & farAbove & 1) << 1) |
    ((below & farBelow & 1) << 2) | ((below << 1) & (farBelow >> 1) & 8);
}

/** Those of `directions` in which a piece can jump a neighbour, or with `flies` the first piece. */
export function jumpsAlong(
  square: number,
  directions: number,
  steps: Int32Array,
  flies: boolean,
): number {
  let open = 0;
  for (let direction = 0; directions >> direction !== 0; direction++) {
    if (((directions >> direction) & 1) === 0) continue;
    const step = steps[direction];
    let takeoff = square;
    while (flies && isFree(takeoff + step)) takeoff += step;
    open |= canJump(takeoff, step) << direction;
  }
  return open;
}

/**
 * On an 8x8 board, a man that jumps along diagonals can only ever land on 8 squares, with 9 jumps
 * between them. This says which of the 9 are open, in 11 bits.
 */
export function openJumpsAround(start: number): number {
  // Every other rank and file is gathered into a 4x4 grid, a byte to a row, and so are the 3x3
  // squares between them. The man's landings are one colour of that grid's own checkering.
  const shift = start & 17;
  const word = MARGIN + ((start >> 4) & 1);
  const between = (shift ^ 16) + 1;
  const checkering = 0x44114411 ^ (0x55555555 & (0 - (((start >> 5) ^ (start >> 1)) & 1)));
  const vacated = 1 << (((start >> 2) & 0x18) | (start & 6));
  const landings = checkering &
    (vacated | ((free[MARGIN] >> shift) & 0xff) | (((free[MARGIN + 1] >> shift) & 0xff) << 8) |
      (((free[MARGIN + 2] >> shift) & 0xff) << 16) | ((free[MARGIN + 3] >> shift) << 24));
  const victims = ((foes[word] >> between) & 0x15) | (((foes[word + 1] >> between) & 0x15) << 8) |
    (((foes[word + 2] >> between) & 0x15) << 16);
  const open = victims & ((landings & (landings >> 10)) | ((landings >> 2) & (landings >> 8)));
  return (open & 0x15) | ((open >> 7) & 0x2a) | ((open >> 10) & 0x540);
}
