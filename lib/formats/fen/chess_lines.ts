import { byteSet } from "../../board/bits.ts";
import { ChessState } from "../../chess/state.ts";
import { isBreak, skipBlanks, spells, textOf } from "../bytes.ts";
import { Fault } from "../fault.ts";
import type { Reading } from "../reading.ts";
import { isPlacement, SHAPE_BYTES } from "../shapes.ts";
import { readChessDetails, setChessStart } from "./chess_details.ts";
import { endsField, placementFault, readPlacement } from "./chess_placement.ts";
import { type FenLines, movesFault } from "./reader.ts";

const SPACE = 0x20, SLASH = 0x2f;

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
    if (bytes[end] === SPACE) this.#requireNoSequel(bytes, skipBlanks(bytes, end));
    return end;
  }

  /** EPD operations and labels may follow a FEN, but not what would change or add to the answer. */
  #requireNoSequel(bytes: Uint8Array, start: number): void {
    if (spells(bytes, start, "moves ")) {
      throw movesFault(this.#reading.input.textAt(start, SHAPE_BYTES), start);
    }
    let slashes = 0;
    for (let at = start; !endsField(bytes, at); at++) slashes += Number(bytes[at] === SLASH);
    if (
      slashes >= 7 && isPlacement(this.#reading.input.textAt(start, SHAPE_BYTES).split(/\s/)[0])
    ) {
      throw new Fault("a second FEN starts here; give each a line of its own", start);
    }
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
