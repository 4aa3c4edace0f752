// Fits a row's tags and comments to what chess.js, pgn-extract and Scid all read.
import { quoted } from "../../../base/printable.ts";
import { addComments, type Variation } from "../tree/tree.ts";
import type { Tag } from "./tag_list.ts";

/** Scid refuses a tag whose name and value together have more bytes. */
const MOST_TAG_BYTES = 240;
/** Room for "Part" and a number in words behind a name. */
const PART_BYTES = 24;
const LONGEST_NAME = 60;
const DIGITS = ["Zero", "One", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine"];
/** These decide how a game is read, so a column such as `game_type` must not turn into one. */
const DECISIVE = /^(?:fen|gametype|result|setup|variant)$/i;

function spelled(text: string | number): string {
  return String(text).replace(/\d/g, (digit) => DIGITS[Number(digit)]);
}

/** chess.js reads only letters in a name. EPD's `c0` to `v9` are standard names, and stay. */
function portableName(given: string): string {
  if (given.length <= LONGEST_NAME && /^(?:[A-Za-z]+|[cv]\d)$/.test(given)) return given;
  const words = given.slice(0, LONGEST_NAME).match(/\p{L}+|\d/gu) ?? ["Tag"];
  const capitalized = words.map((word) => word[0].toUpperCase() + word.slice(1));
  const name = spelled(capitalized.join("")).slice(0, LONGEST_NAME);
  return DECISIVE.test(name) ? `${name}Two` : name;
}

/** A character's bytes in a written tag. */
function bytesOf(sign: string): number {
  if (sign.length === 2) return 4;
  if (sign >= "\u0800") return 3;
  return sign >= "\x80" || sign === "\\" ? 2 : 1;
}

function split(text: string, room: number): string[] {
  if (3 * text.length <= room) return [text];
  const parts = [""];
  let used = 0;
  for (const sign of text) {
    if (used + bytesOf(sign) > room) {
      parts.push("");
      used = 0;
    }
    used += bytesOf(sign);
    parts[parts.length - 1] += sign;
  }
  return parts;
}

/** `warn` hears of each value that is changed, with the kind of change. */
export function portableTags(
  tags: readonly Tag[],
  warn: (kind: string, reason: string) => void,
): Tag[] {
  const fitted: Tag[] = [];
  const seen = new Map<string, string[]>();
  for (const [given, whole] of tags) {
    let name = portableName(given);
    const earlier = seen.get(name.toLowerCase());
    if (earlier === undefined) seen.set(name.toLowerCase(), [whole]);
    else if (earlier[0] === whole) continue;
    else name += spelled(earlier.push(whole));
    const value = whole.replaceAll('"', "'");
    if (value !== whole) {
      const change = `double quotes in ${quoted(given)} and any later field are written as single`;
      warn("quotes", `${change} ones, since chess.js reads no others`);
    }
    let room = MOST_TAG_BYTES;
    for (const sign of name) room -= bytesOf(sign);
    if (split(value, room).length === 1) {
      fitted.push([name, value]);
      continue;
    }
    const change = `${quoted(given)} is too long for one tag and goes on in ${name}PartTwo`;
    warn("length", `${change}; later long values are split likewise`);
    for (const [at, part] of split(value, Math.max(room - PART_BYTES, PART_BYTES)).entries()) {
      fitted.push([at === 0 ? name : `${name}Part${spelled(at + 1)}`, part]);
    }
  }
  return fitted;
}

/** Joins each move's comments, in place. chess.js reads only one, and none behind a variation. */
export function joinComments(line: Variation): void {
  for (const notes of [line, ...line.moves]) {
    for (const variation of notes.variations ?? []) {
      joinComments(variation);
      addComments(notes, variation.commentsAfter);
      variation.commentsAfter = undefined;
    }
    if (notes.comments && notes.comments.length > 1) notes.comments = [notes.comments.join(" ")];
  }
}
