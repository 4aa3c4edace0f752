/** A side, in chess and in draughts. */
export type Color = "white" | "black";

/** The engines number the sides, so that `side ^ 1` is the opponent. */
export const WHITE = 0;
export const BLACK = 1;

export const COLORS: readonly Color[] = ["white", "black"];

export function sideOf(color: Color): number {
  const side = COLORS.indexOf(color);
  if (side < 0) throw new RangeError(`a colour is "white" or "black", not "${color}"`);
  return side;
}

/** "White" or "Black", for sentences. */
export function playerName(side: number): string {
  return side === WHITE ? "White" : "Black";
}
