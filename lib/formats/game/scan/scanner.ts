// Splits PGN or PDN into games, and each game into its tags, main-line moves and notes.
import type { Family } from "../../../base/family.ts";
import { blankLength, isDigit, isLetter, lineEnd } from "../../../base/text/bytes.ts";
import type { Input } from "../../../base/text/input.ts";
import { GLIMPSE_BYTES } from "../../line_kinds.ts";
import { CommentScanner } from "./comment_scanner.ts";
import { nameStamp } from "./field_name.ts";
import { numberStartsGame, passResultLine, tagStartsGame } from "./game_bounds.ts";
import { endWithoutResult, hiddenEnding } from "./game_end.ts";
import { COMMENT, type GameText, NAG, SET_UP, WORD } from "./game_text.ts";
import { Nesting } from "./nesting.ts";
import { scanPlainMoves, scanPlainTags } from "./plain_text.ts";
import { skipPlainMoves } from "./skip_moves.ts";
import {
  brokenTagEnd,
  endsLikeTag,
  NOT_A_TAG,
  strictTagEnd,
  tagNameStart,
  UNFINISHED,
  wrappedTagEnd,
} from "./tags.ts";
import {
  classifyWord,
  draughtsWordEnd,
  isEllipsis,
  isEnPassantMark,
  looseResultAt,
  moveNumberEnd,
  numberAt,
  setUpEnd,
  wordEnd,
} from "./words.ts";
import * as ascii from "../../../base/text/ascii.ts";

/** What a scanner asks and tells about the text around games. */
export interface ScanListener {
  warnOnce(reason: string, line: number): void;
  /** Whether this line between games is only words about them. Anything else is read, or refused. */
  skipsTitle(text: string): boolean;
  /** Whether a game's tags show that its moves will not be needed. */
  readonly rulesOut?: (game: GameText) => boolean;
}

/** A bare game of this many moves is shown to the reader, which may find it to be several. */
const LONG_BARE_GAME = 1000;
const STRAY_COMMENTS = "comments between games belong to none, and are left out";

const BETWEEN_GAMES = 0;
const IN_TAGS = 1;
const IN_MOVES = 2;
const ENDED = 3;

export class GameScanner {
  readonly game: GameText;
  /** A bare game ends where its next move is this many lines down: 1, 2 for a blank line, or never. */
  bareGameGap = Infinity;
  readonly #input: Input;
  readonly #isDraughts: boolean;
  readonly #listener: ScanListener;
  readonly #nesting: Nesting;
  readonly #comments: CommentScanner;
  #phase = ENDED;
  /** The last line that had anything on it. */
  #lastLine = 0;
  /** Set while a tag cannot be judged without the lines below it. */
  #isWaiting = false;
  #hasShownBareGame = false;
  #mayRuleOut = false;

  constructor(game: GameText, family: Family, listener: ScanListener) {
    this.game = game;
    this.#input = game.input;
    this.#isDraughts = family === "draughts";
    this.#listener = listener;
    this.#nesting = new Nesting(game);
    this.#comments = new CommentScanner(game, (reason, line) => listener.warnOnce(reason, line));
  }

  get hasEnded(): boolean {
    return this.#phase === ENDED;
  }

  get isBetweenGames(): boolean {
    return this.#phase === BETWEEN_GAMES && this.#input.mark === this.#input.at;
  }

  /** Forgets the game at hand, and goes on from the input's place. */
  startOver(): void {
    this.#phase = ENDED;
    this.#lastLine = 0;
    this.#comments.forget();
  }

