// Groups of tests, and the mark that they add up to.
import type { Board } from "./board.ts";

/** Runs that test one thing. Each run is the boards of one input. */
export interface Group {
  readonly name: string;
  /** A problem's weights add up to 100. */
  readonly weight: number;
  readonly runs: readonly Board[][];
}

/** How a solution fared in a group. */
export interface GroupResult {
  readonly weight: number;
  /** The right answer to each board. */
  readonly answers: readonly number[];
  readonly passed: number;
}

const SLIP_COST = 5;
/** The gap below 100 is wider than the cost of a slip, so the rarest error of logic costs more. */
const MOST_WITH_AN_ERROR = 90;

/** The part of its weight that a group earns. What a constant answer would pass counts for nothing. */
function shareOf({ answers, passed }: GroupResult): number {
  if (passed === answers.length) return 1;
  const counts = [...new Set(answers)].map((one) => answers.filter((each) => each === one).length);
  const free = Math.max(...counts);
  return passed > free ? (passed - free) / (answers.length - free) : 0;
}

export function markOf(results: readonly GroupResult[], isWellFormed: boolean): number {
  const isRight = results.every(({ answers, passed }) => passed === answers.length);
  const points = results.reduce((sum, result) => sum + result.weight * shareOf(result), 0);
  const mark = isRight ? points : Math.floor(points * MOST_WITH_AN_ERROR / 100);
  return Math.max(0, mark - (isWellFormed ? 0 : SLIP_COST));
}
