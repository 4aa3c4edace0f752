// The first field of a chess FEN: where the pieces stand.
import { byteSet } from "../../board/bits.ts";
import { counted, quoted } from "../../board/printable.ts";
import { packedPiece } from "../../chess/half_board.ts";
import { PIECE_LETTERS } from "../../chess/piece.ts";
import type { ChessState } from "../../chess/state.ts";
import { blankLength, code, textOf } from "../bytes.ts";
import { Fault } from "../fault.ts";

const SLASH = 0x2f, BACKSLASH = 0x5c;

/** For each byte, the squares that it fills and the piece that it puts there. */
const WIDTHS = new Uint8Array(256);
const PIECES = new Int32Array(256);
for (let run = 1; run <= 8; run++) WIDTHS[code("0") + run] = run;
for (const letter of "PNBRQKpnbrqk") {
  WIDTHS[code(letter)] = 1;
  PIECES[code(letter)] = packedPiece(PIECE_LETTERS.indexOf(letter));
}

const CLOSES_FIELD = byteSet(" \t\r\n\x1a,;\"'`|])");

const ranks = new Int32Array(8);

export function endsField(bytes: Uint8Array, at: number): boolean {
  if (bytes[at] < 0x80) return CLOSES_FIELD[bytes[at]] === 1;
  const isCurlyQuote = bytes[at] === 0xe2 && bytes[at + 1] === 0x80 && bytes[at + 2] >> 3 === 0x13;
  return isCurlyQuote || blankLength(bytes, at) > 0;
}

/** Sets the pieces and returns where the field ends, or -1 if there is no such field at `at`. */
export function readPlacement(bytes: Uint8Array, at: number, state: ChessState): number {
  for (let rank = 7;; rank--) {
    let packed = 0, file = 0;
    for (let byte = bytes[at]; WIDTHS[byte] !== 0; byte = bytes[++at]) {
      packed |= PIECES[byte] << file;
      file += WIDTHS[byte];
    }
    if (file !== 8) return -1;
    ranks[rank] = packed;
    if (rank === 0) break;
    // JSON may escape a slash.
    if (bytes[at] === BACKSLASH) at++;
    if (bytes[at++] !== SLASH) return -1;
  }
  if (!endsField(bytes, at)) return -1;
  state.south.setRanks(ranks[0], ranks[1], ranks[2], ranks[3]);
  state.north.setRanks(ranks[4], ranks[5], ranks[6], ranks[7]);
  return at;
}

/** Says why `readPlacement` refused a word. */
export function placementFault(bytes: Uint8Array, start: number, end: number): Fault {
  const widths: { squares: number; offset: number }[] = [{ squares: 0, offset: start }];
  for (let at = start; at < end; at++) {
    if (bytes[at] === SLASH) widths.push({ squares: 0, offset: at + 1 });
    else if (WIDTHS[bytes[at]] !== 0) widths[widths.length - 1].squares += WIDTHS[bytes[at]];
    else if (bytes[at] !== BACKSLASH || bytes[at + 1] !== SLASH) {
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
