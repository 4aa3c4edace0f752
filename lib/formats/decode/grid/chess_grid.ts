// Reads chess boards that are drawn as rows of characters, with their captions.
import { packedPiece } from "../../../chess/half_board.ts";
import { NO_ROLE, PIECE_LETTERS } from "../../../chess/piece.ts";
import { ChessState } from "../../../chess/state.ts";
import { Replay } from "../../game/replay/replay.ts";
import { readChessFen, readFromTurn } from "../../notation/chess_fen.ts";
import type { Diagram } from "../../notation/diagram.ts";
import { CHESS_SYMBOLS } from "../../notation/diagram_symbols.ts";
import type { FormatReader, Opening } from "../../record/format.ts";
import type { Settings } from "../../settings.ts";
import { skipBlanks, spells } from "../../../base/text/bytes.ts";
import { Fault } from "../../../base/text/fault.ts";
import type { Input } from "../../../base/text/input.ts";
import { cleanRanks, pairTable, readCleanRows } from "./clean_rows.ts";
import { type BoardKind, GridReader } from "./grid_reader.ts";

let pairs: Int32Array | undefined;

/** The `pairTable` of chess symbols. It is large, so it is built on first use and then shared. */
function chessPairs(): Int32Array {
  pairs ??= pairTable(
    [...CHESS_SYMBOLS.keys()].map((symbol) => [symbol, packedPiece(pieceOf(symbol))]),
    packedPiece(NO_ROLE),
  );
  return pairs;
}

function pieceOf(symbol: string): number {
  return PIECE_LETTERS.indexOf(CHESS_SYMBOLS.get(symbol) ?? symbol);
}

/** Stockfish's whole FEN, or the fields that kokopu prints without the board. */
const CAPTION = /^fen:|^[wb] (?:-|[KQkqA-Ha-h]+) (?:-|[a-h][36])(?!\S)/i;

class ChessGrid implements BoardKind {
  readonly sizes: readonly number[] = [8];
  readonly size = 8;
  readonly #input: Input;
  readonly #state: ChessState;
  readonly #settings: Settings;
  readonly #pairs = chessPairs();

  constructor(input: Input, state: ChessState, settings: Settings) {
    this.#input = input;
    this.#state = state;
    this.#settings = settings;
  }

  readClean(at: number): number {
    const end = readCleanRows(this.#input, at, 8, this.#pairs);
    if (end < 0) return -1;
    const { south, north } = this.#state;
    south.setRanks(cleanRanks[0], cleanRanks[1], cleanRanks[2], cleanRanks[3]);
    north.setRanks(cleanRanks[4], cleanRanks[5], cleanRanks[6], cleanRanks[7]);
    if ((south.unreadable | north.unreadable) !== 0) return -1;
    this.#resetDetails();
    return end;
  }

  readDiagram(diagram: Diagram): void {
    diagram.requireBoardOf("chess", this.#settings);
    this.#state.south.setRanks(0, 0, 0, 0);
    this.#state.north.setRanks(0, 0, 0, 0);
    for (const { symbol, file, rank } of diagram.pieces()) {
      this.#state.put(rank * 8 + file, pieceOf(symbol));
    }
    this.#resetDetails();
  }

  isCaption(line: string): boolean {
    return CAPTION.test(line);
  }

  readCaption(at: number): void {
    const { bytes } = this.#input;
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

  #resetDetails(): void {
    const { turn, chess960 } = this.#settings;
    this.#state.resetDetails(turn, chess960 === true);
  }
}

export function openChessGrid({ input, settings, outboxFor }: Opening): FormatReader {
  const state = new ChessState();
  return new GridReader(input, outboxFor(new Replay(state)), new ChessGrid(input, state, settings));
}
