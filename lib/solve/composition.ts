// What stands in a draughts position. A combination that wins by force comes first, then one that
// ends in a won endgame, and last those whose gain a full search confirms.

import type { DraughtsState } from "../draughts/state.ts";
import { countAllPieces } from "../draughts/worth.ts";
import type { SearchListener } from "./budget.ts";
import { type Combination, CombinationSearch } from "./combination.ts";
import { draughtsSuccessors } from "./draughts_search.ts";
import { isEndgame, solveExactly } from "./endgame.ts";
import { KeyCheck, type Shot, shotOf } from "./shot.ts";

/** These endgames take a fraction of a second. One more piece would take half a minute on 10x10. */
const ENDING_PIECES = 3;

function winByEndgame(
  state: DraughtsState,
  quietMoves: number,
  listener: SearchListener | undefined,
): Shot | undefined {
  // An endgame that is there already is no end of a combination.
  if (countAllPieces(state) <= ENDING_PIECES) return undefined;
  const search = new CombinationSearch(state, quietMoves, listener, ENDING_PIECES);
  const shot = search.wins() ? shotOf(search, search.keys()) : undefined;
  if (shot === undefined) return undefined;
  let end = state;
  for (const name of shot.variation) {
    end = draughtsSuccessors(end).find((move) => move.name() === name)?.state ?? end;
  }
  const rest = isEndgame(end, ENDING_PIECES) ? solveExactly(end, listener).variation : [];
  return { keys: shot.keys, variation: [...shot.variation, ...rest] };
}

export class Composition {
  /** The keys that stand, if any do. */
  readonly shot: Shot | undefined;
  readonly #wins: boolean;
  readonly #forcing: CombinationSearch;
  readonly #check: KeyCheck | undefined;

  constructor(state: DraughtsState, quietMoves: number, listener?: SearchListener) {
    const forcing = new CombinationSearch(state, quietMoves, listener);
    const winsByForce = forcing.gain() === "win";
    const ending = winsByForce ? undefined : winByEndgame(state, quietMoves, listener);
    const check = forcing.keys().length > 0 ? new KeyCheck(state, forcing, listener) : undefined;
    this.shot = ending ?? shotOf(forcing, check?.standing() ?? []) ?? check?.betterSacrifice();
    this.#wins = winsByForce || ending !== undefined;
    this.#forcing = forcing;
    this.#check = check;
  }

  describe(): Combination {
    const { keys: standing = [], variation: line = [] } = this.shot ?? {};
    const gain = this.#forcing.solve();
    const refutations = this.#wins
      ? gain.keys.map((key) => ({ key, better: standing[0], line }))
      : this.#check?.refutations() ?? [];
    return {
      ...gain,
      stands: standing.length > 0,
      standing,
      refutations: refutations.filter(({ key }) => !standing.includes(key)),
      wins: this.#wins,
      standingLine: line,
    };
  }
}
