import { requireText, wrongType } from "../base/arguments.ts";
import { type Color, COLORS } from "../base/color.ts";
import { parseCoordinate } from "../base/coordinates.ts";
import { quoted } from "../base/printable.ts";
import { settleTurn } from "../chess/check.ts";
import { type ChessRole, EMPTY, ownerOf, roleName } from "../chess/piece.ts";
import { SQUARE_NAMES } from "../chess/square_set.ts";
import type { ChessState } from "../chess/state.ts";
import type { ChessRulesName } from "../formats/game/replay/chess_variants.ts";
import { chessGrid } from "../formats/notation/write_diagram.ts";
import { castlingField } from "../formats/notation/write_fen.ts";
import { type Piece, type PositionJson, positionJson } from "./position_data.ts";

/** Wraps a state that nothing else will change. */
export let wrapChess: (state: ChessState) => ChessPosition;
export let unwrapChess: (position: ChessPosition) => ChessState;

export function chessSquare(name: string): number {
  const place = parseCoordinate(requireText(name), 8);
  if (place === undefined) throw new RangeError(`a chess board has no square ${quoted(name)}`);
  return place.rank * 8 + place.file;
}

/**
 * A chess position. It never changes, and comes from `parseChess`, `readChess` or `play`.
 *
 * @example
 * ```ts
 * import { parseChess } from "@kibitz/kibitz";
 *
 * const position = parseChess("startpos");
 * position.pieceAt("e1"); // { square: "e1", color: "white", role: "king" }
 * `${position}`.split("\n")[0]; // "rnbqkbnr"
 * ```
 */
export class ChessPosition {
  readonly #state: ChessState;

  static {
    wrapChess = (state) => new ChessPosition(state);
    unwrapChess = (position) => {
      if (!(position instanceof ChessPosition)) throw wrongType("a chess position", position);
      return position.#state;
    };
  }

  private constructor(state: ChessState) {
    this.#state = state;
  }

  /** Tells it from a draughts position. */
  get game(): "chess" {
    return "chess";
  }

  /** The rules that it is played by. */
  get rules(): ChessRulesName {
    return this.#state.chess960 ? "chess960" : "chess";
  }

  /** The number of files, and of ranks. */
  get size(): number {
    return 8;
  }

  /** The side to move. Where the input named none, it is the side in check, or else White. */
  get turn(): Color {
    settleTurn(this.#state);
    return COLORS[this.#state.turn];
  }

  /** The castling rights as a FEN has them: `"KQkq"`, the rooks' files in Chess960, or `"-"`. */
  get castling(): string {
    return castlingField(this.#state);
  }

  /** The square on which a pawn may be taken en passant, as the FEN has it, or `null`. */
  get enPassant(): string | null {
    return SQUARE_NAMES[this.#state.enPassant] ?? null;
  }

  /** The plies since the last capture or pawn move. */
  get halfmoves(): number {
    return this.#state.halfmoves;
  }

  /** The number of the move being played, from 1. */
  get fullmoves(): number {
    return this.#state.fullmoves;
  }

  /** The piece on a square such as `"e4"`, or `null`. */
  pieceAt(square: string): Piece<ChessRole> | null {
    const at = chessSquare(square);
    const piece = this.#state.pieceAt(at);
    if (piece === EMPTY) return null;
    return { square: SQUARE_NAMES[at], color: COLORS[ownerOf(piece)], role: roleName(piece) };
  }

  /** Every piece, from a1 to h8. */
  pieces(): Piece<ChessRole>[] {
    return SQUARE_NAMES.flatMap((square) => this.pieceAt(square) ?? []);
  }

  /** The board as the contest problem writes it, with a line break after each row. */
  toString(): string {
    return chessGrid(this.#state);
  }

  /** What `JSON.stringify` writes. */
  toJSON(): PositionJson {
    const { castling, enPassant, halfmoves, fullmoves } = this;
    return { ...positionJson(this), castling, enPassant, halfmoves, fullmoves };
  }

  /** What `console.log` shows. */
  [Symbol.for("nodejs.util.inspect.custom")](): PositionJson {
    return this.toJSON();
  }
}
