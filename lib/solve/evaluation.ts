// Scores a quiet draughts position in hundredths of a man: material, and men about to be crowned.
import { bitCount } from "../base/bits.ts";
import { WHITE } from "../base/color.ts";
import type { DraughtsState } from "../draughts/state.ts";
import { countDraughtsPieces, countKings } from "../draughts/worth.ts";

const MAN = 100;

/** A runaway's share of what crowning adds, in hundredths, by the moves that it still needs. */
const RUNAWAY_SHARES = [0, 75, 42, 20];
/** The share of each king after the first, which does most of what kings can do. */
const FURTHER_KING_SHARE = 75;

/** What crowning adds to a man. */
function crownOf({ variant }: DraughtsState): number {
  return variant.rules.king === "none" ? 0 : variant.kingFlies ? 2 * MAN : MAN / 2;
}

function materialOf(state: DraughtsState, side: number): number {
  return MAN * countDraughtsPieces(state, side) + crownOf(state) * countKings(state, side);
}

/** The lead in men and kings of the side to move. */
export function materialLead(state: DraughtsState): number {
  return materialOf(state, state.turn) - materialOf(state, state.turn ^ 1);
}

function onRank(pairOfRanks: number, rank: number): number {
  return (pairOfRanks >> (16 * (rank & 1))) & 0xffff;
}

/** The share of the side's nearest runaway: a man with a path to the last row that no foe borders. */
function runawayShare(state: DraughtsState, side: number): number {
  const { size, rules } = state.variant;
  const goesStraight = rules.movesAlong === "ranks and files";
  const back = side === WHITE ? -1 : 1;
  let rank = side === WHITE ? size - 1 : 0;
  let foes = onRank(state.pieces(rank >> 1, side ^ 1), rank);
  let path = ((1 << size) - 1) & ~foes & ~onRank(state.pieces(rank >> 1, side), rank);
  for (let moves = 1; moves < RUNAWAY_SHARES.length; moves++) {
    rank += back;
    const pair = rank >> 1;
    const leading = goesStraight ? path : (path << 1) | (path >> 1);
    const guarded = goesStraight ? foes : (foes << 1) | (foes >> 1);
    const men = onRank(state.pieces(pair, side) & ~state.kings(pair), rank);
    if ((men & leading) !== 0) return RUNAWAY_SHARES[moves];
    foes = onRank(state.pieces(pair, side ^ 1), rank);
    path = leading & ~guarded & ~foes & ((1 << size) - 1);
  }
  return 0;
}

/** The shares of a side's kings and its runaway. */
function crownShares(state: DraughtsState, side: number, kings: number): number {
  const runaway = runawayShare(state, side);
  return kings === 0 ? runaway : 100 + FURTHER_KING_SHARE * (kings - 1) + (runaway >> 2);
}

/** The score for the side to move. */
export function evaluate(state: DraughtsState): number {
  const { turn, variant } = state;
  let pieces = 0;
  let ownKings = 0;
  let foeKings = 0;
  for (let pair = 0; pair < variant.pairs; pair++) {
    const own = state.pieces(pair, turn);
    const kings = state.kings(pair);
    pieces += bitCount(own) - bitCount(state.pieces(pair, turn ^ 1));
    if (kings === 0) continue;
    ownKings += bitCount(kings & own);
    foeKings += bitCount(kings & ~own);
  }
  const shares = crownShares(state, turn, ownKings) - crownShares(state, turn ^ 1, foeKings);
  const lead = MAN * pieces + ((crownOf(state) * shares / 100) | 0);
  if (ownKings === 0 || foeKings === 0 || !variant.kingFlies) return lead;
  // Where both sides have a flying king, a small lead seldom wins.
  return lead - Math.sign(lead) * Math.min(Math.abs(lead) >> 1, MAN / 2);
}
