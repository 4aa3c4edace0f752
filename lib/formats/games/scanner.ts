// Splits PGN or PDN into games, and each game into its tags and main-line moves.
import { grouped, MAX_VARIATION_DEPTH } from "../../board/limits.ts";
import { blankLength, isBreak, isDigit, isLetter, lineEnd, skipBlanks } from "../bytes.ts";
import { classifyLine } from "../grid/line.ts";
import type { Input } from "../input.ts";
import type { Reading } from "../reading.ts";
import { fenGame, isComment, mayBeMovetext, SHAPE_BYTES } from "../shapes.ts";
import { GameText } from "./game_text.ts";
import { LongComment, type Place, placeOf } from "./long_comment.ts";
import { endsLikeTag, isTagNamed, strictTagEnd, tagEnd, tagNameAndValue } from "./tags.ts";
import * as words from "./words.ts";

const LF = 0x0a, CR = 0x0d, SPACE = 0x20, DOLLAR = 0x24, PERCENT = 0x25, OPEN_VARIATION = 0x28;
const CLOSE_VARIATION = 0x29, STAR = 0x2a, DOT = 0x2e, SEMICOLON = 0x3b, OPEN_TAG = 0x5b;
const BACKTICK = 0x60, OPEN_COMMENT = 0x7b, CLOSE_COMMENT = 0x7d;

export class GameScanner {
  readonly game: GameText;
  readonly #reading: Reading;
  readonly #input: Input;
  readonly #isDraughts: boolean;
  #phase: "between games" | "tags" | "moves" | "ended" = "ended";
  /** The last line that had anything on it. */
  #lastLine = 0;
  #depth = 0;
  #variation: Place = { offset: 0, line: 0 };
  #comment: LongComment | undefined;

  constructor(reading: Reading, isDraughts: boolean) {
    this.#reading = reading;
    this.#input = reading.input;
    this.#isDraughts = isDraughts;
    this.game = new GameText(reading.input);
  }

