/**
 * Which positions of a game are wanted: the last, the one after each move, those and the first, the
 * first that passes a test, or one by its ply.
 */
export type Plies = "last" | "moves" | "all" | "first" | number;

export function isEveryPly(plies: Plies): boolean {
  return plies === "moves" || plies === "all";
}

/**
 * The first wanted ply. A lone position gives itself. If the game is too short, or an earlier line has
 * had the one wanted position, the answer is past `lastPly`, so none is visited.
 */
export function firstPly(
  plies: Plies,
  replay: { plies: number; firstNewPly: number; game: unknown },
): number {
  if (plies === "last" || replay.game === undefined) return replay.plies;
  if (typeof plies === "string") return Math.max(Number(plies === "moves"), replay.firstNewPly);
  return plies < replay.firstNewPly ? replay.plies + 1 : plies;
}

export function lastPly(plies: Plies, replay: { plies: number }): number {
  return typeof plies === "number" ? Math.min(plies, replay.plies) : replay.plies;
}
