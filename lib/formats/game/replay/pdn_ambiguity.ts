// Settles a capture whose short notation fits several moves. A breadth-first search plays the rest
// of the game after each candidate, and drops those that make a later move illegal.
import { RuleError } from "../../../base/errors.ts";
import { MAX_GAME_READINGS } from "../../../base/limits.ts";
import { findLegalMoves } from "../../../draughts/legal_moves.ts";
import { MoveList } from "../../../draughts/move_list.ts";
import { matchDraughtsMove } from "../../../draughts/read_move.ts";
import type { DraughtsState } from "../../../draughts/state.ts";

/** A position that the game may have reached, and the choice that led to it. */
interface Reading {
  readonly choice: number;
  readonly state: DraughtsState;
}

function readingAfter(
  choice: number,
  state: DraughtsState,
  moves: MoveList,
  move: number,
): Reading {
  const next = state.clone();
  moves.apply(move, next);
  return { choice, state: next };
}

function advance(readings: Reading[], text: string): Reading[] {
  const moves = new MoveList();
  const next: Reading[] = [];
  for (const { choice, state } of readings) {
    let fitting: number[] = [];
    try {
      fitting = matchDraughtsMove(state, findLegalMoves(state, moves), text);
    } catch (error) {
      if (!(error instanceof RuleError)) throw error;
    }
    for (const move of fitting) {
      const reading = readingAfter(choice, state, moves, move);
      const isSame = (known: Reading): boolean =>
        known.choice === choice && known.state.hasSamePieces(reading.state);
      if (!next.some(isSame)) next.push(reading);
      requireFewReadings(next.length);
    }
  }
  return next;
}

function requireFewReadings(count: number): void {
  if (count <= MAX_GAME_READINGS) return;
  const reason = `leaves more than ${MAX_GAME_READINGS} ways to read the game`;
  throw new RuleError(`${reason}; write it in full`);
}

/** Those of `choices` under which the whole game is legal, or else one that gets the furthest. */
export function longestLivedMoves(
  state: DraughtsState,
  moves: MoveList,
  choices: number[],
  laterMoves: readonly string[],
): number[] {
  requireFewReadings(choices.length);
  let readings = choices.map((choice) => readingAfter(choice, state, moves, choice));
  for (let move = 0; move < laterMoves.length && choices.length > 1; move++) {
    readings = advance(readings, laterMoves[move]);
    if (readings.length === 0) return choices.slice(0, 1);
    choices = [...new Set(readings.map(({ choice }) => choice))];
  }
  return choices;
}
