// The limits on moves that draw a draughts game. docs/rules.md gives the source of each.

import { BLACK, WHITE } from "../base/color.ts";
import type { DraughtsRulesName } from "./rule_sets.ts";
import type { DraughtsState } from "./state.ts";
import { countAllPieces, countDraughtsPieces, draughtsMaterial } from "./worth.ts";

/** A game is drawn once every position has passed `holds` for `moves` moves of each side. */
interface Limit {
  readonly moves: number;
  holds(state: DraughtsState, last: DraughtsState): boolean;
}

function hasSameMen(one: DraughtsState, other: DraughtsState): boolean {
  for (let pair = 0; pair < one.variant.pairs; pair++) {
    for (let side = WHITE; side <= BLACK; side++) {
      const men = one.pieces(pair, side) & ~one.kings(pair);
      if (men !== (other.pieces(pair, side) & ~other.kings(pair))) return false;
    }
  }
  return true;
}

function hasSameMaterial(one: DraughtsState, other: DraughtsState): boolean {
  return draughtsMaterial(one) === draughtsMaterial(other);
}

/** Whether the material fits a pattern for texts such as "KMvK", with either side first. */
function fits(material: RegExp, state: DraughtsState): boolean {
  const [white, black] = draughtsMaterial(state).split("v");
  return material.test(`${white}v${black}`) || material.test(`${black}v${white}`);
}

function hasLonePieceOnLongDiagonal(state: DraughtsState): boolean {
  const taken = state.variant.squares.filter((square) =>
    square >> 4 === (square & 15) && !state.isFree(square)
  );
  return taken.length === 1 && countDraughtsPieces(state, state.ownerAt(taken[0])) === 1;
}

/** Only kings move, and nothing is captured. */
function kingMoves(moves: number): Limit {
  return { moves, holds: (state, last) => hasSameMen(state, last) && hasSameMaterial(state, last) };
}

/** The count goes on through a capture or a crowning, as long as the material still fits. */
function ending(moves: number, material: RegExp): Limit {
  return { moves, holds: (state) => fits(material, state) };
}

/** Both sides have a king. A capture or a crowning starts the count again. */
function standstill(moves: number, fewestPieces: number, mostPieces: number): Limit {
  return {
    moves,
    holds(state, last) {
      const pieces = countAllPieces(state);
      return pieces >= fewestPieces && pieces <= mostPieces && fits(/^K.*vK/, state) &&
        hasSameMaterial(state, last);
    },
  };
}

const TWO_AGAINST_A_KING = /* @__PURE__ */ ending(5, /^K.?vK$/);

const LONG_DIAGONAL: Limit = {
  moves: 5,
  holds: (state) => fits(/^K..vK$/, state) && hasLonePieceOnLongDiagonal(state),
};

/** A rule set's limits. None is known for those that are not named here. */
function limitsOf(rules: DraughtsRulesName): Limit[] {
  switch (rules) {
    case "english":
    case "italian":
      return [kingMoves(40)];
    case "czech":
      return [kingMoves(15)];
    case "pool":
      return [ending(13, /^KKKvK$/)];
    case "russian":
    case "brazilian": {
      const endings = [ending(15, /^K{3,}vK$/), LONG_DIAGONAL, TWO_AGAINST_A_KING];
      return [kingMoves(15), ...endings, standstill(30, 4, 5), standstill(60, 6, 7)];
    }
    case "international":
      return [kingMoves(25), ending(16, /^K..vK$/), TWO_AGAINST_A_KING];
    case "frisian":
      return [ending(7, /^KKvK$/), ending(2, /^KvK$/)];
    case "turkish":
      return [ending(2, /^.v.$/)];
    default:
      return [];
  }
}

/** Whether one of the rule set's limits on moves draws a game at its last position. */
export function reachesMoveLimit(states: readonly DraughtsState[]): boolean {
  const plies = states.length - 1;
  const last = states[plies];
  return limitsOf(last.variant.name).some(({ moves, holds }) =>
    plies >= 2 * moves && states.slice(plies - 2 * moves).every((state) => holds(state, last))
  );
}
