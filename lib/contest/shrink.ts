// Shrinks a failing input by delta debugging: it drops boards, then pieces, while the failure
// stays.
import type { Asking } from "./attempt.ts";
import { type Board, rowsOf } from "./board.ts";
import type { Problem } from "./problem.ts";

type Fails<Item> = (items: Item[]) => Asking<boolean>;

/** Drops runs of items, long ones first, until no single one can go. */
function* fewest<Item>(items: Item[], fails: Fails<Item>): Asking<Item[]> {
  for (let size = items.length; size > 0;) {
    const before = items.length;
    for (let at = 0; at < items.length;) {
      const rest = [...items.slice(0, at), ...items.slice(at + size)];
      if (yield* fails(rest)) items = rest;
      else at += size;
    }
    // Single items are tried again after any removal, which may have made an earlier item needless.
    if (size > 1 || items.length === before) size >>= 1;
  }
  return items;
}

function isValid({ statement }: Problem, board: Board): boolean {
  const violations: string[] = [];
  statement.judge(rowsOf(board), 1, (violation) => violations.push(violation));
  return violations.length === 0;
}

/** Keeps a half that fails, until there are at most `most` boards or neither half does. */
function* halved(boards: Board[], most: number, fails: Fails<Board>): Asking<Board[]> {
  if (boards.length <= most) return boards;
  const middle = boards.length >> 1;
  for (const half of [boards.slice(0, middle), boards.slice(middle)]) {
    if (yield* fails(half)) return yield* halved(half, most, fails);
  }
  return boards;
}

/**
 * As few boards as still fail, from which no piece can be removed. `suspect` is tried alone first.
 * An input that needs more than `most` boards is only halved, since each try at it is slow.
 */
export function* shrink(
  problem: Problem,
  boards: Board[],
  suspect: number,
  most: number,
  fails: Fails<Board>,
): Asking<Board[]> {
  if (boards.length > 1 && (yield* fails([boards[suspect]]))) boards = [boards[suspect]];
  boards = yield* halved(boards, most, fails);
  if (boards.length > most) return boards;
  boards = yield* fewest(boards, function* (some) {
    return some.length > 0 && (yield* fails(some));
  });
  const whole = boards.join("");
  const bare = [...whole.replace(/[^\nKk]/g, ".")];
  const boardsWith = (pieces: number[]): Board[] => {
    const symbols = [...bare];
    for (const at of pieces) symbols[at] = whole[at];
    return symbols.join("").match(/(?:.*\n){8}/g) ?? [];
  };
  const pieces = bare.flatMap((symbol, at) => symbol === whole[at] ? [] : [at]);
  return boardsWith(
    yield* fewest(pieces, function* (some) {
      const fewer = boardsWith(some);
      return fewer.every((board) => isValid(problem, board)) && (yield* fails(fewer));
    }),
  );
}
