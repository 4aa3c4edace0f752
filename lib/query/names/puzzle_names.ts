// Names for the line that a game goes on with, taken as a puzzle's solution.

import { NULL_MOVE } from "../../chess/move.ts";
import { chessDifficulty, draughtsDifficulty } from "../../solve/difficulty.ts";
import { type Line, lineFrom, stepOf } from "../../solve/steps.ts";
import { themesOf } from "../../solve/themes.ts";
import { ofPosition } from "../term.ts";
import type { ChessView } from "../view.ts";
import { inChess, type Name } from "./name.ts";

/** No puzzle is longer, and a whole game at each of its plies would take quadratic time. */
const MOST_PLIES = 40;

function lineAt(view: ChessView, ply: number): Line | undefined {
  const length = Math.min(view.plies - ply, MOST_PLIES);
  const moves = Array.from({ length }, (_, at) => view.moveTo(ply + 1 + at));
  const last = ply > 0 ? view.moveTo(ply) : NULL_MOVE;
  const previous = last === NULL_MOVE ? undefined : stepOf(view.at(ply - 1).clone(), last);
  const line = lineFrom(view.at(ply).clone(), moves, previous);
  return line.steps.length > 0 ? line : undefined;
}

export const puzzleNames = (): Name[] => [
  inChess(
    "themes",
    "Lichess's names for its tactics, separated by spaces",
    (view) =>
      ofPosition("text", (ply) => {
        const line = lineAt(view, ply);
        return line && themesOf(line).join(" ");
      }),
  ),
  {
    usage: "difficulty",
    help: "a rough Lichess puzzle rating, or in draughts a grade from 1 to 5",
    chess: (view) =>
      ofPosition("number", (ply) => {
        const line = lineAt(view, ply);
        return line && chessDifficulty(line);
      }),
    draughts: (view) =>
      ofPosition(
        "number",
        (ply) => ply < view.plies ? draughtsDifficulty(view.plies - ply) : undefined,
      ),
  },
];
