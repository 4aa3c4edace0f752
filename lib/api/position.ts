import { wrongType } from "../base/arguments.ts";
import { ChessState } from "../chess/state.ts";
import type { DraughtsState } from "../draughts/state.ts";
import { ChessPosition, unwrapChess, wrapChess } from "./chess_position.ts";
import { DraughtsPosition, unwrapDraughts, wrapDraughts } from "./draughts_position.ts";

/** A position of either family. */
export type Position = ChessPosition | DraughtsPosition;

/** Wraps a state that nothing else will change. */
export function wrap<Of extends Position>(state: ChessState | DraughtsState): Of {
  return (state instanceof ChessState ? wrapChess(state) : wrapDraughts(state)) as Of;
}

export function isPosition(value: unknown): value is Position {
  return value instanceof ChessPosition || value instanceof DraughtsPosition;
}

export function unwrap(position: Position): ChessState | DraughtsState {
  if (!isPosition(position)) throw wrongType("a chess or draughts position", position);
  return position instanceof ChessPosition ? unwrapChess(position) : unwrapDraughts(position);
}
