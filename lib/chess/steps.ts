// How the pieces step, and the tables of an empty board that follow from it.

/** Files to the right and ranks up. */
export type Step = readonly [files: number, ranks: number];

export const STRAIGHT_STEPS: readonly Step[] = [[1, 0], [0, 1], [-1, 0], [0, -1]];
export const DIAGONAL_STEPS: readonly Step[] = [[1, 1], [-1, 1], [-1, -1], [1, -1]];
export const KNIGHT_STEPS: readonly Step[] = DIAGONAL_STEPS.flatMap(
  ([files, ranks]): Step[] => [[files, 2 * ranks], [2 * files, ranks]],
);
export const WHITE_PAWN_STEPS: readonly Step[] = [[-1, 1], [1, 1]];
export const BLACK_PAWN_STEPS: readonly Step[] = [[-1, -1], [1, -1]];

/** The square one step away, or -1 past the edge. */
export function stepFrom(square: number, step: Step): number {
  const file = (square & 7) + step[0];
  const rank = (square >> 3) + step[1];
  return ((file | rank) & ~7) === 0 ? rank * 8 + file : -1;
}

/** What each square reaches in up to `range` equal steps: 64 south halves, then 64 north halves. */
export function reachTable(steps: readonly Step[], range: number): Int32Array {
  const table = new Int32Array(128);
  for (const step of steps) {
    for (let from = 0; from < 64; from++) {
      let to = stepFrom(from, step);
      for (let left = range; left > 0 && to >= 0; left--, to = stepFrom(to, step)) {
        table[(to >> 5) * 64 + from] |= 1 << to;
      }
    }
  }
  return table;
}
