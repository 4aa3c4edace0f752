// Positions as text and as pictures.
import { requireText, wrongType } from "../base/arguments.ts";
import type { Options } from "../base/options.ts";
import { quoted } from "../base/printable.ts";
import { ChessState } from "../chess/state.ts";
import { NO_SQUARE } from "../draughts/square.ts";
import { chessFen, chessKey, draughtsFen, draughtsKey } from "../formats/notation/write_fen.ts";
import { chessPoint } from "../render/chess_scene.ts";
import { draughtsPoint } from "../render/draughts_scene.ts";
import type { Point, SceneOptions } from "../render/scene.ts";
import { sceneOf } from "../render/scene_of.ts";
import { Sheet } from "../render/sheet.ts";
import { drawSvg } from "../render/svg.ts";
import { drawText } from "../render/terminal.ts";
import { optionsOf } from "./call_options.ts";
import { chessSquare } from "./chess_position.ts";
import type { Game } from "./game.ts";
import { type MoveRequest, parseMove } from "./moves.ts";
import { isPosition, type Position, unwrap } from "./position.ts";
import { type GameTree, positionsOf } from "./tree.ts";

/** How to draw a position. */
export interface RenderOptions extends SceneOptions {
  /** A line of plain text above the board. */
  readonly title?: string;
}

/** How to draw a position for a terminal. */
export interface TextOptions extends RenderOptions {
  /** Whether to use ANSI colours. By default there are none. */
  readonly color?: boolean;
  /** The move whose squares are tinted, if there are colours, or `null` for none. */
  readonly lastMove?: MoveRequest | null;
}

/** A diagram of a worksheet. */
export interface SheetItem {
  /** What is drawn. */
  readonly position: Position;
  /** The move that led to it, whose squares are tinted. */
  readonly lastMove?: MoveRequest;
  /** A line of plain text under it. */
  readonly caption?: string;
  /** Plain text for the last page. */
  readonly answer?: string;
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
  const state = unwrap(position);
  return state instanceof ChessState ? chessFen(state) : draughtsFen(state);
}

/**
 * A text that is equal for equal positions under one rule set, however they were reached: the FEN
 * without its counters, and without an en passant square where no capture is legal.
 *
 * @example
 * ```ts
 * import { parseChess, positionKey } from "@kibitz/kibitz";
 *
 * positionKey(parseChess("1. d4 Nf6 2. Nf3")) === positionKey(parseChess("1. Nf3 Nf6 2. d4")); // true
 * ```
 */
export function positionKey(position: Position): string {
  const state = unwrap(position);
  return state instanceof ChessState ? chessKey(state) : draughtsKey(state);
}

/** The options that every picture has. */
function readLayout(given: Options): Omit<RenderOptions, "plain"> & { title: string } {
  given.refuseBoth("flip", "moverBelow");
  const title = given.text("title") ?? "";
  return { flip: given.isOn("flip"), moverBelow: given.isOn("moverBelow"), title };
}

/**
 * Draws a position for a terminal, with its check or longest capture marked and put in a sentence.
 * Of a game or a tree it draws the final position, as `renderSvg` does.
 *
 * @example
 * ```ts
 * import { parseChess, renderText } from "@kibitz/kibitz";
 *
 * const text = renderText(parseChess("1. f3 e5 2. g4 Qh4#"), { title: "Fool's mate" });
 * text.split("\n")[0]; // "Fool's mate"
 * ```
 */
export function renderText(
  subject: Position | Game<Position> | GameTree<Position, object>,
  options: TextOptions = {},
  array?: readonly unknown[],
): string {
  const given = optionsOf(options, array);
  const layout = { ...readLayout(given), plain: given.isOn("plain") };
  const color = given.isOn("color");
  const { position, lastMove } = finalOf(subject, options, given);
  given.refuseUnknown();
  return drawText(sceneOf(unwrap(position), layout, { lastMove }), layout.title, color);
}

function pointOf(position: Position, name: string | number): Point {
  const state = unwrap(position);
  if (state instanceof ChessState) return chessPoint(chessSquare(name as string));
  const square = state.variant.squareNamed(String(name));
  if (square !== NO_SQUARE) return draughtsPoint(square);
  throw new RangeError(`this board has no square ${quoted(String(name))}`);
}

