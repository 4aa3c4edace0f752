// Turns the states that a decoder lends into positions and games that users may keep.
import type { RecordInfo } from "../formats/reading.ts";
import type { Collector } from "../streams/decode_stream.ts";
import { type ChessPosition, wrapChess } from "./chess_position.ts";
import { type DraughtsPosition, wrapDraughts } from "./draughts_position.ts";

/** A position of either game. */
export type Position = ChessPosition | DraughtsPosition;

/** A game's main line. A diagram or a FEN reads as a game with no tags and no moves. */
export interface Game<Of extends Position> {
  /** Its number in the input, from 1. */
  readonly index: number;
  /** The line where it starts. */
  readonly line: number;
  /** Its tags, by name. */
  readonly tags: Readonly<Record<string, string>>;
  /** Its moves in SAN or PDN notation, as Kibitz writes them. A null move is `"--"`. */
  readonly moves: readonly string[];
  /** The first position, and the one after each move. */
  readonly positions: readonly Of[];
  /** The result that ends the moves, such as `"1-0"` or `"*"`, if there is one. */
  readonly result: string | null;
}

// The decoder is told the game, so only one of `chess` and `draughts` is ever called.

export function positionCollector<Of extends Position>(): Collector<Of> {
  return (keep) => ({
    chess: (state) => keep(wrapChess(state.clone()) as Of),
    draughts: (state) => keep(wrapDraughts(state.clone()) as Of),
    endRecord() {},
  });
}

export function gameCollector<Of extends Position>(): Collector<Game<Of>> {
  return (keep) => {
    let moves: string[] = [];
    let positions: Of[] = [];
    const add = (position: Position, { game }: RecordInfo): void => {
      if (game?.ply) moves.push(game.lastMove());
      else [moves, positions] = [[], []];
      positions.push(position as Of);
    };
    return {
      chess: (state, record) => add(wrapChess(state.clone()), record),
      draughts: (state, record) => add(wrapDraughts(state.clone()), record),
      endRecord: ({ index, line, game }) =>
        keep({
          index,
          line,
          tags: game?.tags() ?? {},
          moves,
          positions,
          result: game?.result() ?? null,
        }),
    };
  };
}
