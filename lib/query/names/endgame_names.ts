// Names for the exact result of a draughts endgame.

import { MAX_ENDGAME_PIECES } from "../../base/limits.ts";
import { type EndgameVerdict, isEndgame, pliesToEnd, verdictOf } from "../../solve/endgame.ts";
import { ofPosition, type Term } from "../term.ts";
import type { DraughtsView } from "../view.ts";
import { type Call, type Name, ofMove } from "./name.ts";

const VERDICTS: readonly EndgameVerdict[] = ["loss", "draw", "win"];

/** The plies to the end, `null` for a draw, or nothing where there are too many pieces. */
function pliesAt(view: DraughtsView, ply: number): number | null | undefined {
  const state = view.at(ply);
  return isEndgame(state) ? pliesToEnd(state, view.context.onSearch) : undefined;
}

function verdictAt(view: DraughtsView, ply: number): EndgameVerdict | undefined {
  const plies = pliesAt(view, ply);
  return plies === undefined ? undefined : verdictOf(plies);
}

export function threwAway(view: DraughtsView, ply: number): boolean | undefined {
  const before = verdictAt(view, ply - 1);
  const after = before && verdictAt(view, ply);
  // The verdict after the move is the other side's.
  return before && after && VERDICTS.indexOf(before) + VERDICTS.indexOf(after) > 2;
}

function ofEndgame(usage: string, help: string, build: (view: DraughtsView) => Term): Name {
  function draughts(view: DraughtsView, call: Call): Term {
    call.needs("tables");
    return build(view);
  }
  return { usage, help, draughts };
}

export const endgameNames = (): Name[] => [
  {
    ...ofEndgame(
      "verdict",
      `the exact result for the side to move, with up to ${MAX_ENDGAME_PIECES} pieces`,
      (view) => ofPosition("text", (ply) => verdictAt(view, ply)),
    ),
    values: VERDICTS,
    isOrdered: true,
  },
  ofEndgame(
    "verdict_plies",
    "the plies until a side has no move, with best play; missing for a draw",
    (view) => ofPosition("number", (ply) => pliesAt(view, ply) ?? undefined),
  ),
  ofEndgame(
    "threw_away",
    "the move made the mover's verdict worse",
    (view) => ofMove("boolean", (ply) => threwAway(view, ply)),
  ),
];
