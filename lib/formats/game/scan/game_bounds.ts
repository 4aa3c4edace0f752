// Where one game gives way to the next.
import { DIGIT_1, DOT, OPEN_BRACKET, SEMICOLON } from "../../../base/text/ascii.ts";
import { isBreak, lineEnd, skipBlanks, textOf } from "../../../base/text/bytes.ts";
import type { Input } from "../../../base/text/input.ts";
import { GLIMPSE_BYTES } from "../../line_kinds.ts";
import { EVENT_TAG, FEN_TAG } from "./field_name.ts";
import { standardResult } from "./game_end.ts";
import { COMMENT, type GameText } from "./game_text.ts";
import { strictTagEnd, tagNameAndValue } from "./tags.ts";
import { nextBrace } from "./words.ts";

/** Whether a tag with this stamp may be one that starts the next game when it comes again. */
export function mayOpenGame(stamp: number): boolean {
  return stamp === EVENT_TAG.stamp || stamp === FEN_TAG.stamp;
}

/** The look ahead stops after this many tags and blank lines, which keeps the time linear. */
const LONGEST_LOOK = 64;

interface TagBlock {
  readonly tags: [name: string, value: string][];
  readonly hasMoves: boolean;
}

/** The tags from `start` up to a blank line, or nothing until more lines have come. */
function tagBlockAt(input: Input, start: number, end: number): TagBlock | undefined {
  const { bytes } = input;
  const tags = [tagNameAndValue(textOf(bytes, start, end))];
  for (let at = end, breaks = 0, steps = 0; steps < 2 * LONGEST_LOOK; steps++) {
    if (at >= input.end) return input.ended ? { tags, hasMoves: false } : undefined;
    at = skipBlanks(bytes, at);
    if (isBreak(bytes[at])) {
      at = input.lineAfter(at);
      breaks++;
      continue;
    }
    if (bytes[at] !== OPEN_BRACKET) return { tags, hasMoves: true };
    const tagEnd = breaks > 1 ? -1 : strictTagEnd(bytes, at);
    if (tagEnd < 0) break;
    const tag = tagNameAndValue(textOf(bytes, at, tagEnd));
    if (tag[0] === tags[0][0]) break;
    tags.push(tag);
    at = tagEnd;
    breaks = 0;
  }
  return { tags, hasMoves: false };
}

/**
 * Whether a tag starts the next game, although the game at hand has no moves yet. Repeated tag names
 * are the sign of that. The answer is `undefined` until more lines have come.
 */
export function tagStartsGame(
  game: GameText,
  start: number,
  end: number,
  stamp: number,
  linesDown: number,
): boolean | undefined {
  const isBelowGap = linesDown > 1;
  if (!isBelowGap && !mayOpenGame(stamp)) return false;
  const [name] = tagNameAndValue(textOf(game.input.bytes, start, end));
  if (!isBelowGap && !/^(?:event|fen)$/i.test(name)) return false;
  const isRepeat = game.writtenTag(name) !== undefined;
  if (isBelowGap ? isRepeat : !isRepeat && stamp === FEN_TAG.stamp) return isRepeat;
  const block = tagBlockAt(game.input, start, end);
  if (block === undefined) return undefined;
  const repeats = block.tags.filter(([name]) => game.writtenTag(name) !== undefined);
  if (!isRepeat) return repeats.length >= (isBelowGap ? 1 : 2);
  if (!block.hasMoves) return true;
  const differs = repeats.some(([name, value]) => game.writtenTag(name) !== value);
  const startsAnew = game.tags.count > 1 && game.tag(0)[0] === name &&
    repeats.length < block.tags.length;
  if (!differs && !startsAnew) return false;
  if (repeats.length === 1) game.doubt(`the ${name} tag comes again, and is taken to start a game`);
  return true;
}

/** Whether a "1." starts a game without tags, below one that has no result. */
export function numberStartsGame(
  game: GameText,
  start: number,
  end: number,
  linesDown: number,
): boolean {
  const { input: { bytes }, tags, moves } = game;
  const signs = Number(tags.count === 0) + Number(linesDown > 1) + Math.min(moves.count, 2);
  if (bytes[start] !== DIGIT_1 || end !== start + 2 || bytes[skipBlanks(bytes, end)] === DOT) {
    return false;
  }
  if (signs >= 3) return true;
  return tags.count === 0 && moves.count === 1 &&
    opensToo(game.input.textAt(skipBlanks(bytes, end), 8), game.moveText(0));
}

/** Whether a move is by the side that made a game's first. Black's reply may be numbered "1." too. */
function opensToo(move: string, first: string): boolean {
  if (/^\d/.test(first)) return Math.abs(parseInt(move) - parseInt(first)) <= 5;
  return /^\S*[34](?![-x:]?[a-h])/.test(move);
}

/** Moves the input to a game's end. The rest of its result's line stays with it, unless the next game starts there. */
export function passResultLine(
  game: GameText,
  resultEnd: number,
  titles: { skipsTitle(text: string): boolean },
): void {
  const { input } = game;
  const { bytes } = input;
  const rest = skipBlanks(bytes, resultEnd);
  if (!isBreak(bytes[rest])) {
    const text = input.textAt(rest, GLIMPSE_BYTES);
    // A word such as "ff" or "(forfeit)" may stand before the comment.
    const mark = /^([A-Za-z() ]*)\{[^{}]*\}\s*$/.exec(text)?.[1];
    if (mark !== undefined && (mark === "" || standardResult(`1-0 ${mark}`))) {
      const start = rest + mark.length + 1;
      game.addNote(COMMENT, start, nextBrace(input, start));
    } else if (!/[[{]/.test(text) && titles.skipsTitle(text)) {
      game.addNote(COMMENT, rest + Number(bytes[rest] === SEMICOLON), lineEnd(bytes, rest));
    } else return input.moveTo(resultEnd, input.line);
  }
  input.nextLine(rest);
}
