// Picks the search that suits a position and a goal, runs it, and puts its result into words.
import { RuleError } from "../base/errors.ts";
import type { Family } from "../base/family.ts";
import { counted, listed } from "../base/printable.ts";
import { requirePlayable } from "../chess/check.ts";
import { ChessState } from "../chess/state.ts";
import { countDraughtsMoves } from "../draughts/legal_moves.ts";
import type { DraughtsState } from "../draughts/state.ts";
import type { SearchListener } from "./budget.ts";
import { ChessProver } from "./chess_prover.ts";
import { type Combination, DEFAULT_QUIET_MOVES, type Refutation } from "./combination.ts";
import { Composition } from "./composition.ts";
import { DraughtsProver } from "./draughts_prover.ts";
import { type Endgame, isEndgame, solveExactly } from "./endgame.ts";
import { findForcedWin, type ForcedWin } from "./forced_win.ts";

export const DEFAULT_DEPTH = 3;
/** A longer list of moves that hold a draw tells a reader nothing. */
const MOST_DRAWING_KEYS = 6;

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

function describeRefutation({ key, better, line }: Refutation): string {
  const reason = better === null ? "does not keep its gain" : `is worse than ${better}`;
  return `${key} ${reason}: ${line.join(" ")}`;
}

/** What stands of a combination, in words that name no other key. */
function describeStanding({ gain, keys, standing, wins }: Combination): string {
  if (wins) return `wins: ${keysInWords(standing)}`;
  if (keys.length === 0) {
    return `no combination${gain === 0 ? "" : gain === "loss" ? " (loses)" : ` (loses ${-gain})`}`;
  }
  if (standing.length === 0) return "no combination that stands";
  const isKey = keys.includes(standing[0]);
  const result = isKey ? `gains ${gain}` : "gains most";
  if (isKey && standing.length === keys.length) return `${result}: ${keysInWords(keys)}`;
  const count = standing.length === 1
    ? "the only key that stands"
    : `${standing.length} keys that stand`;
  return `${result}: ${listed(standing, "or")} (${count})`;
}

function describeEndgame({ verdict, plies, keys, slower, drawnAt }: Endgame): string {
  if (plies === null) {
    return keys.length > MOST_DRAWING_KEYS
      ? `draw: ${keys.length} moves hold it`
      : `draw: ${keysInWords(keys)}`;
  }
  const parts = [`${verdict} in ${counted(plies, "ply", "plies")}`];
  if (keys.length > 0) parts[0] += `: ${keysInWords(keys)}`;
  if (slower.length > 0) parts.push(`${listed(slower, "or")} wins more slowly`);
  if (drawnAt !== null) parts.push(`in a game, a move limit draws this line at ply ${drawnAt}`);
  return parts.join("; ");
}

/** What to search for. The default is a mate in chess and a combination in draughts. */
export interface Goal {
  readonly depth: number | undefined;
  readonly isCombination: boolean;
  readonly isExact?: boolean;
}

/** What may be given as a position's answer: only keys that stand. */
export interface Answer {
  readonly keys: readonly string[];
  readonly variation: readonly string[];
  readonly words: string;
}

export interface Solved {
  readonly solution: ForcedWin | Combination | Endgame;
  /** The whole verdict, with the refutations. */
  readonly words: string;
  readonly answer: Answer;
}

export function solveFor(
  state: ChessState | DraughtsState,
  { depth, isCombination, isExact }: Goal,
  listener: SearchListener | undefined,
): Solved {
  const isChess = state instanceof ChessState;
  if (isExact) {
    if (isChess) throw new RuleError("only draughts has exact verdicts");
    const solution = solveExactly(state, listener);
    const words = describeEndgame(solution);
    const line = solution.variation.length > 1 ? `; ${solution.variation.join(" ")}` : "";
    return { solution, words: words + line, answer: { ...solution, words } };
  }
  if (isChess || (depth !== undefined && !isCombination)) {
    depth ??= DEFAULT_DEPTH;
    const solution = solveWin(state, depth, listener);
    const words = describeWin(solution, isChess ? "chess" : "draughts", depth);
    return { solution, words, answer: { ...solution, words } };
  }
  const combination = new Composition(state, depth ?? DEFAULT_QUIET_MOVES, listener).describe();
  const { standing: keys, standingLine: variation, refutations, wins } = combination;
  const answer = { keys, variation, words: describeStanding(combination) };
  // Beside a proved win, a key that only gains material needs no refutation.
  const words = [answer.words, ...wins ? [] : refutations.map(describeRefutation)].join("; ");
  return { solution: combination, words, answer };
}

/** Whether an exact verdict could say more of a position than a search that has found nothing. */
export function isOpenEndgame(state: ChessState | DraughtsState): boolean {
  return !(state instanceof ChessState) && isEndgame(state) && countDraughtsMoves(state) > 0;
}
