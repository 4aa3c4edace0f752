// Single jumps: which pieces have one, and in which directions.
import { bitAt, type DraughtsState, FREE, KINGS, piecesOf } from "./state.ts";

/** The files from which a diagonal jump passes over `foes` onto `free`, two ranks on. */
function diagonalTakeoffs(foes: number, free: number): number {
  return ((foes >> 1) & (free >> 2)) | ((foes << 1) & (free << 2));
}

/**
 * Writes into `files`, rank by rank, the mover's pieces that may have a capture, and returns the set
 * of ranks that hold any. Whole ranks of men are ruled out at once; kings are left to the search.
 */
export function findJumpers(state: DraughtsState, files: Int32Array): number {
  const { sets, turn, variant } = state;
  const own = piecesOf(turn), foes = piecesOf(turn ^ 1);
  const directions = variant.manCaptures[turn];
  const northward = -(directions & 1) | 0, southward = -((directions >> 2) & 1) | 0;
  const unsure = directions > 0x0f ? -1 : 0;
  let ranks = 0;
  for (let rank = 0; rank < variant.size; rank++) {
    const north = diagonalTakeoffs(sets[foes + rank + 1], sets[FREE + rank + 2]) & northward;
    const south = diagonalTakeoffs(sets[foes + rank - 1], sets[FREE + rank - 2]) & southward;
    const jumpers = sets[own + rank] & (north | south | sets[KINGS + rank] | unsure);
    files[rank] = jumpers;
    ranks |= ((jumpers + 0xffff) >> 16) << rank;
  }
  return ranks;
}

function canJump(sets: number[], foes: number, square: number, step: number): number {
  return bitAt(sets, foes, square + step) & bitAt(sets, FREE, square + 2 * step);
}

/** Those of `directions` in which a piece can jump a neighbour. */
export function shortJumps(state: DraughtsState, square: number, directions: number): number {
  const sets = state.sets, foes = piecesOf(state.turn ^ 1), rank = square >> 5;
  const above = sets[foes + rank + 1], below = sets[foes + rank - 1];
  const farAbove = sets[FREE + rank + 2], farBelow = sets[FREE + rank - 2];
  let open = ((((above >> 1) & (farAbove >> 2)) >> square) & 1) |
    (((((above << 1) & (farAbove << 2)) >> square) & 1) << 1) |
    (((((below << 1) & (farBelow << 2)) >> square) & 1) << 2) |
    (((((below >> 1) & (farBelow >> 2)) >> square) & 1) << 3);
  if (directions > 0x0f) {
    for (let direction = 4; direction < 8; direction++) {
      open |= canJump(sets, foes, square, state.variant.steps[direction]) << direction;
    }
  }
  return open & directions;
}

/** Those of `directions` in which a flying king can jump the first piece that it meets. */
export function flyingJumps(state: DraughtsState, square: number, directions: number): number {
  const sets = state.sets, foes = piecesOf(state.turn ^ 1), steps = state.variant.steps;
  let open = 0;
  for (let direction = 0; directions >> direction !== 0; direction++) {
    if (((directions >> direction) & 1) === 0) continue;
    const step = steps[direction];
    let takeoff = square;
    while (bitAt(sets, FREE, takeoff + step) === 1) takeoff += step;
    open |= canJump(sets, foes, takeoff, step) << direction;
  }
  return open;
}

/** Those of `directions` in which the neighbour is not a king. */
export function jumpsOverMen(state: DraughtsState, square: number, directions: number): number {
  for (let direction = 0; directions >> direction !== 0; direction++) {
    const isOpen = ((directions >> direction) & 1) === 1;
    if (isOpen && state.isKing(square + state.variant.steps[direction])) {
      directions ^= 1 << direction;
    }
  }
  return directions;
}
