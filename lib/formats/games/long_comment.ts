import { MIB } from "../../board/limits.ts";
import { isBreak } from "../bytes.ts";
import type { Input } from "../input.ts";
import { strictTagEnd } from "./tags.ts";

const OPEN_TAG = 0x5b, OPEN_COMMENT = 0x7b, CLOSE_COMMENT = 0x7d;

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
    if (bytes[at] === OPEN_TAG && strictTagEnd(bytes, at) >= 0) {
      this.firstTag ??= placeOf(input, at);
    }
    const tag = this.firstTag;
    if (tag && at - input.mark - tag.offset > MIB) return "never closed";
    for (; !isBreak(bytes[at]); at++) {
      if (bytes[at] === OPEN_COMMENT && tag) return "never closed";
      this.holdsBrace ||= bytes[at] === OPEN_COMMENT;
      if (bytes[at] !== CLOSE_COMMENT) continue;
      input.at = at + 1;
      return "closed";
    }
    input.nextLine(at);
    return "goes on";
  }
}
