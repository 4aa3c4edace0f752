// Matches a move's text with the legal moves. Callers put that text in front of an error's message.
import { playerName } from "../base/color.ts";
import { FILE_LETTERS } from "../base/coordinates.ts";
import { RuleError } from "../base/errors.ts";
import { listed } from "../base/printable.ts";
import type { MoveList, MoveSquares } from "./move_list.ts";
import { fileOf, NO_SQUARE, stepBetween } from "./square.ts";
import type { DraughtsState } from "./state.ts";
import { movesBetween, writePdnMove } from "./write_move.ts";

const SQUARE = /[a-l]\d\d?|\d\d?/gi;
const MOVE = /^(?:[a-l]\d\d?|\d\d?)(?:\s*[-x:]\s*(?:[a-l]\d\d?|\d\d?)|[a-l]\d\d?)+[!?*+#]*$/i;
/** Russian books name only the file that a piece leaves, as in "cd4". */
const SHORT_MOVE = /^([a-h])[x:]?([a-h][1-8])[!?*]*$/;
const MOST_SUGGESTIONS = 4;

function readSquares(state: DraughtsState, text: string): number[] {
  if (text.length > 1000 || !MOVE.test(text)) throw new RuleError("is not a draughts move");
  return (text.match(SQUARE) ?? []).map((name) => {
    const square = state.variant.squareNamed(name);
    if (square !== NO_SQUARE) return square;
    throw new RuleError(`leaves the board: ${state.variant.name} draughts has no square ${name}`);
  });
}

/** Every square that a path passes or lands on, or nothing if two stops are not in line. */
function squaresAlong(path: readonly number[]): number[] {
  const squares: number[] = [];
  for (let stop = 1; stop < path.length; stop++) {
    const step = stepBetween(path[stop - 1], path[stop]);
    if (step === 0) return [];
    for (let from = path[stop - 1]; from !== path[stop]; from += step) squares.push(from + step);
  }
  return squares;
}

/**
 * Whether a written route takes a move's victims. Stops are not compared, because the move list
 * keeps only one of the routes that have the same victims.
 */
function hasVictimsOf(state: DraughtsState, written: number[], { victims }: MoveSquares): boolean {
  // A jump along a rank or file passes light squares too, but no piece stands on those.
  const passed = new Set(
    squaresAlong(written).filter((square) => !state.isFree(square) && square !== written[0]),
  );
  return passed.size === victims.length && victims.every((victim) => passed.has(victim));
}

/** Whether a move passes the written squares in order, for text that names only some stops. */
function passesThrough(written: number[], { path }: MoveSquares): boolean {
  let next = 1;
  for (const square of squaresAlong(path)) if (square === written[next]) next++;
  return next === written.length;
}

export function suggestMoves(state: DraughtsState, moves: MoveList, some: number[]): string {
  const names = some.slice(0, MOST_SUGGESTIONS)
    .map((move) => writePdnMove(state, moves, move));
  return listed(some.length > MOST_SUGGESTIONS ? [...names, "another"] : names, "or");
}

function allOf(moves: MoveList): number[] {
  return Array.from({ length: moves.count }, (_, move) => move);
}

function illegal(state: DraughtsState, moves: MoveList): RuleError {
  const duty = moves.areCaptures
    ? `, who must capture: ${suggestMoves(state, moves, allOf(moves))}`
    : "";
  return new RuleError(`is illegal for ${playerName(state.turn)}${duty}`);
}

function matchShortMove(
  state: DraughtsState,
  moves: MoveList,
  file: string,
  target: number,
): number[] {
  const fitting = allOf(moves).filter((move) =>
    FILE_LETTERS[fileOf(moves.originOf(move))] === file &&
    moves.targetOf(move) === target
  );
  if (fitting.length === 0) throw illegal(state, moves);
  return fitting;
}

/** The legal moves that the text may mean: at least one. One that it spells in full comes first. */
export function matchDraughtsMove(state: DraughtsState, moves: MoveList, text: string): number[] {
  const short = SHORT_MOVE.exec(text);
  if (short) return matchShortMove(state, moves, short[1], state.variant.squareNamed(short[2]));
  const written = readSquares(state, text);
  let fitting = movesBetween(moves, written[0], written[written.length - 1]);
  if (written.length > 2 || fitting.length > 1) {
    const exact = fitting.filter((move) => hasVictimsOf(state, written, moves.squaresOf(move)));
    if (written.length === 2) fitting = [...new Set([...exact, ...fitting])];
    else if (exact.length > 0) fitting = exact;
    else fitting = fitting.filter((move) => passesThrough(written, moves.squaresOf(move)));
  }
  if (fitting.length === 0) throw illegal(state, moves);
  return fitting;
}

/** The one legal move that the text means. */
export function readDraughtsMove(state: DraughtsState, moves: MoveList, text: string): number {
  const fitting = matchDraughtsMove(state, moves, text);
  const isSpelledInFull = !SHORT_MOVE.test(text) && moves.squaresOf(fitting[0]).path.length === 2;
  if (fitting.length === 1 || isSpelledInFull) return fitting[0];
  throw new RuleError(`is ambiguous: it may be ${suggestMoves(state, moves, fitting)}`);
}
