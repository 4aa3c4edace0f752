// The list of names that users see.

import { quoted } from "../../base/printable.ts";
import { allGroups } from "./all_names.ts";
import { motifs } from "./motifs.ts";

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
  const groups = Object.entries(allGroups()).map(([title, names]) =>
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
