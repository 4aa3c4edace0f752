import { BLACK, WHITE } from "../../board/color.ts";
import { RuleError } from "../../board/errors.ts";
import { castlingFiles } from "../../chess/castling.ts";
import { settleTurn } from "../../chess/check.ts";
import { PIECE_LETTERS } from "../../chess/piece.ts";
import { NO_SQUARE, SQUARE_NAMES } from "../../chess/square_set.ts";
import type { ChessState } from "../../chess/state.ts";
import { wouldBeStalemate } from "../../chess/status.ts";
import type { DraughtsState } from "../../draughts/state.ts";
import type { ByteBuffer } from "../byte_buffer.ts";
import { bytesOf } from "../bytes.ts";

const LETTERS = bytesOf(PIECE_LETTERS);
const SPACE = 0x20, SLASH = 0x2f, DIGIT_0 = 0x30;

function writePlacement(state: ChessState, out: ByteBuffer): void {
  out.reserve(73);
  const bytes = out.bytes;
  let at = out.length;
  for (let rank = 7; rank >= 0; rank--) {
    const half = rank < 4 ? state.south : state.north;
    const occupied = (half.occupied >> (rank * 8)) & 0xff;
    // A count of 0 is written too, and then overwritten, which is cheaper than asking.
    let next = 0;
    for (let rest = occupied; rest !== 0; rest &= rest - 1) {
      const file = 31 - Math.clz32(rest & -rest);
      bytes[at] = DIGIT_0 + file - next;
      at += (file - next + 7) >> 3;
      bytes[at++] = LETTERS[half.pieceAt(rank * 8 + file)];
      next = file + 1;
    }
    bytes[at] = DIGIT_0 + 8 - next;
    at += (15 - next) >> 3;
    bytes[at++] = SLASH;
  }
  out.length = at - 1;
}

/** Chess960 rights are written as the rooks' files, which need no flag to be read back. */
function writeCastling(state: ChessState, out: ByteBuffer): void {
  if (state.castling === 0) return out.text("-");
  const letters = state.chess960 ? "ABCDEFGH" : "Q......K";
  for (let side = WHITE; side <= BLACK; side++) {
    const files = castlingFiles(state, side);
    for (let file = 7; file >= 0; file--) {
      if ((files >> file) & 1) out.byte(letters.charCodeAt(file) | (side << 5));
    }
  }
}

/** Writes all six fields, unless a guessed turn would make the position read back as stalemate. */
export function writeChessFen(state: ChessState, out: ByteBuffer): void {
  settleTurn(state);
  writePlacement(state, out);
  if (!state.turnIsKnown && wouldBeStalemate(state)) return;
  out.text(state.turn === WHITE ? " w " : " b ");
  writeCastling(state, out);
  out.byte(SPACE);
  out.text(state.enPassant === NO_SQUARE ? "-" : SQUARE_NAMES[state.enPassant]);
  out.byte(SPACE);
  out.integer(state.halfmoves);
  out.byte(SPACE);
  out.integer(state.fullmoves);
}

export function writeDraughtsFen(state: DraughtsState, out: ByteBuffer): void {
  const { name, rules, size, squares, names } = state.variant;
  if (size !== rules.sizes[0]) {
    throw new RuleError(`a FEN cannot say that this ${name} board is ${size}x${size}`);
  }
  out.text(state.turn === WHITE ? "W" : "B");
  for (let side = WHITE; side <= BLACK; side++) {
    out.text(side === WHITE ? ":W" : ":B");
    let isFirst = true;
    for (const square of squares) {
      if (state.isFree(square) || state.ownerAt(square) !== side) continue;
      if (!isFirst) out.text(",");
      if (state.isKing(square)) out.text("K");
      out.text(names[square]);
      isFirst = false;
    }
  }
}
