// PDN's FEN: the side to move, then each side's squares, as in W:W31-50,K5:B1-4.
import { BLACK, playerName, WHITE } from "../../base/color.ts";
import { quoted } from "../../base/printable.ts";
import {
  COLON,
  COMMA,
  DASH,
  DOT,
  LETTER_A,
  LETTER_B,
  LETTER_K,
  LETTER_W,
  LOWER_CASE,
  PLUS,
  QUESTION_MARK,
  SPACE,
  TAB,
} from "../../base/text/ascii.ts";
import {
  blankLength,
  bytesOf,
  code,
  isBreak,
  isDigit,
  isLetter,
  lineEnd,
  textOf,
} from "../../base/text/bytes.ts";
import { Fault } from "../../base/text/fault.ts";
import { setKingRun } from "../../draughts/king_runs.ts";
import { NO_SQUARE } from "../../draughts/square.ts";
import type { DraughtsState } from "../../draughts/state.ts";
import type { Variant } from "../../draughts/variant.ts";

/** What may follow a FEN: the end of its cell or tag, or a comment. */
const ENDINGS = bytesOf('\t";#%]{|/”');

const LIDRAUGHTS_FIELDS = /^(?:H\d+:F(\d+))?(?::?\+([0-3])(\d{0,2})\+([0-3])(\d{0,2}))?/;

class FenParser {
  readonly #bytes: Uint8Array;
  readonly #state: DraughtsState;
  at: number;
  /** A bit for each side whose squares have been listed. */
  #listed = 0;
  /** On a 12x12 board, among chess names, "k1" is a square and not a king on square 1. */
  readonly #kIsFile: boolean;

  constructor(bytes: Uint8Array, start: number, state: DraughtsState) {
    this.#bytes = bytes;
    this.#state = state;
    this.at = start;
    this.#kIsFile = state.variant.size > 10 &&
      /^[^"\t;#%]*?(?::\s*[WB]|,)\s*(?:K?[a-jl]|Kk)\d/i.test(
        textOf(bytes, start, lineEnd(bytes, start)),
      );
  }

  parse(): void {
    const turn = this.#peek();
    if (turn !== QUESTION_MARK) this.#state.turn = this.#side("the side to move is W, B or ?");
    else this.at++;
    if (this.#peek() !== COLON) throw this.#refuse('a ":" follows the side to move');
    while (this.#accept(COLON) && !this.#acceptExtra()) this.#section();
    this.#accept(DOT);
    const next = this.#peek();
    if (!isBreak(next) && !ENDINGS.includes(next)) {
      throw this.#refuse('a "," or ":" follows a square');
    }
  }

  #peek(): number {
    const bytes = this.#bytes;
    if (bytes[this.at] > SPACE && bytes[this.at] < 0x80) return bytes[this.at];
    while (bytes[this.at] !== TAB && blankLength(bytes, this.at) > 0) {
      this.at += blankLength(bytes, this.at);
    }
    return bytes[this.at];
  }

  #accept(byte: number): boolean {
    if (this.#peek() !== byte) return false;
    this.at++;
    return true;
  }

  #refuse(rule: string): Fault {
    const rest = textOf(this.#bytes, this.at, lineEnd(this.#bytes, this.at));
    return new Fault(`${rule}, not ${rest === "" ? "the end of the line" : quoted(rest)}`, this.at);
  }

  #side(rule: string): number {
    const letter = this.#peek() | LOWER_CASE;
    if (letter !== LETTER_W && letter !== LETTER_B) throw this.#refuse(rule);
    this.at++;
    return letter === LETTER_W ? WHITE : BLACK;
  }