  /** Reads on, and says whether `game` now holds a whole game. */
  scan(): boolean {
    const input = this.#input;
    if (this.#phase === "ended") {
      this.game.restart(input.at);
      this.#phase = "between games";
      this.#depth = 0;
    }
    while (input.at < input.end && !this.#hasEnded()) {
      if (this.#comment) this.#scanCommentLine(this.#comment);
      else this.#scanLine();
    }
    if (input.ended && !this.#hasEnded()) {
      if (this.#comment) this.#abandonComment(this.#comment);
      if (!this.game.isEmpty) this.#endGame();
    }
    return this.#hasEnded();
  }

  #hasEnded(): boolean {
    return this.#phase === "ended";
  }

  /** Scans to the end of the line, of the game, or of the line where a comment stays open. */
  #scanLine(): void {
    const input = this.#input, { bytes } = input;
    let at = input.at;
    for (;;) {
      while (bytes[at] === SPACE) at++;
      const byte = bytes[at];
      if (byte === LF || byte === CR) break;
      const next = this.#scanToken(at, byte);
      if (next < 0) return;
      at = this.#takesPlainMoves() ? words.scanPlainMoves(bytes, next, this.game) : next;
    }
    input.nextLine(at);
    // A comment right above a game's moves is part of it.
    const endsInComment = this.#comment !== undefined || bytes[at - 1] === CLOSE_COMMENT;
    if (this.#phase === "between games" && !endsInComment) this.game.restart(input.at);
    else if (this.#lastLine === input.line - 1) this.game.length = input.at - input.mark;
  }

  #takesPlainMoves(): boolean {
    return this.#phase === "moves" && this.#depth === 0 && this.#lastLine === this.#input.line &&
      this.#isDraughts === false;
  }

  /** Returns where scanning goes on in this line, or -1 once the input's place has been set. */
  #scanToken(at: number, byte: number): number {
    const input = this.#input, { bytes } = input;
    if (byte < SPACE || byte >= 0x80) {
      const blank = blankLength(bytes, at);
      if (blank > 0) return at + blank;
    }
    const linesDown = input.line - this.#lastLine;
    this.#lastLine = input.line;
    switch (byte) {
      case OPEN_COMMENT:
        return this.#scanComment(at);
      case SEMICOLON:
        return lineEnd(bytes, at);
      case PERCENT:
      case BACKTICK:
        if (linesDown > 0 || (this.#isDraughts && byte === PERCENT)) return lineEnd(bytes, at);
        break;
      case OPEN_TAG:
        return this.#scanTag(at, linesDown);
    }
    if (this.#phase !== "moves") {
      const next = this.#scanBeforeMoves(at, linesDown);
      if (next !== at) return next;
    }
    return isLetter(byte) ? this.#scanWord(at) : this.#scanSign(at, byte, linesDown);
  }

  /** Passes over a title, or a tag without its bracket. Returns `at` itself where moves begin. */
  #scanBeforeMoves(at: number, linesDown: number): number {
    const input = this.#input, { bytes } = input;
    const isNumber = isDigit(bytes[at]) && this.#phase === "tags";
    if (linesDown > 0 && !isNumber && endsLikeTag(bytes, at)) return this.#scanTag(at, linesDown);
    if (this.#phase === "between games" && isTitle(input.textAt(at, SHAPE_BYTES))) {
      this.#reading.skippedText = true;
      return lineEnd(bytes, at);
    }
    this.#phase = "moves";
    return at;
  }

  #scanSign(at: number, byte: number, linesDown: number): number {
    const { bytes } = this.#input;
    if (isDigit(byte)) {
      const end = words.moveNumberEnd(bytes, at);
      if (end === at) return this.#scanWord(at);
      return linesDown > 0 && this.#startsNextGame(at, end, linesDown)
        ? this.#endGameBefore(at)
        : end;
    }
    switch (byte) {
      case OPEN_VARIATION:
        if (this.#depth++ === 0) this.#variation = placeOf(this.#input, at);
        if (this.#depth > MAX_VARIATION_DEPTH) {
          this.game.refuse(`variations may nest at most ${grouped(MAX_VARIATION_DEPTH)} deep`, at);
        }
        return at + 1;
      case CLOSE_VARIATION:
        if (this.#depth > 0) this.#depth--;
        else this.game.refuse('this ")" closes no variation', at);
        return at + 1;
      case CLOSE_COMMENT:
        this.game.refuse('this "}" closes no comment', at);
        return at + 1;
      case STAR:
        return this.#depth > 0 ? at + 1 : this.#endGameAfter("*", at + 1);
      case DOLLAR:
        do at++; while (isDigit(bytes[at]));
        return at;
      case DOT:
        return at + 1;
      default:
        return words.isEllipsis(bytes, at) ? at + 3 : this.#scanWord(at);
    }
  }

  #scanWord(start: number): number {
    const { bytes } = this.#input, { game } = this;
    const end = this.#isDraughts
      ? words.draughtsWordEnd(bytes, start)
      : words.wordEnd(bytes, start);
    if (this.#depth > 0) return end;
    const nextNumber = (game.moves.count >> 1) + 1;
    const kind = words.classifyWord(bytes, start, end, this.#isDraughts, nextNumber);
    if (kind === "move") game.addMove(start, end);
    else if (kind !== "skip") return this.#endGameAfter(kind.result, end);
    return end;
  }

  /** Where a game has no result and the next no tags, only a new "1." parts them. */
  #startsNextGame(start: number, end: number, linesDown: number): boolean {
    const { bytes } = this.#input, { tags, moves } = this.game;
    const signs = Number(tags.count === 0) + Number(linesDown > 1) + Math.min(moves.count, 2);
    return this.#depth === 0 && bytes[start] === 0x31 && end === start + 2 &&
      bytes[skipBlanks(bytes, end)] !== DOT && signs >= 3;
  }

  #scanTag(at: number, linesDown: number): number {
    const { bytes } = this.#input, { game } = this;
    // A stray mark among the tags does not end them.
    if (
      this.#phase === "moves" &&
      (game.moves.count > 0 || this.#depth > 0 || !isLetter(bytes[at + 1]))
    ) {
      if (isLetter(bytes[at + 1]) && linesDown > 0 || strictTagEnd(bytes, at) >= 0) {
        return this.#endGameBefore(at);
      }
      game.refuse('this "[" is neither in a comment nor a tag', at);
      return lineEnd(bytes, at);
    }
    const end = tagEnd(bytes, at);
    if (this.#phase === "between games") game.restart(at);
    else if (this.#repeatsTag(at, end, linesDown)) return this.#endGameBefore(at);
    this.#phase = "tags";
    game.addTag(at, end);
    return end;
  }

  /** A game of tags alone ends where one of them comes again. */
  #repeatsTag(start: number, end: number, linesDown: number): boolean {
    const { bytes } = this.#input;
    if (linesDown <= 1 && !isTagNamed(bytes, start, "event") && !isTagNamed(bytes, start, "fen")) {
      return false;
    }
    return this.game.hasTag(tagNameAndValue(bytes, start, end)[0]);
  }

  #scanComment(start: number): number {
    const { bytes } = this.#input;
    let at = words.nextBrace(bytes, start + 1);
    for (; bytes[at] === OPEN_COMMENT; at = words.nextBrace(bytes, at + 1)) this.#warnOfBrace();
    if (bytes[at] === CLOSE_COMMENT) return at + 1;
    this.#comment = new LongComment(placeOf(this.#input, start));
    return at;
  }

  #scanCommentLine(comment: LongComment): void {
    const outcome = comment.scanLine(this.#input);
    if (outcome === "never closed") this.#abandonComment(comment);
    if (outcome !== "closed") return;
    if (comment.holdsBrace) this.#warnOfBrace();
    this.#comment = undefined;
    this.#lastLine = this.#input.line;
  }

  #warnOfBrace(): void {
    const message = 'a comment has a "{" in it; if a "}" is missing before that, moves are lost';
    this.#reading.warnOnce(message, this.#input.line);
  }

  #abandonComment({ start, firstTag }: LongComment): void {
    const input = this.#input;
    this.game.refuse('this "{" is never closed', input.mark + start.offset, start.line);
    this.#comment = undefined;
    if (firstTag) [input.at, input.line] = [input.mark + firstTag.offset, firstTag.line];
    this.#endGame();
  }

