// A side's average centipawn loss and accuracy over a game, by Lichess's formulas.
import type { Score } from "../../../base/score.ts";
import { centipawnsOf, lossOf, winOf } from "./chances.ts";

/** A game's scores for White, by ply. */
type Scores = readonly (Score | undefined)[];

/** Lichess fitted this curve, and its last constant includes a bonus of 1. */
const ACCURACY = { scale: 103.1668100711649, decay: 0.04354415386753951, drop: 2.166924740191411 };

function held(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(most, value));
}

function meanOf(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

function deviationOf(values: readonly number[]): number {
  const mean = meanOf(values);
  return Math.sqrt(meanOf(values.map((value) => (value - mean) ** 2)));
}

/** A move with a score on both sides. `place` counts the scores before its own. */
interface ScoredMove {
  readonly mover: number;
  readonly before: Score;
  readonly after: Score;
  readonly place: number;
}

function scoredMoves(scores: Scores, firstMover: number): ScoredMove[] {
  const moves: ScoredMove[] = [];
  let place = 0;
  for (const [ply, after] of scores.entries()) {
    if (after === undefined) continue;
    const before = ply > 0 ? scores[ply - 1] : undefined;
    if (before) moves.push({ mover: firstMover ^ ((ply - 1) & 1), before, after, place });
    place++;
  }
  return moves;
}

/** Whole centipawns keep a mean that ends in a half exact. */
export function centipawnLoss(mover: number, before: Score, after: Score): number {
  return lossOf(mover, Math.round(centipawnsOf(before)), Math.round(centipawnsOf(after)));
}

export function acplOf(scores: Scores, firstMover: number, side: number): number | undefined {
  const losses = scoredMoves(scores, firstMover).filter(({ mover }) => mover === side)
    .map(({ before, after }) => centipawnLoss(side, before, after));
  return losses.length > 0 ? meanOf(losses) : undefined;
}

function accuracyOfMove({ mover, before, after }: ScoredMove): number {
  const loss = lossOf(mover, winOf(before), winOf(after));
  return held(ACCURACY.scale * Math.exp(-ACCURACY.decay * loss) - ACCURACY.drop, 0, 100);
}

/** Halfway between the moves' harmonic mean, and a mean in which sharp stretches weigh more. */
export function accuracyOf(scores: Scores, firstMover: number, side: number): number | undefined {
  const all = scoredMoves(scores, firstMover);
  const moves = all.filter(({ mover }) => mover === side);
  if (moves.length === 0 || moves.length === all.length) return undefined;
  const chances = scores.flatMap((score) => score ? [winOf(score)] : []);
  const width = held(Math.floor((chances.length - 1) / 10), 2, 8);
  const weights = moves.map(({ place }) => {
    const end = Math.max(place + 1, width);
    return held(deviationOf(chances.slice(end - width, end)), 0.5, 12);
  });
  const accuracies = moves.map(accuracyOfMove);
  const weighted = meanOf(accuracies.map((value, at) => value * weights[at])) / meanOf(weights);
  const harmonic = 1 / meanOf(accuracies.map((value) => 1 / Math.max(1, value)));
  return held((weighted + harmonic) / 2, 0, 100);
}
