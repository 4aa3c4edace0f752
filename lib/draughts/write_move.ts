import type { MoveList } from "./move_list.ts";
import type { DraughtsState } from "./state.ts";
import type { Variant } from "./variant.ts";

/** A kind of draughts piece. */
export type DraughtsRole = "man" | "king";

/** A legal draughts move. Squares are in the rule set's own notation. */
export interface DraughtsMove {
  /** The square that the piece leaves. */
  readonly from: string;
  /** The square where it ends. */
  readonly to: string;
  /** The start and each landing square. */
  readonly path: readonly string[];
  /** The victims' squares, in the order taken. */
  readonly captured: readonly string[];
  /** PDN notation: its two ends, or its whole path where another move has the same ends. */
  readonly pdn: string;
  /** The piece that moves. Every move that Kibitz makes has it. */
  readonly piece?: DraughtsRole;
  /** `"king"` if a man is crowned. */
  readonly promotion?: "king";
}

function spell({ variant }: DraughtsState, moves: MoveList, move: number, inFull: boolean): string {
  const { names } = variant;
  const sign = moves.areCaptures ? variant.rules.captureSign : "-";
  if (inFull) return moves.squaresOf(move).path.map((square) => names[square]).join(sign);
  return names[moves.originOf(move)] + sign + names[moves.targetOf(move)];
}

/** A move's two ends, or its whole path where another move has the same ends. */
export function writePdnMove(state: DraughtsState, moves: MoveList, move: number): string {
  const sharesEnds = moves.areCaptures &&
    movesBetween(moves, moves.originOf(move), moves.targetOf(move)).length > 1;
  return spell(state, moves, move, sharesEnds);
}

export function describeDraughtsMove(
  state: DraughtsState,
  moves: MoveList,
  move: number,
  pdn: string = writePdnMove(state, moves, move),
): DraughtsMove {
  const squares = moves.squaresOf(move);
  const { names } = state.variant;
  const path = squares.path.map((square) => names[square]);
  const captured = squares.victims.map((square) => names[square]);
  const isKing = state.isKing(moves.originOf(move));
  const description: DraughtsMove = {
    from: path[0],
    to: path[path.length - 1],
    path,
    captured,
    pdn,
    piece: isKing ? "king" : "man",
  };
  return !isKing && moves.crowns(move, state) ? { ...description, promotion: "king" } : description;
}

export function movesBetween(moves: MoveList, from: number, to: number): number[] {
  const found: number[] = [];
  for (let move = 0; move < moves.count; move++) {
    if (moves.originOf(move) === from && moves.targetOf(move) === to) found.push(move);
  }
  return found;
}

/** The places of the moves in their list, ordered by start and then end as squares are numbered. */
export function movesInOrder({ squares }: Variant, moves: MoveList): number[] {
  const ends = Array.from(
    { length: moves.count },
    (_, move) =>
      squares.indexOf(moves.originOf(move)) * 256 + squares.indexOf(moves.targetOf(move)),
  );
  return [...ends.keys()].sort((one, other) => ends[one] - ends[other]);
}

/** Every move with its place in the list, in order. */
export function describeDraughtsMoves(
  state: DraughtsState,
  moves: MoveList,
): { move: number; description: DraughtsMove }[] {
  return movesInOrder(state.variant, moves).map((move, at, sorted) => {
    const sharesEnds = [sorted[at - 1], sorted[at + 1]].some((other) =>
      other !== undefined && moves.originOf(other) === moves.originOf(move) &&
      moves.targetOf(other) === moves.targetOf(move)
    );
    const pdn = spell(state, moves, move, sharesEnds);
    return { move, description: describeDraughtsMove(state, moves, move, pdn) };
  });
}
