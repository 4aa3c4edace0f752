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
  for (const [files, ranks] of steps) {
    // Tables are built at every start, so the loops visit only the steps that stay on the board.
    for (let count = 1; count <= range; count++) {
      const right = files * count;
      const up = ranks * count;
      const firstFile = Math.max(0, -right);
      const lastFile = Math.min(7, 7 - right);
      for (let rank = Math.max(0, -up); rank <= 7 - Math.max(0, up); rank++) {
        for (let from = rank * 8 + firstFile; from <= rank * 8 + lastFile; from++) {
          const to = from + up * 8 + right;
          table[(to >> 5) * 64 + from] |= 1 << to;
        }
      }
    }
  }
  return table;
}
