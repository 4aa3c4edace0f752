// Estimates how hard a puzzle is, from its line alone.

import { choicesAt, signsOfLine, surpriseOf, weighed } from "./difficulty_signs.ts";
import { LINE_WEIGHTS, MOVE_WEIGHTS } from "./difficulty_weights.ts";
import type { Line } from "./steps.ts";

/** About the range of Lichess's puzzles. */
const EASIEST = 400;
const HARDEST = 3000;

/** A Lichess rating, to the nearest ten. It is a linear model of how little the solver's moves catch the eye. */
export function chessDifficulty(line: Line): number {
  const surprises = line.own.map((step) => surpriseOf(choicesAt(step), MOVE_WEIGHTS));
  const rating = weighed(signsOfLine(line, surprises), LINE_WEIGHTS);
  return Math.max(EASIEST, Math.min(HARDEST, 10 * Math.round(rating / 10)));
}

/** A grade from 1 to 5: one more than a single sacrifice for each further move that the solver must see. */
export function draughtsDifficulty(plies: number): number {
  return Math.max(1, Math.min(5, Math.ceil(plies / 2) - 1));
}
