import { COLORS, playerName, WHITE } from "../base/color.ts";
import { counted, listed } from "../base/printable.ts";
import { countDraughtsMoves } from "../draughts/legal_moves.ts";
import { longestRoute } from "../draughts/longest_capture.ts";
import { Route } from "../draughts/route.ts";
import { fileOf, rankOf, squareAt } from "../draughts/square.ts";
import type { DraughtsState } from "../draughts/state.ts";
import { type Point, pointsOf, type Scene, type SceneSquare } from "./scene.ts";

function sentenceFor(state: DraughtsState, path: number[], victims: number[]): string {
  if (victims.length === 0) {
    // The contest's rules know captures only, and no end to a game.
    const hasLost = state.variant.rules.start !== null && countDraughtsMoves(state) === 0;
    return `${playerName(state.turn)} has no ${hasLost ? "move, and has lost" : "capture"}.`;
  }
  const name = (square: number): string => state.variant.names[square];
  const piece = `${COLORS[state.turn]} ${state.isKing(path[0]) ? "king" : "man"}`;
  return `The ${piece} on ${name(path[0])} takes ${counted(victims.length, "piece")} ` +
    `(${victims.map(name).join(", ")}), landing on ${listed(path.slice(1).map(name), "and")}.`;
}

function pieceOn(state: DraughtsState, square: number): SceneSquare["piece"] {
  if (state.isFree(square)) return undefined;
  const side = state.ownerAt(square);
  const isKing = state.isKing(square);
  const capital = side === WHITE ? "W" : "B";
  // Where there are kings, they alone get capitals.
  const letter = isKing || state.variant.rules.king === "none" ? capital : capital.toLowerCase();
  return { figure: isKing ? "crowned man" : "man", side, letter };
}

export function draughtsPoint(square: number): Point {
  return { file: fileOf(square), rank: rankOf(square) };
}

export function draughtsScene(state: DraughtsState, isPlain: boolean): Scene {
  const { size, rules, names } = state.variant;
  const route = isPlain ? new Route() : longestRoute(state, new Route());
  const victims = [...route.victims.subarray(0, route.length)];
  const path = route.length === 0 ? [] : [...route.path.subarray(0, route.length + 1)];
  const squares = pointsOf(size).map(({ file, rank }): SceneSquare => {
    const square = squareAt(file, rank);
    return {
      file,
      rank,
      name: names[square],
      // Games that leave out a1 turn the board, so that they are still played on the dark squares.
      isDark: (file + rank) % 2 === Number(rules.playedSquares === "light"),
      piece: pieceOn(state, square),
      mark: square === path[0] ? "subject" : victims.includes(square) ? "victim" : undefined,
      landings: path.flatMap((stop, jump) => stop === square && jump > 0 ? [jump] : []),
      number: rules.notation === "numeric" && names[square] !== "" ? names[square] : undefined,
    };
  });
  const arrows = victims.map((_, jump) => ({
    from: draughtsPoint(path[jump]),
    to: draughtsPoint(path[jump + 1]),
    isJump: true,
  }));
  const sentence = isPlain ? "" : sentenceFor(state, path, victims);
  const isQuiet = victims.length === 0 && rules.start !== null && countDraughtsMoves(state) > 0;
  return { size, squares, arrows, turn: state.turn, sentence, isQuiet };
}
