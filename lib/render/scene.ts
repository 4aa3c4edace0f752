import { playerName } from "../base/color.ts";
import { FILE_LETTERS } from "../base/coordinates.ts";
import type { ChessRole } from "../chess/piece.ts";

export interface Point {
  readonly file: number;
  readonly rank: number;
}

export type Figure = ChessRole | "man" | "crowned man";

export interface SceneSquare extends Point {
  /** Its name in moves. A square that is not played on has none. */
  readonly name: string;
  readonly isDark: boolean;
  readonly piece?: { readonly figure: Figure; readonly side: number; readonly letter: string };
  /** The subject is a king in check or the piece that captures; the others attack it or fall to it. */
  readonly mark?: "subject" | "attacker" | "victim";
  /** The last move left this square or ended on it. */
  readonly isOfLastMove?: boolean;
  /** The jumps that land here, counted from 1. */
  readonly landings: readonly number[];
  /** Its number, in games that number their squares. */
  readonly number?: string;
}

/** What a picture shows, whichever way it is drawn. */
export interface Scene {
  readonly size: number;
  /** From the top left, row by row. */
  readonly squares: readonly SceneSquare[];
  readonly arrows: readonly {
    readonly from: Point;
    readonly to: Point;
    readonly isJump: boolean;
    /** The caller asked for it, so it shows no check or capture. */
    readonly isGiven?: boolean;
  }[];
  /** The side to move, where it is known or has to be told. */
  readonly turn: number | undefined;
  /** What is going on. A plain scene does not say. */
  readonly sentence: string;
  /** The sentence only says that nothing is going on, which a picture shows by itself. */
  readonly isQuiet?: boolean;
  readonly isFlipped?: boolean;
  /** What a puzzle asks of the side to move. */
  readonly goal?: "win" | "hold";
}

/** How to draw a position. */
export interface SceneOptions {
  /** Draws no marks and no verdict, as for a puzzle. */
  readonly plain?: boolean;
  /** Puts Black at the bottom. */
  readonly flip?: boolean;
  /** Puts the side to move at the bottom. */
  readonly moverBelow?: boolean;
}

export function turnWords({ turn, goal }: Scene): string {
  return turn === undefined ? "" : `${playerName(turn)} to ${goal ?? "move"}`;
}

/** The files from the left and the ranks from the top. A board with numbered squares has neither. */
export function edgeLabels(scene: Scene): { files: string[]; ranks: string[] } {
  const { size, squares, isFlipped } = scene;
  if (squares.some(({ number }) => number !== undefined)) return { files: [], ranks: [] };
  const files = [...FILE_LETTERS.slice(0, size)];
  const ranks = files.map((_, at) => String(size - at));
  return isFlipped ? { files: files.reverse(), ranks: ranks.reverse() } : { files, ranks };
}

/** Every square's place, in the order of `Scene.squares`. */
export function pointsOf(size: number): Point[] {
  return Array.from({ length: size * size }, (_, at) => ({
    file: at % size,
    rank: size - 1 - Math.floor(at / size),
  }));
}