  #endGame(): void {
    const { offset, line } = this.#variation;
    if (this.#depth > 0) {
      this.game.refuse('this "(" is never closed', this.#input.mark + offset, line);
    }
    this.#phase = "ended";
  }

  #endGameBefore(at: number): number {
    const input = this.#input, { game } = this;
    input.at = at;
    // Where the next game starts on the same line, this one reaches up to it.
    const spans = game.moves.count > 0 ? game.moves : game.tags;
    if (spans.count > 0 && spans.line(spans.count - 1) === input.line) {
      game.length = at - input.mark;
    }
    this.#lastLine = 0;
    this.#endGame();
    return -1;
  }

  /** The rest of a result's line stays with its game, unless the next game starts there. */
  #endGameAfter(result: string, end: number): number {
    const input = this.#input, rest = skipBlanks(input.bytes, end);
    const text = isBreak(input.bytes[rest]) ? "" : input.textAt(rest, SHAPE_BYTES);
    if (text === "" || /^\{[^{}]*\}\s*$/.test(text) || (!/[[{]/.test(text) && isTitle(text))) {
      input.nextLine(rest);
    } else input.at = end;
    this.game.result = result;
    this.game.length = input.at - input.mark;
    this.#endGame();
    return -1;
  }
}

/** Whether a line between games is only words about them. Anything else is read, or refused. */
function isTitle(line: string): boolean {
  if (isComment(line)) return true;
  return !mayBeMovetext(line.trim()) && !line.includes("\0") && !fenGame(line) &&
    classifyLine(line).kind !== "row";
}
