import type { MoveList } from "./move_list.ts";
import type { Variant } from "./variant.ts";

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
}

function describe(variant: Variant, moves: MoveList, move: number, inFull: boolean): DraughtsMove {
  const squares = moves.squaresOf(move);
  const path = squares.path.map((square) => variant.names[square]);
  const captured = squares.victims.map((square) => variant.names[square]);
  const from = path[0], to = path[path.length - 1];
  const sign = moves.areCaptures ? variant.rules.captureSign : "-";
  return { from, to, path, captured, pdn: inFull ? path.join(sign) : from + sign + to };
}

export function describeDraughtsMove(
  variant: Variant,
  moves: MoveList,
  move: number,
): DraughtsMove {
  return describe(
    variant,
    moves,
    move,
    movesBetween(moves, moves.originOf(move), moves.targetOf(move)).length > 1,
  );
}

export function movesBetween(moves: MoveList, from: number, to: number): number[] {
  const found: number[] = [];
  for (let move = 0; move < moves.count; move++) {
    if (moves.originOf(move) === from && moves.targetOf(move) === to) found.push(move);
  }
  return found;
}

/** Every move with its place in the list, ordered by start and then end as squares are numbered. */
export function describeDraughtsMoves(
  variant: Variant,
  moves: MoveList,
): { move: number; description: DraughtsMove }[] {
  const number = (square: number): number => variant.squares.indexOf(square);
  return Array.from({ length: moves.count }, (_, move) => ({
    move,
    ends: number(moves.originOf(move)) * 256 + number(moves.targetOf(move)),
  }))
    .sort((one, other) => one.ends - other.ends)
    .map(({ move, ends }, at, sorted) => {
      const sharesEnds = sorted[at - 1]?.ends === ends || sorted[at + 1]?.ends === ends;
      return { move, description: describe(variant, moves, move, sharesEnds) };
    });
}
