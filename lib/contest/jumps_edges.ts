// The systematic boards for "Checkers": from every dark square, each single jump, a capture of every
// length that fits, and every way in which a jump can be barred.
import { BLACK } from "../base/color.ts";
import { Random } from "../base/random.ts";
import { longestRoute, mostCaptures } from "../draughts/longest_capture.ts";
import { Route } from "../draughts/route.ts";
import { fileOf, rankOf } from "../draughts/square.ts";
import type { DraughtsState } from "../draughts/state.ts";
import { countDraughtsPieces } from "../draughts/worth.ts";
import { emptyContestBoard } from "./board.ts";
import { isOnBoard, JUMP_STEPS } from "./jumps_mistakes.ts";
import { MOST_MEN } from "./statements.ts";

/** The men that one man could ever jump: nine, on the ranks and files between his landings. */
function victimsOf(start: number): number[] {
  return darkSquares().filter((square) =>
    (rankOf(square) - rankOf(start)) % 2 !== 0 &&
    JUMP_STEPS.every((step) => isOnBoard(square + step))
  );
}

function darkSquares(): number[] {
  return emptyContestBoard().variant.squares.filter((square) =>
    (fileOf(square) + rankOf(square)) % 2 === 0
  );
}

function boardOf(white: number[], black: number[]): DraughtsState {
  const state = emptyContestBoard();
  [white, black].forEach((men, side) => men.forEach((square) => state.put(square, side, false)));
  return state;
}

function singleJumps(start: number): DraughtsState[] {
  return JUMP_STEPS.filter((step) => isOnBoard(start + 2 * step)).map((step) =>
    boardOf([start], [start + step])
  );
}

/** Of the boards with each answer, a crowded one has the most dead ends and loops. */
function capturesOfEveryLength(start: number, random: Random): DraughtsState[] {
  const victims = victimsOf(start);
  const byLength: DraughtsState[][] = [];
  for (let subset = 0; subset < 1 << victims.length; subset++) {
    const state = boardOf([start], victims.filter((_, at) => (subset >> at) & 1));
    const length = mostCaptures(state);
    byLength[length] ??= [];
    byLength[length].push(state);
  }
  const men = (state: DraughtsState): number => countDraughtsPieces(state, BLACK);
  return byLength.slice(2).flatMap((states) => {
    const one = random.pick(states);
    const other = random.pick(states);
    return [men(one) >= men(other) ? one : other];
  });
}

/** Two boards on which every jump is barred: by black men or the edge, and then by white men. */
function barredJumps(start: number, turn: number): DraughtsState[] {
  const [near, far] = [1, 2].map((distance) =>
    JUMP_STEPS.map((step) => start + distance * step).filter(isOnBoard)
  );
  return [
    boardOf([start], [...near, ...far]),
    turn % 2 === 0 ? boardOf([start, ...far], near) : boardOf([start, ...near], []),
  ];
}

/** Several white men, of whom this one alone has the longest capture, whichever is tried first. */
function bestOfSeveral(start: number, random: Random): DraughtsState {
  for (;;) {
    const black = random.shuffled(victimsOf(start)).slice(random.below(4));
    const free = random.shuffled(
      darkSquares().filter((square) => square !== start && !black.includes(square)),
    );
    const others = free.slice(0, Math.min(MOST_MEN - 1, 1 + random.below(2 * MOST_MEN)));
    black.push(...free.slice(-random.below(4) - 1).slice(0, MOST_MEN - black.length));
    const state = boardOf([start, ...others], black);
    const route = longestRoute(state, new Route());
    if (route.length > 1 && route.path[0] === start) return state;
  }
}

export function jumpsEdges(): DraughtsState[] {
  const random = new Random(1);
  const starts = darkSquares();
  return [
    boardOf([starts[0]], []),
    boardOf([], [starts[0]]),
    boardOf(starts.slice(-MOST_MEN), starts.slice(0, MOST_MEN)),
    ...starts.flatMap(singleJumps),
    ...starts.flatMap(barredJumps),
    ...starts.flatMap((start) => capturesOfEveryLength(start, random)),
    ...starts.map((start) => bestOfSeveral(start, random)),
  ];
}
