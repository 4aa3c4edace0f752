// Why a board has its answer, and the near misses that a wrong solution may have fallen for.
import { WHITE } from "../base/color.ts";
import { sidesInCheck } from "../chess/check.ts";
import { EMPTY, KING, ownerOf, PAWN, roleName, roleOf } from "../chess/piece.ts";
import { SQUARE_NAMES } from "../chess/square_set.ts";
import type { ChessState } from "../chess/state.ts";
import { stepFrom } from "../chess/steps.ts";
import { longestRoute } from "../draughts/longest_capture.ts";
import { Route } from "../draughts/route.ts";
import type { DraughtsState } from "../draughts/state.ts";
import { chessScene } from "../render/chess_scene.ts";
import { draughtsScene } from "../render/draughts_scene.ts";
import { aimsAt } from "./check_mistakes.ts";
import { isOnBoard, JUMP_STEPS, whiteMen } from "./jumps_mistakes.ts";

const MOST_MISSES = 3;

function withMisses(sentence: string, misses: string[]): string {
  if (misses.length === 0) return sentence;
  return `${sentence.slice(0, -1)}: ${misses.slice(0, MOST_MISSES).join("; ")}.`;
}

/** Why a piece does not attack the enemy king. The nearer the miss, the lower its rank. */
function missOf(state: ChessState, square: number, king: number): [rank: number, words: string] {
  const name = (at: number): string => `the ${roleName(state.pieceAt(at))} on ${SQUARE_NAMES[at]}`;
  const piece = state.pieceAt(square);
  const files = (king & 7) - (square & 7);
  const ranks = (king >> 3) - (square >> 3);
  const step = [Math.sign(files), Math.sign(ranks)] as const;
  if (aimsAt(piece, square, king)) {
    let blocker = stepFrom(square, step);
    while (state.pieceAt(blocker) === EMPTY) blocker = stepFrom(blocker, step);
    return [0, `${name(blocker)} blocks ${name(square)}`];
  }
  if (roleOf(piece) === PAWN && Math.abs(files) <= 1 && Math.abs(ranks) <= 1) {
    const way = ownerOf(piece) === WHITE ? "up" : "down";
    const reason = `${name(square)} takes only diagonally ${way} the board`;
    return [1, `${reason}, so it misses ${name(king)}`];
  }
  return [2, `${name(square)} does not reach ${name(king)}`];
}

export function explainCheck(state: ChessState): string {
  const { sentence } = chessScene(state, false);
  if (sidesInCheck(state) !== 0) return sentence.replace("checkmated by", "in check from");
  const misses = SQUARE_NAMES.flatMap((_, square) => {
    const piece = state.pieceAt(square);
    return piece === EMPTY || roleOf(piece) === KING
      ? []
      : [missOf(state, square, state.soleKing(ownerOf(piece) ^ 1))];
  });
  const nearest = Math.min(...misses.map(([rank]) => rank));
  const nearestMisses = misses.filter(([rank]) => rank === nearest).map(([, words]) => words);
  return withMisses(sentence, nearestMisses);
}

export function explainJumps(state: DraughtsState): string {
  const { length, path, victims } = longestRoute(state, new Route());
  const { names } = state.variant;
  const taken = [...victims.subarray(0, length)];
  const misses = (length > 0 ? [path[length]] : whiteMen(state)).flatMap((from) =>
    JUMP_STEPS.flatMap((step) => {
      const over = from + step;
      const landing = over + step;
      if (!isOnBoard(over) || state.isFree(over) || taken.includes(over)) return [];
      const cause = state.ownerAt(over) === WHITE
        ? "it is white"
        : isOnBoard(landing)
        ? `${names[landing]} is occupied`
        : "it stands on the edge";
      return [`from ${names[from]} the man on ${names[over]} cannot be jumped, as ${cause}`];
    })
  );
  return withMisses(draughtsScene(state, false).sentence, misses);
}
