// What wrong solutions to "Checkers" would answer, to choose boards that catch them and to name them.
import { WHITE } from "../base/color.ts";
import { mostCaptures } from "../draughts/longest_capture.ts";
import { fileOf, rankOf, squareAt } from "../draughts/square.ts";
import type { DraughtsState } from "../draughts/state.ts";
import { type Board, draughtsStateOf } from "./board.ts";
import type { Mistake } from "./problem.ts";

/** How a solution's search goes wrong. One with no flaws is right. */
interface Flaw {
  readonly startStaysOccupied?: boolean;
  readonly isForwardOnly?: boolean;
  readonly avoidsOldLandings?: boolean;
  readonly takesFirstJump?: boolean;
  readonly jumpsOwnMen?: boolean;
  readonly landsOnBlack?: boolean;
  /** The white men that it tries, if not all. */
  readonly choose?: (men: number[]) => number[];
  /** The lowest row and column that it reads. Python reads an index down to -8 from the far end. */
  readonly lowest?: readonly [number, number];
  /** How long a captured man stays off the board, if he is not put back on backtracking. */
  readonly goneFor?: "this man" | "all men";
}

/** The flaws that seeded boards are made to expose, in this order. */
export const SEEDED_FLAWS: readonly Flaw[] = [
  { startStaysOccupied: true },
  { isForwardOnly: true },
  { avoidsOldLandings: true },
  { takesFirstJump: true },
  { jumpsOwnMen: true },
  { choose: (men) => [men[0], men[men.length - 1]] },
];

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

/**
 * What a search over an array of rows finds, with the directions tried in the given order. Rows
 * count from the top.
 */
function mistakenCapture(state: DraughtsState, flaw: Flaw, steps: readonly number[]): number {
  const { lowest: [top, left] = [0, 0], goneFor } = flaw;
  const cellAt = (row: number, column: number): number => (row & 7) * 8 + (column & 7);
  const symbols = new Array<string>(64).fill(".");
  const men: number[] = [];
  for (const square of state.variant.squares) {
    if (state.isFree(square)) continue;
    const cell = cellAt(7 - rankOf(square), fileOf(square));
    symbols[cell] = state.ownerAt(square) === WHITE ? "W" : "B";
    if (symbols[cell] === "W") men.push(cell);
  }
  const landings: number[] = [];
  let cells = [...symbols];
  const longestFrom = (row: number, column: number): number => {
    let longest = 0;
    for (const step of steps) {
      const down = step > 0 ? -1 : 1;
      const right = fileOf(squareAt(1, 1) + step) - 1;
      const y = row + 2 * down;
      const x = column + 2 * right;
      if (y < top || x < left || y > 7 || x > 7 || (flaw.isForwardOnly && down > 0)) continue;
      const over = cellAt(row + down, column + right);
      const landing = cellAt(y, x);
      const victim = cells[over];
      if (victim === "." || (victim === "W" && !flaw.jumpsOwnMen)) continue;
      if (cells[landing] === "W" || (cells[landing] === "B" && !flaw.landsOnBlack)) continue;
      if (flaw.avoidsOldLandings && landings.includes(landing)) continue;
      cells[over] = ".";
      landings.push(landing);
      longest = Math.max(longest, 1 + longestFrom(y, x));
      landings.pop();
      if (!goneFor) cells[over] = victim;
      if (flaw.takesFirstJump) break;
    }
    return longest;
  };
  let most = 0;
  for (const man of flaw.choose?.(men) ?? men) {
    if (goneFor === "this man") cells = [...symbols];
    if (!flaw.startStaysOccupied) cells[man] = ".";
    most = Math.max(most, longestFrom(man >> 3, man & 7));
    cells[man] = "W";
  }
  return most;
}

function orders(items: readonly number[]): (readonly number[])[] {
  if (items.length < 2) return [items];
  return items.flatMap((first) =>
    orders(items.filter((item) => item !== first)).map((rest) => [first, ...rest])
  );
}

const STEP_ORDERS = /* @__PURE__ */ orders(JUMP_STEPS);

/** The order in which a search looks around matters only with some flaws. */
function ordersFor(flaw: Flaw): (readonly number[])[] {
  return flaw.takesFirstJump || flaw.goneFor ? STEP_ORDERS : [JUMP_STEPS];
}

/** Whether a solution with this flaw misses the answer, in whatever order it looks around. */
export function exposes(state: DraughtsState, answer: number, flaw: Flaw): boolean {
  return ordersFor(flaw).every((steps) => mistakenCapture(state, flaw, steps) !== answer);
}

function mistake(name: string, ...flaws: Flaw[]): Mistake {
  const forms = flaws.flatMap((flaw) =>
    ordersFor(flaw).map((steps) => (board: Board) =>
      mistakenCapture(draughtsStateOf(board), flaw, steps)
    )
  );
  return { name, forms };
}

function swappedCapture(board: Board): number {
  return mostCaptures(draughtsStateOf(board.replace(/[WB]/g, (man) => man === "W" ? "B" : "W")));
}

export function jumpsMistakes(): Mistake[] {
  const oneMan: Flaw[] = [{ choose: (men) => men.slice(0, 1) }, { choose: (men) => men.slice(-1) }];
  const wrapping: Flaw[] = [{ lowest: [-8, -8] }, { lowest: [-8, 0] }, { lowest: [0, -8] }];
  const cappedAt = (most: number) => (board: Board): number =>
    Math.min(most, mostCaptures(draughtsStateOf(board)));
  return [
    mistake("the start square stays occupied", { startStaysOccupied: true }),
    mistake("men jump only forward", { isForwardOnly: true }),
    mistake("no square is visited twice", { avoidsOldLandings: true }),
    mistake("the first jump found is taken", { takesFirstJump: true }),
    mistake("white men are jumped too", { jumpsOwnMen: true }),
    mistake("only the first or last white man is tried", ...oneMan),
    mistake("a jump may land on a black man", { landsOnBlack: true }),
    { name: "the search stops at a fixed depth", forms: [1, 2, 3, 4, 5, 6, 7, 8].map(cappedAt) },
    mistake("captured men are not put back", { goneFor: "this man" }, { goneFor: "all men" }),
    mistake("a negative index wraps round the board", ...wrapping),
    { name: "the colours are swapped", forms: [swappedCapture] },
  ];
}
