// Scores draughts positions by a search in which both sides may play any move. It is fail-soft
// negamax with a transposition table, the history heuristic and late move reductions. Only quiet
// moves use up depth, so captures are always played out.
import { SQUARE_COUNT } from "../draughts/square.ts";
import type { DraughtsState } from "../draughts/state.ts";
import type { MoveList } from "../draughts/move_list.ts";
import type { Variant } from "../draughts/variant.ts";
import type { SearchListener } from "./budget.ts";
import { DraughtsSearch } from "./draughts_search.ts";
import { evaluate } from "./evaluation.ts";
import type { Successor } from "./forced_win.ts";

/** The score of a side whose opponent has no move. */
export const WON = 16_000;

// A table entry holds, from its low bits up: the kind of bound, the depth, the move and the score.
const AT_LEAST = 1;
const AT_MOST = 2;
const DEPTH_SHIFT = 2;
const MOVE_SHIFT = 8;
const SCORE_SHIFT = 16;

/** Unwinds a search that has used up its positions. */
class OutOfPositions {}

export class FullSearch extends DraughtsSearch {
  /** How many positions it has looked at, and at how many it gives up. */
  #positions = 0;
  #lastPosition = Infinity;
  /** For each start and end of a quiet move, how much work such a move has cut off. */
  readonly #history = new Int32Array(SQUARE_COUNT * SQUARE_COUNT);
  /** For each height, the priority of each move, or -1 once it has been tried. */
  readonly #priorities: number[][] = [];

  constructor(variant: Variant, listener: SearchListener | undefined) {
    super(variant, 15, listener);
  }

  /**
   * Iterative deepening: the result of the deepest search that ends within a number of positions.
   * Positions are counted, and not time, so that every machine gives the same verdict.
   */
  deepest<Result>(maxDepth: number, positions: number, search: (depth: number) => Result): Result {
    const start = this.#positions;
    let result = search(0);
    this.#lastPosition = start + positions;
    try {
      // A search that starts with half of the positions gone would seldom end.
      for (let depth = 1; depth <= maxDepth && this.#positions < start + positions / 2; depth++) {
        result = search(depth);
      }
    } catch (error) {
      if (!(error instanceof OutOfPositions)) throw error;
    }
    this.#lastPosition = Infinity;
    return result;
  }

  /** The score for the side to move. Outside the window from `floor` to `ceiling` it is a bound. */
  score(state: DraughtsState, depth: number, floor: number, ceiling: number, height = 0): number {
    const { moves, next } = this.ply(height);
    this.#positions++;
    if (this.#positions > this.#lastPosition) throw new OutOfPositions();
    if (this.findMoves(state, moves).count === 0) return -WON;
    if (moves.areCaptures) {
      let best = -WON;
      for (let move = 0; move < moves.count && best < ceiling; move++) {
        moves.apply(move, next.copyFrom(state));
        const score = -this.score(next, depth, -ceiling, -Math.max(floor, best), height + 1);
        best = Math.max(best, score);
      }
      return best;
    }
    if (depth > 0) return this.#bestQuiet(state, depth, floor, ceiling, height);
    const score = evaluate(state);
    if (depth < 0 || score <= floor || !this.#isThreatened(state, height)) return score;
    // A side that is threatened keeps its score only if one more move can parry.
    return Math.min(score, this.#bestQuiet(state, 0, floor, Math.min(ceiling, score), height));
  }

  /** Best play for both sides, as far as a search of this depth looks. */
  bestLine(state: DraughtsState, depth: number): Successor<DraughtsState>[] {
    const { areCaptures } = this.findMoves(state, this.ply(0).moves);
    const isOver = depth < 0 || (depth === 0 && !this.#isThreatened(state, 0));
    if (!areCaptures && isOver) return [];
    const left = areCaptures ? depth : depth - 1;
    let best: Successor<DraughtsState> | undefined;
    let floor = -WON - 1;
    for (const move of this.successors(state)) {
      const score = -this.score(move.state, left, -WON, -floor);
      if (score <= floor) continue;
      best = move;
      floor = score;
    }
    return best === undefined ? [] : [best, ...this.bestLine(best.state, left)];
  }

  #isThreatened(state: DraughtsState, height: number): boolean {
    const { next } = this.ply(height);
    next.copyFrom(state).turn ^= 1;
    return this.findMoves(next, this.ply(height + 1).moves).areCaptures;
  }

  #bestQuiet(
    state: DraughtsState,
    depth: number,
    floor: number,
    ceiling: number,
    height: number,
  ): number {
    const known = this.tableAt(state, state.turn).get();
    if (known !== 0 && ((known >> DEPTH_SHIFT) & 0x3f) >= depth) {
      const score = known >> SCORE_SHIFT;
      if ((known & AT_LEAST) !== 0 && score >= ceiling) return score;
      if ((known & AT_MOST) !== 0 && score <= floor) return score;
    }
    const { moves, next } = this.ply(height);
    const priorities = this.#prioritise(moves, height);
    if (known !== 0) priorities[(known >> MOVE_SHIFT) & 0xff] = 1 << 29;
    let best = -WON;
    let bestMove = 0;
    for (let tried = 0; tried < moves.count && best < ceiling; tried++) {
      const move = takeFirst(priorities, moves.count);
      const least = Math.max(floor, best);
      moves.apply(move, next.copyFrom(state));
      const isLate = tried >= 3 && depth >= 3;
      let score = isLate ? -this.score(next, depth - 2, -least - 1, -least, height + 1) : WON;
      if (score > least) score = -this.score(next, depth - 1, -ceiling, -least, height + 1);
      if (score <= best) continue;
      best = score;
      bestMove = move;
    }
    if (best >= ceiling) this.#history[historyOf(moves, bestMove)] += depth * depth + 1;
    const bound = (best > floor ? AT_LEAST : 0) | (best < ceiling ? AT_MOST : 0);
    this.tableAt(state, state.turn).set(
      bound | (depth << DEPTH_SHIFT) | ((bestMove & 0xff) << MOVE_SHIFT) | (best << SCORE_SHIFT),
    );
    return best;
  }

  #prioritise(moves: MoveList, height: number): number[] {
    this.#priorities[height] ??= [];
    const priorities = this.#priorities[height];
    for (let move = 0; move < moves.count; move++) {
      priorities[move] = this.#history[historyOf(moves, move)];
    }
    return priorities;
  }
}

function historyOf(moves: MoveList, move: number): number {
  return moves.originOf(move) * SQUARE_COUNT + moves.targetOf(move);
}

/** The untried move of the highest priority, which is then marked as tried. */
function takeFirst(priorities: number[], count: number): number {
  let first = 0;
  for (let move = 1; move < count; move++) if (priorities[move] > priorities[first]) first = move;
  priorities[first] = -1;
  return first;
}
