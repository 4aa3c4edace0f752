import { wrongType } from "../base/arguments.ts";
import { type Color, COLORS } from "../base/color.ts";
import { quoted } from "../base/printable.ts";
import type { DraughtsRulesName } from "../draughts/rule_sets.ts";
import { NO_SQUARE } from "../draughts/square.ts";
import type { DraughtsState } from "../draughts/state.ts";
import type { DraughtsRole } from "../draughts/write_move.ts";
import { draughtsGrid } from "../formats/notation/write_diagram.ts";
import { kingRunsField } from "../formats/notation/write_fen.ts";
import { type Piece, type PositionJson, positionJson } from "./position_data.ts";

/** Wraps a state that nothing else will change. */
export let wrapDraughts: (state: DraughtsState) => DraughtsPosition;
export let unwrapDraughts: (position: DraughtsPosition) => DraughtsState;

/**
 * A draughts position under one rule set. It never changes, and comes from `parseDraughts`,
 * `readDraughts` or `play`.
 *
 * @example
 * ```ts
 * import { parseDraughts } from "@kibitz/kibitz";
 *
 * const position = parseDraughts("W:WK14:B18", { rules: "english" });
 * position.pieceAt("14"); // { square: "14", color: "white", role: "king" }
 * ```
 */
export class DraughtsPosition {
  readonly #state: DraughtsState;

  static {
    wrapDraughts = (state) => new DraughtsPosition(state);
    unwrapDraughts = (position) => {
      if (!(position instanceof DraughtsPosition)) {
        throw wrongType("a draughts position", position);
      }
      return position.#state;
    };
  }

  private constructor(state: DraughtsState) {
    this.#state = state;
  }

  /** Tells it from a chess position. */
  get game(): "draughts" {
    return "draughts";
  }

  /** The rules that it is played by. */
  get rules(): DraughtsRulesName {
    return this.#state.variant.name;
  }

  /** The number of files, and of ranks. */
  get size(): number {
    return this.#state.variant.size;
  }

  /** The side to move. Where the input named none, it is White. */
  get turn(): Color {
    return COLORS[this.#state.turn];
  }

  /** The piece on a square, given by its number or as `"c3"`, or `null`. */
  pieceAt(square: string | number): Piece<DraughtsRole> | null {
    const state = this.#state;
    const at = state.variant.squareNamed(String(square));
    if (at === NO_SQUARE) {
      throw new RangeError(`this board has no square ${quoted(String(square))}`);
    }
    if (state.isFree(at)) return null;
    const role = state.isKing(at) ? "king" : "man";
    return { square: state.variant.names[at], color: COLORS[state.ownerAt(at)], role };
  }

  /** Every piece, in the order in which squares are numbered. */
  pieces(): Piece<DraughtsRole>[] {
    const { squares, names } = this.#state.variant;
    return squares.flatMap((square) => this.pieceAt(names[square]) ?? []);
  }

  /** The board in rows of `W`, `B` and dots, or of Unicode pieces if it has a king. */
  toString(): string {
    return draughtsGrid(this.#state, false);
  }

  /** What `JSON.stringify` writes. */
  toJSON(): PositionJson {
    const kingRuns = kingRunsField(this.#state).slice(1);
    return { ...positionJson(this), ...kingRuns !== "" && { kingRuns } };
  }

  /** What `console.log` shows. */
  [Symbol.for("nodejs.util.inspect.custom")](): PositionJson {
    return this.toJSON();
  }
}
