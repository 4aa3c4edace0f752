// Reads chess moves through a direct-mapped cache, keyed by a word's first eight bytes. Games repeat
// the same few thousand words, and a look-up avoids the mispredicted branches of parsing one.
// The word's end is found by SWAR: arithmetic that tests the four bytes of an integer at once.
import * as shapes from "../../../chess/move_shape.ts";
import type { Input } from "../../../base/text/input.ts";
import * as fourBytes from "../../../base/text/four_bytes.ts";
import type { GameText } from "./game_text.ts";
import { plainMoveEnd } from "./words.ts";

// V8 inlines local constants but not imported ones, so these copies make replay 7% faster.
const NO_SHAPE = shapes.NO_SHAPE;
const readShape = shapes.readShape;
const firstFlaggedByte = fourBytes.firstFlaggedByte;
const flagBytesBelow = fourBytes.flagBytesBelow;
const maskThroughFlag = fourBytes.maskThroughFlag;

const SLOT_BITS = 13;
const PAST_BLANKS = 0x21;

/** A slot is four integers: two for the word and the blank behind it, its parsed shape, and padding. */
const slots = /* @__PURE__ */ (() => new Int32Array(4 << SLOT_BITS))();

/** Notes the plain chess move at `at`. Returns its end, or `at` itself where there is none. */
export function scanPlainMove({ bytes, view }: Input, at: number, game: GameText): number {
  const first = view.getInt32(at, true);
  const second = view.getInt32(at + 4, true);
  const firstBlanks = flagBytesBelow(first, PAST_BLANKS);
  const secondBlanks = flagBytesBelow(second, PAST_BLANKS);
  const inFirst = firstFlaggedByte(firstBlanks);
  // All bits are set if the word goes on into the second four bytes.
  const goesOn = 0 - (inFirst >> 2);
  const head = first & maskThroughFlag(firstBlanks);
  const tail = second & maskThroughFlag(secondBlanks) & goesOn;
  const length = inFirst + (firstFlaggedByte(secondBlanks) & goesOn);
  const slot = (Math.imul(head ^ (tail << 3), 0x9e3779b1 | 0) >>> (32 - SLOT_BITS)) << 2;
  if (slots[slot] === head && slots[slot + 1] === tail && slots[slot + 2] !== NO_SHAPE) {
    game.addMove(at, at + length, slots[slot + 2]);
    return at + length;
  }
  const end = plainMoveEnd(bytes, at);
  if (end === at) return at;
  const shape = readShape(bytes, at, end);
  if (end === at + length && length < 8) {
    slots[slot] = head;
    slots[slot + 1] = tail;
    slots[slot + 2] = shape;
  }
  game.addMove(at, end, shape);
  return end;
}
