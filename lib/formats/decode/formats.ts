// Every format, and how its first lines are recognised. `all_readers.ts` has the readers.
import type { Family } from "../../base/family.ts";
import { headerDelimiter } from "../columns.ts";
import {
  endsInResult,
  fenFamily,
  fenOfWords,
  firstMoveFamily,
  isComment,
  isCommentedRow,
  isFenTag,
  isMovetext,
  isStartpos,
  isTag,
  startsGame,
} from "../line_kinds.ts";
import { classifyLine, isDiagramRow, isGoodRow, startsDiagram } from "../notation/diagram_line.ts";
import { familyOfSymbols } from "../notation/diagram_symbols.ts";
import type { Format } from "../record/format.ts";
import type { Settings } from "../settings.ts";
import { findHeader } from "./header.ts";

/** Whether a line opens JSON. For a lone bracket, the next line has to tell. */
export function startsJson(line: string): boolean | undefined {
  return /^[{[]$/.test(line)
    ? undefined
    : /^\{\s*"[^"]*"\s*(?::|$)|^\{\}$|^\[\s*(?:\{|\]$|"(?:\[\w+ \\"|1\.|\\[nr])|"[^"]*"\s*[,\]]|\d+\s*,.*\/)/
      .test(line);
}

const DRAUGHTS_SIGNS =
  /(?:^|[",;\t|[])(?:GameType|pdn)\b|(?:[",;\t]|1\. ?)\d\d?[-x]\d\d? \d+[-x.]/i;

/** With the family given, the other one's rows are refused one by one. */
function familyOfRow(line: string, { family }: Settings): Family | "unknown" {
  if (family) return "unknown";
  return fenFamily(line) ?? (DRAUGHTS_SIGNS.test(line) ? "draughts" : "unknown");
}

/** A GameType's number, a key or variant of draughts alone, or a move between numbered squares. */
const JSON_DRAUGHTS_SIGNS =
  /\bGameType\W+[2-9]\d|"pdn"\s*:|"perf":\s*"(?:russian|brazilian|frisian|frysk|antidraughts|breakthrough)"|(?:"moves"\s*:\s*\[?\s*"|\b1\. ?|^"(?=.{3,5}",?$))(?![012]-[012]\b)\d\d?[-x]\d\d?[ x"]|"\d\d?[-x]\d\d? \d+[-x.]/i;
const JSON_GAME = /"(?:moves|movetext|pgn)"\s*:\s*"[^"]/i;

/** Indented JSON shows its family some lines down, and a game with no moves leaves it to the next. */
function familyOfJson(line: string, { family }: Settings): Family | "unknown" | undefined {
  if (family) return "unknown";
  const shown = fenFamily(line) ?? (JSON_DRAUGHTS_SIGNS.test(line) ? "draughts" : undefined);
  if (shown) return shown;
  const isWholeRecord = /^\{.*\}$/.test(line) && !/"moves":\s*""/.test(line);
  return isWholeRecord || JSON_GAME.test(line) ? "unknown" : undefined;
}

export const JSON_FORMAT: Format = {
  names: { chess: "json", draughts: "json" },
  alsoReadAs: "fen",
  claims({ line, next }) {
    const starts = startsJson(line);
    if (starts !== undefined) return starts;
    const below = next();
    return below === undefined
      ? undefined
      : (line === "{" ? /^"[^"]*"\s*:/ : /^[{\]"]/).test(below);
  },
  familyOf: familyOfJson,
};

export const TABLE_FORMAT: Format = {
  names: { chess: "csv", draughts: "csv" },
  alsoReadAs: "fen",
  claims({ line, above, next, settings }) {
    const header = findHeader(line, above, settings);
    if (header === undefined || header.linesUp > 0) return header !== undefined;
    // "Moves" or "FEN" may be the title of a game, a diagram or a list.
    const below = next();
    if (below === undefined) return undefined;
    if (isTag(below) || startsDiagram(below)) return false;
    const isRow = below === "" || below.startsWith('"') || below.includes(header.delimiter);
    return header.delimiter === "" ? !/^\d+\./.test(below) : isRow || !startsGame(below);
  },
  familyOf(line, settings) {
    const shown = familyOfRow(line, settings);
    const isHeading = !/\d/.test(line) || headerDelimiter(line, settings) !== undefined;
    return shown === "unknown" && !settings.family && isHeading ? undefined : shown;
  },
};

export const LINES_FORMAT: Format = {
  names: { chess: "fen", draughts: "fen" },
  claims({ line, next }) {
    if (isFenTag(line)) {
      // A FEN tag may open a game or a list. The next line tells.
      const below = next();
      if (below === undefined) return undefined;
      return below === "" || isFenTag(below) || isStartpos(below) ||
        (!isTag(below) && !isMovetext(below) && fenFamily(below) !== undefined);
    }
    if (isStartpos(line) || fenOfWords(line)) return true;
    if (isTag(line) || (isComment(line) && !isCommentedRow(line))) return false;
    return fenFamily(line) !== undefined && !startsGame(line);
  },
  familyOf: (line) =>
    fenFamily(fenOfWords(line) ?? line) ?? (isStartpos(line) ? "unknown" : undefined),
};

export const GAMES_FORMAT: Format = {
  names: { chess: "pgn", draughts: "pdn" },
  hasGaps: true,
  claims({ line, next }) {
    if (isTag(line)) return true;
    if (isComment(line) || !startsGame(line)) return false;
    if (endsInResult(line)) return true;
    // A few moves may be the title of a diagram.
    const below = next();
    return below === undefined ? undefined : !startsDiagram(below);
  },
  familyOf(line) {
    if (isComment(line)) return undefined;
    const [, name, value] = /^\[\s*(\w+)\W*(.*)/.exec(line) ?? [];
    if (/^gametype$/i.test(name) && value !== "") {
      return value.startsWith("0") ? "chess" : "draughts";
    }
    const shown = /^fen$/i.test(name) ? fenFamily(value) : undefined;
    if (shown) return shown;
    const rest = line.replace(/^(?:\[[^\]]*\]\s*)+/, "");
    if (rest === "" || line.endsWith("]") || rest.startsWith("[")) return undefined;
    return firstMoveFamily(rest) ?? "unknown";
  },
};

/** So many lines may look like damaged rows and still be titles, of FENs or games below them. */
const MOST_DOUBTFUL_TITLES = 2;

export const GRID_FORMAT: Format = {
  names: { chess: "grid", draughts: "grid" },
  claims({ line, above }) {
    const row = classifyLine(line);
    if (row.kind !== "row") return false;
    return isGoodRow(row) || above.filter(isDiagramRow).length >= MOST_DOUBTFUL_TITLES;
  },
  familyOf(line, settings) {
    // With the family given, the other one's boards are refused one by one.
    if (settings.family) return "unknown";
    const row = classifyLine(line);
    if (row.kind !== "row") return undefined;
    return familyOfSymbols(row.cells) ??
      (isGoodRow(row) && /b/i.test(row.cells.join("")) ? "either" : undefined);
  },
};

/** Every format. Of those that claim a line, the first has it. */
export const FORMATS: readonly Format[] = [
  JSON_FORMAT,
  TABLE_FORMAT,
  LINES_FORMAT,
  GAMES_FORMAT,
  GRID_FORMAT,
];

export function formatNamed(name: string): Format | undefined {
  return FORMATS.find(({ names }) => names.chess === name || names.draughts === name);
}
