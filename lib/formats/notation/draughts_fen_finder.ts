import { WHITE } from "../../base/color.ts";
import {
  COLON,
  LETTER_B,
  LETTER_W,
  LOWER_CASE,
  QUESTION_MARK,
  QUOTE,
  SEMICOLON,
} from "../../base/text/ascii.ts";
import { isBreak, isDigit, isLetter, skipBlanks, textOf } from "../../base/text/bytes.ts";
import { Fault } from "../../base/text/fault.ts";
import type { DraughtsState } from "../../draughts/state.ts";
import { type Variant, variantOf } from "../../draughts/variant.ts";
import { fenFamily } from "../line_kinds.ts";
import { rulesNeeded, type Settings } from "../settings.ts";
import { readDraughtsFen, setDraughtsStart } from "./draughts_fen.ts";
import type { FenFinder } from "./fen_finder.ts";

function isColor(byte: number): boolean {
  return (byte | LOWER_CASE) === LETTER_W || (byte | LOWER_CASE) === LETTER_B;
}

/** Whether "W:W" or the like stands at `at`. Any one letter will do, to be refused by name. */
function opensFen(bytes: Uint8Array, at: number, mayBeSpaced: boolean): boolean {
  if (!isLetter(bytes[at]) && bytes[at] !== QUESTION_MARK) return false;
  const colon = skipBlanks(bytes, at + 1);
  return bytes[colon] === COLON &&
    isColor(bytes[mayBeSpaced ? skipBlanks(bytes, colon + 1) : colon + 1]);
}

function findFen(bytes: Uint8Array, first: number, limit: number): number {
  for (let at = first; at < limit && !isBreak(bytes[at]); at++) {
    const before = at === first ? QUOTE : bytes[at - 1];
    if (isLetter(before) || isDigit(before) || before === COLON) continue;
    // Within a line, "B: W" is a label such as "Problem B: White wins".
    if (opensFen(bytes, at, before === QUOTE)) return at;
  }
  return -1;
}

export class DraughtsFenFinder implements FenFinder {
  readonly #state: DraughtsState;
  readonly #settings: Settings;

  constructor(state: DraughtsState, settings: Settings) {
    this.#state = state;
    this.#settings = settings;
  }

  #variant(offset: number): Variant {
    const { draughtsRules } = this.#settings;
    if (draughtsRules === undefined) throw new Fault(rulesNeeded(this.#settings), offset);
    return variantOf(draughtsRules);
  }

  read(bytes: Uint8Array, first: number, limit: number): number {
    const start = findFen(bytes, first, limit);
    if (start < 0) return -1;
    this.#state.reset(this.#variant(start), this.#settings.turn ?? WHITE);
    const end = readDraughtsFen(bytes, start, this.#state);
    const runsOn = bytes[end] === SEMICOLON && end < limit &&
      (isDigit(bytes[end + 1]) || isLetter(bytes[end + 1]));
    if (runsOn) throw new Fault('a "," or ":" follows a square, not ";"', end);
    return end;
  }

  startsAt(bytes: Uint8Array, at: number): boolean {
    return opensFen(bytes, at, false) && fenFamily(textOf(bytes, at, at + 12)) === "draughts";
  }

  readStart(offset: number): void {
    setDraughtsStart(this.#state, this.#variant(offset), offset);
  }

  doubt(): undefined {}
}
