// The characters that stand for squares in a diagram.
import type { Family } from "../../base/family.ts";

/** The widths that a board of either game may have. */
export const SIZES: readonly number[] = [8, 10, 12];

const EMPTY_SYMBOLS = ".·•∙⋅⭘";

const CHESS_LETTERS = "PNBRQKpnbrqk";
export const CHESS_FIGURINES = "♙♘♗♖♕♔♟♞♝♜♛♚";

/** The letter in a FEN of each chess symbol, or "." for an empty square. */
export const CHESS_SYMBOLS: ReadonlyMap<string, string> = /* @__PURE__ */ chessSymbols();

function chessSymbols(): Map<string, string> {
  const letters = new Map<string, string>();
  for (const symbol of EMPTY_SYMBOLS) letters.set(symbol, ".");
  for (let at = 0; at < CHESS_LETTERS.length; at++) {
    letters.set(CHESS_LETTERS[at], CHESS_LETTERS[at]);
    letters.set(CHESS_FIGURINES[at], CHESS_LETTERS[at]);
  }
  return letters;
}

/** The board of only dots, at which contest programs stop reading. */
export const CLOSING_BOARD: string = /* @__PURE__ */ "........\n".repeat(8);

/** White's man and king, then Black's. */
export const DRAUGHTS_FIGURINES = "⛀⛁⛂⛃";

const DRAUGHTS_SYMBOLS = /* @__PURE__ */ new Set(EMPTY_SYMBOLS + "#WBwb" + DRAUGHTS_FIGURINES);

export const SYMBOL_SETS: Record<
  Family,
  { symbols: { has(symbol: string): boolean }; description: string }
> = {
  chess: { symbols: CHESS_SYMBOLS, description: 'a chess piece (PNBRQK, pnbrqk) or "."' },
  draughts: { symbols: DRAUGHTS_SYMBOLS, description: 'a draughts man (W, B), "." or "#"' },
};

export function isSymbol(character: string): boolean {
  return character === "." || CHESS_SYMBOLS.has(character) || DRAUGHTS_SYMBOLS.has(character);
}

export function isEmptySymbol(symbol: string): boolean {
  return symbol === "." || symbol === "#" || CHESS_SYMBOLS.get(symbol) === ".";
}

/** The family that alone has all of these symbols. */
export function familyOfSymbols(cells: readonly string[]): Family | undefined {
  const isChess = cells.every((cell) => CHESS_SYMBOLS.has(cell));
  const isDraughts = cells.every((cell) => DRAUGHTS_SYMBOLS.has(cell));
  if (isChess === isDraughts) {
    return isChess && SIZES.indexOf(cells.length) > 0 ? "draughts" : undefined;
  }
  return isChess ? "chess" : "draughts";
}
