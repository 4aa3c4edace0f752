// Lichess and lidraughts list clocks and evaluations beside the moves. Here they become notes.
import { textOf } from "../../../base/text/bytes.ts";
import { FieldName } from "../../game/scan/field_name.ts";
import type { GameText } from "../../game/scan/game_text.ts";
import { GRADES } from "../../game/tree/chances.ts";
import type { Row } from "./row.ts";

function evalOf(entry: unknown): string | undefined {
  const { eval: centipawns, mate, win } = Object(entry);
  // Both count the winner's moves, and are negative for Black.
  const moves = mate ?? win;
  if (Number.isInteger(moves)) return `#${moves}`;
  return Number.isInteger(centipawns) ? (centipawns / 100).toFixed(2) : undefined;
}

/** Lichess's PGN has whole seconds. */
function clockOf(centiseconds: unknown): string | undefined {
  if (typeof centiseconds !== "number" || !(centiseconds >= 0)) return undefined;
  const seconds = Math.round(centiseconds / 100);
  const sixtieths = (count: number): string => String(Math.floor(count) % 60).padStart(2, "0");
  return `${Math.floor(seconds / 3600)}:${sixtieths(seconds / 60)}:${sixtieths(seconds)}`;
}

/** Only what looks like moves may enter the game's text. */
const MOVE = /^(?:[KQRBNOa-h][a-h1-8xO-]{1,5}(?:=?[QRBNqrbn])?[+#]?|\d\d?(?:[-x]\d\d?)+)$/;

/** Lidraughts runs a move's squares together, with two digits for each. */
function withDashes(move: unknown): unknown {
  if (typeof move !== "string" || !/^(?:\d\d){2,}$/.test(move)) return move;
  return move.match(/\d\d/g)?.map(Number).join("-");
}

/** The engine's line in place of a faulty move, or else its best move. */
function lineOf(entry: unknown): string | undefined {
  const { variation, best } = Object(entry);
  return [variation, withDashes(best)].find((line): line is string =>
    typeof line === "string" && line.split(" ").every((word) => MOVE.test(word))
  );
}

/** The site's judgement of a move. It is marked as `annotate` would mark its own. */
function nagOf(entry: unknown): number | undefined {
  const judged = String(Object(Object(entry).judgment).name).toLowerCase();
  return GRADES.find(({ name }) => name === judged)?.nag;
}

const ANALYSIS = /* @__PURE__ */ new FieldName("analysis");

/** An array with an entry for each ply. */
interface NoteList {
  readonly name: FieldName;
  readonly command: string;
  readonly write: (entry: unknown) => string | undefined;
}

const LISTS: readonly NoteList[] = [
  { name: ANALYSIS, command: "[%eval ", write: evalOf },
  { name: /* @__PURE__ */ new FieldName("clocks"), command: "[%clk ", write: clockOf },
];

/** Whether the row has Lichess's list, and not another program's list of the same name. */
function isGiven(row: Row, { name, write }: NoteList): boolean {
  const entries = row.value(name);
  return Array.isArray(entries) && entries.some((entry) => write(entry) !== undefined);
}

/** Whether a key of the row holds notes that become comments. */
export function hasListedNotes(row: Row, key: string): boolean {
  return LISTS.some((list) => list.name.lowerCase === key && isGiven(row, list));
}

/** Where a move ends, with any notes of its own. */
function endOfNotes(game: GameText, move: number): number {
  const { notes, input: { bytes, mark } } = game;
  const last = notes.firstFrom(game.notesTo(move + 1)) - 1;
  const end = Math.max(game.moveEnd(move), last < 0 ? 0 : mark + notes.end(last));
  // A comment's span leaves out its braces.
  return bytes[end] === "}".charCodeAt(0) ? end + 1 : end;
}

/** The game's text with the row's lists as notes, or nothing if the row has none to add. */
export function withListedNotes(row: Row, game: GameText): string | undefined {
  const given = LISTS.filter((list) => isGiven(row, list));
  if (given.length === 0 || game.fault !== undefined) return undefined;
  const { bytes, mark, end } = game.input;
  const whole = textOf(bytes, mark, end);
  const lists = given.filter(({ command }) => !whole.includes(command))
    .map((list) => ({ ...list, entries: row.value(list.name) as unknown[] }));
  const analysis = game.hasVariations ? undefined : row.value(ANALYSIS);
  const lines = Array.isArray(analysis) ? analysis.map(lineOf) : [];
  if (lists.length === 0 && !lines.some(Boolean)) return undefined;
  const judgments = lists.find(({ name }) => name === ANALYSIS)?.entries.map(nagOf) ?? [];
  let text = "";
  let from = mark;
  const insert = (at: number, note: string): void => {
    text += textOf(bytes, from, at) + note;
    from = at;
  };
  for (let move = 0; move < game.moves.count; move++) {
    const notes = lists.flatMap(({ command, write, entries }) => {
      const value = write(entries[move]);
      return value === undefined ? [] : `${command}${value}]`;
    });
    const nag = judgments[move];
    if (nag) notes.push(`[%kibitz $${nag}]`);
    const glyph = nag ? ` $${nag}` : "";
    if (notes.length > 0) insert(game.moveEnd(move), `${glyph} {${notes.join(" ")}} `);
    // The line break ends a comment that runs to the end of its line.
    if (lines[move]) insert(endOfNotes(game, move), `\n(${lines[move]}) `);
  }
  return text + textOf(bytes, from, end);
}
