/** Which positions of a game are wanted: the last, the one after each move, those and the first, or one by its ply. */
export type Plies = "last" | "moves" | "all" | number;

export function isEveryPly(plies: Plies): boolean {
  return plies === "moves" || plies === "all";
}

/**
 * The first wanted ply. A game that is too short gives its end, and a lone position itself. If an
 * earlier line has had the one wanted position, the answer is past `lastPly`, so none is visited.
 */
export function firstPly(
  plies: Plies,
  replay: { plies: number; firstNewPly: number; game: unknown },
): number {
  if (plies === "last" || replay.game === undefined) return replay.plies;
  if (typeof plies === "string") return Math.max(Number(plies === "moves"), replay.firstNewPly);
  return plies < replay.firstNewPly ? replay.plies + 1 : Math.min(plies, replay.plies);
}

export function lastPly(plies: Plies, replay: { plies: number }): number {
  return typeof plies === "number" ? Math.min(plies, replay.plies) : replay.plies;
}
