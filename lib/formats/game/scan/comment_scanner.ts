import { MIB } from "../../../base/limits.ts";
import { CLOSE_BRACE, OPEN_BRACE, OPEN_BRACKET } from "../../../base/text/ascii.ts";
import { isBreak } from "../../../base/text/bytes.ts";
import { COMMENT, type GameText, type Place } from "./game_text.ts";
import { strictTagEnd } from "./tags.ts";
import { nextBrace } from "./words.ts";

const HOLDS_BRACE = 'a comment has a "{" in it; if a "}" is missing before that, moves are lost';

/**
 * Comments in braces. One that runs over a line's end may quote tags. But if another comment opens
 * after those, or it goes on and on, it was never closed, and the tags began the next game.
 */
export class CommentScanner {
  readonly #game: GameText;
  readonly #warnOnce: (reason: string, line: number) => void;
  isOpen = false;
  /** Where the open comment starts, and the first line within it that is a tag. */
  #start: Place = { offset: 0, line: 0 };
  #firstTag: Place | undefined;
  #holdsBrace = false;

  constructor(game: GameText, warnOnce: (reason: string, line: number) => void) {
    this.#game = game;
    this.#warnOnce = warnOnce;
  }

  forget(): void {
    this.isOpen = false;
    this.#firstTag = undefined;
    this.#holdsBrace = false;
  }

  /** Returns the end of the comment at `start`, or of its line if it stays open. */
  scan(start: number): number {
    const game = this.#game;
    const { input } = game;
    let at = nextBrace(input, start + 1);
    for (; input.bytes[at] === OPEN_BRACE; at = nextBrace(input, at + 1)) {
      this.#warnOnce(HOLDS_BRACE, input.line);
    }
    this.isOpen = input.bytes[at] !== CLOSE_BRACE;
    if (this.isOpen) this.#start = game.placeOf(start);
    else game.addNote(COMMENT, start + 1, at++);
    return at;
  }

  /** Moves the input past its line, or past the open comment's end. */
  scanLine(): "goes on" | "closed" | "never closed" {
    const game = this.#game;
    const { input } = game;
    const { bytes } = input;
    let at = input.at;
    if (bytes[at] === OPEN_BRACKET && strictTagEnd(bytes, at) >= 0) {
      this.#firstTag ??= game.placeOf(at);
    }
    const tag = this.#firstTag;
    if (tag && at - input.mark - tag.offset > MIB) return "never closed";
    for (; !isBreak(bytes[at]); at++) {
      if (bytes[at] === OPEN_BRACE && tag) return "never closed";
      this.#holdsBrace ||= bytes[at] === OPEN_BRACE;
      if (bytes[at] !== CLOSE_BRACE) continue;
      input.moveTo(at + 1, input.line);
      if (this.#holdsBrace) this.#warnOnce(HOLDS_BRACE, input.line);
      game.addNote(COMMENT, input.mark + this.#start.offset + 1, at);
      this.forget();
      return "closed";
    }
    input.nextLine(at);
    return "goes on";
  }

  /** Refuses the game, and goes back to where the next one seems to start. */
  abandon(): void {
    const { input } = this.#game;
    const { offset, line } = this.#start;
    this.#game.refuse('this "{" is never closed', input.mark + offset, line);
    if (this.#firstTag) input.moveTo(input.mark + this.#firstTag.offset, this.#firstTag.line);
    this.forget();
  }
}
