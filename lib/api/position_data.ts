import type { Color } from "../board/color.ts";

/** A piece on its square. */
export interface Piece<Role extends string> {
  /** The square, in the game's own notation. */
  readonly square: string;
  /** Its side. */
  readonly color: Color;
  /** Its kind. */
  readonly role: Role;
}

/** A position as plain data, for logs and comparisons. To store a position whole, use `formatFen`. */
export interface PositionJson {
  /** `"chess"` or `"draughts"`. */
  readonly game: string;
  /** The rule set's name. */
  readonly rules: string;
  /** The side to move. */
  readonly turn: Color;
  /** The board's rows, from the top. */
  readonly rows: readonly string[];
}

export function positionJson(position: Omit<PositionJson, "rows">): PositionJson {
  const { game, rules, turn } = position;
  return { game, rules, turn, rows: `${position}`.trimEnd().split("\n") };
}
