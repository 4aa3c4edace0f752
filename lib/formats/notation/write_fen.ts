import { highestBit } from "../../base/bits.ts";
import { BLACK, WHITE } from "../../base/color.ts";
import { RuleError } from "../../base/errors.ts";
import { DASH, DIGIT_0, LETTER_B, LETTER_W, SLASH, SPACE } from "../../base/text/ascii.ts";
import { ByteBuffer } from "../../base/text/byte_buffer.ts";
import { bytesOf } from "../../base/text/bytes.ts";
import { castlingFiles } from "../../chess/castling.ts";
import { settleTurn } from "../../chess/check.ts";
import { legalEnPassant } from "../../chess/en_passant.ts";
import type { HalfBoard } from "../../chess/half_board.ts";
import { PIECE_LETTERS } from "../../chess/piece.ts";
import { NO_SQUARE, SQUARE_NAMES } from "../../chess/square_set.ts";
import type { ChessState } from "../../chess/state.ts";
import { wouldBeStalemate } from "../../chess/status.ts";
import { kingRunLength, restingKing, runningKing } from "../../draughts/king_runs.ts";
import type { DraughtsState } from "../../draughts/state.ts";

const LETTERS = bytesOf(PIECE_LETTERS);

const scratch = new ByteBuffer(256);

/** Each rank as it was last written, since a move changes only one or two. Its text has eight bytes. */
const lastPieces = new Int32Array(8);
const lastLengths = new Int32Array(8);
const lastTexts = new Uint8Array(64);
const lastWords = new Int32Array(lastTexts.buffer);
const spareText = new Uint8Array(9);

function spellRank(half: HalfBoard, rank: number): void {
  const occupied = (half.occupied >> (rank * 8)) & 0xff;
  const bytes = spareText;
  // A run of 0 empty squares is written too and then overwritten, which is cheaper than a branch.
  let at = 0;
  let next = 0;
  for (let rest = occupied; rest !== 0; rest &= rest - 1) {
    const file = 31 - Math.clz32(rest & -rest);
    bytes[at] = DIGIT_0 + file - next;
    at += (file - next + 7) >> 3;
    bytes[at++] = LETTERS[half.pieceAt(rank * 8 + file)];
    next = file + 1;
  }
  bytes[at] = DIGIT_0 + 8 - next;
  lastLengths[rank] = at + ((15 - next) >> 3);
  for (let byte = 0; byte < 8; byte++) lastTexts[8 * rank + byte] = bytes[byte];
}

function writePlacement(state: ChessState, out: ByteBuffer): void {
  out.reserve(80);
  const { view } = out;
  let at = out.length;
  for (let rank = 7; rank >= 0; rank--) {
    const half = rank < 4 ? state.south : state.north;
    const shift = 8 * rank;
    const pieces = ((half.pbq >> shift) & 0xff) | (((half.nbk >> shift) & 0xff) << 8) |
      (((half.rqk >> shift) & 0xff) << 16) | ((half.black >> shift) << 24);
    if (pieces !== lastPieces[rank] || lastLengths[rank] === 0) spellRank(half, rank);
    lastPieces[rank] = pieces;
    view.setInt32(at, lastWords[2 * rank], true);
    view.setInt32(at + 4, lastWords[2 * rank + 1], true);
    at += lastLengths[rank];
    view.setUint8(at++, SLASH);
  }
  out.length = at - 1;
}

/** Chess960 rights are written as the rooks' files, which need no flag to be read back. */
function writeCastling(state: ChessState, out: ByteBuffer): void {
  if (state.castling === 0) return out.byte(DASH);
  const letters = state.chess960 ? "ABCDEFGH" : "Q......K";
  for (let side = WHITE; side <= BLACK; side++) {
    for (let files = castlingFiles(state, side); files !== 0; files ^= 1 << highestBit(files)) {
      out.byte(letters.charCodeAt(highestBit(files)) | (side << 5));
    }
  }
}

export function castlingField(state: ChessState): string {
  writeCastling(state, scratch);
  return scratch.takeText();
}

/** Writes the fields before the counters, and says whether counters may follow. */
function writeFirstFields(state: ChessState, enPassant: number, out: ByteBuffer): boolean {
  settleTurn(state);
  writePlacement(state, out);
  if (!state.turnIsKnown && wouldBeStalemate(state)) return false;
  out.byte(SPACE);
  out.byte(state.turn === WHITE ? LETTER_W : LETTER_B);
  out.byte(SPACE);
  writeCastling(state, out);
  out.byte(SPACE);
  if (enPassant === NO_SQUARE) out.byte(DASH);
  else out.text(SQUARE_NAMES[enPassant]);
  return true;
}

/** Writes all six fields, unless a guessed turn would make the position read back as stalemate. */
export function writeChessFen(state: ChessState, out: ByteBuffer): void {
  if (!writeFirstFields(state, state.enPassant, out)) return;
  out.byte(SPACE);
  out.integer(state.halfmoves);
  out.byte(SPACE);
  out.integer(state.fullmoves);
}

export function chessFen(state: ChessState): string {
  writeChessFen(state, scratch);
  return scratch.takeText();
}

/** The FEN without its counters, or an en passant square where no capture is legal. */
export function chessKey(state: ChessState): string {
  writeFirstFields(state, legalEnPassant(state), scratch);
  return scratch.takeText();
}

export function writeDraughtsFen(state: DraughtsState, out: ByteBuffer): void {
  const { name, rules, size } = state.variant;
  if (size !== rules.sizes[0]) {
    throw new RuleError(`a FEN cannot say that this ${name} board is ${size}x${size}`);
  }
  writeDraughtsPieces(state, out);
}

function writeDraughtsPieces(state: DraughtsState, out: ByteBuffer): void {
  const { squares, names } = state.variant;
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

export function draughtsFen(state: DraughtsState): string {
  writeDraughtsFen(state, scratch);
  return scratch.takeText();
}

/** Lidraughts' field for the Frisian runs of king moves, or nothing where there are none. */
export function kingRunsField(state: DraughtsState): string {
  const runs = [BLACK, WHITE].map((side) => {
    const king = runningKing(state, side);
    const length = Math.min(kingRunLength(state, side), 3);
    const stands = length > 0 && state.isKing(king) && state.ownerAt(king) === side;
    return stands ? `+${length}${state.variant.names[king].padStart(2, "0")}` : "+0";
  }).join("");
  return runs === "+0+0" ? "" : `:${runs}`;
}

/** The FEN, with whatever else tells two positions apart: a board's size, or a king that must rest. */
export function draughtsKey(state: DraughtsState): string {
  const { size, rules } = state.variant;
  writeDraughtsPieces(state, scratch);
  const rests = restingKing(state, WHITE) >= 0 || restingKing(state, BLACK) >= 0;
  return scratch.takeText() + (size === rules.sizes[0] ? "" : `:${size}x${size}`) +
    (rests ? kingRunsField(state) : "");
}

/** A key that also tells rule sets apart. */
export function ruledKey(state: ChessState | DraughtsState): string {
  return "variant" in state ? `${state.variant.name} ${draughtsKey(state)}` : chessKey(state);
}
