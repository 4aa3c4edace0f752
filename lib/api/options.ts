import { type Color, sideOf } from "../board/color.ts";
import type { ParseError } from "../board/errors.ts";
import type { DraughtsRulesName } from "../draughts/rule_sets.ts";
import {
  type ChessRulesName,
  type DecodeOptions,
  type GameName,
  type Plies,
  resolveNames,
} from "../formats/options.ts";

/** How to read chess. */
export interface ChessOptions {
  /** By default `"chess"`, or what a game's Variant tag says. */
  readonly rules?: ChessRulesName;
  /** The format. By default it is detected. */
  readonly from?: "grid" | "fen" | "pgn";
  /** The side to move where the input names none. */
  readonly turn?: Color;
  /** Hears of input that was read, but perhaps not as it was meant. */
  readonly onWarning?: (message: string, line: number) => void;
}

/** How to read draughts. */
export interface DraughtsOptions {
  /** By default `"contest"` for diagrams, or what a game's GameType tag says. Never guessed. */
  readonly rules?: DraughtsRulesName | "american" | "checkers";
  /** The format. By default it is detected. */
  readonly from?: "grid" | "fen" | "pdn";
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
  /** Hears of each bad record, and reading goes on. Without it, the first one is thrown. */
  readonly onError?: (error: ParseError) => void;
}

/** Which positions of a game to read. */
export interface EveryMoveOption {
  /** Gives the position after each main-line move, instead of the final one. */
  readonly everyMove?: boolean;
}

export function decodeOptions(
  game: GameName,
  options: ChessOptions | DraughtsOptions,
  plies: Plies,
): DecodeOptions {
  return {
    ...resolveNames(game, options.rules, options.from),
    turn: options.turn === undefined ? undefined : sideOf(options.turn),
    capitalKings: "capitalKings" in options && options.capitalKings,
    plies,
  };
}
