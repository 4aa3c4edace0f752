// Reads draughts boards that are drawn as rows of characters.
import { BLACK, WHITE } from "../../../base/color.ts";
import { coordinateName } from "../../../base/coordinates.ts";
import { optionName } from "../../../base/options.ts";
import { RULE_SETS } from "../../../draughts/rule_sets.ts";
import { squareAt } from "../../../draughts/square.ts";
import { DraughtsState } from "../../../draughts/state.ts";
import { type Variant, variantOf } from "../../../draughts/variant.ts";
import { Replay } from "../../game/replay/replay.ts";
import type { Diagram, DiagramPiece } from "../../notation/diagram.ts";
import { DRAUGHTS_FIGURINES } from "../../notation/diagram_symbols.ts";
import type { FormatReader, Opening } from "../../record/format.ts";
import type { Settings } from "../../settings.ts";
import { PlacedFault } from "../../../base/text/fault.ts";
import type { Input } from "../../../base/text/input.ts";
import { cleanRanks, pairTable, readCleanRows } from "./clean_rows.ts";
import { type BoardKind, GridReader } from "./grid_reader.ts";

// A row is read as White's files in the low half of a word and Black's in the high half.
const WHITE_MAN = 1;
const BLACK_MAN = 0x10000;

/** A `pairTable` for each set of men's letters. Each is large, so it is built on first use. */
const menTables = new Map<string, Int32Array>();

function menTable(letters: "WB" | "wb"): Int32Array {
  const table = menTables.get(letters) ?? pairTable(
    [[".", 0], ["#", 0], [letters[0], WHITE_MAN], [letters[1], BLACK_MAN]],
    WHITE_MAN | BLACK_MAN,
  );
  menTables.set(letters, table);
  return table;
}

class DraughtsGrid implements BoardKind {
  readonly sizes: readonly number[];
  readonly #input: Input;
  readonly #settings: Settings;
  readonly #state: DraughtsState;
  /** A table for each letter case that may stand for men. The one that fitted last is tried first. */
  readonly #tables: Int32Array[];
  /** The squares of a pair of ranks that no piece may stand on. */
  #unplayed = 0;
  /** Whether the last board had kings, which `readClean` would fail to clear. */
  #holdsKings = false;

  constructor(input: Input, state: DraughtsState, settings: Settings) {
    const { draughtsRules = "contest", capitalKings } = settings;
    const variant = variantOf(draughtsRules);
    this.#input = input;
    this.#settings = settings;
    this.sizes = RULE_SETS[draughtsRules].sizes;
    this.#state = state;
    this.#tables = capitalKings ? [menTable("wb")] : [menTable("WB"), menTable("wb")];
    for (let square = 0; square < squareAt(0, 2); square++) {
      if (!variant.isPlayed(square)) this.#unplayed |= 1 << square;
    }
  }

  get size(): number {
    return this.#state.variant.size;
  }

  readClean(at: number): number {
    if (this.#holdsKings === true) return -1;
    const end = this.#readMen(at, this.#tables[0]);
    return end >= 0 ? end : this.#readMen(at, this.#tables.reverse()[0]);
  }

  #readMen(at: number, table: Int32Array): number {
    const state = this.#state;
    const { size, pairs } = state.variant;
    const end = readCleanRows(this.#input, at, size, table);
    if (end < 0) return -1;
    let unreadable = 0;
    let occupied = 0;
    for (let pair = 0; pair < pairs; pair++) {
      const lower = cleanRanks[2 * pair];
      const upper = cleanRanks[2 * pair + 1];
      const white = (lower & 0xffff) | (upper << 16);
      const black = (lower >> 16) | (upper & ~0xffff);
      unreadable |= white & black;
      occupied |= white | black;
      state.setMen(pair, white, black);
    }
    return (unreadable | (occupied & this.#unplayed)) === 0 ? end : -1;
  }

  readDiagram(diagram: Diagram): void {
    diagram.requireBoardOf("draughts", this.#settings);
    const variant = variantOf(this.#state.variant.name, diagram.size);
    this.#state.reset(variant, this.#settings.turn ?? WHITE);
    this.#holdsKings = false;
    const pieces = diagram.pieces();
    if (!this.#settings.capitalKings) requireOneCase(pieces, variant, this.#settings);
    for (const piece of pieces) this.#put(piece, variant);
  }

  #put({ symbol, file, rank, line, column }: DiagramPiece, variant: Variant): void {
    const figurine = DRAUGHTS_FIGURINES.indexOf(symbol);
    const isKing = figurine >= 0
      ? figurine % 2 === 1
      : this.#settings.capitalKings === true && symbol < "a";
    if (isKing && variant.rules.king === "none") {
      const advice = `name other rules with ${optionName(this.#settings, "rules")}`;
      throw new PlacedFault(`${variant.name} draughts has no kings; ${advice}`, line, column);
    }
    if (!variant.isPlayed(squareAt(file, rank))) {
      const square = coordinateName(file, rank);
      throw new PlacedFault(`${variant.name} draughts is not played on ${square}`, line, column);
    }
    this.#state.put(squareAt(file, rank), "Bb⛂⛃".includes(symbol) ? BLACK : WHITE, isKing);
    if (isKing) this.#holdsKings = true;
  }
}

function requireOneCase(pieces: DiagramPiece[], variant: Variant, settings: Settings): void {
  const letters = pieces.filter(({ symbol }) => symbol <= "z");
  const odd = letters.find(({ symbol }) => symbol < "a" !== letters[0].symbol < "a");
  if (odd === undefined) return;
  const remedy = variant.rules.king === "none"
    ? `${optionName(settings, "rules")} and ${optionName(settings, "capitalKings")}`
    : optionName(settings, "capitalKings");
  const reason = "this board has both letter cases, which might mean kings";
  throw new PlacedFault(`${reason}; use one case for men, or ${remedy}`, odd.line, odd.column);
}

export function openDraughtsGrid({ input, settings, outboxFor }: Opening): FormatReader {
  const state = new DraughtsState(variantOf(settings.draughtsRules ?? "contest"));
  state.turn = settings.turn ?? WHITE;
  const grid = new DraughtsGrid(input, state, settings);
  return new GridReader(input, outboxFor(new Replay(state)), grid);
}
