// A slow answer to "Check the Check", from each attacker outward. `mistake` makes it wrong in one way.
const STRAIGHT = [[0, 1], [1, 0], [0, -1], [-1, 0]];
const SLANTED = [[1, 1], [1, -1], [-1, 1], [-1, -1]];
const LEAPS = SLANTED.flatMap(([down, right]) => [[down, 2 * right], [2 * down, right]]);

export function stepsOf(piece) {
  const down = piece === "P" ? -1 : 1;
  const around = [...STRAIGHT, ...SLANTED];
  return {
    p: [[down, -1], [down, 1]],
    n: LEAPS,
    b: SLANTED,
    r: STRAIGHT,
    q: around,
    k: around,
  }[piece.toLowerCase()];
}

function* attacked(rows, row, column, mistake) {
  const piece = rows[row][column];
  for (const [down, right] of mistake.steps?.(piece) ?? stepsOf(piece)) {
    let [y, x] = [row, column];
    for (let range = /[brq]/i.test(piece) ? 7 : 1; range > 0; range--) {
      [y, x] = mistake.wrap?.(y + down, x + right, piece) ?? [y + down, x + right];
      if (rows[y]?.[x] === undefined) break;
      yield rows[y][x];
      if (rows[y][x] !== "." && !mistake.passes?.(piece)) break;
    }
  }
}

export function referenceCheck(rows, mistake = {}) {
  const checkers = [], sides = new Set();
  for (let row = 7; row >= 0; row--) {
    for (let column = 0; column < 8; column++) {
      const piece = rows[row][column], isWhite = piece < "a";
      if (
        piece === "." || ![...attacked(rows, row, column, mistake)].includes(isWhite ? "k" : "K")
      ) continue;
      checkers.push("abcdefgh"[column] + (8 - row));
      sides.add(isWhite ? "black" : "white");
    }
  }
  return { check: sides.size === 2 ? "both" : [...sides][0] ?? null, checkers };
}
