// What a contest problem is made of, and its inputs and outputs.
import type { Family } from "../base/family.ts";
import { Random } from "../base/random.ts";
import type { ChessState } from "../chess/state.ts";
import type { DraughtsState } from "../draughts/state.ts";
import { CLOSING_BOARD } from "../formats/notation/diagram_symbols.ts";
import type { Board } from "./board.ts";
import type { Group } from "./marks.ts";
import type { Statement } from "./statements.ts";

/** A classic mistake, with what each of its forms would answer. */
export interface Mistake {
  readonly name: string;
  readonly forms: readonly ((board: Board) => number)[];
}

export interface Problem {
  readonly family: Family;
  readonly statement: Statement;
  /** Endless boards that expose the classic mistakes, the same ones for the same numbers. */
  boards(random: Random): Iterator<Board, never>;
  /** The systematic set. */
  edges(): Board[];
  /** The groups that make the mark. Each of the judge's `tests` is a run in at least one. */
  groups(tests: readonly Board[][]): Group[];
  stateOf(board: Board): ChessState | DraughtsState;
  answer(board: Board): number;
  /** The line of output for an answer. Boards count from 1. */
  lineFor(answer: number, index: number): string;
  /** The answers that an output for `count` boards gives, however it words them. */
  answersIn(output: string, count: number): number[];
  /** Whether a program would print `given` on finding `found`, which a mistake may make impossible. */
  agrees(given: number, found: number): boolean;
  mistakes(): readonly Mistake[];
  /** Why the answer is what it is, in a sentence or two. */
  explain(board: Board): string;
}

export function* seededBoards(problem: Problem, seed: number, count: number): Generator<Board> {
  const boards = problem.boards(new Random(seed));
  for (let left = count; left > 0; left--) yield boards.next().value;
}

/** Deals boards out to inputs. Only a problem with a closing board has more than one in each. */
export function testsOf(
  { statement }: Problem,
  boards: readonly Board[],
  mostInOne: number,
): Board[][] {
  const size = statement.hasClosingBoard ? mostInOne : 1;
  const tests: Board[][] = [];
  for (let at = 0; at < boards.length; at += size) tests.push(boards.slice(at, at + size));
  return tests;
}

export function inputOf({ statement }: Problem, boards: readonly Board[]): string {
  return (statement.hasClosingBoard ? [...boards, CLOSING_BOARD] : boards).join("\n");
}

export function outputOf(problem: Problem, boards: readonly Board[]): string {
  return boards.map((board, at) => `${problem.lineFor(problem.answer(board), at + 1)}\n`).join("");
}
