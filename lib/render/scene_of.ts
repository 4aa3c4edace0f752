import { BLACK } from "../base/color.ts";
import { ChessState } from "../chess/state.ts";
import type { DraughtsState } from "../draughts/state.ts";
import { chessScene } from "./chess_scene.ts";
import { draughtsScene } from "./draughts_scene.ts";
import type { Point, Scene, SceneOptions } from "./scene.ts";

function turned({ file, rank }: Point, size: number): Point {
  return { file: size - 1 - file, rank: size - 1 - rank };
}

function flipped(scene: Scene): Scene {
  const { size, squares, arrows } = scene;
  return {
    ...scene,
    isFlipped: true,
    squares: squares.map((square) => ({ ...square, ...turned(square, size) })).reverse(),
    arrows: arrows.map((arrow) => ({
      ...arrow,
      from: turned(arrow.from, size),
      to: turned(arrow.to, size),
    })),
  };
}

function isSamePoint(one: Point, other: Point): boolean {
  return one.file === other.file && one.rank === other.rank;
}

/** Moves to draw, each as its first and last square. A null move has none. */
export interface MoveMarks {
  readonly lastMove?: readonly Point[];
  readonly arrows?: readonly (readonly Point[])[];
}

function marked(scene: Scene, { lastMove = [], arrows = [] }: MoveMarks): Scene {
  return {
    ...scene,
    squares: scene.squares.map((square) =>
      lastMove.some((end) => isSamePoint(end, square)) ? { ...square, isOfLastMove: true } : square
    ),
    arrows: [
      ...scene.arrows,
      // A capture that ends where it began has no direction to point in.
      ...arrows.filter(([from, to]) => from && !isSamePoint(from, to))
        .map(([from, to]) => ({ from, to, isJump: false, isGiven: true })),
    ],
  };
}

export function sceneOf(
  state: ChessState | DraughtsState,
  { plain = false, flip, moverBelow }: SceneOptions,
  marks: MoveMarks = {},
): Scene {
  const bare = state instanceof ChessState ? chessScene(state, plain) : draughtsScene(state, plain);
  const scene = marked(bare, marks);
  return (moverBelow ? state.turn === BLACK : flip) ? flipped(scene) : scene;
}
