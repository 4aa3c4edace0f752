import { packedPiece } from "../../chess/half_board.ts";
import { NO_ROLE } from "../../chess/piece.ts";
import { ChessState } from "../../chess/state.ts";
import { skipBlanks, spells } from "../bytes.ts";
import { Fault } from "../fault.ts";
import { readChessFen, readFromTurn } from "../fen/chess_details.ts";
import type { Reading } from "../reading.ts";
import type { BoardKind } from "./board_kind.ts";
import { cleanRanks, pairTable, readCleanRows } from "./clean_rows.ts";
import type { Diagram } from "./diagram.ts";
import { CHESS_SYMBOLS } from "./symbols.ts";

// V8 compiles a module's own constants into its code, but looks up an import at every use.
const ranks = cleanRanks;

/** Made for the first diagram, and shared from then on. */
let pairs: Int32Array | undefined;

/** Stockfish's whole FEN, or the fields that kokopu prints without the board. */
const CAPTION = /^fen:|^[wb] (?:-|[KQkqA-Ha-h]+) (?:-|[a-h][36])(?!\S)/i;

export class ChessGrid implements BoardKind {
  readonly sizes: readonly number[] = [8];
  readonly size = 8;
  readonly #reading: Reading;
  readonly #state = new ChessState();
  readonly #pairs = pairs ??= pairTable(
    new Map([...CHESS_SYMBOLS].map(([symbol, piece]) => [symbol, packedPiece(piece)])),
    packedPiece(NO_ROLE),
  );

  constructor(reading: Reading) {
    this.#reading = reading;
  }

  readClean(at: number): number {
    const end = readCleanRows(this.#reading.input, at, 8, this.#pairs);
    if (end < 0) return -1;
    const { south, north } = this.#state;
    south.setRanks(ranks[0], ranks[1], ranks[2], ranks[3]);
    north.setRanks(ranks[4], ranks[5], ranks[6], ranks[7]);
    if ((south.unreadable | north.unreadable) !== 0) return -1;
    this.#resetDetails();
    return end;
  }

  readDiagram(diagram: Diagram): void {
    diagram.requireBoardOf("chess");
    this.#state.south.setRanks(0, 0, 0, 0);
    this.#state.north.setRanks(0, 0, 0, 0);
    for (const { symbol, file, rank } of diagram.pieces()) {
      this.#state.put(rank * 8 + file, CHESS_SYMBOLS.get(symbol)!);
    }
    this.#resetDetails();
  }

  isCaption(line: string): boolean {
    return CAPTION.test(line);
  }

  readCaption(at: number): void {
    const { bytes } = this.#reading.input;
    const state = this.#state;
    if (!spells(bytes, at, "fen:")) return void readFromTurn(bytes, at, state);
    const drawn = state.clone();
    readChessFen(bytes, skipBlanks(bytes, at + "fen:".length), state);
    for (let square = 0; square < 64; square++) {
      if (drawn.pieceAt(square) === state.pieceAt(square)) continue;
      throw new Fault("this FEN is not the position that is drawn above it", at);
    }
  }

  isClosing(): boolean {
    return (this.#state.south.occupied | this.#state.north.occupied) === 0;
  }

  emit(): void {
    this.#reading.sink.chess(this.#state, this.#reading);
  }

  #resetDetails(): void {
    const { turn, chess960 } = this.#reading.options;
    this.#state.resetDetails(turn, chess960 === true);
  }
}
