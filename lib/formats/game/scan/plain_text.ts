// The scanner's fast paths, for tags and moves as programs write them. Each stops at anything
// unusual, and leaves that to the general scanner.
import * as ascii from "../../../base/text/ascii.ts";
import * as byteTests from "../../../base/text/bytes.ts";
import type { Input } from "../../../base/text/input.ts";
import { FEN_TAG, nameStamp } from "./field_name.ts";
import { mayOpenGame } from "./game_bounds.ts";
import { COMMENT, type GameText } from "./game_text.ts";
import { scanPlainMove } from "./known_moves.ts";
import { strictTagEnd } from "./tags.ts";
import { nextBrace } from "./words.ts";

// V8 inlines local constants but not imported ones, so these copies make replay 7% faster.
const CLOSE_BRACE = ascii.CLOSE_BRACE;
const DIGIT_0 = ascii.DIGIT_0;
const DOT = ascii.DOT;
const OPEN_BRACE = ascii.OPEN_BRACE;
const OPEN_BRACKET = ascii.OPEN_BRACKET;
const SPACE = ascii.SPACE;
const isBreak = byteTests.isBreak;
const isDigit = byteTests.isDigit;
const isLetter = byteTests.isLetter;

/** Notes the well-formed tags that have a line each, and says whether there were any. */
export function scanPlainTags(input: Input, game: GameText): boolean {
  const { bytes } = input;
  const first = input.at;
  for (let at = first; at < input.end; at = input.at) {
    if (bytes[at] !== OPEN_BRACKET || !isLetter(bytes[at + 1])) break;
    const stamp = nameStamp(bytes, at + 1);
    // An Event or FEN tag may start the next game. A longer name such as "EventDate" cannot.
    if (mayOpenGame(stamp) && !isLetter(bytes[at + (stamp === FEN_TAG.stamp ? 4 : 6)])) break;
    const end = strictTagEnd(bytes, at);
    if (end < 0 || !isBreak(bytes[end])) break;
    game.addTag(at, end, stamp);
    input.moveTo(input.afterBreak(end), input.line + 1);
  }
  if (input.at === first) return false;
  game.length = input.at - input.mark;
  return true;
}

/** Notes a line's numbers, comments and lettered moves. Returns where anything else starts. */
export function scanPlainMoves(input: Input, at: number, game: GameText): number {
  const { bytes } = input;
  for (;;) {
    while (bytes[at] === SPACE) at++;
    let end = at;
    let byte = bytes[at];
    if (isDigit(byte)) {
      let number = 0;
      for (; isDigit(byte); byte = bytes[++end]) {
        number = (number * 10 + byte - DIGIT_0) & 0xfffffff;
      }
      // "0." may start the result "0.5-0.5".
      if (byte !== DOT || number === 0) return at;
      do end++; while (bytes[end] === DOT);
      game.addNumber(number);
    } else if (byte === OPEN_BRACE) {
      end = nextBrace(input, at + 1);
      if (bytes[end] !== CLOSE_BRACE) return at;
      game.addNote(COMMENT, at + 1, end++);
    } else {
      end = scanPlainMove(input, at, game);
      if (end === at) return at;
    }
    at = end;
  }
}
