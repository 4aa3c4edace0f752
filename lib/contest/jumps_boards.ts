// Test boards for "Checkers". Each round has a board against every common mistake, and a few others.
import { BLACK, WHITE } from "../base/color.ts";
import type { Random } from "../base/random.ts";
import { mostCaptures } from "../draughts/longest_capture.ts";
import { squareAt } from "../draughts/square.ts";
import type { DraughtsState } from "../draughts/state.ts";
import { emptyContestBoard } from "./board.ts";
import { exposes, SEEDED_FLAWS } from "./jumps_mistakes.ts";
import { MOST_MEN } from "./statements.ts";

type Wanted = (state: DraughtsState, answer: number) => boolean;

/** With `isLattice`, each side keeps to ranks of its own, where long captures are likely. */
export function randomBoard(random: Random, isLattice: boolean): DraughtsState {
  const state = emptyContestBoard();
  const parity = random.below(2);
  const drop = (side: number, count: number, onLattice: boolean): void => {
    for (; count > 0; count--) {
      const rank = onLattice ? 2 * random.below(4) + (parity ^ side) : random.below(8);
      const square = squareAt(2 * random.below(4) + (rank & 1), rank);
      if (state.isFree(square)) state.put(square, side, false);
    }
  };
  drop(WHITE, 1 + random.below(isLattice ? 4 : MOST_MEN), isLattice);
  drop(BLACK, isLattice ? MOST_MEN : 1 + random.below(MOST_MEN), isLattice);
  return state;
}

/** What the boards of one round must do. */
const round = (): Wanted[] => [
  ...SEEDED_FLAWS.map((flaw): Wanted => (state, answer) =>
    answer > 0 && exposes(state, answer, flaw)
  ),
  (_, answer) => answer === 0,
  (_, answer) => answer >= 6,
  () => true,
  () => true,
];

export function* jumpsBoards(random: Random): Generator<DraughtsState, never> {
  for (;;) {
    for (const isWanted of random.shuffled(round())) {
      const draw = (): DraughtsState => randomBoard(random, random.below(3) > 0);
      let state = draw();
      while (!isWanted(state, mostCaptures(state))) state = draw();
      yield state;
    }
  }
}