  /** Reads on, and says whether `game` now holds a whole game, or the start of a long bare one. */
  scan(): boolean {
    const input = this.#input;
    const { game } = this;
    // Between games, the input may have passed over lines that another thread read.
    if (this.hasEnded || this.isBetweenGames) {
      game.restart(input.at);
      this.#phase = BETWEEN_GAMES;
      this.#nesting.depth = 0;
      this.#hasShownBareGame = false;
      this.#mayRuleOut = this.#listener.rulesOut !== undefined;
    }
    this.#isWaiting = false;
    while (input.at < input.end && !this.hasEnded && !this.#isWaiting) {
      if (this.#comments.isOpen) this.#scanCommentLine();
      else this.#scanLine();
      if (game.moves.count > LONG_BARE_GAME && game.isBare && !this.#hasShownBareGame) {
        this.#hasShownBareGame = true;
        return true;
      }
    }
    if (input.ended && !this.hasEnded) {
      if (this.#comments.isOpen) this.#abandonComment();
      else if (!game.isEmpty) this.#endGame(true);
    }
    return this.hasEnded;
  }

  /** Scans to the end of the line, of the game, or of the line where a comment stays open. */
  #scanLine(): void {
    const input = this.#input;
    const { bytes } = input;
    if (this.#phase === IN_TAGS && input.line === this.#lastLine + 1) {
      if (scanPlainTags(input, this.game)) this.#lastLine = input.line - 1;
      if (input.at === input.end) return;
    }
    let at = input.at;
    if (this.#continuesMoves(at)) {
      this.#lastLine = input.line;
      at = this.#scanPlainMoves(at);
    }
    for (;;) {
      while (bytes[at] === ascii.SPACE) at++;
      const byte = bytes[at];
      if (byte === ascii.LF || byte === ascii.CR) break;
      const next = this.#scanToken(at, byte);
      if (next < 0) return;
      at = this.#isInChessMainLine && this.#lastLine === input.line
        ? this.#scanPlainMoves(next)
        : next;
    }
    input.nextLine(at);
    // A comment right above a game's moves is part of it.
    const endsInComment = this.#comments.isOpen || bytes[at - 1] === ascii.CLOSE_BRACE;
    if (this.#phase === BETWEEN_GAMES && !endsInComment) this.#restartGame(input.at);
    else if (this.#lastLine === input.line - 1) this.game.length = input.at - input.mark;
  }

  #restartGame(at: number): void {
    if (this.game.notes.count > 0) this.#listener.warnOnce(STRAY_COMMENTS, this.game.notes.line(0));
    this.game.restart(at);
  }

  get #isInChessMainLine(): boolean {
    return this.#phase === IN_MOVES && this.#nesting.depth === 0 && this.#isDraughts === false;
  }

  /** Whether a line starts with a move or number that can only belong to the game above it. */
  #continuesMoves(at: number): boolean {
    const { bytes, line } = this.#input;
    return this.#isInChessMainLine && line === this.#lastLine + 1 && this.game.tags.count > 0 &&
      (isLetter(bytes[at]) || isDigit(bytes[at]));
  }

