// What wrong solutions to "Checkers" would answer, so that boards can be chosen to catch them.
import { BLACK, WHITE } from "../board/color.ts";
import { fileOf, rankOf, squareAt } from "../draughts/square.ts";
import type { DraughtsState } from "../draughts/state.ts";

export const MISTAKES = [
  "start stays occupied",
  "forward only",
  "no square twice",
  "first jump only",
  "jumps own men",
  "one man only",
] as const;
export type Mistake = typeof MISTAKES[number];

function isOnBoard(square: number): boolean {
  return square >= 0 && fileOf(square) < 8 && rankOf(square) < 8;
}

/** The longest capture of the man on `start`, with the directions tried in the given order. */
function mistakenCapture(
  state: DraughtsState,
  start: number,
  mistake: Mistake,
  steps: number[],
): number {
  const used = new Set<number>();
  const longestFrom = (square: number): number => {
    let longest = 0;
    for (const step of steps) {
      const victim = square + step, landing = victim + step;
      if (!isOnBoard(landing) || used.has(victim) || state.isFree(victim)) continue;
      if (state.ownerAt(victim) !== BLACK && mistake !== "jumps own men") continue;
      if (!state.isFree(landing) && (landing !== start || mistake === "start stays occupied")) {
        continue;
      }
      if (
        (mistake === "forward only" && step < 0) ||
        (mistake === "no square twice" && used.has(landing))
      ) continue;
      used.add(victim).add(landing);
      longest = Math.max(longest, 1 + longestFrom(landing));
      used.delete(victim);
      used.delete(landing);
      if (mistake === "first jump only") break;
    }
    return longest;
  };
  return longestFrom(start);
}

function orders(items: number[]): number[][] {
  if (items.length < 2) return [items];
  return items.flatMap((first) =>
    orders(items.filter((item) => item !== first)).map((rest) => [first, ...rest])
  );
}

const STEP_ORDERS = orders([squareAt(1, 1), squareAt(-1, 1), squareAt(1, -1), squareAt(-1, -1)]);

/** Whether a solution with this mistake misses the answer, in whatever order it looks around. */
export function exposes(state: DraughtsState, answer: number, mistake: Mistake): boolean {
  const men = state.variant.squares.filter((square) =>
    !state.isFree(square) && state.ownerAt(square) === WHITE
  );
  const tried = mistake === "one man only" ? [men[0], men[men.length - 1]] : men;
  return STEP_ORDERS.slice(0, mistake === "first jump only" ? undefined : 1).every((steps) =>
    Math.max(...tried.map((man) => mistakenCapture(state, man, mistake, steps))) !== answer
  );
}
