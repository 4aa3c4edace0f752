import type { Color } from "../base/color.ts";
import type { ParseError } from "../base/errors.ts";
import type { DraughtsRulesName } from "../draughts/rule_sets.ts";
import type { ChessRulesName } from "../formats/game/replay/chess_variants.ts";

/** Which columns of a table, or keys of JSON, hold each row's record. */
export interface ColumnOptions {
  /** The one with the FEN. By default it is the first that has one. */
  readonly fenColumn?: string;
  /** The one with the game. Bare moves are then played from the row's FEN. */
  readonly movesColumn?: string;
}

/** How to read chess. */
export interface ChessOptions extends ColumnOptions {
  /** By default `"chess"`, or what a game's Variant tag says. */
  readonly rules?: ChessRulesName;
  /** The format. By default it is detected. */
  readonly from?: "grid" | "fen" | "csv" | "json" | "pgn";
  /** What moves call the king, queen, rook, bishop and knight, such as `"KDTLS"`. */
  readonly letters?: string;
  /** The side to move where the input names none. */
  readonly turn?: Color;
  /** Hears of input that was read, but perhaps not as it was meant. */
  readonly onWarning?: (message: string, line: number) => void;
}

/** How to read draughts. */
export interface DraughtsOptions extends ColumnOptions {
  /** By default `"contest"` for diagrams, or what a game's GameType tag says. Never guessed. */
  readonly rules?: DraughtsRulesName | "american" | "checkers";
  /** The format. By default it is detected. */
  readonly from?: "grid" | "fen" | "csv" | "json" | "pdn";
  /** The side to move where the input names none. */
  readonly turn?: Color;
  /** In diagrams, `w` and `b` are men and `W` and `B` are kings. */
  readonly capitalKings?: boolean;
  /** Hears of input that was read, but perhaps not as it was meant. */
  readonly onWarning?: (message: string, line: number) => void;
}

/** How to read a source of many records. */
export interface StreamOptions {
  /** Each chunk is one line without its line break, as `TextLineStream` gives them. */
  readonly lines?: boolean;
  /** Takes each line of a game as a game of its own, the main line first. */
  readonly variations?: boolean;
  /** Hears of each bad record, and reading goes on. Without it, the first one is thrown. */
  readonly onError?: (error: ParseError) => void;
  /** Ends the reading, which then throws the signal's reason. */
  readonly signal?: AbortSignal;
}

/** Which positions of a game to read. */
export interface EveryMoveOption {
  /** Gives the position after each main-line move, instead of the final one. */
  readonly everyMove?: boolean;
  /** Gives the position after so many plies, or a shorter game's last. `"all"` gives each, from the first. */
  readonly ply?: number | "all" | "last";
}
