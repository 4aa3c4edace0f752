// The fast path for a board whose rows hold only squares and white space. It decodes two bytes with
// each table look-up, and leaves any other board to the line-by-line reader.
import { byteSet } from "../../../base/bits.ts";
import { CR, LF } from "../../../base/text/ascii.ts";
import type { Input } from "../../../base/text/input.ts";

/** What `readCleanRows` found, from rank 1 up: each square's meaning, shifted by its file. */
export const cleanRanks: Int32Array = /* @__PURE__ */ new Int32Array(12);

/** A table of what any two neighbouring bytes mean, so that a row takes half as many look-ups. */
export function pairTable(
  meanings: [symbol: string, meaning: number][],
  invalid: number,
): Int32Array {
  const table = new Int32Array(1 << 16).fill(invalid);
  const ascii = meanings.filter(([symbol]) => symbol <= "~");
  for (const [left, leftMeaning] of ascii) {
    for (const [right, rightMeaning] of ascii) {
      table[left.charCodeAt(0) | (right.charCodeAt(0) << 8)] = leftMeaning | (rightMeaning << 1);
    }
  }
  return table;
}

/** A copy of a board's rows with the spaces removed. */
const closedUp = /* @__PURE__ */ new Uint8Array(256);
let closedUpView: DataView | undefined;
const IS_BLANK = /* @__PURE__ */ byteSet(" \t\r\n");

/** Reads a square board. Returns its end, or else -1. */
export function readCleanRows(input: Input, at: number, size: number, pairs: Int32Array): number {
  const end = readBareRows(input.view, at, input.end, size, pairs);
  return end >= 0 ? end : readSpacedRows(input, at, size, pairs);
}

function readSpacedRows(input: Input, at: number, size: number, pairs: Int32Array): number {
  const { bytes } = input;
  let length = 0;
  for (let row = 0; row < size; row++) {
    if (at >= input.end) return -1;
    const rowEnd = length + size;
    for (let byte = bytes[at]; byte !== LF && byte !== CR && length <= rowEnd; byte = bytes[++at]) {
      closedUp[length] = byte;
      length += IS_BLANK[byte] ^ 1;
    }
    if (length !== rowEnd) return -1;
    closedUp[length++] = LF;
    at = input.afterBreak(at);
  }
  closedUpView ??= new DataView(closedUp.buffer);
  return readBareRows(closedUpView, 0, length, size, pairs) < 0 ? -1 : at;
}

/** Reads rows without spaces that all end in LF, or all in CRLF. Returns their end, or else -1. */
function readBareRows(
  view: DataView,
  at: number,
  end: number,
  size: number,
  pairs: Int32Array,
): number {
  const ending = view.getUint16(at + size, true);
  const isLf = (ending & 0xff) === 0x0a;
  const stride = size + (isLf ? 1 : 2);
  if ((!isLf && ending !== 0x0a0d) || at + size * stride > end) return -1;
  let differences = 0;
  for (let rank = size - 1, upper = at; rank > 0; rank = (rank - 2) | 0) {
    const lower = (upper + stride) | 0;
    cleanRanks[rank] = readEightFiles(view, upper, pairs);
    cleanRanks[rank ^ 1] = readEightFiles(view, lower, pairs);
    differences |= (view.getUint16((upper + size) | 0, true) ^ ending) |
      (view.getUint16((lower + size) | 0, true) ^ ending);
    upper = (lower + stride) | 0;
  }
  if (size > 8) readWideFiles(view, at, size, stride, pairs);
  return (differences & (isLf ? 0xff : 0xffff)) === 0 ? at + size * stride : -1;
}

function readEightFiles(view: DataView, at: number, pairs: Int32Array): number {
  const left = view.getInt32(at, true);
  const right = view.getInt32((at + 4) | 0, true);
  return pairs[left & 0xffff] | (pairs[left >>> 16] << 2) | (pairs[right & 0xffff] << 4) |
    (pairs[right >>> 16] << 6);
}

function readWideFiles(
  view: DataView,
  at: number,
  size: number,
  stride: number,
  pairs: Int32Array,
): void {
  for (let rank = size - 1; rank >= 0; rank--, at += stride) {
    for (let file = 8; file < size; file += 2) {
      cleanRanks[rank] |= pairs[view.getUint16(at + file, true)] << file;
    }
  }
}
