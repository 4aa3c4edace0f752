// Proves forced wins in draughts by depth-first AND/OR search with a transposition table: one
// attack must win, against every defence.
import type { DraughtsState } from "../draughts/state.ts";
import type { Variant } from "../draughts/variant.ts";
import { requireSolveDepth, type SearchListener } from "./budget.ts";
import { DraughtsSearch } from "./draughts_search.ts";
import { type Prover, verdictOn, withVerdict } from "./forced_win.ts";

/** A side has lost when it has no legal move. Draws by repetition or move count play no part. */
export class DraughtsProver extends DraughtsSearch implements Prover<DraughtsState> {
  constructor(variant: Variant, depth: number, listener?: SearchListener) {
    requireSolveDepth(depth);
    super(variant, 4 * depth, listener);
  }

  winsWithin(state: DraughtsState, moves: number): boolean {
    const known = this.tableAt(state, 0).get();
    const verdict = verdictOn(known, moves);
    if (verdict !== undefined) return verdict;
    const { moves: attacks, next } = this.ply(2 * moves);
    let wins = false;
    for (let move = this.findMoves(state, attacks).count - 1; move >= 0 && !wins; move--) {
      attacks.apply(move, next.copyFrom(state));
      wins = this.losesWithin(next, moves - 1);
    }
    this.tableAt(state, 0).set(withVerdict(known, moves, wins));
    return wins;
  }

  losesWithin(state: DraughtsState, moves: number): boolean {
    const { moves: defences, next } = this.ply(2 * moves + 1);
    for (let move = this.findMoves(state, defences).count - 1; move >= 0; move--) {
      if (moves === 0) return false;
      defences.apply(move, next.copyFrom(state));
      if (!this.winsWithin(next, moves)) return false;
    }
    return true;
  }
}
