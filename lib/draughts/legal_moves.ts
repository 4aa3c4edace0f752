import { highestBit } from "../board/bits.ts";
import { LimitError } from "../board/errors.ts";
import { grouped, MAX_LEGAL_CAPTURES } from "../board/limits.ts";
import { type CaptureCollector, CaptureSearch } from "./capture_search.ts";
import { restingKing } from "./king_runs.ts";
import { MoveList } from "./move_list.ts";
import { captureRank } from "./priority.ts";
import type { Route } from "./route.ts";
import { RouteSet } from "./route_set.ts";
import { type DraughtsState, FREE, KINGS, piecesOf } from "./state.ts";

/** Keeps every capture of the highest rank. Routes with the same ends and victims are one move. */
class LegalCaptures implements CaptureCollector {
  readonly #search = new CaptureSearch(this);
  readonly #seen = new RouteSet();
  #moves = new MoveList();
  #rank = 0;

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
    if (route.length === 1 || this.#seen.add(route, route.length, state.variant.size, ends)) {
      this.#moves.addCapture(route);
    }
  }
}

const legalCaptures = new LegalCaptures();

function addMenSteps(state: DraughtsState, moves: MoveList): void {
  const { sets, turn, variant } = state;
  const own = piecesOf(turn);
  for (let directions = variant.manMoves[turn]; directions !== 0;) {
    const direction = highestBit(directions), step = variant.steps[direction];
    directions ^= 1 << direction;
    const ranksOn = (step + 1) >> 5, filesOn = step - ranksOn * 32;
    for (let rank = 0; rank < variant.size; rank++) {
      const freeAhead = (sets[FREE + rank + ranksOn] << 1) >> (filesOn + 1);
      moves.addSteps(rank, sets[own + rank] & ~sets[KINGS + rank] & freeAhead, step);
    }
  }
}

function addKingMoves(state: DraughtsState, moves: MoveList): void {
  const { sets, turn, variant } = state;
  const resting = restingKing(state);
  for (let rank = 0; rank < variant.size; rank++) {
    for (let kings = sets[piecesOf(turn) + rank] & sets[KINGS + rank]; kings !== 0;) {
      const from = rank * 32 + highestBit(kings);
      kings ^= 1 << from;
      if (from === resting) continue;
      for (let directions = variant.kingMoves; directions !== 0;) {
        const direction = highestBit(directions), step = variant.steps[direction];
        directions ^= 1 << direction;
        for (let to = from + step; state.isFree(to); to += step) {
          moves.addQuiet(from, to);
          if (!variant.kingFlies) break;
        }
      }
    }
  }
}

/** Fills `moves` with the legal moves: the captures if there are any, and else the quiet moves. */
export function findLegalMoves(state: DraughtsState, moves: MoveList): MoveList {
  moves.clear();
  legalCaptures.addTo(moves, state);
  if (moves.count > 0) return moves;
  addMenSteps(state, moves);
  addKingMoves(state, moves);
  return moves;
}
