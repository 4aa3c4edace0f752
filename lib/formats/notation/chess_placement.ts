// Parses the first field of a chess FEN, the board. The loop is table-driven and branchless: each
// byte's entry says which piece to add and how far to move on, and errors are checked at the end.
import { byteSet } from "../../base/bits.ts";
import { counted, quoted } from "../../base/printable.ts";
import { packedPiece } from "../../chess/half_board.ts";
import { PIECE_LETTERS } from "../../chess/piece.ts";
import type { ChessState } from "../../chess/state.ts";
import { BACKSLASH, SLASH } from "../../base/text/ascii.ts";
import { blankLength, code, textOf } from "../../base/text/bytes.ts";
import { Fault } from "../../base/text/fault.ts";

const PIECE_BITS = packedPiece(15);

// The parser's `place` is 32 times the ranks read, plus the file. A slash adds 24, which reaches the
// next rank's first file only after exactly 8 squares. Any other count is caught as an error.
const SLASH_STEP = 24;
const LAST_PLACE = 7 * 32 + 8;

/** Each byte's entry holds its packed piece, its step in bits 1 to 5, and for a slash the sign bit. */
const MEANINGS = new Int32Array(256);
for (let run = 1; run <= 8; run++) MEANINGS[code("0") + run] = run << 1;
for (const letter of "PNBRQKpnbrqk") {
  MEANINGS[code(letter)] = packedPiece(PIECE_LETTERS.indexOf(letter)) | (1 << 1);
}
MEANINGS[SLASH] = (1 << 31) | (SLASH_STEP << 1);
// JSON may escape a slash, so a backslash belongs to the field and means nothing.
MEANINGS[BACKSLASH] = 1 << 30;

const CLOSES_FIELD = byteSet(" _\t\v\f\r\n\x1a,;\"'`|])");

/** The packed pieces of each rank, from rank 8 down. */
const ranks = new Int32Array(8);

export function endsField(bytes: Uint8Array, at: number): boolean {
  return CLOSES_FIELD[bytes[at]] === 1 || (bytes[at] > 0x7f && isWideFieldEnd(bytes, at));
}

function isWideFieldEnd(bytes: Uint8Array, at: number): boolean {
  const isCurlyQuote = bytes[at] === 0xe2 && bytes[at + 1] === 0x80 && bytes[at + 2] >> 3 === 0x13;
  return isCurlyQuote || blankLength(bytes, at) > 0;
}

/** Sets the pieces and returns where the field ends, or -1 if there is no such field at `at`. */
export function readPlacement(bytes: Uint8Array, at: number, state: ChessState): number {
  // A slash clears `packed` by its sign bit. A branch would be slower, as ranks vary in length.
  let place = 0;
  let packed = 0;
  let overshoot = 0;
  for (at |= 0;; at = (at + 1) | 0) {
    const meaning = MEANINGS[bytes[at]];
    if (meaning === 0) break;
    packed |= (meaning & PIECE_BITS) << place;
    ranks[(place >> 5) & 7] = packed;
    packed &= ~meaning >> 31;
    place = (place + ((meaning >> 1) & 31)) | 0;
    overshoot |= 8 - (place & 31);
  }
  if (overshoot < 0 || place !== LAST_PLACE || !endsField(bytes, at)) return -1;
  state.south.setRanks(ranks[7], ranks[6], ranks[5], ranks[4]);
  state.north.setRanks(ranks[3], ranks[2], ranks[1], ranks[0]);
  return at;
}

/** Says why `readPlacement` refused a word. */
export function placementFault(bytes: Uint8Array, start: number, end: number): Fault {
  const widths: { squares: number; offset: number }[] = [{ squares: 0, offset: start }];
  for (let at = start; at < end; at++) {
    if (bytes[at] === SLASH) widths.push({ squares: 0, offset: at + 1 });
    else if (MEANINGS[bytes[at]] !== 0) {
      widths[widths.length - 1].squares += (MEANINGS[bytes[at]] >> 1) & 15;
    } else {
      const [character] = textOf(bytes, at, end);
      return new Fault(`${quoted(character)} is not a chess piece or a count of squares`, at);
    }
  }
  if (widths.length !== 8) {
    return new Fault(`the FEN has ${counted(widths.length, "rank")}, not 8`, start);
  }
  const row = widths.findIndex(({ squares }) => squares !== 8);
  const { squares, offset } = widths[row];
  return new Fault(`rank ${8 - row} of the FEN has ${counted(squares, "square")}, not 8`, offset);
}
