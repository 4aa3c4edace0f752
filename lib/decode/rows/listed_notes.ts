// Lichess lists clocks and evaluations beside the moves. Here they become the comments of its PGN.
import { FieldName } from "../../game/scan/field_name.ts";
import type { GameText } from "../../game/scan/game_text.ts";
import { textOf } from "../../text/bytes.ts";
import type { Row } from "./row.ts";

function evalOf(entry: unknown): string | undefined {
  const { eval: centipawns, mate } = Object(entry);
  if (Number.isInteger(mate)) return `#${mate}`;
  return Number.isInteger(centipawns) ? (centipawns / 100).toFixed(2) : undefined;
}

/** Lichess's PGN has whole seconds. */
function clockOf(centiseconds: unknown): string | undefined {
  if (typeof centiseconds !== "number" || !(centiseconds >= 0)) return undefined;
  const seconds = Math.round(centiseconds / 100);
  const sixtieths = (count: number): string => String(Math.floor(count) % 60).padStart(2, "0");
  return `${Math.floor(seconds / 3600)}:${sixtieths(seconds / 60)}:${sixtieths(seconds)}`;
}

/** An array with an entry for each ply. */
interface NoteList {
  readonly name: FieldName;
  readonly command: string;
  readonly write: (entry: unknown) => string | undefined;
}

const LISTS: readonly NoteList[] = [
  { name: /* @__PURE__ */ new FieldName("analysis"), command: "[%eval ", write: evalOf },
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

/** The game's text with the row's lists as comments, or nothing if the row has none to add. */
export function withListedNotes(row: Row, game: GameText): string | undefined {
  const given = LISTS.filter((list) => isGiven(row, list));
  if (given.length === 0 || game.fault !== undefined) return undefined;
  const { bytes, mark, end } = game.input;
  const whole = textOf(bytes, mark, end);
  const lists = given.filter(({ command }) => !whole.includes(command))
    .map((list) => ({ ...list, entries: row.value(list.name) as unknown[] }));
  if (lists.length === 0) return undefined;
  let text = "";
  let from = mark;
  for (let move = 0; move < game.moves.count; move++) {
    const notes = lists.flatMap(({ command, write, entries }) => {
      const value = write(entries[move]);
      return value === undefined ? [] : `${command}${value}]`;
    });
    if (notes.length === 0) continue;
    text += `${textOf(bytes, from, game.moveEnd(move))} {${notes.join(" ")}} `;
    from = game.moveEnd(move);
  }
  return text + textOf(bytes, from, end);
}
