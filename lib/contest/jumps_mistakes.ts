// What wrong solutions to "Checkers" would answer, to choose boards that catch them and to name them.
import { BLACK, WHITE } from "../base/color.ts";
import { mostCaptures } from "../draughts/longest_capture.ts";
import { fileOf, rankOf, squareAt } from "../draughts/square.ts";
import type { DraughtsState } from "../draughts/state.ts";
import { type Board, draughtsStateOf, rowsOf } from "./board.ts";
import type { Mistake } from "./problem.ts";

/** The flaws that seeded boards are made to expose, in this order. */
export const SEEDED_FLAWS = [
  "start stays occupied",
  "forward only",
  "no square twice",
  "first jump only",
  "jumps own men",
  "one man only",
] as const;
type JumpsFlaw = typeof SEEDED_FLAWS[number] | "lands on black";

export const JUMP_STEPS: readonly number[] = /* @__PURE__ */ [[1, 1], [-1, 1], [1, -1], [-1, -1]]
  .map(([files, ranks]) => squareAt(files, ranks));

export function isOnBoard(square: number): boolean {
  return square >= 0 && fileOf(square) < 8 && rankOf(square) < 8;
}

/** From the top left, row by row. */
export function whiteMen(state: DraughtsState): number[] {
  return state.variant.squares.filter((square) =>
    !state.isFree(square) && state.ownerAt(square) === WHITE
  );
}

/** The longest capture of any of some men, with the directions tried in the given order. */
function mistakenCapture(
  state: DraughtsState,
  men: readonly number[],
  flaw: JumpsFlaw,
  steps: readonly number[],
): number {
  const used = new Set<number>();
  const mayLand = (landing: number, start: number): boolean =>
    state.isFree(landing) || (landing === start && flaw !== "start stays occupied") ||
    (flaw === "lands on black" && state.ownerAt(landing) === BLACK);
  const longestFrom = (square: number, start: number): number => {
    let longest = 0;
    for (const step of steps) {
      const victim = square + step;
      const landing = victim + step;
      if (!isOnBoard(landing) || used.has(victim) || state.isFree(victim)) continue;
      if (state.ownerAt(victim) !== BLACK && flaw !== "jumps own men") continue;
      if (!mayLand(landing, start)) continue;
      if (flaw === "forward only" && step < 0) continue;
      if (flaw === "no square twice" && used.has(landing)) continue;
      used.add(victim).add(landing);
      longest = Math.max(longest, 1 + longestFrom(landing, start));
      used.delete(victim);
      used.delete(landing);
      if (flaw === "first jump only") break;
    }
    return longest;
  };
  return Math.max(0, ...men.map((man) => longestFrom(man, man)));
}

function orders(items: readonly number[]): (readonly number[])[] {
  if (items.length < 2) return [items];
  return items.flatMap((first) =>
    orders(items.filter((item) => item !== first)).map((rest) => [first, ...rest])
  );
}

const STEP_ORDERS = /* @__PURE__ */ orders(JUMP_STEPS);

/** Whether a solution with this flaw misses the answer, in whatever order it looks around. */
export function exposes(state: DraughtsState, answer: number, flaw: JumpsFlaw): boolean {
  const men = whiteMen(state);
  const tried = flaw === "one man only" ? [men[0], men[men.length - 1]] : men;
  return STEP_ORDERS.slice(0, flaw === "first jump only" ? undefined : 1)
    .every((steps) => mistakenCapture(state, tried, flaw, steps) !== answer);
}

function form(
  flaw: JumpsFlaw,
  steps: readonly number[] = JUMP_STEPS,
  choose: (men: number[]) => number[] = (men) => men,
): (board: Board) => number {
  return (board) => {
    const state = draughtsStateOf(board);
    return mistakenCapture(state, choose(whiteMen(state)), flaw, steps);
  };
}

/** How a search over an array of rows goes wrong. */
interface GridFlaw {
  /** The lowest row and column that it reads. Python reads an index down to -8 from the far end. */
  readonly lowest?: readonly [number, number];
  /** How long a captured man stays off the board, if he is not put back on backtracking. */
  readonly goneFor?: "this man" | "all men";
}

function gridForm(
  { lowest: [top, left] = [0, 0], goneFor }: GridFlaw,
  steps: readonly number[] = JUMP_STEPS,
): (board: Board) => number {
  const directions = steps.map((step) => [step > 0 ? -1 : 1, fileOf(squareAt(1, 1) + step) - 1]);
  return (board) => {
    const symbols = rowsOf(board).join("");
    let cells = [...symbols];
    let most = 0;
    const cellAt = (row: number, column: number): number => (row & 7) * 8 + (column & 7);
    const longestFrom = (row: number, column: number): number => {
      let longest = 0;
      for (const [down, right] of directions) {
        const y = row + 2 * down;
        const x = column + 2 * right;
        const victim = cellAt(row + down, column + right);
        if (y < top || x < left || y > 7 || x > 7) continue;
        if (cells[victim] !== "B" || cells[cellAt(y, x)] !== ".") continue;
        cells[victim] = ".";
        longest = Math.max(longest, 1 + longestFrom(y, x));
        if (!goneFor) cells[victim] = "B";
      }
      return longest;
    };
    for (const { index } of symbols.matchAll(/W/g)) {
      if (goneFor === "this man") cells = [...symbols];
      cells[index] = ".";
      most = Math.max(most, longestFrom(index >> 3, index & 7));
      cells[index] = "W";
    }
    return most;
  };
}

function swappedCapture(board: Board): number {
  return mostCaptures(draughtsStateOf(board.replace(/[WB]/g, (man) => man === "W" ? "B" : "W")));
}

export function jumpsMistakes(): Mistake[] {
  const oneMan = [(men: number[]) => men.slice(0, 1), (men: number[]) => men.slice(-1)];
  const cappedAt = (most: number) => (board: Board): number =>
    Math.min(most, mostCaptures(draughtsStateOf(board)));
  return [
    { name: "the start square stays occupied", forms: [form("start stays occupied")] },
    { name: "men jump only forward", forms: [form("forward only")] },
    { name: "no square is visited twice", forms: [form("no square twice")] },
    {
      name: "the first jump found is taken",
      forms: STEP_ORDERS.map((steps) => form("first jump only", steps)),
    },
    { name: "white men are jumped too", forms: [form("jumps own men")] },
    {
      name: "only the first or last white man is tried",
      forms: oneMan.map((choose) => form("one man only", JUMP_STEPS, choose)),
    },
    { name: "a jump may land on a black man", forms: [form("lands on black")] },
    { name: "the search stops at a fixed depth", forms: [1, 2, 3, 4, 5, 6, 7, 8].map(cappedAt) },
    {
      name: "captured men are not put back",
      forms: STEP_ORDERS.flatMap((steps) => [
        gridForm({ goneFor: "this man" }, steps),
        gridForm({ goneFor: "all men" }, steps),
      ]),
    },
    {
      name: "a negative index wraps round the board",
      forms: ([[-8, -8], [-8, 0], [0, -8]] as const).map((lowest) => gridForm({ lowest })),
    },
    { name: "the colours are swapped", forms: [swappedCapture] },
  ];
}
