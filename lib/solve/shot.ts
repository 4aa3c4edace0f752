// Checks whether a combination stands once the defender may play quiet moves.
import { findLegalMoves } from "../draughts/legal_moves.ts";
import { MoveList } from "../draughts/move_list.ts";
import type { DraughtsState } from "../draughts/state.ts";
import type { SearchListener } from "./budget.ts";
import { CombinationSearch, DEFAULT_QUIET_MOVES } from "./combination.ts";
import { materialLead } from "./evaluation.ts";
import { FullSearch, WON } from "./full_search.ts";

/** A combination that starts with a quiet move, and stands. */
export interface Shot {
  /** The keys that stand. */
  readonly keys: string[];
  /** The line from the first of them. */
  readonly variation: string[];
}

const DEPTH = 5;
const MARGIN = 50;

function judge(state: DraughtsState, listener: SearchListener | undefined) {
  if (findLegalMoves(state, new MoveList()).areCaptures) return undefined;
  const combination = new CombinationSearch(state, DEFAULT_QUIET_MOVES, listener);
  const { gain, keys } = combination.solve();
  if (keys.length === 0) return undefined;
  const search = new FullSearch(state.variant, listener);
  const scores = new Map(
    search.successors(state).map((next) => [
      next.name(),
      gain === "win" && keys.includes(next.name())
        ? WON
        : -search.score(next.state, DEPTH, -WON, WON),
    ]),
  );
  const best = Math.max(...scores.values());
  const least = Math.max(materialLead(state) + MARGIN, best - MARGIN);
  const standing = keys.filter((key) => (scores.get(key) ?? -WON) >= least);
  return standing.length === 0 ? undefined : { combination, standing, scores, best };
}

/** The shot that the side to move has, if any. */
export function findShot(state: DraughtsState, listener?: SearchListener): Shot | undefined {
  const shot = judge(state, listener);
  return shot && {
    keys: shot.standing,
    variation: [...shot.combination.solve(shot.standing[0]).variation],
  };
}

/** Whether there is a shot, and the move with this standard name is clearly worse. */
export function missesShot(
  state: DraughtsState,
  moveName: string,
  listener?: SearchListener,
): boolean {
  const shot = judge(state, listener);
  return shot !== undefined && (shot.scores.get(moveName) ?? -WON) < shot.best - MARGIN;
}
