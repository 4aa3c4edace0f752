// Seeded inputs, the same on every run.
import { randomBoard } from "../lib/contest/jumps_boards.ts";
import { Random } from "../lib/base/random.ts";
import { draughtsGrid } from "../lib/formats/notation/write_diagram.ts";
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

/** Rows with these pieces on random squares. */
export function scattered(random: Random, pieces: string): string[] {
  return random.shuffled([...pieces.padEnd(64, ".")]).join("").match(/.{8}/g)!;
}

/** From 2 to 32 pieces, valid by the problem's statement. */
export function chessBoard(random: Random): string[] {
  const officers = "QRBNRBN", white = officers.padEnd(15, "P");
  for (;;) {
    const others = random.shuffled([...white, ...white.toLowerCase()]).slice(random.below(31));
    const rows = scattered(random, `Kk${others.join("")}`);
    if (detectCheck(parseChess(rows.join("\n"), { from: "grid" })).check !== "both") return rows;
  }
}

/** Up to 12 men a side. On one board in four each side keeps to its own ranks, for long captures. */
export function draughtsBoard(random: Random): string[] {
  return draughtsGrid(randomBoard(random, random.below(4) === 0), false).trimEnd().split("\n");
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
