// The base of the forced-win and combination searches in draughts: move generation that counts
// against the step limit, reusable storage for each ply, and the key of the transposition table.
import { BLACK, WHITE } from "../base/color.ts";
import { MAX_SOLVE_STEPS } from "../base/limits.ts";
import { findLegalMoves, lastCaptureSteps } from "../draughts/legal_moves.ts";
import { MoveList } from "../draughts/move_list.ts";
import { DraughtsState } from "../draughts/state.ts";
import type { Variant } from "../draughts/variant.ts";
import { movesInOrder, writePdnMove } from "../draughts/write_move.ts";
import { Budget, type SearchListener } from "./budget.ts";
import type { Successor } from "./forced_win.ts";
import { PositionTable } from "./position_table.ts";

/** The move list and state that a search reuses at one ply, so that it allocates nothing. */
export interface DraughtsPly {
  readonly moves: MoveList;
  readonly next: DraughtsState;
}

export class DraughtsSearch {
  readonly #budget: Budget;
  readonly #table: PositionTable;
  readonly #plies: DraughtsPly[] = [];
  readonly #variant: Variant;

  constructor(variant: Variant, entryBits: number, listener: SearchListener | undefined) {
    this.#variant = variant;
    this.#budget = new Budget(MAX_SOLVE_STEPS, listener);
    this.#table = new PositionTable(new Int32Array(3 * variant.pairs + 1), entryBits);
  }

  protected ply(height: number): DraughtsPly {
    this.#plies[height] ??= { moves: new MoveList(), next: new DraughtsState(this.#variant) };
    return this.#plies[height];
  }

  /** Fills `moves` with the legal moves, and charges the work to the step limit. */
  protected findMoves(state: DraughtsState, moves: MoveList): MoveList {
    findLegalMoves(state, moves);
    this.#budget.spend(1 + ((lastCaptureSteps() + moves.count) >> 3));
    return moves;
  }

  /**
   * Points the table at a position. `extra` is any other number, below 256, that the stored value
   * depends on, such as the quiet moves left. The king runs are in the key because they decide
   * which Frisian king may move. The turn is not, since the attacker is always to move.
   */
  protected tableAt(state: DraughtsState, extra: number): PositionTable {
    const { key } = this.#table;
    const { pairs } = this.#variant;
    for (let pair = 0; pair < pairs; pair++) {
      key[3 * pair] = state.pieces(pair, WHITE);
      key[3 * pair + 1] = state.pieces(pair, BLACK);
      key[3 * pair + 2] = state.kings(pair);
    }
    key[3 * pairs] = state.whiteKingRun ^ (state.blackKingRun << 12) ^ (extra << 24);
    return this.#table;
  }

  successors(state: DraughtsState): Successor<DraughtsState>[] {
    return draughtsSuccessors(state);
  }
}

/** The position after each legal move, in the order in which moves are listed. */
export function draughtsSuccessors(state: DraughtsState): Successor<DraughtsState>[] {
  const moves = findLegalMoves(state, new MoveList());
  return movesInOrder(state.variant, moves).map((move) => {
    const next = state.clone();
    moves.apply(move, next);
    return { state: next, name: () => writePdnMove(state, moves, move) };
  });
}
