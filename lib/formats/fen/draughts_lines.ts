import { WHITE } from "../../board/color.ts";
import { DraughtsState } from "../../draughts/state.ts";
import { variantOf } from "../../draughts/variant.ts";
import { isBreak, isDigit, isLetter, skipBlanks } from "../bytes.ts";
import { Fault } from "../fault.ts";
import type { Reading } from "../reading.ts";
import { namesFenColumn } from "../shapes.ts";
import { readDraughtsFen, setDraughtsStart } from "./draughts_fen.ts";
import type { FenLines } from "./reader.ts";

const QUOTE = 0x22, COLON = 0x3a, SEMICOLON = 0x3b;

function isColor(byte: number): boolean {
  return (byte | 0x20) === 0x77 || (byte | 0x20) === 0x62;
}

/** The start of the first "W:W" or the like. Any one letter will do, to be refused by name. */
function findFen(bytes: Uint8Array, lineStart: number): number {
  for (let at = lineStart; !isBreak(bytes[at]); at++) {
    const startsWord = at === lineStart ||
      !(isLetter(bytes[at - 1]) || isDigit(bytes[at - 1]) || bytes[at - 1] === COLON);
    if (!startsWord || !(isLetter(bytes[at]) || bytes[at] === 0x3f)) continue;
    const colon = skipBlanks(bytes, at + 1);
    if (bytes[colon] !== COLON) continue;
    // Within a line, "B: W" is a label such as "Problem B: White wins".
    if (
      isColor(
        bytes[
          at === lineStart || bytes[at - 1] === QUOTE ? skipBlanks(bytes, colon + 1) : colon + 1
        ],
      )
    ) return at;
  }
  return -1;
}

export class DraughtsFenLines implements FenLines {
  readonly #reading: Reading;
  readonly #state: DraughtsState;

  /** The detector has seen to it that rules are named. */
  constructor(reading: Reading) {
    this.#reading = reading;
    this.#state = new DraughtsState(variantOf(reading.options.draughtsRules!));
  }

  read(bytes: Uint8Array, lineStart: number, header: string): number {
    const start = findFen(bytes, lineStart);
    if (start < 0) return -1;
    this.#state.reset(this.#state.variant, this.#reading.options.turn ?? WHITE);
    if (bytes[start - 1] !== QUOTE && header.includes(",") && namesFenColumn(header)) {
      throw new Fault(
        "in a CSV file this FEN needs quotes, since its commas part the cells too",
        start,
      );
    }
    const end = readDraughtsFen(bytes, start, this.#state);
    const runsOn = bytes[end] === SEMICOLON &&
      (isDigit(bytes[end + 1]) || isLetter(bytes[end + 1]));
    if (runsOn && !header.includes(";")) {
      throw new Fault('a "," or ":" follows a square, not ";"', end);
    }
    return end;
  }

  readStart(offset: number): void {
    setDraughtsStart(this.#state, this.#state.variant, offset);
  }

  emit(): void {
    this.#reading.sink.draughts(this.#state, this.#reading);
  }
}
