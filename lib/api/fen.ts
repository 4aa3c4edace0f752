// Reads one FEN without the decoder, so that a program that needs no other format bundles small.
import { requireText } from "../base/arguments.ts";
import { type Color, COLORS, sideOf } from "../base/color.ts";
import { ParseError } from "../base/errors.ts";
import { MAX_LINE_BYTES, MIB } from "../base/limits.ts";
import { quoted } from "../base/printable.ts";
import { bytesOf, lineOf, textOf } from "../base/text/bytes.ts";
import { Fault } from "../base/text/fault.ts";
import { ChessState } from "../chess/state.ts";
import { DraughtsState } from "../draughts/state.ts";
import { variantOf } from "../draughts/variant.ts";
import { fenFamily, GLIMPSE_BYTES } from "../formats/line_kinds.ts";
import { ChessFenFinder } from "../formats/notation/chess_fen_finder.ts";
import { DraughtsFenFinder } from "../formats/notation/draughts_fen_finder.ts";
import { resolveNames } from "../formats/read_settings.ts";
import { rulesNeeded, type Settings } from "../formats/settings.ts";
import { optionsOf } from "./call_options.ts";
import type { ChessPosition } from "./chess_position.ts";
import type { DraughtsPosition } from "./draughts_position.ts";
import type { ChessOptions, DraughtsOptions } from "./options.ts";
import { type Position, wrap } from "./position.ts";

/** How to read a FEN. */
export interface FenOptions<Rules> {
  /** By default `"chess"`. A PDN FEN needs the name of its draughts rules. */
  readonly rules?: Rules;
  /** The side to move where the FEN names none. */
  readonly turn?: Color;
}

/** A chess board's first slash, or the colon behind a PDN FEN's side to move. */
const STARTS_FEN = /^\s*["'`]?(?:[^\s/]*\/|\S\s*:)/;

function readLine(line: string, settings: Settings): ChessState | DraughtsState {
  const bytes = lineOf(line);
  const end = bytesOf(line).length;
  if (end > MAX_LINE_BYTES) {
    throw new Fault(`this line is longer than the limit of ${MAX_LINE_BYTES / MIB} MiB`, 0);
  }
  const { draughtsRules } = settings;
  const state = draughtsRules ? new DraughtsState(variantOf(draughtsRules)) : new ChessState();
  const finder = state instanceof ChessState
    ? new ChessFenFinder(state, settings)
    : new DraughtsFenFinder(state, settings);
  if (/^\s*startpos\s*$/i.test(line)) {
    finder.readStart(0);
    return state;
  }
  if (STARTS_FEN.test(line) && finder.read(bytes, 0, end) >= 0) return state;
  const start = line.trim().slice(0, GLIMPSE_BYTES);
  if (!draughtsRules && fenFamily(start) === "draughts") throw new Fault(rulesNeeded(settings), 0);
  throw new Fault(`this is no ${draughtsRules ? "draughts" : "chess"} FEN: ${quoted(start)}`, 0);
}

/**
 * Reads one chess FEN, or `"startpos"`, and throws a `ParseError` for any other text. It knows no
 * other format, so a program that uses it bundles far smaller than one with `parseChess`.
 *
 * @example
 * ```ts
 * import { parseFen } from "@kibitz/kibitz";
 *
 * parseFen("k7/8/8/8/8/8/8/R6K b - - 0 1").turn; // "black"
 * ```
 */
export function parseFen(text: string, options?: FenOptions<ChessOptions["rules"]>): ChessPosition;
/**
 * Reads one PDN FEN, or `"startpos"`, by the draughts rules that are named.
 *
 * @example
 * ```ts
 * import { parseFen } from "@kibitz/kibitz";
 *
 * parseFen("W:W22:B18,11", { rules: "english" }).pieceAt("22")?.color; // "white"
 * ```
 */
export function parseFen(
  text: string,
  options: FenOptions<DraughtsOptions["rules"]>,
): DraughtsPosition;
export function parseFen(
  text: string,
  options: FenOptions<string | undefined> = {},
  array?: readonly unknown[],
): Position {
  const given = optionsOf(options, array);
  const turn = given.choice("turn", COLORS);
  const settings: Settings = {
    ...resolveNames(undefined, given.text("rules"), undefined),
    turn: turn && sideOf(turn),
  };
  given.refuseUnknown();
  const lines = requireText(text).split(/\r\n?|\n/);
  const first = lines.findIndex((line) => line.trim() !== "");
  if (first < 0) throw new ParseError("there is no position in this text", { line: 1, column: 1 });
  let state: ChessState | DraughtsState;
  try {
    state = readLine(lines[first], settings);
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    const column = [...textOf(bytesOf(lines[first]), 0, error.offset)].length + 1;
    throw new ParseError(error.message, { line: first + 1, column, index: 1 });
  }
  const second = lines.findIndex((line, at) => at > first && line.trim() !== "");
  if (second < 0) return wrap(state);
  throw new ParseError("nothing may follow the FEN's line", { line: second + 1, column: 1 });
}