  #scanPlainMoves(at: number): number {
    const { game } = this;
    if (this.#mayRuleOut) {
      // Only a game's first two moves bear on where it ends, so later ones may be skipped.
      if (game.moves.count < 2) return at;
      this.#mayRuleOut = false;
      game.isRuledOut = game.tags.count > 0 && this.#listener.rulesOut?.(game) === true;
    }
    return game.isRuledOut
      ? skipPlainMoves(this.#input.bytes, this.#input.view, at)
      : scanPlainMoves(this.#input, at, game);
  }

  /** Returns where scanning goes on in this line, or -1 once the input's place has been set. */
  #scanToken(at: number, byte: number): number {
    const input = this.#input;
    if (byte < ascii.SPACE || byte >= 0x80) {
      const blank = blankLength(input.bytes, at);
      if (blank > 0) return at + blank;
    }
    const linesDown = input.line - this.#lastLine;
    this.#lastLine = input.line;
    switch (byte) {
      case ascii.OPEN_BRACE:
        return this.#comments.scan(at);
      case ascii.SEMICOLON:
        return this.#scanLineComment(at);
      case ascii.PERCENT:
      case ascii.BACKTICK:
        if (this.#isDraughts && byte === ascii.PERCENT) return this.#scanLineComment(at);
        if (linesDown > 0) return lineEnd(input.bytes, at);
        break;
      case ascii.OPEN_BRACKET:
        return this.#scanTag(at, linesDown);
    }
    if (this.#phase !== IN_MOVES) {
      const next = this.#scanBeforeMoves(at, linesDown);
      if (next !== at) return next;
    } else if (linesDown >= this.bareGameGap && this.game.isBare && this.#nesting.depth === 0) {
      return this.#endGameBefore(at);
    }
    return isLetter(byte) ? this.#scanWord(at) : this.#scanSign(at, byte, linesDown);
  }

  /** Passes over a title, or a tag without its bracket. Returns `at` itself where moves begin. */
  #scanBeforeMoves(at: number, linesDown: number): number {
    const { bytes } = this.#input;
    const isNumber = isDigit(bytes[at]) && this.#phase === IN_TAGS;
    if (linesDown > 0 && !isNumber && endsLikeTag(bytes, at)) return this.#scanTag(at, linesDown);
    const isTitle = this.#phase === BETWEEN_GAMES &&
      this.#listener.skipsTitle(this.#input.textAt(at, GLIMPSE_BYTES));
    if (isTitle) return lineEnd(bytes, at);
    this.#phase = IN_MOVES;
    return at;
  }

  #scanSign(at: number, byte: number, linesDown: number): number {
    const { bytes } = this.#input;
    const { game } = this;
    if ((isDigit(byte) || byte >= 0x80) && this.#nesting.depth === 0) {
      const loose = looseResultAt(this.#input, at, this.#isDraughts);
      if (loose) return this.#endGameAfter(loose.result, loose.end);
    }
    if (isDigit(byte)) return this.#scanNumber(at, linesDown);
    let end = at + 1;
    switch (byte) {
      case ascii.OPEN_PAREN:
        this.#nesting.open(at);
        return end;
      case ascii.CLOSE_PAREN:
        this.#nesting.close(at);
        return end;
      case ascii.CLOSE_BRACE:
        game.doubt('a "}" closes no comment, and is skipped');
        return end;
      case ascii.STAR:
        return this.#nesting.depth > 0 ? end : this.#endGameAfter("*", end);
      case ascii.DOLLAR:
        while (isDigit(bytes[end])) end++;
        game.addNote(NAG, at, end);
        return end;
      case ascii.DOT:
        return end;
      case ascii.SLASH:
        end = this.#isDraughts && this.#nesting.depth > 0 ? setUpEnd(bytes, at) : at;
        if (end === at) return this.#scanWord(at);
        game.addNote(SET_UP, at, end);
        return end;
      default:
        return isEllipsis(bytes, at) ? at + 3 : this.#scanWord(at);
    }
  }

