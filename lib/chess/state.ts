import { highestBit } from "../base/bits.ts";
import { WHITE } from "../base/color.ts";
import { HalfBoard } from "./half_board.ts";
import { NO_SQUARE, type SquareSet } from "./square_set.ts";

/** A chess position as the engine holds it. Readers and searches reuse theirs. */
export class ChessState {
  /** Ranks 1 to 4. */
  readonly south: HalfBoard = new HalfBoard();
  /** Ranks 5 to 8. */
  readonly north: HalfBoard = new HalfBoard();
  turn: number = WHITE;
  /** False when the input named no side to move. `settleTurn` then guesses `turn`. */
  turnIsKnown = false;
  /** The files of the rooks that may castle: White's in the low byte, Black's above. */
  castling = 0;
  /** Rights that the input claimed and that only Chess960 would allow. A copy does not have them. */
  lostCastling = 0;
  enPassant: number = NO_SQUARE;
  halfmoves = 0;
  fullmoves = 1;
  chess960 = false;

  halfOf(square: number): HalfBoard {
    return square < 32 ? this.south : this.north;
  }

  pieceAt(square: number): number {
    return this.halfOf(square).pieceAt(square);
  }

  put(square: number, piece: number): void {
    this.halfOf(square).put(square, piece);
  }

  /** Fills `squares` with the side's pieces of one role. */
  findPieces(role: number, side: number, squares: SquareSet): SquareSet {
    const { south, north } = this;
    return squares.assign(
      south.withRole(role) & south.side(side),
      north.withRole(role) & north.side(side),
    );
  }

  /** The square of the side's king, or `NO_SQUARE` unless it has exactly one. */
  soleKing(side: number): number {
    const south = this.south.kings & (this.south.black ^ (side - 1));
    const north = this.north.kings & (this.north.black ^ (side - 1));
    const either = south | north;
    const bit = highestBit(either);
    if (either !== 1 << bit || (south & north) !== 0) return NO_SQUARE;
    return bit + (((north >> bit) & 1) << 5);
  }

  /** Forgets everything but the pieces. */
  resetDetails(turn: number | undefined, chess960: boolean): void {
    this.turn = turn ?? WHITE;
    this.turnIsKnown = turn !== undefined;
    this.castling = 0;
    this.lostCastling = 0;
    this.enPassant = NO_SQUARE;
    this.halfmoves = 0;
    this.fullmoves = 1;
    this.chess960 = chess960;
  }

  copyFrom(other: ChessState): this {
    this.south.copyFrom(other.south);
    this.north.copyFrom(other.north);
    this.turn = other.turn;
    this.turnIsKnown = other.turnIsKnown;
    this.castling = other.castling;
    this.enPassant = other.enPassant;
    this.halfmoves = other.halfmoves;
    this.fullmoves = other.fullmoves;
    this.chess960 = other.chess960;
    return this;
  }

  hasSamePieces(other: ChessState): boolean {
    return this.south.equals(other.south) && this.north.equals(other.north);
  }

  equals(other: ChessState): boolean {
    return this.hasSamePieces(other) && this.turn === other.turn &&
      this.castling === other.castling &&
      this.enPassant === other.enPassant && this.halfmoves === other.halfmoves &&
      this.fullmoves === other.fullmoves && this.chess960 === other.chess960;
  }

  /** Fills the first eight words of a hash table's key. */
  copyPiecesTo(key: Int32Array): void {
    const { south, north } = this;
    key[0] = south.pbq;
    key[1] = south.nbk;
    key[2] = south.rqk;
    key[3] = south.black;
    key[4] = north.pbq;
    key[5] = north.nbk;
    key[6] = north.rqk;
    key[7] = north.black;
  }

  clone(): ChessState {
    return new ChessState().copyFrom(this);
  }
}
