// The verbs that chess and draughts share.
import { RuleError } from "../board/errors.ts";
import { requirePerftDepth } from "../board/limits.ts";
import { quoted } from "../board/printable.ts";
import { requirePlayable } from "../chess/check.ts";
import { applyMove } from "../chess/move.ts";
import { chessPerft } from "../chess/perft.ts";
import type { ChessState } from "../chess/state.ts";
import { type ChessMove, describeChessMove, listChessMoves } from "../chess/write_move.ts";
import { findLegalMoves } from "../draughts/legal_moves.ts";
import { MoveList } from "../draughts/move_list.ts";
import { draughtsPerft } from "../draughts/perft.ts";
import { readDraughtsMove } from "../draughts/read_move.ts";
import type { DraughtsState } from "../draughts/state.ts";
import {
  describeDraughtsMove,
  describeDraughtsMoves,
  type DraughtsMove,
} from "../draughts/write_move.ts";
import { readTypesetMove } from "../formats/games/pgn.ts";
import { plainMoveText } from "../formats/games/words.ts";
import { ChessPosition, unwrapChess, wrapChess } from "./chess_position.ts";
import type { Position } from "./collectors.ts";
import { unwrapDraughts, wrapDraughts } from "./draughts_position.ts";

/** The kind of move that a kind of position has. */
export type MoveOf<Of extends Position> = Of extends ChessPosition ? ChessMove : DraughtsMove;

const moveList = new MoveList();

/** Runs a move's reader, whose errors are worded to follow the move's text. */
function naming(text: string, read: () => number): number {
  try {
    return read();
  } catch (error) {
    throw error instanceof RuleError ? new RuleError(`${quoted(text)} ${error.message}`) : error;
  }
}

function findChessMove(state: ChessState, move: string | ChessMove): number {
  const text = typeof move === "string" ? move.trim() : move.uci ?? move.from + move.to;
  requirePlayable(state);
  return naming(text, () => readTypesetMove(state, text));
}

/** The move's place in `moveList`. */
function findDraughtsMove(state: DraughtsState, move: string | DraughtsMove): number {
  const text = typeof move === "string"
    ? move.trim()
    : (move.path ?? [move.from, move.to]).join("-");
  return naming(
    text,
    () => readDraughtsMove(state, findLegalMoves(state, moveList), plainMoveText(text)),
  );
}

/**
 * The legal moves, in a fixed order. In chess this throws a `RuleError` if the side not to move is
 * in check, or the kings are not one each.
 *
 * @example
 * ```ts
 * import { legalMoves, parseChess, parseDraughts } from "@kibitz/kibitz";
 *
 * legalMoves(parseChess("startpos"))[0].san; // "Na3"
 * legalMoves(parseDraughts("startpos", { rules: "english" }))[0].pdn; // "9-13"
 * ```
 */
export function legalMoves<Of extends Position>(position: Of): MoveOf<Of>[] {
  if (position instanceof ChessPosition) {
    const state = unwrapChess(position);
    return listChessMoves(state).map((move) => describeChessMove(state, move) as MoveOf<Of>);
  }
  const state = unwrapDraughts(position);
  return describeDraughtsMoves(state.variant, findLegalMoves(state, moveList))
    .map(({ description }) => description as MoveOf<Of>);
}

/**
 * The legal move that a text names, with its standard notations. It reads SAN, long algebraic, UCI
 * and PDN, and throws a `RuleError` if the move is illegal or ambiguous.
 *
 * @example
 * ```ts
 * import { parseChess, parseMove } from "@kibitz/kibitz";
 *
 * parseMove(parseChess("startpos"), "g1f3"); // { from: "g1", to: "f3", san: "Nf3", uci: "g1f3" }
 * ```
 */
export function parseMove<Of extends Position>(position: Of, text: string): MoveOf<Of> {
  if (position instanceof ChessPosition) {
    const state = unwrapChess(position);
    return describeChessMove(state, findChessMove(state, text)) as MoveOf<Of>;
  }
  const state = unwrapDraughts(position);
  return describeDraughtsMove(state.variant, moveList, findDraughtsMove(state, text)) as MoveOf<Of>;
}

/**
 * The position after a move, given as text or as one of `legalMoves`. Throws as `parseMove` does.
 *
 * @example
 * ```ts
 * import { parseChess, play } from "@kibitz/kibitz";
 *
 * play(parseChess("startpos"), "e4").turn; // "black"
 * ```
 */
export function play<Of extends Position>(position: Of, move: string | MoveOf<Of>): Of {
  if (position instanceof ChessPosition) {
    const state = unwrapChess(position).clone();
    applyMove(state, findChessMove(state, move as string | ChessMove));
    return wrapChess(state) as Of;
  }
  const state = unwrapDraughts(position).clone();
  moveList.apply(findDraughtsMove(state, move as string | DraughtsMove), state);
  return wrapDraughts(state) as Of;
}

/**
 * Counts the sequences of `depth` legal moves, for a depth from 0 to 20.
 *
 * @example
 * ```ts
 * import { parseChess, perft } from "@kibitz/kibitz";
 *
 * perft(parseChess("startpos"), 3); // 8902
 * ```
 */
export function perft(position: Position, depth: number): number {
  requirePerftDepth(depth);
  if (!(position instanceof ChessPosition)) return draughtsPerft(unwrapDraughts(position), depth);
  const state = unwrapChess(position);
  requirePlayable(state);
  return chessPerft(state, depth);
}
