// The verbs that chess and draughts share.
import { wrongType } from "../base/arguments.ts";
import { RuleError } from "../base/errors.ts";
import { requirePerftDepth } from "../base/limits.ts";
import { quoted } from "../base/printable.ts";
import { requirePlayable } from "../chess/check.ts";
import { applyMove, capturedRole, NULL_MOVE, originOf } from "../chess/move.ts";
import { isPromotionSquare } from "../chess/origins.ts";
import { chessPerft } from "../chess/perft.ts";
import {
  type ChessRole,
  EMPTY,
  PAWN,
  PIECE_LETTERS,
  ROLE_NAMES,
  roleName,
  roleOf,
} from "../chess/piece.ts";
import { ChessState } from "../chess/state.ts";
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
import { plainMoveText, readTypesetMove } from "../formats/notation/typeset.ts";
import { type Branch, divideChess, divideDraughts } from "../solve/divide.ts";
import { type ChessPosition, chessSquare } from "./chess_position.ts";
import { type Position, unwrap, wrap } from "./position.ts";

/** The kind of move that a kind of position has. */
export type MoveOf<Of extends Position> = Of extends ChessPosition ? ChessMove : DraughtsMove;

/** A move as a board on a screen knows it. */
export interface MoveRequest {
  /** The square that the piece leaves. In draughts it may be a number. */
  readonly from: string | number;
  /** Its target. */
  readonly to: string | number;
  /** What a pawn becomes, by name or by letter. Where nothing is promoted, it is ignored. */
  readonly promotion?: ChessRole | "q" | "r" | "b" | "n" | "Q" | "R" | "B" | "N";
}

const moveList = new MoveList();

/** Runs a move's reader, and puts the move's text in front of its error: `"e5" is illegal`. */
function readNamingErrors(text: string, read: () => number): number {
  try {
    return read();
  } catch (error) {
    throw error instanceof RuleError ? new RuleError(`${quoted(text)} ${error.message}`) : error;
  }
}

/** A fraction or a sign would read as a different move once the squares are joined. */
function isSquare(square: unknown): boolean {
  return typeof square === "string" || Number.isInteger(square) && Number(square) >= 0;
}

function requireMove<Move extends MoveRequest>(move: Move): Move {
  if (isSquare(move?.from) && isSquare(move.to)) return move;
  throw wrongType("a move's text, or an object with from and to", move);
}

/** A request in UCI. A needless promotion is dropped, since boards on screens send one each time. */
function uciOf(state: ChessState, { from, to, promotion }: MoveRequest): string {
  if (typeof from === "number" || typeof to === "number") {
    throw new TypeError('chess squares have names such as "e4", not numbers');
  }
  const promotes = roleOf(state.pieceAt(chessSquare(from))) === PAWN &&
    isPromotionSquare(chessSquare(to));
  if (!promotes || promotion === undefined) return from + to;
  if (/^[qrbn]$/i.test(promotion)) return from + to + promotion.toUpperCase();
  const role = ROLE_NAMES.indexOf(promotion as ChessRole);
  if (role >= 0) return from + to + PIECE_LETTERS[role + 1];
  throw new RangeError(
    `a promotion is to a queen, rook, bishop or knight, not ${quoted(String(promotion))}`,
  );
}

function staleMove(name: string): RuleError {
  return new RuleError(`${quoted(name)} is a move of another position`);
}

function findChessMove(
  state: ChessState,
  move: string | (MoveRequest & Partial<ChessMove>),
): number {
  requirePlayable(state);
  const text = typeof move === "string" ? move.trim() : requireMove(move).uci ?? uciOf(state, move);
  const found = readNamingErrors(text, () => readTypesetMove(state, text));
  if (typeof move === "string" || move.san === undefined || found === NULL_MOVE) return found;
  const role = roleOf(state.pieceAt(originOf(found)));
  const victim = capturedRole(state, found);
  const letter = /^[KQRBN]/.exec(move.san.replace(/^O/, "K"))?.[0] ?? "P";
  const isSame = letter === PIECE_LETTERS[role] && move.san.includes("x") === (victim !== EMPTY) &&
    (move.captured === undefined || move.captured === roleName(victim));
  if (!isSame) throw staleMove(move.san);
  return found;
}

