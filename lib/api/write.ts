// Positions as text and as pictures.
import { ByteBuffer } from "../formats/byte_buffer.ts";
import { writeChessFen, writeDraughtsFen } from "../formats/fen/write.ts";
import { chessScene } from "../render/chess_scene.ts";
import { draughtsScene } from "../render/draughts_scene.ts";
import type { Scene } from "../render/scene.ts";
import { drawSvg } from "../render/svg.ts";
import { drawText } from "../render/terminal.ts";
import { ChessPosition, unwrapChess } from "./chess_position.ts";
import type { Position } from "./collectors.ts";
import { unwrapDraughts } from "./draughts_position.ts";

/** How to draw a position. */
export interface RenderOptions {
  /** A line of plain text above the board. */
  readonly title?: string;
}

/** How to draw a position for a terminal. */
export interface TextOptions extends RenderOptions {
  /** Whether to use ANSI colours. By default there are none. */
  readonly color?: boolean;
}

const buffer = new ByteBuffer(256);

function sceneOf(position: Position): Scene {
  return position instanceof ChessPosition
    ? chessScene(unwrapChess(position))
    : draughtsScene(unwrapDraughts(position));
}

/**
 * The position's FEN, or PDN FEN in draughts. Throws a `RuleError` for a contest board larger than
 * 8x8, whose size a FEN cannot hold.
 *
 * @example
 * ```ts
 * import { formatFen, parseChess } from "@kibitz/kibitz";
 *
 * formatFen(parseChess("1. e4")); // "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1"
 * ```
 */
export function formatFen(position: Position): string {
  if (position instanceof ChessPosition) writeChessFen(unwrapChess(position), buffer);
  else writeDraughtsFen(unwrapDraughts(position), buffer);
  return buffer.takeText();
}

/**
 * Draws a position for a terminal, with its check or longest capture marked and put in a sentence.
 *
 * @example
 * ```ts
 * import { parseChess, renderText } from "@kibitz/kibitz";
 *
 * console.log(renderText(parseChess("1. f3 e5 2. g4 Qh4#"), { title: "Fool's mate" }));
 * ```
 */
export function renderText(position: Position, options: TextOptions = {}): string {
  return drawText(sceneOf(position), options.title ?? "", options.color === true);
}

/**
 * Draws a position as a self-contained SVG, with arrows for its check or longest capture.
 *
 * @example
 * ```ts
 * import { parseChess, renderSvg } from "@kibitz/kibitz";
 *
 * renderSvg(parseChess("1. f3 e5 2. g4 Qh4#")).startsWith("<svg"); // true
 * ```
 */
export function renderSvg(position: Position, options: RenderOptions = {}): string {
  return drawSvg(sceneOf(position), options.title ?? "");
}
