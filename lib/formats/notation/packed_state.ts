// A position as plain data, which can pass between threads, and a stored move in either family.
import { WHITE } from "../../base/color.ts";
import { lineOf } from "../../base/text/bytes.ts";
import { applyMove } from "../../chess/move.ts";
import { ChessState } from "../../chess/state.ts";
import { listChessMoves, writeSan } from "../../chess/write_move.ts";
import { countDraughtsMoves, findLegalMoves } from "../../draughts/legal_moves.ts";
import { MoveList } from "../../draughts/move_list.ts";
import type { DraughtsRulesName } from "../../draughts/rule_sets.ts";
import { DraughtsState } from "../../draughts/state.ts";
import { variantOf } from "../../draughts/variant.ts";
import { writePdnMove } from "../../draughts/write_move.ts";
import { readChessFen } from "./chess_fen.ts";
import { readDraughtsFen } from "./draughts_fen.ts";
import { chessFen, draughtsFen, kingRunsField } from "./write_fen.ts";

export interface PackedState {
  readonly rules: "chess" | "chess960" | DraughtsRulesName;
  readonly fen: string;
}

export function packState(state: ChessState | DraughtsState): PackedState {
  return state instanceof ChessState
    ? { rules: state.chess960 ? "chess960" : "chess", fen: chessFen(state) }
    : {
      rules: state.variant.name,
      fen: draughtsFen(state) + counters(state) + kingRunsField(state),
    };
}

function counters({ fullmoves }: DraughtsState): string {
  return fullmoves > 1 ? `:H0:F${fullmoves}` : "";
}

/** The half-moves that a game has had before a position, by its move number. */
export function pliesBefore(state: AnyState): number {
  const opener = state instanceof ChessState ? WHITE : state.variant.opener;
  return 2 * (state.fullmoves - 1) + (state.turn ^ opener);
}

export function unpackState({ rules, fen }: PackedState): ChessState | DraughtsState {
  if (rules === "chess" || rules === "chess960") {
    const state = new ChessState();
    state.resetDetails(undefined, rules === "chess960");
    readChessFen(lineOf(fen), 0, state);
    return state;
  }
  const state = new DraughtsState(variantOf(rules));
  readDraughtsFen(lineOf(fen), 0, state);
  return state;
}

const legalMoves = /* @__PURE__ */ new MoveList();

/** The standard name of a move as its engine has it: in draughts, its place among the legal moves. */
export function nameOfMove(state: ChessState | DraughtsState, move: number): string {
  if (state instanceof ChessState) return writeSan(state, move);
  return writePdnMove(state, findLegalMoves(state, legalMoves), move);
}

export function namesOfLine(start: AnyState, moves: readonly number[]): string[] {
  const state = start.clone();
  return moves.map((move) => {
    const name = nameOfMove(state, move);
    playMove(state, move);
    return name;
  });
}

/** A position's legal moves, as its engine has them. */
export function listMoves(state: AnyState): number[] {
  if (state instanceof ChessState) return listChessMoves(state);
  return Array.from({ length: countDraughtsMoves(state) }, (_, move) => move);
}

/** The moves of a line, up to the first name that no legal move has. */
export function movesNamed(
  start: AnyState,
  names: readonly string[],
  nameOf: (state: AnyState, move: number) => string = nameOfMove,
): number[] {
  const state = start.clone();
  const moves: number[] = [];
  for (const name of names) {
    const move = listMoves(state).find((legal) => nameOf(state, legal) === name);
    if (move === undefined) break;
    moves.push(move);
    playMove(state, move);
  }
  return moves;
}

export function playMove(state: ChessState | DraughtsState, move: number): void {
  if (state instanceof ChessState) applyMove(state, move);
  else findLegalMoves(state, legalMoves).apply(move, state);
}

export type AnyState = ChessState | DraughtsState;
