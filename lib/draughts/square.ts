// A square is rank * 16 + file. A set of squares then has two ranks in each 32-bit word, whatever
// the size of the board, and a step off any edge lands on a bit that no set holds.

export const SQUARE_COUNT: number = 12 * 16;
export const NO_SQUARE = -1;

export function squareAt(file: number, rank: number): number {
  return rank * 16 + file;
}

export function fileOf(square: number): number {
  return square & 15;
}

export function rankOf(square: number): number {
  return square >> 4;
}

/** The step that leads from one square to another in a straight line, or 0. */
export function stepBetween(from: number, to: number): number {
  const files = fileOf(to) - fileOf(from);
  const ranks = rankOf(to) - rankOf(from);
  const isLine = files === 0 || ranks === 0 || Math.abs(files) === Math.abs(ranks);
  return isLine ? squareAt(Math.sign(files), Math.sign(ranks)) : 0;
}
