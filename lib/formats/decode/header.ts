// Finds a table's header among the lines at the start of a file.
import { cellsOfLine, DELIMITERS, headerDelimiter, roleOfColumn } from "../columns.ts";
import type { Settings } from "../settings.ts";
import { fenFamily } from "../line_kinds.ts";

export interface HeaderPlace {
  /** How many lines it stands above the one at hand: 0 if it is that one. */
  readonly linesUp: number;
  readonly delimiter: string;
}

const NO_VALUE = /^(?:|#?n\/?a|none|null|nan|tbd|unknown|[-?]+)$/i;

/**
 * A header names a position or a game. Failing that, it is the last line above the first FEN that
 * has as many cells and could not be a row that has lost its FEN.
 */
export function findHeader(
  line: string,
  above: readonly string[],
  settings: Settings,
): HeaderPlace | undefined {
  const named = headerDelimiter(line, settings);
  // A comment may speak of columns, but a header that starts like one has no spaces.
  if (named !== undefined && !/^(?:#+|%|\/\/) \w+ /.test(line)) {
    return { linesUp: 0, delimiter: named };
  }
  if (above.length === 0 || !fenFamily(line)) return undefined;
  for (const delimiter of DELIMITERS) {
    const cells = cellsOfLine(line, delimiter);
    const column = cells.findIndex(fenFamily);
    // The commas of a bare draughts FEN part no cells.
    const isCut = delimiter === "," && fenFamily(line) === "draughts" && !line.includes('"');
    if (cells.length < 2 || column < 0 || isCut) continue;
    const at = above.findLastIndex((text) => {
      const names = cellsOfLine(text, delimiter);
      return names.length === cells.length && !NO_VALUE.test(names[column]) &&
        !names.some((name) => /^[\d.]+$/.test(name)) && !/^(?:#+|%|\/\/) /.test(text) &&
        (names.length === 2 ? column === 1 || names[1] !== "" : names.filter(Boolean).length > 1);
    });
    if (at >= 0) return { linesUp: above.length - at, delimiter };
  }
}

/**
 * Whether a line below a header, with a word such as FEN in it, heads another table. A header has no
 * number for a name, and one that shares no other name with the last has its role in a single word.
 */
export function laterHeader(
  names: readonly string[],
  last: readonly string[],
): "yes" | "no" | "perhaps" {
  const known = new Set(last.map((name) => name.toLowerCase()));
  const isKnown = (name: string): boolean => known.has(name.toLowerCase());
  if (names.some((name) => /^[-+]?\d[\d.:/-]*$/.test(name) && !isKnown(name))) return "no";
  const roles = names.filter((name) => roleOfColumn(name) !== "other");
  if (names.some((name) => name !== "" && !roles.includes(name) && isKnown(name))) return "yes";
  if (roles.length > 0 && roles.every((name) => name.includes(" ") && !isKnown(name))) return "no";
  return names.length === last.length && names.length > 1 ? "perhaps" : "yes";
}
