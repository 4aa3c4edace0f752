// Picks the search that suits a position and a goal, runs it, and puts its result into words.
import type { Family } from "../base/family.ts";
import { listed } from "../base/printable.ts";
import { requirePlayable } from "../chess/check.ts";
import { ChessState } from "../chess/state.ts";
import type { DraughtsState } from "../draughts/state.ts";
import type { SearchListener } from "./budget.ts";
import { ChessProver } from "./chess_prover.ts";
import { type Combination, CombinationSearch, DEFAULT_QUIET_MOVES } from "./combination.ts";
import { DraughtsProver } from "./draughts_prover.ts";
import { findForcedWin, type ForcedWin } from "./forced_win.ts";

export const DEFAULT_DEPTH = 3;

export function chessProverFor(
  state: ChessState,
  depth: number,
  listener?: SearchListener,
): ChessProver {
  requirePlayable(state);
  return new ChessProver(depth, listener);
}

export function solveWin(
  state: ChessState | DraughtsState,
  depth: number,
  listener?: SearchListener,
): ForcedWin {
  return state instanceof ChessState
    ? findForcedWin(chessProverFor(state, depth, listener), state, depth)
    : findForcedWin(new DraughtsProver(state.variant, depth, listener), state, depth);
}

function keysInWords(keys: readonly string[]): string {
  return `${listed(keys, "or")} (${keys.length === 1 ? "the only key" : `${keys.length} keys`})`;
}

/** A forced win in words, such as "mate in 2: Qh5+ (the only key)". */
function describeWin({ moves, keys }: ForcedWin, family: Family, depth: number): string {
  const win = family === "chess" ? "mate" : "win";
  return moves === null ? `no ${win} in ${depth}` : `${win} in ${moves}: ${keysInWords(keys)}`;
}

function describeCombination({ gain, keys }: Combination): string {
  if (keys.length > 0) return `${gain === "win" ? "wins" : `gains ${gain}`}: ${keysInWords(keys)}`;
  return `no combination${gain === 0 ? "" : gain === "loss" ? " (loses)" : ` (loses ${-gain})`}`;
}

/** What to search for. The default is a mate in chess and a combination in draughts. */
export interface Goal {
  readonly depth: number | undefined;
  readonly isCombination: boolean;
}

export function solveFor(
  state: ChessState | DraughtsState,
  { depth, isCombination }: Goal,
  listener: SearchListener | undefined,
): { solution: ForcedWin | Combination; words: string } {
  const isChess = state instanceof ChessState;
  if (isChess || (depth !== undefined && !isCombination)) {
    depth ??= DEFAULT_DEPTH;
    const solution = solveWin(state, depth, listener);
    return { solution, words: describeWin(solution, isChess ? "chess" : "draughts", depth) };
  }
  const solution = new CombinationSearch(state, depth ?? DEFAULT_QUIET_MOVES, listener).solve();
  return { solution, words: describeCombination(solution) };
}
