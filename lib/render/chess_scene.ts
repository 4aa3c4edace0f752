import { BLACK, COLORS, playerName, WHITE } from "../base/color.ts";
import { listed } from "../base/printable.ts";
import { findAttackers } from "../chess/attacks.ts";
import { settleTurn } from "../chess/check.ts";
import { EMPTY, KING, ownerOf, PIECE_LETTERS, roleName } from "../chess/piece.ts";
import { SQUARE_NAMES, SquareSet } from "../chess/square_set.ts";
import type { ChessState } from "../chess/state.ts";
import { statusOf } from "../chess/status.ts";
import { type Point, pointsOf, type Scene, type SceneSquare } from "./scene.ts";

interface AttackedKing {
  readonly side: number;
  readonly king: number;
  readonly attackers: number[];
}

function attackedKings(state: ChessState): AttackedKing[] {
  return [WHITE, BLACK].flatMap((side) =>
    state.findPieces(KING, side, new SquareSet()).drain().map((king) => ({
      side,
      king,
      attackers: findAttackers(state, king, side ^ 1, new SquareSet()).drain(),
    }))
  ).filter(({ attackers }) => attackers.length > 0);
}

function sentenceFor(state: ChessState, checks: AttackedKing[]): string {
  const status = statusOf(state, checks.length > 0);
  if (status === "stalemate") {
    return `Stalemate: ${playerName(state.turn)} is not in check and has no legal move.`;
  }
  if (status === "none") return "No king is in check.";
  const clauses = checks.map(({ side, king, attackers }) => {
    const pieces = attackers.map((square) =>
      `the ${roleName(state.pieceAt(square))} on ${SQUARE_NAMES[square]}`
    );
    const verb = status === "checkmate" ? "checkmated by" : "in check from";
    return `the ${COLORS[side]} king on ${SQUARE_NAMES[king]} is ${verb} ${listed(pieces, "and")}`;
  });
  return `T${clauses.join(", and ").slice(1)}.`;
}

export function chessPoint(square: number): Point {
  return { file: square & 7, rank: square >> 3 };
}

export function chessScene(state: ChessState, isPlain: boolean): Scene {
  const checks = isPlain ? [] : attackedKings(state);
  const squares = pointsOf(8).map(({ file, rank }): SceneSquare => {
    const square = rank * 8 + file;
    const piece = state.pieceAt(square);
    const isKing = checks.some(({ king }) => king === square);
    const isAttacker = checks.some(({ attackers }) => attackers.includes(square));
    return {
      file,
      rank,
      name: SQUARE_NAMES[square],
      isDark: (file + rank) % 2 === 0,
      piece: piece === EMPTY
        ? undefined
        : { figure: roleName(piece), side: ownerOf(piece), letter: PIECE_LETTERS[piece] },
      mark: isKing ? "subject" : isAttacker ? "attacker" : undefined,
      landings: [],
    };
  });
  const arrows = checks.flatMap(({ king, attackers }) =>
    attackers.map((attacker) => ({
      from: chessPoint(attacker),
      to: chessPoint(king),
      isJump: false,
    }))
  );
  settleTurn(state);
  const turn = state.turnIsKnown || isPlain ? state.turn : undefined;
  return { size: 8, squares, arrows, turn, sentence: isPlain ? "" : sentenceFor(state, checks) };
}
