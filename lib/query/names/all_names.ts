import { bookNames, openingName } from "./book_names.ts";
import { chessSetNames } from "./chess_set_names.ts";
import { clockNames } from "./clock_names.ts";
import { endgameNames } from "./endgame_names.ts";
import { endingNames } from "./ending_names.ts";
import { evalNames } from "./eval_names.ts";
import { gameNames } from "./game_names.ts";
import { groupNames } from "./group_names.ts";
import { matchNames } from "./match_names.ts";
import { moveNames } from "./move_names.ts";
import type { Name } from "./name.ts";
import { playerNames } from "./player_names.ts";
import { checkNames, positionNames } from "./position_names.ts";
import { puzzleNames } from "./puzzle_names.ts";
import { recordNames } from "./record_names.ts";
import { setNames } from "./set_names.ts";
import { solverNames } from "./solver_names.ts";
import { useNames } from "./table.ts";
import { valueNames } from "./value_names.ts";

/** Every name, by what it is about. The compiler and the list for users are both made from this. */
export const allGroups = (): Record<string, Name[]> => ({
  "The game": [...recordNames(), openingName(), ...endingNames()],
  "The player, with --player": playerNames(),
  "The position": [...positionNames(), ...matchNames()],
  "Sets of squares": [...setNames(), ...chessSetNames()],
  "The move that led here": [...moveNames(), ...checkNames()],
  "Scores and mistakes": evalNames(),
  "Time": clockNames(),
  "Across the game": gameNames(),
  "The book, with --book": bookNames(),
  "Solvers": [...solverNames(), ...endgameNames()],
  "The moves from here on, as a puzzle": puzzleNames(),
  "Values": valueNames(),
  "Columns of tally": groupNames(),
});

function allNames(): Name[] {
  return Object.values(allGroups()).flat();
}

/** Until this is called, queries know only the basic names. */
export function useAllNames(): void {
  useNames(allNames);
}
