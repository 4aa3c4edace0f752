// Where Lichess divides a game into opening, middlegame and endgame.
import { WHITE } from "../base/color.ts";
import { EMPTY, KING, ownerOf, PAWN, roleOf } from "./piece.ts";
import type { ChessState } from "./state.ts";

export const PHASES = ["opening", "middlegame", "endgame"] as const;
export const OPENING = 0;
const MIDDLEGAME = 1;
export const ENDGAME = 2;

const MOST_ENDGAME_PIECES = 6;
const MOST_MIDDLEGAME_PIECES = 10;
const LEAST_AT_HOME = 4;
const MOST_OPENING_MIXEDNESS = 150;

/** A 2x2 block's worth, by the men of the side with more, the other's, and its ranks from the first's home. */
function worthOfBlock(more: number, fewer: number, advance: number): number {
  if (more === 0) return 0;
  if (fewer === 2) return 7;
  if (fewer === 1) return more === 1 ? 5 + Math.abs(3 - advance) : 2 + more + advance;
  if (more === 1) return 8 - advance;
  if (more === 2) return advance < 2 ? 0 : 1 + advance;
  return advance < 1 ? 0 : 3 + advance;
}

/** How far the armies have advanced and mingled. */
function mixednessOf(state: ChessState): number {
  let sum = 0;
  for (let corner = 0; corner < 56; corner++) {
    if ((corner & 7) === 7) continue;
    let white = 0;
    let black = 0;
    for (let part = 0; part < 4; part++) {
      const piece = state.pieceAt(corner + (part & 1) + 8 * (part >> 1));
      if (piece === EMPTY) continue;
      if (ownerOf(piece) === WHITE) white++;
      else black++;
    }
    const rank = corner >> 3;
    sum += white >= black ? worthOfBlock(white, black, rank) : worthOfBlock(black, white, 6 - rank);
  }
  return sum;
}

/** A position's place in `PHASES`, given that of the position before it. A phase never goes back. */
export function phaseOf(state: ChessState, earlier: number): number {
  let pieces = 0;
  const atHome = [0, 0];
  for (let square = 0; square < 64; square++) {
    const piece = state.pieceAt(square);
    if (piece === EMPTY) continue;
    if (roleOf(piece) !== PAWN && roleOf(piece) !== KING) pieces++;
    if (square >> 3 === (ownerOf(piece) === WHITE ? 0 : 7)) atHome[ownerOf(piece)]++;
  }
  if (pieces <= MOST_ENDGAME_PIECES) return ENDGAME;
  if (earlier !== OPENING) return earlier;
  const isOver = pieces <= MOST_MIDDLEGAME_PIECES || Math.min(...atHome) < LEAST_AT_HOME ||
    mixednessOf(state) > MOST_OPENING_MIXEDNESS;
  return isOver ? MIDDLEGAME : OPENING;
}
