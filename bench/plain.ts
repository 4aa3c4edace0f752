// Baselines: each job done the way one would first write it.
const STRAIGHT = [[0, 1], [1, 0], [0, -1], [-1, 0]];
export const DIAGONAL = [[1, 1], [1, -1], [-1, 1], [-1, -1]];
export const FRISIAN = [...DIAGONAL, ...STRAIGHT.map(([down, right]) => [2 * down, 2 * right])];
const AROUND = [...STRAIGHT, ...DIAGONAL];
const LEAPS = DIAGONAL.flatMap(([down, right]) => [[down, 2 * right], [2 * down, right]]);

/** How many pieces give check, by walking outward from each king. */
export function plainCheckers(rows: readonly string[]): number {
  const checkers = new Set<number>();
  for (let square = 0; square < 64; square++) {
    const row = square >> 3, column = square & 7, king = rows[row][column];
    if (king !== "K" && king !== "k") continue;
    const [pawn, knight, bishop, rook, queen, rival] = king === "K" ? "pnbrqk" : "PNBRQK";
    for (const [down, right] of LEAPS) {
      if (rows[row + down]?.[column + right] === knight) checkers.add(square + 8 * down + right);
    }
    for (const [down, right] of AROUND) {
      let far = 1;
      while (rows[row + far * down]?.[column + far * right] === ".") far++;
      const piece = rows[row + far * down]?.[column + far * right];
      const isPawnSquare = right !== 0 && down === (king === "K" ? -1 : 1);
      const attacks = piece === queen || piece === (down * right === 0 ? rook : bishop) ||
        (far === 1 && (piece === rival || (piece === pawn && isPawnSquare)));
      if (attacks) checkers.add(square + far * (8 * down + right));
    }
  }
  return checkers.size;
}

/** The most pieces that White's one flying king can take, by trying every route. */
export function plainFlyingCapture(rows: readonly string[], steps: number[][]): number {
  const board = rows.map((row) => [...row.replace("⛁", ".")]);
  const longestFrom = (row: number, column: number): number => {
    let longest = 0;
    for (const [down, right] of steps) {
      let y = row + down, x = column + right;
      while (board[y]?.[x] === ".") y += down, x += right;
      if (board[y]?.[x] !== "⛂") continue;
      board[y][x] = "taken";
      for (let far = 1; board[y + far * down]?.[x + far * right] === "."; far++) {
        longest = Math.max(longest, 1 + longestFrom(y + far * down, x + far * right));
      }
      board[y][x] = "⛂";
    }
    return longest;
  };
  const row = rows.findIndex((squares) => squares.includes("⛁"));
  return longestFrom(row, rows[row].indexOf("⛁"));
}

/** Boards from a stream, by way of its lines. */
export async function* plainBoards(
  source: ReadableStream<BufferSource>,
  row: RegExp,
): AsyncGenerator<string[]> {
  let unfinished = "", rows: string[] = [];
  for await (const text of source.pipeThrough(new TextDecoderStream())) {
    const lines = (unfinished + text).split(/\r?\n/);
    unfinished = lines.pop()!;
    for (const line of lines) {
      if (row.test(line)) rows.push(line);
      else if (line !== "") throw new Error(`not a row: ${line}`);
      if (rows.length < 8) continue;
      yield rows;
      rows = [];
    }
  }
}
