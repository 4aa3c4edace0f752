import type { Options } from "../base/options.ts";
import { type Combination, DEFAULT_QUIET_MOVES } from "../solve/combination.ts";
import { Composition } from "../solve/composition.ts";
import { type Endgame, solveExactly } from "../solve/endgame.ts";
import type { ForcedWin } from "../solve/forced_win.ts";
import { DEFAULT_DEPTH, solveWin } from "../solve/solve.ts";
import { optionsOf } from "./call_options.ts";
import { type DraughtsPosition, unwrapDraughts } from "./draughts_position.ts";
import { type Position, unwrap } from "./position.ts";

/** How far to search. */
export interface SolveOptions {
  /** From 1 to 20: by default 3 moves for a win, and 8 quiet moves for a combination. */
  readonly depth?: number;
}

/** The search checks the depth, since one that is out of range is a `LimitError`. */
function readDepth(given: Options): number | undefined {
  const depth = given.value("depth") as number | undefined;
  given.refuseUnknown();
  return depth;
}

/**
 * The fewest moves in which the side to move forces mate, or in draughts leaves the other side
 * with no move, and every key. Throws a `LimitError` for a search that is too long.
 *
 * @example
 * ```ts
 * import { findWin, parseChess } from "@kibitz/kibitz";
 *
 * findWin(parseChess("7k/8/7K/8/8/8/8/R7 w - -")); // { moves: 1, keys: ["Ra8#"], variation: ["Ra8#"] }
 * ```
 */
export function findWin(
  position: Position,
  options: SolveOptions = {},
  array?: readonly unknown[],
): ForcedWin {
  return solveWin(unwrap(position), readDepth(optionsOf(options, array)) ?? DEFAULT_DEPTH);
}

/**
 * The best that the side to move can force while every reply is a capture, every key, and which
 * keys stand against quiet replies. Throws a `LimitError` for a search that is too long.
 *
 * @example
 * ```ts
 * import { findCombination, parseDraughts } from "@kibitz/kibitz";
 *
 * const position = parseDraughts("W:W26,31,32,43:B9,17,19,38", { rules: "international" });
 * const { gain, keys, stands, variation } = findCombination(position);
 * [gain, keys, stands]; // ["win", ["26-21"], true]
 * variation; // ["26-21", "17x28", "43x3"]
 * ```
 */
export function findCombination(
  position: DraughtsPosition,
  options: SolveOptions = {},
  array?: readonly unknown[],
): Combination {
  const depth = readDepth(optionsOf(options, array)) ?? DEFAULT_QUIET_MOVES;
  return new Composition(unwrapDraughts(position), depth).describe();
}

/**
 * The exact result of a draughts endgame with up to four pieces, or five on a board of 32 squares.
 * The first call for a material takes seconds, and what it works out is kept. Throws a `LimitError`
 * for more pieces.
 *
 * @example
 * ```ts
 * import { parseDraughts, solveEndgame } from "@kibitz/kibitz";
 *
 * const { verdict, plies } = solveEndgame(parseDraughts("W:WK23,K27:BK28", { rules: "english" }));
 * [verdict, typeof plies]; // ["win", "number"]
 * ```
 */
export function solveEndgame(position: DraughtsPosition): Endgame {
  return solveExactly(unwrapDraughts(position));
}
