import { byteSet } from "../../base/bits.ts";
import { ChessState } from "../../chess/state.ts";
import { SEMICOLON, SLASH, SPACE } from "../../base/text/ascii.ts";
import { isBreak, lineEnd, skipBlanks, spells, textOf } from "../../base/text/bytes.ts";
import {
  lostCastlingWarning,
  readChessDetails,
  readCounterOperations,
  setChessStart,
} from "./chess_fen.ts";
import { endsField, placementFault, readPlacement } from "./chess_placement.ts";
import { type FenFinder, movesFault, secondFenFault } from "./fen_finder.ts";
import type { Settings } from "../settings.ts";
import { isPlacement } from "../line_kinds.ts";

/** Bytes that may stand just before a FEN in a row. */
const OPENS_FIELD = byteSet(" \t,;\"'`|:=[(").fill(1, 0x80);

/** A board may start behind a "_" or ")" within a word. Only words this short are tried again. */
const LONGEST_RETRY = 200;

const spare = new ChessState();

export class ChessFenFinder implements FenFinder {
  readonly #state: ChessState;
  readonly #settings: Settings;

  constructor(state: ChessState, settings: Settings) {
    this.#state = state;
    this.#settings = settings;
  }

  read(bytes: Uint8Array, start: number, limit: number): number {
    const { turn, chess960 } = this.#settings;
    const leading = readPlacement(bytes, start, this.#state);
    const boardEnd = leading >= 0 ? leading : this.#findPlacement(bytes, start, limit);
    if (boardEnd < 0) return -1;
    this.#state.resetDetails(turn, chess960 === true);
    const end = readChessDetails(bytes, boardEnd, this.#state);
    if (bytes[end] === SPACE || bytes[end] > 0x7f) requireNoSequel(bytes, skipBlanks(bytes, end));
    else if (bytes[end] !== SEMICOLON) return end;
    readCounterOperations(bytes, end, limit, this.#state);
    return end;
  }

  /** Tries each word that has a slash in it. */
  #findPlacement(bytes: Uint8Array, first: number, limit: number): number {
    for (let at = first, start = first, tried = -1; at < limit && !isBreak(bytes[at]); at++) {
      if (OPENS_FIELD[bytes[at]] === 1) start = at + 1;
      if (bytes[at] !== SLASH || (start === tried && at - start > LONGEST_RETRY)) continue;
      tried = start;
      const end = readPlacement(bytes, start, this.#state);
      if (end >= 0) return end;
      let next = start;
      while (!endsField(bytes, at + 1)) if (OPENS_FIELD[bytes[++at]] === 1) next = at + 1;
      if (isPlacement(textOf(bytes, start, at + 1))) throw placementFault(bytes, start, at + 1);
      start = next;
    }
    return -1;
  }

  startsAt(bytes: Uint8Array, at: number): boolean {
    return readPlacement(bytes, at, spare) >= 0;
  }

  readStart(): void {
    setChessStart(this.#state, this.#settings.chess960 === true);
  }

  doubt(): string | undefined {
    return this.#state.lostCastling === 0 ? undefined : lostCastlingWarning(this.#settings);
  }
}

/** EPD operations and labels may follow a FEN, but not what would change or add to the answer. */
function requireNoSequel(bytes: Uint8Array, start: number): void {
  if (spells(bytes, start, "moves ")) {
    throw movesFault(textOf(bytes, start, lineEnd(bytes, start)), start);
  }
  let slashes = 0;
  let end = start;
  for (; !endsField(bytes, end); end++) slashes += Number(bytes[end] === SLASH);
  if (slashes >= 7 && isPlacement(textOf(bytes, start, end))) throw secondFenFault(start);
}
