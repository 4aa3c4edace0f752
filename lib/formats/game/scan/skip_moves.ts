// Skips the moves of a game that a query has ruled out, up to whatever might end the game.
// It is a shift-based DFA (finite automaton), which reads eight bytes between two branches.
import { CLOSE_BRACE, DOT, OPEN_BRACE, SPACE } from "../../../base/text/ascii.ts";
import { isBreak, isDigit, spells } from "../../../base/text/bytes.ts";

// `ROWS[byte]` packs the next state for each of the four states, in five bits each. A state's number
// is the bit offset of its own field, so `ROWS[byte] >> state` gives the next state with no branch.
const IN_MOVES = 0;
const IN_COMMENT = 5;
const IN_CASTLING = 10;
const STOPPED = 15;
const STATE_MASK = 31;

/** Text made only of these characters cannot hold a result, variation, comment or tag. */
const HARMLESS = " .+#=!?0123456789abcdefghxKQRBN";

const ROWS = /* @__PURE__ */ Int32Array.from({ length: 256 }, (_, byte) => {
  const sign = String.fromCharCode(byte);
  const special = sign === "{" ? IN_COMMENT : sign === "O" ? IN_CASTLING : STOPPED;
  const afterMoves = HARMLESS.includes(sign) ? IN_MOVES : special;
  const afterComment = sign === "}" ? IN_MOVES : "{\r\n".includes(sign) ? STOPPED : IN_COMMENT;
  return (afterMoves << IN_MOVES) | (afterComment << IN_COMMENT) |
    ((sign === "-" ? IN_MOVES : afterMoves) << IN_CASTLING) | (STOPPED << STOPPED);
});

/** Shifts count modulo 32, so the bits above a state need no clearing between steps. */
function afterFourBytes(state: number, word: number): number {
  state = ROWS[word & 0xff] >> state;
  state = ROWS[(word >> 8) & 0xff] >> state;
  state = ROWS[(word >> 16) & 0xff] >> state;
  return (ROWS[word >>> 24] >> state) & STATE_MASK;
}

/** Returns the line's end, or the start of a word or comment that needs a closer look. */
export function skipPlainMoves(bytes: Uint8Array, view: DataView, start: number): number {
  let at = start | 0;
  let state = IN_MOVES;
  for (;; at = (at + 8) | 0) {
    let next = afterFourBytes(state, view.getInt32(at, true));
    next = afterFourBytes(next, view.getInt32((at + 4) | 0, true));
    if (next === STOPPED) break;
    state = next;
  }
  for (;; at++) {
    const next = (ROWS[bytes[at]] >> state) & STATE_MASK;
    if (next === STOPPED) break;
    state = next;
  }
  if (state === IN_COMMENT) return bytes.lastIndexOf(OPEN_BRACE, at - 1);
  if (isBreak(bytes[at])) return at;
  while (at > start && !partsWords(bytes[at - 1])) at--;
  return resultStart(bytes, start, at);
}

/** The first half of "1 - 0" or "0.5-0.5" looks harmless, so the word at `at` may be within a result. */
function resultStart(bytes: Uint8Array, start: number, at: number): number {
  let end = bytes[at - 1] === DOT ? at + 1 : at;
  while (end > start && bytes[end - 1] === SPACE) end--;
  const first = end - start >= 3 && spells(bytes, end - 3, "0.5") ? end - 3 : end - 1;
  const isWord = first === start || (first > start && partsWords(bytes[first - 1]));
  return isWord && isDigit(bytes[first]) ? first : at;
}

function partsWords(byte: number): boolean {
  return byte === SPACE || byte === DOT || byte === CLOSE_BRACE;
}
