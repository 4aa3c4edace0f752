// A chess line as a chain of moves, each with the facts that themes and difficulty ask about.

import { WHITE } from "../base/color.ts";
import { isInCheck } from "../chess/check.ts";
import { chessBalance, WORTH } from "../chess/material.ts";
import {
  applyMove,
  capturedRole,
  landingOf,
  NULL_MOVE,
  originOf,
  targetOf,
} from "../chess/move.ts";
import { PAWN, roleOf } from "../chess/piece.ts";
import { bestExchange, lossOn } from "../chess/safety.ts";
import type { ChessState } from "../chess/state.ts";
import { isCheckmate } from "../chess/status.ts";
import { listChessMoves } from "../chess/write_move.ts";

export interface Step {
  readonly move: number;
  readonly before: ChessState;
  readonly after: ChessState;
  readonly from: number;
  readonly to: number;
  /** What stands on `to` afterwards. */
  readonly role: number;
  /** The role that it takes, or `EMPTY`. */
  readonly taken: number;
  readonly isCheck: boolean;
  /** The other side's move before it, if that is known. */
  readonly previous: Step | undefined;
}

/** A puzzle's line, or the moves that a game goes on with. The solver moves first. */
export interface Line {
  readonly steps: readonly Step[];
  /** The solver's own. */
  readonly own: readonly Step[];
}

export function stepOf(before: ChessState, move: number, previous?: Step): Step {
  const after = before.clone();
  applyMove(after, move);
  const to = landingOf(before, move);
  return {
    move,
    before,
    after,
    from: originOf(move),
    to,
    role: roleOf(after.pieceAt(to)),
    taken: capturedRole(before, move),
    isCheck: isInCheck(after, after.turn),
    previous,
  };
}

/** `start` must not be lent. `previous` is the move that led to it. A null move ends the line. */
export function lineFrom(start: ChessState, moves: readonly number[], previous?: Step): Line {
  const steps: Step[] = [];
  for (const move of moves) {
    if (move === NULL_MOVE) break;
    const last = steps.at(-1);
    steps.push(stepOf(last?.after ?? start, move, last ?? previous));
  }
  return { steps, own: steps.filter((_, at) => at % 2 === 0) };
}

/** How far the solver's material has risen by a position. */
export function gainAt({ steps }: Line, state: ChessState): number {
  const { before } = steps[0];
  return (chessBalance(state) - chessBalance(before)) * (before.turn === WHITE ? 1 : -1);
}

export function endsInMate({ steps }: Line): boolean {
  return steps.length % 2 === 1 && isCheckmate(steps[steps.length - 1].after);
}

export function matesIn(state: ChessState): number[] {
  return listChessMoves(state).filter((move) => isCheckmate(stepOf(state, move).after));
}

/** What the solver has won since `start`, less what the defender, who is to move, takes back at once. */
export function settledGain(start: ChessState, state: ChessState): number {
  const gain = (chessBalance(state) - chessBalance(start)) * (start.turn === WHITE ? 1 : -1);
  return gain - bestExchange(state);
}

/** Whether the first move takes a piece that stood loose, and nothing more comes of the line. */
export function onlyTakesLoosePiece(line: Line): boolean {
  const [{ before, after, taken, to }] = line.steps;
  const first = WORTH[taken] - lossOn(after, to);
  const last = settledGain(before, line.steps[line.steps.length - 1].after);
  // Where several pieces can take, the choice is a puzzle.
  const takers = listChessMoves(before).filter((move) => targetOf(move) === to);
  return takers.length === 1 && taken > PAWN && first > 0 && last < first + 2 && !endsInMate(line);
}
