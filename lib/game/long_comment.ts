import { MIB } from "../base/limits.ts";
import { CLOSE_BRACE, OPEN_BRACE, OPEN_BRACKET } from "../text/ascii.ts";
import { isBreak } from "../text/bytes.ts";
import type { Input } from "../text/input.ts";
import { strictTagEnd } from "./tags.ts";

/** A place in the game being scanned. Its offset counts from the input's mark. */
export interface Place {
  readonly offset: number;
  readonly line: number;
}

export function placeOf(input: Input, at: number): Place {
  return { offset: at - input.mark, line: input.line };
}

/**
 * A comment that runs over a line's end. It may quote tags. But if another comment opens after
 * those, or it goes on and on, it was never closed, and the tags began the next game.
 */
export class LongComment {
  readonly start: Place;
  /** The first line within it that is a tag. */
  firstTag: Place | undefined;
  holdsBrace = false;

  constructor(start: Place) {
    this.start = start;
  }

  /** Moves the input past its line, or past the comment's end. */
  scanLine(input: Input): "goes on" | "closed" | "never closed" {
    const { bytes } = input;
    let at = input.at;
    if (bytes[at] === OPEN_BRACKET && strictTagEnd(bytes, at) >= 0) {
      this.firstTag ??= placeOf(input, at);
    }
    const tag = this.firstTag;
    if (tag && at - input.mark - tag.offset > MIB) return "never closed";
    for (; !isBreak(bytes[at]); at++) {
      if (bytes[at] === OPEN_BRACE && tag) return "never closed";
      this.holdsBrace ||= bytes[at] === OPEN_BRACE;
      if (bytes[at] !== CLOSE_BRACE) continue;
      input.moveTo(at + 1, input.line);
      return "closed";
    }
    input.nextLine(at);
    return "goes on";
  }
}
