// Where Lichess divides a game into opening, middlegame and endgame.
import { bitCount } from "../base/bits.ts";
import { BLACK, WHITE } from "../base/color.ts";
import type { HalfBoard } from "./half_board.ts";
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

/** By a block's rank, and then by White's and Black's four squares of it as bits. */
let blockWorths: Uint8Array | undefined;

function tableOfBlocks(): Uint8Array {
  return new Uint8Array(7 << 8).map((_, entry) => {
    const rank = entry >> 8;
    const white = bitCount(entry & 0xf0);
    const black = bitCount(entry & 0x0f);
    return white >= black ? worthOfBlock(white, black, rank) : worthOfBlock(black, white, 6 - rank);
  });
}

/** A side's men on a rank and the one above it, a byte for each. */
function twoRanks({ south, north }: ChessState, side: number, rank: number): number {
  if (rank === 3) return (south.side(side) >>> 24) | ((north.side(side) & 0xff) << 8);
  return ((rank < 3 ? south : north).side(side) >> (8 * rank)) & 0xffff;
}

/** How far the armies have advanced and mingled. */
function mixednessOf(state: ChessState): number {
  blockWorths ??= tableOfBlocks();
  let sum = 0;
  for (let rank = 0; rank < 7; rank++) {
    const white = twoRanks(state, WHITE, rank);
    const black = twoRanks(state, BLACK, rank);
    const lower = ((white & 0xff) << 16) | (black & 0xff);
    const upper = ((white >> 8) << 16) | (black >> 8);
    for (let file = 0; file < 7; file++) {
      const block = ((lower >> file) & 0x30003) | (((upper >> file) & 0x30003) << 2);
      sum += blockWorths[(rank << 8) | (block >> 12) | (block & 0x0f)];
    }
  }
  return sum;
}

function countOfficers(half: HalfBoard): number {
  return bitCount(half.occupied & ~half.pawns & ~half.kings);
}

/** A position's place in `PHASES`, given that of the position before it. A phase never goes back. */
export function phaseOf(state: ChessState, earlier: number): number {
  const { south, north } = state;
  const pieces = countOfficers(south) + countOfficers(north);
  if (pieces <= MOST_ENDGAME_PIECES) return ENDGAME;
  if (earlier !== OPENING) return earlier;
  const atHome = Math.min(bitCount(south.side(WHITE) & 0xff), bitCount(north.side(BLACK) >>> 24));
  const isOver = pieces <= MOST_MIDDLEGAME_PIECES || atHome < LEAST_AT_HOME ||
    mixednessOf(state) > MOST_OPENING_MIXEDNESS;
  return isOver ? MIDDLEGAME : OPENING;
}
