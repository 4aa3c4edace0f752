import { FILE_LETTERS } from "../board/coordinates.ts";
import { printable } from "../board/printable.ts";
import type { Scene, SceneSquare } from "./scene.ts";
import { arrow, centreOf, SQUARE } from "./svg_arrows.ts";
import { pieceDefinition, pieceId } from "./svg_pieces.ts";

const MARGIN = 50, FONT_SIZE = 28, LINE_HEIGHT = 38;
/** Pixels for each unit, so that a square is 50 pixels wide. */
const SCALE = 0.5;
const LIGHT = "#efdfc2", DARK = "#b38b64", INK = "#2b2622", CHECK = "#c62828", ROUTE = "#14589e";
const MARKS = { subject: "#f2c744", attacker: "#e98b76", victim: "#e98b76" };

function escaped(text: string): string {
  return printable(text).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** Breaks text into lines that fit a width. SVG does not wrap, and the font is the viewer's. */
function wrapped(text: string, width: number): string[] {
  const columns = Math.floor(width / (FONT_SIZE * 0.58));
  const line = new RegExp(`\\S.{0,${columns - 1}}(?=\\s|$)|\\S{${columns}}`, "gu");
  return printable(text).match(line) ?? [];
}

function label(x: number, y: number, content: string, attributes: string = ""): string {
  return `<text x="${x}" y="${y}"${attributes && ` ${attributes}`}>${escaped(content)}</text>`;
}

function drawSquare(square: SceneSquare, size: number): string {
  const { piece, mark, isDark, number } = square;
  const x = square.file * SQUARE, y = (size - 1 - square.rank) * SQUARE;
  const fill = mark ? MARKS[mark] : isDark ? DARK : undefined;
  return [
    fill ? `<rect x="${x}" y="${y}" width="${SQUARE}" height="${SQUARE}" fill="${fill}"/>` : "",
    piece ? `<use xlink:href="#${pieceId(piece.shape, piece.side)}" x="${x}" y="${y}"/>` : "",
    number ? label(x + 2, y + 17, number, 'font-size="18" text-anchor="start"') : "",
  ].join("");
}

function drawLandings(square: SceneSquare, size: number): string {
  if (square.landings.length === 0) return "";
  // A piece that comes back to its start must stay in view.
  const aside = square.piece ? SQUARE / 4 : 0;
  const centre = centreOf(square, size), x = centre.x + aside, y = centre.y - aside;
  const text = square.landings.join(",");
  const width = Math.max(46, 16 + 14 * text.length);
  return `<rect x="${x - width / 2}" y="${y - 23}" width="${width}" height="46" rx="23" ` +
    `fill="${ROUTE}" stroke="#fff" stroke-width="3"/>` +
    label(x, y + 9, text, 'fill="#fff" font-size="24" font-weight="bold"');
}

function drawCoordinates(size: number): string[] {
  return Array.from(
    { length: size },
    (_, at) =>
      label((at + 0.5) * SQUARE, size * SQUARE + 34, FILE_LETTERS[at]) +
      label(-MARGIN / 2, (size - at - 0.5) * SQUARE + 10, String(at + 1)),
  );
}

export function drawSvg({ size, squares, arrows, sentence }: Scene, title: string): string {
  const side = size * SQUARE;
  const heading = wrapped(title, side * 0.9), caption = wrapped(sentence, side);
  const top = MARGIN / 2 + heading.length * LINE_HEIGHT;
  const width = side + 1.5 * MARGIN,
    height = top + side + 1.5 * MARGIN + caption.length * LINE_HEIGHT;
  const pieces = new Set(
    squares.flatMap(({ piece }) => piece ? [pieceDefinition(piece.shape, piece.side)] : []),
  );
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" role="img" ` +
    `viewBox="0 0 ${width} ${height}" width="${Math.ceil(width * SCALE)}" height="${
      Math.ceil(height * SCALE)
    }">`,
    `<title>${escaped(title === "" ? sentence : `${title}: ${sentence}`)}</title>`,
    "<defs>",
    ...pieces,
    "</defs>",
    `<rect width="${width}" height="${height}" fill="#fff"/>`,
    `<g transform="translate(${MARGIN} ${top})" font-family="sans-serif" font-size="${FONT_SIZE}" ` +
    `fill="${INK}" text-anchor="middle">`,
    ...heading.map((line, at) =>
      label(side / 2, (at - heading.length + 0.55) * LINE_HEIGHT, line, 'font-weight="bold"')
    ),
    `<rect width="${side}" height="${side}" fill="${LIGHT}"/>`,
    ...squares.map((square) => drawSquare(square, size)),
    `<rect width="${side}" height="${side}" fill="none" stroke="${INK}" stroke-width="3"/>`,
    ...drawCoordinates(size),
    '<g stroke-linecap="round" stroke-linejoin="round">',
    ...arrows.map(({ from, to, isJump }) =>
      arrow(centreOf(from, size), centreOf(to, size), isJump, isJump ? ROUTE : CHECK)
    ),
    "</g>",
    ...squares.map((square) => drawLandings(square, size)),
    ...caption.map((line, at) => label(side / 2, side + MARGIN + (at + 0.9) * LINE_HEIGHT, line)),
    "</g>",
    "</svg>\n",
  ].filter((line) => line !== "").join("\n");
}