  /** Lidraughts ends a FEN in two move counters, and in Frisian each side's run of king moves. */
  #acceptExtra(): boolean {
    if (this.#peek() !== code("H") && this.#peek() !== PLUS) return false;
    const text = textOf(this.#bytes, this.at, this.at + 32);
    const [extra = "", number, ...runs] = LIDRAUGHTS_FIELDS.exec(text) ?? [];
    if (number !== undefined) setMoveNumber(this.#state, Number(number));
    if (runs[0] !== undefined && this.#state.variant.rules.kingMovesInARow !== null) {
      this.#setKingRun(BLACK, Number(runs[0]), runs[1]);
      this.#setKingRun(WHITE, Number(runs[2]), runs[3]);
    }
    this.at += extra.length;
    return extra !== "";
  }

  #setKingRun(side: number, length: number, number: string): void {
    const state = this.#state;
    const { variant } = state;
    const kings = variant.squares.filter((square, index) =>
      state.isKing(square) && state.ownerAt(square) === side &&
      (number === "" || Number(number) === index + 1)
    );
    if (length > 0 && kings.length > 1) {
      throw new Fault(`${playerName(side)}'s king moves are counted, but of which king?`, this.at);
    }
    if (kings.length > 0) setKingRun(state, side, kings[0], length);
  }

  #section(): void {
    if (!isLetter(this.#peek()) && !isDigit(this.#peek())) return;
    const start = this.at;
    const side = this.#side("a list of squares starts with W or B");
    if ((this.#listed >> side) & 1) {
      throw new Fault(`${playerName(side)}'s squares are listed twice`, start);
    }
    this.#listed |= 1 << side;
    while (isDigit(this.#peek()) || isLetter(this.#peek())) {
      this.#pieces(side);
      if (!this.#accept(COMMA)) break;
      if (this.#peek() === TAB) throw this.#refuse('a square follows a ","');
    }
  }

  #acceptKing(): boolean {
    if ((this.#peek() | LOWER_CASE) !== LETTER_K) return false;
    if (this.#kIsFile && isDigit(this.#bytes[this.at + 1])) return false;
    this.at++;
    return true;
  }

  /** One square, or a range of numbered ones. */
  #pieces(side: number): void {
    const { variant } = this.#state;
    const start = this.at;
    const isKing = this.#acceptKing();
    if (isKing && variant.rules.king === "none") {
      throw new Fault(`${variant.name} draughts has no kings`, start);
    }
    const isNumbered = isDigit(this.#peek());
    const first = this.#square();
    if (!isNumbered || !this.#accept(DASH)) return this.#put(first, side, isKing, start);
    if (isKing) this.#acceptKing();
    if (!isDigit(this.#peek())) throw this.#refuse("a range ends in a square's number");
    const from = variant.squares.indexOf(first);
    const to = variant.squares.indexOf(this.#square());
    if (to < from) throw new Fault("a range of squares runs upward", start);
    for (let index = from; index <= to; index++) {
      this.#put(variant.squares[index], side, isKing, start);
    }
  }

  #square(): number {
    const bytes = this.#bytes;
    const { variant } = this.#state;
    const start = this.at;
    let end = isLetter(bytes[start]) ? start + 1 : start;
    let number = 0;
    if (!isDigit(bytes[end])) throw this.#refuse("a square is a number or a name such as c3");
    while (isDigit(bytes[end])) number = number * 10 + bytes[end++] - 0x30;
    const square = isLetter(bytes[start])
      ? variant.squareOn((bytes[start] | LOWER_CASE) - LETTER_A, number - 1)
      : variant.squareNumbered(number);
    if (square === NO_SQUARE || !variant.isPlayed(square)) {
      const problem = square === NO_SQUARE ? "has no square" : "is not played on";
      throw new Fault(
        `${variant.name} draughts ${problem} ${quoted(textOf(bytes, start, end))}`,
        start,
      );
    }
    this.at = end;
    return square;
  }

  #put(square: number, side: number, isKing: boolean, offset: number): void {
    const state = this.#state;
    if (!state.isFree(square)) {
      throw new Fault(`square ${state.variant.names[square]} is used twice`, offset);
    }
    state.put(square, side, isKing);
  }
}

/** A number that no game reaches is a label, such as a year. */
export function setMoveNumber(state: DraughtsState, number: number): void {
  if (number >= 1 && number < 1000) state.fullmoves = number;
}

/** Reads the FEN at `start` onto an empty board, and returns where it ends. */
export function readDraughtsFen(bytes: Uint8Array, start: number, state: DraughtsState): number {
  const parser = new FenParser(bytes, start, state);
  parser.parse();
  return parser.at;
}

/** `offset` is the place to blame when the rule set has no opening position. */
export function setDraughtsStart(state: DraughtsState, variant: Variant, offset: number): void {
  const { start } = variant.rules;
  if (start === null) throw new Fault(`the ${variant.name} rules have no opening position`, offset);
  readDraughtsFen(bytesOf(`${start}\n`), 0, state.reset(variant, WHITE));
}