/** A move's first and last square. A null move has none. */
function endsOf(position: Position, move: MoveRequest): Point[] {
  if (move?.from === undefined || move.to === undefined) {
    throw wrongType("an object with from and to", move);
  }
  if (move.from === "" && move.to === "") return [];
  return [pointOf(position, move.from), pointOf(position, move.to)];
}

/** The position to draw, and the ends of the move that the options give, or else that led to it. */
function finalOf(
  subject: Position | Game<Position> | GameTree<Position, object>,
  options: Pick<TextOptions, "lastMove">,
  given: Options,
): { position: Position; lastMove: Point[] } {
  if (!isPosition(subject) && !subject?.moves) {
    throw wrongType("a position, a game or a tree", subject);
  }
  let move = given.value("lastMove") as MoveRequest | undefined;
  const positions = positionsOf(subject);
  const position = positions[positions.length - 1];
  const played = isPosition(subject) ? undefined : subject.moves.at(-1);
  if (played && options.lastMove === undefined && !given.isOn("plain")) {
    const text = typeof played === "string" ? played : played.move;
    move = parseMove(positions[positions.length - 2], text);
  }
  return { position, lastMove: move ? endsOf(position, move) : [] };
}

/**
 * Draws a position as a self-contained SVG, with arrows for its check or longest capture. Of a game
 * or a tree it draws the final position, and marks the last move unless it is `plain`.
 *
 * @example
 * ```ts
 * import { parseChess, renderSvg } from "@kibitz/kibitz";
 *
 * renderSvg(parseChess("1. f3 e5 2. g4 Qh4#")).startsWith("<svg"); // true
 * const lastMove = { from: "e2", to: "e4" };
 * const arrows = [{ from: "g8", to: "f6" }];
 * renderSvg(parseChess("1. e4"), { lastMove, arrows }).startsWith("<svg"); // true
 * ```
 */
export function renderSvg(
  subject: Position | Game<Position> | GameTree<Position, object>,
  options: RenderOptions & {
    /** The move whose squares are tinted, or `null` for none. */
    readonly lastMove?: MoveRequest | null;
    /** Arrows of your own, drawn in green. */
    readonly arrows?: readonly MoveRequest[];
  } = {},
  array?: readonly unknown[],
): string {
  const given = optionsOf(options, array);
  const layout = { ...readLayout(given), plain: given.isOn("plain") };
  const arrows = given.value("arrows") ?? [];
  const { position, lastMove } = finalOf(subject, options, given);
  given.refuseUnknown();
  if (!Array.isArray(arrows)) throw wrongType("a list of arrows", arrows);
  const ends = arrows.map((arrow) => endsOf(position, arrow));
  const scene = sceneOf(unwrap(position), layout, { lastMove, arrows: ends });
  return drawSvg(scene, layout.title);
}

/**
 * A worksheet: one self-contained HTML page of numbered plain diagrams, six to a printed page, and a
 * last page with any answers. A `title` heads each page.
 * Throws a `LimitError` past 6,000 diagrams.
 *
 * @example
 * ```ts
 * import { parseChess, renderSheet } from "@kibitz/kibitz";
 *
 * const position = parseChess("7k/8/7K/8/8/8/8/R7 w - -");
 * renderSheet([{ position, caption: "Mate in 1", answer: "Ra8#" }]).includes("Ra8#"); // true
 * ```
 */
export function renderSheet(
  items: Iterable<SheetItem>,
  options: Omit<RenderOptions, "plain"> = {},
  array?: readonly unknown[],
): string {
  const given = optionsOf(options, array);
  const layout = { ...readLayout(given), plain: true };
  given.refuseUnknown();
  const sheet = new Sheet(layout.title);
  const figures = [...items].map(({ position, lastMove, caption = "", answer }) =>
    sheet.add(
      sceneOf(unwrap(position), layout, { lastMove: lastMove && endsOf(position, lastMove) }),
      requireText(caption),
      answer && requireText(answer),
    )
  );
  return sheet.open() + figures.join("") + sheet.close();
}
