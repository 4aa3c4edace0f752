import { chessSetNames } from "./chess_set_names.ts";
import { gameNames } from "./game_names.ts";
import { groupNames } from "./group_names.ts";
import { matchNames } from "./match_names.ts";
import { moveNames } from "./move_names.ts";
import type { Name } from "./name.ts";
import { playerNames } from "./player_names.ts";
import { checkNames, positionNames } from "./position_names.ts";
import { recordNames } from "./record_names.ts";
import { setNames } from "./set_names.ts";
import { valueNames } from "./value_names.ts";

/** The names that need little code beyond the engines and readers. */
function basicNames(): Name[] {
  return [
    recordNames,
    playerNames,
    positionNames,
    matchNames,
    setNames,
    chessSetNames,
    moveNames,
    checkNames,
    gameNames,
    valueNames,
    groupNames,
  ].flatMap((names) => names());
}

let names: () => Name[] = basicNames;
let namesByWord: Map<string, Name[]> | undefined;

/** Loading the other names takes a tenth of an indexed search, so a run may try to do without. */
export function useNames(all: () => Name[]): void {
  if (all !== names) namesByWord = undefined;
  names = all;
}

function table(): Map<string, Name[]> {
  namesByWord ??= Map.groupBy(names(), ({ usage }) => usage.split("(")[0]);
  return namesByWord;
}

/** A word may have two rows: one with an operand, and one without. */
export function namesSpelled(word: string): readonly Name[] {
  return table().get(word) ?? [];
}

export function allWords(): string[] {
  return [...table().keys()];
}
