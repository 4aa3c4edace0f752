// Finds where a JSON value ends and on which lines its records start, which `JSON.parse` does not
// say. It matches brackets with a stack, skips strings, and can resume when the next chunk comes.
import { byteSet } from "../../../base/bits.ts";
import { MAX_JSON_DEPTH } from "../../../base/limits.ts";
import {
  BACKSLASH,
  CLOSE_BRACE,
  CLOSE_BRACKET,
  COLON,
  COMMA,
  OPEN_BRACE,
  OPEN_BRACKET,
  QUOTE,
} from "../../../base/text/ascii.ts";
import { isBreak, lineEnd } from "../../../base/text/bytes.ts";
import type { Input } from "../../../base/text/input.ts";

const IS_MARK = /* @__PURE__ */ byteSet('"{}[],:\r\n');
const MAY_START_GAME = /* @__PURE__ */ byteSet("[1\\ ");
const ENDS_STRING = /* @__PURE__ */ byteSet('"\\\r\n');

/** Where a string's closing quote stands, or else where it breaks off. */
function stringEnd(bytes: Uint8Array, at: number): number {
  while (ENDS_STRING[bytes[at]] === 0 || bytes[at] === BACKSLASH && !isBreak(bytes[at + 1])) {
    at += bytes[at] === BACKSLASH ? 2 : 1;
  }
  return at;
}

/** An object within the value's own array, or within an array that is its member. */
export interface Element {
  /** Offsets count from the input's mark. */
  readonly start: number;
  end: number;
  readonly line: number;
}

/** Follows the brackets of one value, over as many chunks as it takes. */
export class JsonExtent {
  readonly elements: Element[] = [];
  /** The strings in the same arrays whose first character may start a game. */
  readonly texts: Element[] = [];
  /** How far the scan has come, as an offset from the input's mark. */
  offset: number;
  line: number;
  readonly #open: number[] = [];
  #lastMark = 0;

  constructor(offset: number, line: number) {
    this.offset = offset;
    this.line = line;
  }

  /** Goes on, and says whether the value has ended, or broken off so that it never will. */
  advance(input: Input): boolean {
    const { bytes, mark } = input;
    let at = mark + this.offset;
    while (at < input.end) {
      while (IS_MARK[bytes[at]] === 0) at++;
      const byte = bytes[at];
      if (isBreak(byte)) {
        at = input.afterBreak(at);
        this.line++;
        continue;
      }
      if (byte === QUOTE) {
        const quote = at;
        at = stringEnd(bytes, quote + 1);
        if (bytes[at] !== QUOTE) return this.#stop(lineEnd(bytes, at) - mark);
        if (MAY_START_GAME[bytes[quote + 1]] === 1 && this.#isInList()) {
          this.texts.push({ start: quote - mark, end: at + 1 - mark, line: this.line });
        }
      } else if (byte === OPEN_BRACE || byte === OPEN_BRACKET) {
        // Where a line of JSON Lines is cut short, the next must not be lost with it.
        if (isBreak(bytes[at - 1]) && !this.#expectsValue()) return this.#stop(at - mark);
        if (byte === OPEN_BRACE && this.#isInList()) {
          this.elements.push({ start: at - mark, end: 0, line: this.line });
        }
        if (this.#open.push(byte) > MAX_JSON_DEPTH) return this.#stop(lineEnd(bytes, at) - mark);
      } else if (byte === CLOSE_BRACE || byte === CLOSE_BRACKET) {
        const closesObject = this.#open.pop() === OPEN_BRACE;
        if (this.#open.length === 0) return this.#stop(at + 1 - mark);
        const element = closesObject && this.#isInList() ? this.elements.at(-1) : undefined;
        if (element) element.end = at + 1 - mark;
      }
      this.#lastMark = byte;
      at++;
    }
    this.offset = at - mark;
    return input.ended;
  }

  get isTooDeep(): boolean {
    return this.#open.length > MAX_JSON_DEPTH;
  }

  #isInList(): boolean {
    const open = this.#open;
    return open.at(-1) === OPEN_BRACKET &&
      (open.length === 1 || (open.length === 2 && open[0] === OPEN_BRACE));
  }

  #expectsValue(): boolean {
    const inner = this.#open.at(-1);
    const last = this.#lastMark;
    return inner === undefined ||
      (inner === OPEN_BRACE ? last === COLON : last === COMMA || last === OPEN_BRACKET);
  }

  #stop(offset: number): true {
    this.offset = offset;
    return true;
  }
}
