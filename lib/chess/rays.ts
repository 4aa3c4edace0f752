// The squares between two that share a rank, file or diagonal. Other pairs have none between them.
import { northBit, southBit, type SquareSet } from "./square_set.ts";
import { DIAGONAL_STEPS, stepFrom, STRAIGHT_STEPS } from "./steps.ts";

/** The squares between each pair of squares, as a south word and a north word. */
const BETWEEN = new Int32Array(64 * 64 * 2);
for (const step of [...DIAGONAL_STEPS.slice(0, 2), ...STRAIGHT_STEPS.slice(0, 2)]) {
  for (let from = 0; from < 64; from++) {
    let south = 0;
    let north = 0;
    for (let to = stepFrom(from, step); to >= 0; to = stepFrom(to, step)) {
      const there = (from * 64 + to) * 2;
      const back = (to * 64 + from) * 2;
      BETWEEN[there] = south;
      BETWEEN[there + 1] = north;
      BETWEEN[back] = south;
      BETWEEN[back + 1] = north;
      south |= southBit(to);
      north |= northBit(to);
    }
  }
}

export function southBetween(one: number, other: number): number {
  return BETWEEN[(one << 7) | (other << 1)];
}

export function northBetween(one: number, other: number): number {
  return BETWEEN[(one << 7) | (other << 1) | 1];
}

/** Keeps the squares of `targets` that capture the attacker or stand between it and the king. */
export function keepDefences(king: number, attacker: number, targets: SquareSet): void {
  targets.south &= southBetween(king, attacker) | southBit(attacker);
  targets.north &= northBetween(king, attacker) | northBit(attacker);
}

/** Keeps the squares of `pieces` that have no blocker between them and `square`. */
export function keepUnblocked(
  square: number,
  southBlockers: number,
  northBlockers: number,
  pieces: SquareSet,
): SquareSet {
  let { south, north } = pieces;
  // Testing each bit in both halves costs less than a branch on the half that has the piece.
  for (let places = south | north; places !== 0;) {
    const place = 31 - Math.clz32(places);
    const pair = (square << 7) | (place << 1);
    places ^= 1 << place;
    const inSouth = (BETWEEN[pair] & southBlockers) | (BETWEEN[pair | 1] & northBlockers);
    const inNorth = (BETWEEN[pair | 64] & southBlockers) | (BETWEEN[pair | 65] & northBlockers);
    south &= ~(((inSouth | (0 - inSouth)) >>> 31) << place);
    north &= ~(((inNorth | (0 - inNorth)) >>> 31) << place);
  }
  return pieces.assign(south, north);
}