  #scanNumber(at: number, linesDown: number): number {
    const end = moveNumberEnd(this.#input.bytes, at);
    if (end === at) return this.#scanWord(at);
    if (this.#nesting.depth > 0) return end;
    if (linesDown > 0 && numberStartsGame(this.game, at, end, linesDown)) {
      return this.#endGameBefore(at);
    }
    this.game.addNumber(numberAt(this.#input.bytes, at));
    return end;
  }

  #scanWord(start: number): number {
    const { bytes } = this.#input;
    const { game } = this;
    const end = this.#isDraughts ? draughtsWordEnd(bytes, start) : wordEnd(bytes, start);
    if (this.#nesting.depth > 0) {
      if (this.#isDraughts && this.#nesting.isAlone(start, end)) game.addAside(start, end);
      if (!game.keepsNotes || isEnPassantMark(bytes, start)) return end;
      if (this.#isDraughts) this.#nesting.addDraughtsWord(start, end);
      else game.addNote(WORD, start, end);
      return end;
    }
    const kind = classifyWord(bytes, start, end, this.#isDraughts, (game.moves.count >> 1) + 1);
    if (kind === "move") {
      const isHop = this.#isDraughts && game.joinHop(game.moves, game.moves.count - 1, start, end);
      if (!isHop) game.addMove(start, end);
    } else if (kind === "assessment") game.addNote(WORD, start, end);
    else if (kind === "number") game.addNumber(numberAt(bytes, start));
    else if (kind !== "skip") return this.#endGameAfter(kind.result, end);
    return end;
  }

  #scanTag(at: number, linesDown: number): number {
    const input = this.#input;
    const { bytes } = input;
    const { game } = this;
    const strictEnd = strictTagEnd(bytes, at);
    const wrappedEnd = strictEnd >= 0 ? NOT_A_TAG : wrappedTagEnd(input, at);
    if (wrappedEnd === UNFINISHED) return this.#waitAt(at, linesDown);
    const isTag = strictEnd >= 0 || wrappedEnd >= 0;
    const isNamed = isLetter(bytes[at + 1]);
    // A stray mark among the tags does not end them.
    if (this.#phase === IN_MOVES && (game.moves.count > 0 || this.#nesting.depth > 0 || !isNamed)) {
      if (isTag || (isNamed && linesDown > 0)) return this.#endGameBefore(at);
      game.refuse('this "[" is neither in a comment nor a tag', at);
      return lineEnd(bytes, at);
    }
    if (this.#phase === IN_MOVES && hiddenEnding(game)) return this.#endGameBefore(at);
    const end = isTag ? Math.max(strictEnd, wrappedEnd) : brokenTagEnd(bytes, at);
    const stamp = nameStamp(bytes, tagNameStart(bytes, at));
    if (this.#phase === BETWEEN_GAMES) this.#restartGame(at);
    else {
      const startsGame = tagStartsGame(game, at, end, stamp, linesDown);
      if (startsGame === undefined) return this.#waitAt(at, linesDown);
      if (startsGame) return this.#endGameBefore(at);
    }
    this.#phase = IN_TAGS;
    game.addTag(at, end, stamp);
    if (wrappedEnd >= 0) {
      for (let line = at; lineEnd(bytes, line) < end; line = input.at) input.nextLine(line);
      this.#lastLine = input.line;
    }
    return end;
  }

  #waitAt(at: number, linesDown: number): number {
    this.#isWaiting = true;
    this.#lastLine -= linesDown;
    this.#input.moveTo(at, this.#input.line);
    return -1;
  }

  #scanLineComment(start: number): number {
    const end = lineEnd(this.#input.bytes, start);
    if (this.#phase !== BETWEEN_GAMES) this.game.addNote(COMMENT, start + 1, end);
    return end;
  }

  #scanCommentLine(): void {
    const outcome = this.#comments.scanLine();
    if (outcome === "never closed") this.#abandonComment();
    if (outcome === "closed") this.#lastLine = this.#input.line;
  }

  #abandonComment(): void {
    this.#comments.abandon();
    this.#endGame(false);
  }

  #endGame(isAtEndOfInput: boolean): void {
    this.#nesting.requireClosed();
    if (this.game.result === null) endWithoutResult(this.game, isAtEndOfInput);
    this.#phase = ENDED;
  }

  #endGameBefore(at: number): number {
    const input = this.#input;
    const { game } = this;
    input.moveTo(at, input.line);
    // Where the next game starts on the same line, this one reaches up to it.
    const spans = game.moves.count > 0 ? game.moves : game.tags;
    if (spans.count > 0 && spans.line(spans.count - 1) === input.line) {
      game.length = at - input.mark;
    }
    this.#lastLine = 0;
    this.#endGame(false);
    return -1;
  }

  #endGameAfter(result: string, end: number): number {
    passResultLine(this.game, end, this.#listener);
    this.game.result = result;
    this.game.length = this.#input.at - this.#input.mark;
    this.#endGame(false);
    return -1;
  }
}
