import { type CaptureCollector, CaptureSearch } from "./capture_search.ts";
import { captureRank } from "./priority.ts";
import { Route } from "./route.ts";
import type { DraughtsState } from "./state.ts";

/** The longest legal capture of a position. */
export interface Capture {
  /** How many pieces it takes: 0 when there is no capture. */
  readonly captures: number;
  /** The start and each landing square. Empty when there is no capture. */
  readonly path: readonly string[];
  /** The victims' squares, in the order taken. */
  readonly captured: readonly string[];
}

/** Keeps the longest of the highest-ranking captures, and of those the first. */
class Longest implements CaptureCollector {
  readonly #search = new CaptureSearch(this);
  #best = new Route();
  #rank = 0;

  find(state: DraughtsState, best: Route): Route {
    this.#best = best;
    this.#rank = 0;
    this.#best.length = 0;
    this.#search.run(state);
    return this.#best;
  }

  collect(state: DraughtsState, route: Route): void {
    const rank = captureRank(state, route);
    if (rank < this.#rank || (rank === this.#rank && route.length <= this.#best.length)) return;
    this.#rank = rank;
    this.#best.copyFrom(route);
  }
}

const longest = /* @__PURE__ */ new Longest();
const spareRoute = /* @__PURE__ */ new Route();
const counter = /* @__PURE__ */ new CaptureSearch();

export function mostCaptures(state: DraughtsState): number {
  return state.variant.longestRunIsLegal === true
    ? counter.run(state)
    : longest.find(state, spareRoute).length;
}

/** Fills `out` with the longest legal capture. */
export function longestRoute(state: DraughtsState, out: Route): Route {
  return longest.find(state, out);
}

export function describeLongestCapture(state: DraughtsState): Capture {
  const route = longestRoute(state, spareRoute);
  const { names } = state.variant;
  const path = route.length === 0 ? [] : [names[route.path[0]]];
  const captured: string[] = [];
  for (let jump = 0; jump < route.length; jump++) {
    path.push(names[route.path[jump + 1]]);
    captured.push(names[route.victims[jump]]);
  }
  return { captures: route.length, path, captured };
}
