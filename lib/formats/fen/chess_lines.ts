import { byteSet } from "../../board/bits.ts";
import { ChessState } from "../../chess/state.ts";
import { isBreak, textOf } from "../bytes.ts";
import type { Reading } from "../reading.ts";
import { isPlacement } from "../shapes.ts";
import { readChessDetails, setChessStart } from "./chess_details.ts";
import { endsField, placementFault, readPlacement } from "./chess_placement.ts";
import { type FenLines, requireNoMoves } from "./reader.ts";

const SLASH = 0x2f;

/** Bytes that may stand just before a FEN in a row. */
const OPENS_FIELD = byteSet(" \t,;\"'`|:=[(").fill(1, 0x80);

export class ChessFenLines implements FenLines {
  readonly #reading: Reading;
  readonly #state = new ChessState();

  constructor(reading: Reading) {
    this.#reading = reading;
  }

  read(bytes: Uint8Array, start: number): number {
    const { turn, chess960 } = this.#reading.options;
    const leading = readPlacement(bytes, start, this.#state);
    const boardEnd = leading >= 0 ? leading : this.#findPlacement(bytes, start);
    if (boardEnd < 0) return -1;
    this.#state.resetDetails(turn, chess960 === true);
    const end = readChessDetails(bytes, boardEnd, this.#state);
    requireNoMoves(bytes, end);
    return end;
  }

  /** Tries each word that has a slash in it. */
  #findPlacement(bytes: Uint8Array, lineStart: number): number {
    for (let at = lineStart; !isBreak(bytes[at]); at++) {
      if (bytes[at] !== SLASH) continue;
      let start = at;
      while (start > lineStart && OPENS_FIELD[bytes[start - 1]] === 0) start--;
      const end = readPlacement(bytes, start, this.#state);
      if (end >= 0) return end;
      while (!endsField(bytes, at + 1)) at++;
      if (isPlacement(textOf(bytes, start, at + 1))) throw placementFault(bytes, start, at + 1);
    }
    return -1;
  }

  readStart(): void {
    setChessStart(this.#state, this.#reading.options.chess960 === true);
  }

  emit(): void {
    this.#reading.sink.chess(this.#state, this.#reading);
  }
}
