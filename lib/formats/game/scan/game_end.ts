// What can be said of a game only once it has ended.
import { CLOSE_BRACE, CLOSE_PAREN, OPEN_BRACE, SPACE } from "../../../base/text/ascii.ts";
import { isBreak, textOf } from "../../../base/text/bytes.ts";
import { plainMoveText } from "../../notation/typeset.ts";
import { FEN_TAG, RESULT_TAG } from "./field_name.ts";
import { type GameText, WORD } from "./game_text.ts";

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

const SHARED_POINTS =
  /^-?(?:(\d?) ?(1\/2)|(\d\d?(?:[.,]\d\d?)?)) ?[-:] ?(?:(\d?) ?(1\/2)|(\d\d?(?:[.,]\d\d?)?))$/;

/** Each side's share of a draw that gives one more points, as "3-1", "1 1/2 - 1/2" and "1.01-0.99" do. */
export function sharesIn(text: string): number[] | undefined {
  const parts = SHARED_POINTS.exec(plainMoveText(text).trim());
  if (parts === null) return undefined;
  const [first, last] = [parts.slice(1, 4), parts.slice(4)].map(([whole, half, number]) =>
    half ? Number(whole) + 0.5 : Number(number.replace(",", "."))
  );
  // "1-1/2" is more likely a slip than a way to count.
  if (first === 0 || last === 0 || first === last || first + last === 1.5) return undefined;
  return [first, last].map((points) => Number((points / (first + last)).toPrecision(12)));
}

/** A key of `POINTS` for any spelling of a result, forfeits and PDN's points included. */
export function standardResult(text: string | null | undefined): string | undefined {
  if (!text || text === "*") return undefined;
  if (Object.hasOwn(POINTS, text)) return text;
  if (Object.hasOwn(OTHER_SPELLINGS, text)) return OTHER_SPELLINGS[text];
  const word = text.replace(/\s/g, "");
  if (word.length > LONGEST_RESULT) return undefined;
  if (sharesIn(text)) return "1/2-1/2";
  const plain = plainMoveText(word).toLowerCase().replace(FORFEIT_MARK, "")
    .replace(/(?<!\d)0?[.,]5(?!\d)/g, "1/2").replace(/(?<=\d)[.,]0(?!\d)/g, "");
  if (Object.hasOwn(OTHER_SPELLINGS, plain)) return OTHER_SPELLINGS[plain];
  const scores = TWO_SCORES.exec(plain)?.slice(1).map((score) => SIGNS[score] ?? score);
  if (scores === undefined || plain[0] === "+" && plain[2] === "+") return undefined;
  if (Object.hasOwn(POINTS, scores.join("-"))) return scores.join("-");
  const [first, last] = scores.map(Number);
  if (!(first + last > 0)) return undefined;
  return first > 0 && last > 0 ? "1/2-1/2" : first > last ? "1-0" : "0-1";
}

/** Whether a result says that the game was not played, as "+/-", "1F-0F", "w/o" and "0-0" do. */
export function marksForfeit(text: string): boolean {
  const standard = standardResult(text);
  if (standard === undefined || /^1[-+]-1[-+]$|win|draw/i.test(text.trim())) return false;
  return standard === "0-0" || /[+=a-z]/i.test(text);
}

/** "+ - -" is the longest. */
const MOST_RESULT_WORDS = 3;
/** These may be castling, a draughts move or an assessment. */
const LIKE_MOVETEXT = /^(?:\d+[-:]\d+|\+[-/]?-|-[-/]?\+|=)$/;

/** The last few words of a game's last line, before any closing comment. The longest run comes first. */
function lastWords(
  { input: { bytes, mark }, length }: GameText,
): { text: string; start: number }[] {
  let end = mark + length;
  while (end > mark && bytes[end - 1] <= SPACE) end--;
  if (bytes[end - 1] === CLOSE_BRACE) end = bytes.lastIndexOf(OPEN_BRACE, end - 1);
  while (end > mark && bytes[end - 1] <= SPACE) end--;
  let first = end;
  while (first > mark && !isBreak(bytes[first - 1]) && bytes[first - 1] !== CLOSE_BRACE) first--;
  if (end <= mark || /;|^\s*%/.test(textOf(bytes, first, end))) return [];
  const runs = [];
  for (let at = end - 1; at >= first && runs.length < MOST_RESULT_WORDS; at--) {
    const follows = at === first || bytes[at - 1] <= SPACE || bytes[at - 1] === CLOSE_PAREN;
    if (!follows || bytes[at] <= SPACE) continue;
    runs.unshift({ text: textOf(bytes, at, end), start: at - mark });
  }
  return runs;
}

/** Whether a game's last words, which start at an offset, are its result. */
function isEnding(game: GameText, text: string, start: number, tagged: string = ""): boolean {
  const { moves } = game;
  const word = plainMoveText(text.replace(/\s/g, ""));
  const standard = standardResult(word);
  const isTagged = word === plainMoveText(tagged.replace(/\s/g, ""));
  if (standard === undefined) return isTagged && /^\p{L}{4,}$/u.test(word);
  if (!LIKE_MOVETEXT.test(word)) return true;
  const isScore = /^\d/.test(word);
  const lastMove = moves.count - 1;
  if (isScore && (lastMove < 0 || game.numberedMove === lastMove)) return false;
  if (isTagged || (standard === "0-0" && standardResult(tagged) === standard)) return true;
  const isUnplayed = (moves.count === 0 || moves.start(0) >= start) && game.findTag(FEN_TAG) < 0;
  return isUnplayed && (!isScore || standard === "0-0");
}

/** The result in a game's last words, where they were scanned as moves or assessments. */
export function hiddenEnding(game: GameText): { text: string; start: number } | undefined {
  if (game.tags.count === 0) return undefined;
  const tagged = game.tagValue(RESULT_TAG);
  return lastWords(game).find(({ text, start }) => isEnding(game, text, start, tagged));
}

/** Takes the words from an offset on out of a game's notes. Its comments stay. */
function dropWordsFrom({ notes }: GameText, offset: number): void {
  const end = notes.count;
  while (notes.count > 0 && notes.start(notes.count - 1) >= offset) notes.count--;
  for (let note = notes.count; note < end; note++) {
    if (notes.kind(note) === WORD) continue;
    notes.add(notes.start(note), notes.end(note), notes.line(note), notes.kind(note));
  }
}

/** Settles a game that has no result behind its moves. */
export function endWithoutResult(game: GameText, isAtEndOfInput: boolean): void {
  const { moves, tags } = game;
  const lastTag = tags.count - 1;
  const lastMove = moves.count - 1;
  if (isAtEndOfInput && lastMove < 0 && lastTag >= 0 && !game.isClosedTag(lastTag)) {
    return game.refuse("the file ends inside this tag", game.tagStart(lastTag), tags.line(lastTag));
  }
  const ending = hiddenEnding(game);
  if (ending !== undefined) {
    game.result = ending.text;
    while (moves.count > 0 && moves.start(moves.count - 1) >= ending.start) moves.count--;
    dropWordsFrom(game, ending.start);
  } else if (
    game.findTag(RESULT_TAG) >= 0 && (lastMove >= 0 || isAtEndOfInput && game.findTag(FEN_TAG) < 0)
  ) {
    const line = lastMove < 0 ? tags.line(lastTag) : moves.line(lastMove);
    game.doubt("it has a Result tag, but no result after its moves; it may be cut short", line);
  }
}

/** 2 for a win, 0 for a loss, and 1 for a draw, however its point is shared. */
export function halfPointsOf(points: number): number {
  return points === 1 ? 2 : Math.ceil(points);
}
