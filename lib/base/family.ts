/** Chess or draughts. A "game" is always one that was played. */
export type Family = "chess" | "draughts";

export function otherFamily(family: Family): Family {
  return family === "chess" ? "draughts" : "chess";
}
