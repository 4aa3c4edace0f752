import { WHITE } from "../base/color.ts";
import { printable } from "../base/printable.ts";
import { edgeLabels, type Scene, type SceneSquare, turnWords } from "./scene.ts";
import { arrow, centreOf, SQUARE } from "./svg_arrows.ts";
import { pieceDefinition, pieceId } from "./svg_pieces.ts";

const MARGIN = 50;
const FONT_SIZE = 28;
const LINE_HEIGHT = 38;
/** Pixels for each unit, so that a square is 50 pixels wide. */
const SCALE = 0.5;
const INK = "#2b2622";
const SQUARES = { light: "#efdfc2", dark: "#b38b64", lastLight: "#cfd67e", lastDark: "#a3a84e" };
const ARROWS = { check: "#c62828", route: "#14589e", given: "#2e7d32" };
const MARKS = { subject: "#f2c744", attacker: "#e98b76", victim: "#e98b76" };

export function escaped(text: string): string {
  return printable(text).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** Breaks text into lines that fit a width. SVG does not wrap, and the font is the viewer's. */
function wrapped(text: string, width: number): string[] {
  const columns = Math.floor(width / (FONT_SIZE * 0.58));
  const line = new RegExp(`\\S.{0,${columns - 1}}(?=\\s|$)|\\S{${columns}}`, "gu");
  return printable(text).match(line) ?? [];
}

export function label(x: number, y: number, content: string, attributes: string = ""): string {
  return `<text x="${x}" y="${y}"${attributes && ` ${attributes}`}>${escaped(content)}</text>`;
}

function boxOf({ file, rank }: SceneSquare, size: number): string {
  return `x="${file * SQUARE}" y="${
    (size - 1 - rank) * SQUARE
  }" width="${SQUARE}" height="${SQUARE}"`;
}

function drawSquare(square: SceneSquare, size: number): string {
  const { piece, mark, isDark, number, landings } = square;
  const x = square.file * SQUARE;
  const y = (size - 1 - square.rank) * SQUARE;
  const [light, dark] = square.isOfLastMove
    ? [SQUARES.lastLight, SQUARES.lastDark]
    : [undefined, SQUARES.dark];
  const fill = mark ? MARKS[mark] : isDark ? dark : light;
  return [
    fill ? `<rect ${boxOf(square, size)} fill="${fill}"/>` : "",
    piece ? `<use xlink:href="#${pieceId(piece.figure, piece.side)}" x="${x}" y="${y}"/>` : "",
    number === undefined
      ? ""
      : piece || landings.length > 0
      ? label(x + 2, y + 17, number, 'font-size="18" text-anchor="start"')
      : label(x + 50, y + 63, number, 'font-size="36" opacity=".7"'),
  ].join("");
}

function drawLandings(square: SceneSquare, size: number): string {
  if (square.landings.length === 0) return "";
  // A piece that comes back to its start must stay in view.
  const aside = square.piece ? SQUARE / 4 : 0;
  const centre = centreOf(square, size);
  const x = centre.x + aside;
  const y = centre.y - aside;
  const text = square.landings.join(",");
  const width = Math.max(46, 16 + 14 * text.length);
  return `<rect x="${x - width / 2}" y="${y - 23}" width="${width}" height="46" rx="23" ` +
    `fill="${ARROWS.route}" stroke="#fff" stroke-width="3"/>` +
    label(x, y + 9, text, 'fill="#fff" font-size="24" font-weight="bold"');
}

/** A disc of the mover's colour, beside the edge that he plays from. */
function drawTurn({ size, turn, isFlipped = false }: Scene): string {
  if (turn === undefined) return "";
  const y = (turn === WHITE) !== isFlipped ? size * SQUARE - 20 : 20;
  return `<circle cx="${size * SQUARE + MARGIN / 2}" cy="${y}" r="15" ` +
    `fill="${turn === WHITE ? "#fff" : INK}" stroke="${INK}" stroke-width="3"/>`;
}

function drawBoard(scene: Scene): string[] {
  const { size, squares, arrows } = scene;
  const { files, ranks } = edgeLabels(scene);
  const side = size * SQUARE;
  return [
    `<rect width="${side}" height="${side}" fill="${SQUARES.light}"/>`,
    ...squares.map((square) => drawSquare(square, size)),
    `<rect width="${side}" height="${side}" fill="none" stroke="${INK}" stroke-width="3"/>`,
    ...files.map((file, at) => label((at + 0.5) * SQUARE, side + 34, file)),
    ...ranks.map((rank, at) => label(-MARGIN / 2, (at + 0.5) * SQUARE + 10, rank)),
    drawTurn(scene),
    '<g stroke-linecap="round" stroke-linejoin="round">',
    ...arrows.map(({ from, to, isJump, isGiven }) => {
      const color = isGiven ? ARROWS.given : isJump ? ARROWS.route : ARROWS.check;
      return arrow(centreOf(from, size), centreOf(to, size), isJump, color);
    }),
    "</g>",
    ...squares.map((square) => drawLandings(square, size)),
  ].filter((line) => line !== "");
}

/** Unseen squares lie over all else, so that a click on a piece or an arrow meets its square. */
function drawTargets({ size, squares }: Scene): string[] {
  const targets = squares.flatMap((square) =>
    square.name === "" ? [] : `<rect data-square="${square.name}" ${boxOf(square, size)}/>`
  );
  return ['<g fill="none" pointer-events="all">', ...targets, "</g>"];
}

function group(top: number): string {
  return `<g transform="translate(${MARGIN} ${top})" font-family="sans-serif" ` +
    `font-size="${FONT_SIZE}" fill="${INK}" text-anchor="middle">`;
}

/** The board alone, for an HTML page that defines the pieces once. */
export function drawInlineSvg(scene: Scene): string {
  const side = scene.size * SQUARE + 2 * MARGIN;
  const opening = `<svg role="img" aria-label="${turnWords(scene)}" viewBox="0 0 ${side} ${side}">`;
  return [opening, group(MARGIN), ...drawBoard(scene), "</g></svg>\n"].join("\n");
}

export function drawSvg(scene: Scene, title: string): string {
  const side = scene.size * SQUARE;
  const sentence = scene.isQuiet ? "" : scene.sentence;
  const words = [turnWords(scene), sentence].filter((part) => part !== "");
  const summary = sentence || turnWords(scene);
  const heading = wrapped(title, side * 0.9);
  const caption = words.flatMap((part) => wrapped(part, side));
  const top = MARGIN / 2 + heading.length * LINE_HEIGHT;
  const width = side + 2 * MARGIN;
  const height = top + side + 1.5 * MARGIN + caption.length * LINE_HEIGHT;
  const pieces = new Set(
    scene.squares.flatMap(({ piece }) => piece ? [pieceDefinition(piece.figure, piece.side)] : []),
  );
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" role="img" ` +
    `viewBox="0 0 ${width} ${height}" ` +
    `width="${Math.ceil(width * SCALE)}" height="${Math.ceil(height * SCALE)}">`,
    `<title>${escaped(title === "" ? summary : `${title}: ${summary}`)}</title>`,
    "<defs>",
    ...pieces,
    "</defs>",
    `<rect width="${width}" height="${height}" fill="#fff"/>`,
    group(top),
    ...heading.map((line, at) =>
      label(side / 2, (at - heading.length + 0.55) * LINE_HEIGHT, line, 'font-weight="bold"')
    ),
    ...drawBoard(scene),
    ...drawTargets(scene),
    ...caption.map((line, at) => label(side / 2, side + MARGIN + (at + 0.9) * LINE_HEIGHT, line)),
    "</g>",
    "</svg>\n",
  ].join("\n");
}
