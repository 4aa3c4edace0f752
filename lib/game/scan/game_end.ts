// What can be said of a game only once it has ended.
import { plainMoveText } from "../../notation/typeset.ts";
import { FEN_TAG, RESULT_TAG } from "./field_name.ts";
import type { GameText } from "./game_text.ts";

/** The results in their standard spellings, with the points of the side that each names first and last. */
export const POINTS: Readonly<Record<string, readonly number[]>> = {
  "1-0": [1, 0],
  "0-1": [0, 1],
  "1/2-1/2": [0.5, 0.5],
  "1/2-0": [0.5, 0],
  "0-1/2": [0, 0.5],
  "0-0": [0, 0],
};

const OTHER_SPELLINGS: Readonly<Record<string, string>> = {
  "2-0": "1-0",
  "0-2": "0-1",
  "1-1": "1/2-1/2",
  "1/2": "1/2-1/2",
  "+-": "1-0",
  "-+": "0-1",
  "=": "1/2-1/2",
  // In draughts, a draw with a material advantage.
  "1+-1-": "1/2-1/2",
  "1--1+": "1/2-1/2",
  // DGT's LiveChess.
  whitewin: "1-0",
  blackwin: "0-1",
  draw: "1/2-1/2",
};

const SIGNS: Readonly<Record<string, string>> = { "+": "1", "-": "0", "=": "1/2" };
/** What organisers add to the points of a game that was not played, as in "1F-0F" and "1-0 (forfeit)". */
const FORFEIT_MARK = /(?<=[\d+-])\(?(?:forfeit|forfait|default|kampflos|bye|ff?|kl?|r|w\/?o)\)?/g;
const TWO_SCORES = /^(1\/2|\d\d?|[-+=])(?:[-:_]|\/(?=[-+=]))(1\/2|\d\d?|[-+=])$/;
const LONGEST_RESULT = 40;

/** A key of `POINTS` for any spelling of a result, forfeits and PDN's points included. */
export function standardResult(text: string | null | undefined): string | undefined {
  if (!text || text === "*") return undefined;
  if (Object.hasOwn(POINTS, text)) return text;
  if (Object.hasOwn(OTHER_SPELLINGS, text)) return OTHER_SPELLINGS[text];
  const word = text.replace(/\s/g, "");
  if (word.length > LONGEST_RESULT) return undefined;
  const plain = plainMoveText(word).toLowerCase().replace(FORFEIT_MARK, "")
    .replace(/(?<!\d)0?[.,]5(?!\d)/g, "1/2").replace(/(?<=\d)[.,]0(?!\d)/g, "");
  if (Object.hasOwn(OTHER_SPELLINGS, plain)) return OTHER_SPELLINGS[plain];
  const scores = TWO_SCORES.exec(plain)?.slice(1).map((score) => SIGNS[score] ?? score);
  if (scores === undefined || plain[0] === "+" && plain[2] === "+") return undefined;
  if (Object.hasOwn(POINTS, scores.join("-"))) return scores.join("-");
  const [first, last] = scores.map(Number);
  if (!(first + last > 0)) return undefined;
  return first === last ? "1/2-1/2" : first > last ? "1-0" : "0-1";
}

/** Settles a game that has no result behind its moves. */
export function endWithoutResult(game: GameText, isAtEndOfInput: boolean): void {
  const { moves, tags } = game;
  const lastTag = tags.count - 1;
  const lastMove = moves.count - 1;
  if (isAtEndOfInput && lastMove < 0 && lastTag >= 0 && !game.isClosedTag(lastTag)) {
    return game.refuse("the file ends inside this tag", game.tagStart(lastTag), tags.line(lastTag));
  }
  const result = game.tagValue(RESULT_TAG)?.trim();
  if (result === undefined) return;
  // A double forfeit looks like castling, and a score in points like a draughts move.
  const isResult = lastMove >= 0 && game.numberedMove !== lastMove && /^\d+[-:]\d+$/.test(result) &&
    game.moveText(lastMove) === result;
  if (isResult) {
    game.result = result;
    moves.count--;
  } else if (lastMove >= 0 || isAtEndOfInput && game.findTag(FEN_TAG) < 0) {
    const line = lastMove < 0 ? tags.line(lastTag) : moves.line(lastMove);
    game.doubt("it has a Result tag, but no result after its moves; it may be cut short", line);
  }
}