/** The move's place in `moveList`. */
function findDraughtsMove(
  state: DraughtsState,
  move: string | (MoveRequest & Partial<DraughtsMove>),
): number {
  const text = typeof move === "string"
    ? move.trim()
    : (requireMove(move).path ?? [move.from, move.to]).join("-");
  const found = readNamingErrors(
    text,
    () => readDraughtsMove(state, findLegalMoves(state, moveList), plainMoveText(text)),
  );
  if (typeof move === "string" || move.captured === undefined) return found;
  const { piece, captured } = describeDraughtsMove(state, moveList, found);
  const isSame = (move.piece ?? piece) === piece && captured.length === move.captured.length &&
    move.captured.every((square) => captured.includes(square));
  if (!isSame) throw staleMove(move.pdn ?? text);
  return found;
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
  const state = unwrap(position);
  if (state instanceof ChessState) {
    return listChessMoves(state).map((move) => describeChessMove(state, move) as MoveOf<Of>);
  }
  return describeDraughtsMoves(state, findLegalMoves(state, moveList))
    .map(({ description }) => description as MoveOf<Of>);
}

/**
 * The legal move that a text or a pair of squares names, with its standard notations. It reads SAN,
 * long algebraic, UCI and PDN, and throws a `RuleError` if the move is illegal or ambiguous.
 *
 * @example
 * ```ts
 * import { parseChess, parseMove } from "@kibitz/kibitz";
 *
 * parseMove(parseChess("startpos"), "g1f3").san; // "Nf3"
 * parseMove(parseChess("startpos"), { from: "e2", to: "e4" }).san; // "e4"
 * ```
 */
export function parseMove<Of extends Position>(
  position: Of,
  move: string | MoveOf<Of> | MoveRequest,
): MoveOf<Of> {
  const state = unwrap(position);
  const found = state instanceof ChessState
    ? describeChessMove(state, findChessMove(state, move as string | ChessMove))
    : describeDraughtsMove(state, moveList, findDraughtsMove(state, move as string | DraughtsMove));
  return found as MoveOf<Of>;
}

/**
 * The position after a move, given as text, as one of `legalMoves`, or by its squares. Throws as
 * `parseMove` does, and for a move that was made for another position.
 *
 * @example
 * ```ts
 * import { parseChess, play } from "@kibitz/kibitz";
 *
 * play(parseChess("startpos"), "e4").turn; // "black"
 * ```
 */
export function play<Of extends Position>(
  position: Of,
  move: string | MoveOf<Of> | MoveRequest,
): Of {
  const state = unwrap(position).clone();
  if (state instanceof ChessState) {
    applyMove(state, findChessMove(state, move as string | ChessMove));
  } else moveList.apply(findDraughtsMove(state, move as string | DraughtsMove), state);
  return wrap(state);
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
  const state = unwrap(position);
  if (!(state instanceof ChessState)) return draughtsPerft(state, depth);
  requirePlayable(state);
  return chessPerft(state, depth);
}

/**
 * Splits `perft` by first move, for a depth from 1 to 20.
 *
 * @example
 * ```ts
 * import { divide, parseChess } from "@kibitz/kibitz";
 *
 * divide(parseChess("startpos"), 2)[0]; // { move: "b1a3", nodes: 20 }
 * ```
 */
export function divide(position: Position, depth: number): Branch[] {
  requirePerftDepth(depth, 1);
  const state = unwrap(position);
  return state instanceof ChessState ? divideChess(state, depth) : divideDraughts(state, depth);
}
