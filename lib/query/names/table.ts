import { quoted } from "../../base/printable.ts";
import { bookNames, openingName } from "./book_names.ts";
import { chessSetNames } from "./chess_set_names.ts";
import { clockNames } from "./clock_names.ts";
import { endgameNames } from "./endgame_names.ts";
import { endingNames } from "./ending_names.ts";
import { evalNames } from "./eval_names.ts";
import { gameNames } from "./game_names.ts";
import { groupNames } from "./group_names.ts";
import { matchNames } from "./match_names.ts";
import { motifs } from "./motifs.ts";
import { moveNames } from "./move_names.ts";
import type { Name } from "./name.ts";
import { playerNames } from "./player_names.ts";
import { checkNames, positionNames } from "./position_names.ts";
import { puzzleNames } from "./puzzle_names.ts";
import { recordNames } from "./record_names.ts";
import { setNames } from "./set_names.ts";
import { solverNames } from "./solver_names.ts";
import { valueNames } from "./value_names.ts";

/** Every name, by what it is about. The compiler and the list for users are both made from this. */
const nameGroups = (): Record<string, Name[]> => ({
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

let namesByWord: Map<string, Name[]> | undefined;

function table(): Map<string, Name[]> {
  namesByWord ??= Map.groupBy(
    Object.values(nameGroups()).flat(),
    ({ usage }) => usage.split("(")[0],
  );
  return namesByWord;
}

/** A word may have two rows: one with an operand, and one without. */
export function namesSpelled(word: string): readonly Name[] {
  return table().get(word) ?? [];
}

export function allWords(): string[] {
  return [...table().keys()];
}

const PREAMBLE = `kibitz find --where TEST [--count] FILE...
kibitz table COLUMNS [--where TEST] [--sort 'COLUMN desc'] [--max-count N] FILE...
kibitz tally COLUMNS [--where TEST] [--sort 'HEADING desc'] [--max-count N] [--min-count N] FILE...

A row of table or tally is a game, at its last position. A test of a position takes the first
that passes. A test, order or tally of a move takes every move, and with --player that player's.
But find, ever and at_end see both sides' moves, so there write "and mine".

Operators: or, and, not, == != < <= > >=, x in 1..9, x in ("a", "b"), x ~ "part", x ~ /regex/,
+ - * / %, and | & - on sets. "as" names a column.
`;

/** The list that users see. */
export function listNames(): string {
  const row = (usage: string, help: string, only?: string): string =>
    `  ${usage.padEnd(25)} ${help}${only ? ` (${only})` : ""}\n`;
  const groups = Object.entries(nameGroups()).map(([title, names]) =>
    `${title}\n` +
    names.map(({ usage, help, values, chess, draughts }) =>
      row(
        usage,
        values ? `${help}: ${values.map(quoted).join(", ")}` : help,
        !draughts ? "chess" : !chess ? "draughts" : undefined,
      )
    ).join("")
  );
  const squares = "Squares and pieces\n" + row("[d4 e5], [27 28]", "those squares") +
    row("e4", "that square", "chess") +
    row("K Q R B N P, k q r b n p", "White's and Black's pieces of a kind", "chess") +
    row("Nf3", "N & f3", "chess");
  const fields = "Fields\n" +
    row('.Name, ."Two words", .a.b', "a tag, column, JSON key or EPD operation");
  const definitions = motifs().map(({ name, text }) => `  def ${name} = ${text};\n`).join("");
  return [PREAMBLE, fields, squares, ...groups, `Motifs\n${definitions}`].join("\n");
}
