import { listed } from "../base/printable.ts";
import { RULES_NAMES } from "../formats/read_settings.ts";
import { COMMANDS } from "./commands.ts";
import { flagsOf, HELP, valueName } from "./flags.ts";

/** Kept equal to the version in deno.json by a test, since a packed release cannot import that. */
export const VERSION = "0.5.0";

function columns(rows: [string, string][]): string {
  const width = Math.max(...rows.map(([left]) => left.length));
  return rows.map(([left, right]) => `  ${left.padEnd(width)}  ${right}\n`).join("");
}

export function usageLine(name: string): string {
  return `usage: kibitz ${name} [FLAG...] ${COMMANDS[name].operands}`.trimEnd();
}

export function generalHelp(): string {
  return `kibitz reads chess and draughts positions, and says what is going on in them.

usage: kibitz COMMAND [FLAG...] [FILE...]

${columns(Object.entries(COMMANDS).map(([name, { summary }]) => [name, summary]))}
Input is diagrams, FEN, EPD, CSV, JSON, PGN or PDN. With no file, or "-",
standard input is read. "kibitz COMMAND --help" lists a command's flags, and
"kibitz --version" prints the version.

Exit status: 0 done, 1 no match, not valid or not accepted, 2 an error.
`;
}

export function commandHelp(name: string): string {
  const { summary, options } = COMMANDS[name];
  const flags = flagsOf([options, HELP]);
  const rows = [...flags].map(([flag, row]): [string, string] => [
    `--${flag} ${valueName(row) ?? ""}`.trimEnd(),
    (row.choices ? `${listed(row.choices, "or")}: ` : "") + row.help,
  ]);
  const rules = `Rule sets: ${RULES_NAMES.join(", ")}.`.replace(/(.{1,78})(?: |$)/g, "$1\n");
  return `${usageLine(name)}\n\n${summary[0].toUpperCase()}${summary.slice(1)}.\n\n${
    columns(rows)
  }` +
    (flags.has("rules") ? `\n${rules}` : "");
}
