// Seeded inputs, the same on every run.
import { Random } from "../lib/contest/random.ts";
import {
  type ChessPosition,
  detectCheck,
  type DraughtsPosition,
  legalMoves,
  type MoveOf,
  parseChess,
  play,
  type Position,
} from "../mod.ts";

export const KIWIPETE = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";

export function times<Item>(count: number, make: (random: Random) => Item): Item[] {
  const random = new Random(count);
  return Array.from({ length: count }, () => make(random));
}

function rowsOf(squares: string[], size: number): string[] {
  return Array.from(
    { length: size },
    (_, row) => squares.slice(row * size, (row + 1) * size).join(""),
  );
}

/** Rows with these pieces on random squares. */
export function scattered(random: Random, pieces: string): string[] {
  return rowsOf(random.shuffled([...pieces.padEnd(64, ".")]), 8);
}

/** From 2 to 32 pieces, valid by the problem's statement. */
export function chessBoard(random: Random): string[] {
  for (;;) {
    const kept = random.below(101);
    const army = [..."QRRBBNNPPPPPPPPqrrbbnnpppppppp"].filter(() => random.below(100) < kept);
    const rows = scattered(random, `Kk${army.join("")}`);
    if (detectCheck(parseChess(rows.join("\n"), { from: "grid" })).check !== "both") return rows;
  }
}

/** Up to 12 men a side. On one board in four each side keeps to its own ranks, for long captures. */
export function draughtsBoard(random: Random): string[] {
  const squares = new Array<string>(64).fill(".");
  const isLattice = random.below(4) === 0, parity = random.below(2);
  const counts = isLattice
    ? [1 + random.below(3), 12]
    : [1 + random.below(12), 1 + random.below(12)];
  counts.forEach((count, side) => {
    while (count-- > 0) {
      const row = isLattice ? 2 * random.below(4) + (parity ^ side) : random.below(8);
      const square = row * 8 + 2 * random.below(4) + 1 - row % 2;
      if (squares[square] === ".") squares[square] = "WB"[side];
    }
  });
  return rowsOf(squares, 8);
}

/** The worst case for a man: every jump on the board is open. */
export function fullLattice(size: number): string[] {
  const rows = Array.from(
    { length: size },
    (_, row) => (row % 2 === 1 ? ".B" : "..").repeat(size / 2),
  );
  return rows.with(2, `..W${".".repeat(size - 3)}`);
}

export interface Playout<Of extends Position> {
  readonly moves: MoveOf<Of>[];
  readonly positions: Of[];
}

/** A game of random moves. */
export function playout<Of extends Position>(
  random: Random,
  start: Of,
  plies: number,
): Playout<Of> {
  const game: Playout<Of> = { moves: [], positions: [start] };
  for (let position = start; game.moves.length < plies;) {
    const move = random.pick(legalMoves(position));
    if (move === undefined) break;
    position = play(position, move);
    game.moves.push(move);
    game.positions.push(position);
  }
  return game;
}

export function chessGames(count: number): Playout<ChessPosition>[] {
  return times(count, (random) => playout(random, parseChess("startpos"), 40 + random.below(80)));
}

export function hasKings(position: DraughtsPosition): boolean {
  return position.pieces().some(({ role }) => role === "king");
}

export function movetext(moves: string[]): string {
  return `${
    moves.map((move, ply) => ply % 2 === 0 ? `${ply / 2 + 1}. ${move}` : move).join(" ")
  } *\n\n`;
}

/** PGN in the manner of a chess server: many tags, and a clock after each move of every third game. */
export function pgnOf(games: Playout<ChessPosition>[]): string {
  const names = [
    "Event",
    "Site",
    "Date",
    "Round",
    "White",
    "Black",
    "WhiteElo",
    "BlackElo",
    "Opening",
  ];
  return games.map(({ moves }, index) =>
    `${names.map((name) => `[${name} "${name} of game ${index}"]\n`).join("")}[Result "*"]\n\n` +
    movetext(moves.map(({ san }) => index % 3 === 0 ? `${san} { [%clk 0:05:00] }` : san))
  ).join("");
}
