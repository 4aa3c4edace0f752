// Legal move generation for draughts. Captures are compulsory, so they are looked for first.
import { highestBit } from "../base/bits.ts";
import { LimitError } from "../base/errors.ts";
import { grouped, MAX_LEGAL_CAPTURES } from "../base/limits.ts";
import { type CaptureCollector, CaptureSearch } from "./capture_search.ts";
import { restingKing } from "./king_runs.ts";
import { MoveList } from "./move_list.ts";
import { freeAfterStep, isFree, viewPosition } from "./mover_view.ts";
import { captureRank } from "./priority.ts";
import type { Route } from "./route.ts";
import { RouteSet } from "./route_set.ts";
import type { DraughtsState } from "./state.ts";

/** Keeps every capture of the highest rank. Routes with the same ends and victims are one move. */
class LegalCaptures implements CaptureCollector {
  readonly #search = new CaptureSearch(this);
  readonly #seen = new RouteSet();
  #moves = new MoveList();
  #rank = 0;

  get steps(): number {
    return this.#search.steps;
  }

  addTo(moves: MoveList, state: DraughtsState): void {
    this.#moves = moves;
    this.#rank = 0;
    this.#seen.clear();
    this.#search.run(state);
    if (moves.count > MAX_LEGAL_CAPTURES) {
      throw new LimitError(
        `this position has more than ${grouped(MAX_LEGAL_CAPTURES)} legal captures`,
      );
    }
  }

  collect(state: DraughtsState, route: Route): void {
    const rank = captureRank(state, route);
    if (rank < this.#rank) return;
    if (rank > this.#rank) {
      this.#rank = rank;
      this.#moves.clear();
      this.#seen.clear();
    }
    if (this.#moves.count > MAX_LEGAL_CAPTURES) return;
    const ends = 1 | (route.path[0] << 1) | (route.path[route.length] << 10);
    if (route.length === 1 || this.#seen.add(state.variant.size, ends)) {
      this.#moves.addCapture(route);
    }
  }
}

const legalCaptures = new LegalCaptures();

/** The steps that the last capture search took, for solvers that count their work. */
export function lastCaptureSteps(): number {
  return legalCaptures.steps;
}

/** `heading` is the side whose way the men go. */
function addMenSteps(
  state: DraughtsState,
  moves: MoveList,
  pair: number,
  men: number,
  heading: number,
): void {
  const { manMoves, steps } = state.variant;
  for (let directions = manMoves[heading]; directions !== 0;) {
    const direction = highestBit(directions);
    const step = steps[direction];
    directions ^= 1 << direction;
    moves.addSteps(pair, men & freeAfterStep(pair, step), step);
  }
}

function addKingMoves(state: DraughtsState, moves: MoveList, pair: number, kings: number): void {
  const { kingMoves, kingFlies, steps } = state.variant;
  while (kings !== 0) {
    const from = pair * 32 + highestBit(kings);
    kings ^= 1 << from;
    let directions = from === restingKing(state, state.turn) ? 0 : kingMoves;
    while (directions !== 0) {
      const direction = highestBit(directions);
      const step = steps[direction];
      directions ^= 1 << direction;
      for (let to = from + step; isFree(to); to += step) {
        moves.addQuiet(from, to);
        if (!kingFlies) break;
      }
    }
  }
}

/** Fills `moves` with the legal moves: the captures if there are any, and else the quiet moves. */
export function findLegalMoves(state: DraughtsState, moves: MoveList): MoveList {
  moves.clear();
  legalCaptures.addTo(moves, state);
  if (moves.count > 0) return moves;
  // Quiet moves are found on the view of the position that the capture search has just filled.
  return addQuietMoves(state, moves, state.turn);
}

/**
 * Fills `moves` with the quiet moves that could have brought the pieces of the side to move here,
 * each played backward. Whether a capture was due there instead is not asked.
 */
export function findRetractions(state: DraughtsState, moves: MoveList): MoveList {
  moves.clear();
  viewPosition(state);
  return addQuietMoves(state, moves, state.turn ^ 1);
}

function addQuietMoves(state: DraughtsState, moves: MoveList, heading: number): MoveList {
  for (let pair = 0; pair < state.variant.pairs; pair++) {
    const own = state.pieces(pair, state.turn);
    const kings = own & state.kings(pair);
    if (own !== kings) addMenSteps(state, moves, pair, own ^ kings, heading);
    if (kings !== 0) addKingMoves(state, moves, pair, kings);
  }
  return moves;
}

const spareMoves = /* @__PURE__ */ new MoveList();

export function countDraughtsMoves(state: DraughtsState): number {
  return findLegalMoves(state, spareMoves).count;
}
