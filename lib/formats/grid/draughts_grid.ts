import { BLACK, WHITE } from "../../board/color.ts";
import { coordinateName } from "../../board/coordinates.ts";
import { RULE_SETS } from "../../draughts/rule_sets.ts";
import { squareAt } from "../../draughts/square.ts";
import { DraughtsState } from "../../draughts/state.ts";
import { type Variant, variantOf } from "../../draughts/variant.ts";
import type { Reading } from "../reading.ts";
import { type BoardKind, cleanStride, pairTable, readEightSquares } from "./board_kind.ts";
import { type Diagram, DiagramFault, type DiagramSquare } from "./diagram.ts";
import { DRAUGHTS_FIGURINES, DRAUGHTS_SYMBOLS, gameOfSymbols } from "./symbols.ts";

// A row is read as White's files in the low half of a word and Black's in the high half.
const WHITE_MAN = 1, BLACK_MAN = 1 << 16;

function menTable(white: string, black: string): Int32Array {
  const meanings = new Map([[".", 0], ["#", 0], [white, WHITE_MAN], [black, BLACK_MAN]]);
  return pairTable(meanings, WHITE_MAN | BLACK_MAN);
}

export class DraughtsGrid implements BoardKind {
  readonly sizes: readonly number[];
  readonly #reading: Reading;
  readonly #state: DraughtsState;
  /** For each letter case that may stand for men. The one that fitted last comes first. */
  readonly #tables: Int32Array[];
  /** The files that no piece may stand on, for even ranks and odd ones, in both halves of a word. */
  readonly #unplayed = new Int32Array(2);
  /** Whether the state is still the empty board of `reset`, with men set on it. */
  #holdsMenOnly = false;

  constructor(reading: Reading) {
    const { draughtsRules = "contest", capitalKings } = reading.options;
    const variant = variantOf(draughtsRules);
    this.#reading = reading;
    this.sizes = RULE_SETS[draughtsRules].sizes;
    this.#state = new DraughtsState(variant);
    this.#tables = capitalKings ? [menTable("w", "b")] : [menTable("W", "B"), menTable("w", "b")];
    for (let rank = 0; rank < 2; rank++) {
      for (let file = 0; file < variant.size; file++) {
        if (!variant.isPlayed(squareAt(file, rank))) {
          this.#unplayed[rank] |= (WHITE_MAN | BLACK_MAN) << file;
        }
      }
    }
  }

  get size(): number {
    return this.#state.variant.size;
  }

  readClean(at: number): number {
    const { view, end } = this.#reading.input;
    const stride = this.#holdsMenOnly ? cleanStride(view, at, end, this.size) : 0;
    if (stride === 0) return -1;
    const fits = this.#readRows(at, stride, this.#tables[0]) ||
      this.#readRows(at, stride, this.#tables.reverse()[0]);
    return fits ? at + this.size * stride : -1;
  }

  #readRows(at: number, stride: number, pairs: Int32Array): boolean {
    const { view } = this.#reading.input;
    const state = this.#state, size = this.size;
    let faults = 0;
    for (let rank = size - 1; rank >= 0; rank--, at += stride) {
      let row = readEightSquares(view, at, pairs);
      for (let file = 8; file < size; file += 2) {
        row |= pairs[view.getUint16(at + file, true)] << file;
      }
      faults |= (row & (row >> 16)) | (row & this.#unplayed[rank & 1]);
      state.setRank(rank, row & 0xffff, row >> 16);
    }
    return faults === 0;
  }

  readDiagram(diagram: Diagram): void {
    if (
      gameOfSymbols(diagram.rows.flatMap((row) => row.cells)) === "chess" && diagram.rows.length > 1
    ) {
      const reason = "this is a chess board, not a draughts board; use the check command";
      throw new DiagramFault(reason, diagram.rows[0].line, 1);
    }
    diagram.requireRows(
      (symbol) => DRAUGHTS_SYMBOLS.has(symbol),
      'a draughts man (W, B), "." or "#"',
    );
    const variant = variantOf(this.#state.variant.name, diagram.size);
    this.#state.reset(variant, this.#reading.options.turn ?? WHITE);
    this.#holdsMenOnly = true;
    const pieces = diagram.squares().filter(({ symbol }) =>
      `WBwb${DRAUGHTS_FIGURINES}`.includes(symbol)
    );
    if (!this.#reading.options.capitalKings) requireOneCase(pieces, variant);
    for (const piece of pieces) this.#put(piece, variant);
  }

  #put({ symbol, file, rank, line, column }: DiagramSquare, variant: Variant): void {
    const figurine = DRAUGHTS_FIGURINES.indexOf(symbol);
    const isKing = figurine >= 0
      ? figurine % 2 === 1
      : this.#reading.options.capitalKings === true && symbol < "a";
    if (isKing && variant.rules.king === "none") {
      throw new DiagramFault(
        `${variant.name} draughts has no kings; name other rules with --rules`,
        line,
        column,
      );
    }
    if (!variant.isPlayed(squareAt(file, rank))) {
      throw new DiagramFault(
        `${variant.name} draughts is not played on ${coordinateName(file, rank)}`,
        line,
        column,
      );
    }
    this.#state.put(squareAt(file, rank), "Bb⛂⛃".includes(symbol) ? BLACK : WHITE, isKing);
    if (isKing) this.#holdsMenOnly = false;
  }

  isCaption(): boolean {
    return false;
  }

  readCaption(): void {}

  isClosing(): boolean {
    return false;
  }

  emit(): void {
    this.#reading.sink.draughts(this.#state, this.#reading);
  }
}

function requireOneCase(pieces: DiagramSquare[], variant: Variant): void {
  const letters = pieces.filter(({ symbol }) => symbol <= "z");
  const odd = letters.find(({ symbol }) => symbol < "a" !== letters[0].symbol < "a");
  if (odd === undefined) return;
  const remedy = variant.rules.king === "none" ? "--rules and --capital-kings" : "--capital-kings";
  throw new DiagramFault(
    `this board has both letter cases, which might mean kings; use one case for men, or ${remedy}`,
    odd.line,
    odd.column,
  );
}
