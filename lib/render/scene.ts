import type { ChessRole } from "../chess/piece.ts";

export interface Point {
  readonly file: number;
  readonly rank: number;
}

export type Shape = ChessRole | "man" | "crowned man";

export interface SceneSquare extends Point {
  readonly isDark: boolean;
  readonly piece?: { readonly shape: Shape; readonly side: number; readonly letter: string };
  /** The subject is a king in check or the piece that captures; the others attack it or fall to it. */
  readonly mark?: "subject" | "attacker" | "victim";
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
  }[];
  readonly sentence: string;
}

/** Every square's place, in the order of `Scene.squares`. */
export function pointsOf(size: number): Point[] {
  return Array.from({ length: size * size }, (_, at) => ({
    file: at % size,
    rank: size - 1 - Math.floor(at / size),
  }));
}
