// Questions that only chess has.
import { type Color, sideOf } from "../base/color.ts";
import { findAttackers } from "../chess/attacks.ts";
import { CHECK_NAMES, findCheckers, sidesInCheck } from "../chess/check.ts";
import { KingThreats } from "../chess/king_threats.ts";
import { KING } from "../chess/piece.ts";
import { SQUARE_NAMES, SquareSet } from "../chess/square_set.ts";
import { type ChessStatus, statusOf } from "../chess/status.ts";
import { type ChessPosition, chessSquare, unwrapChess } from "./chess_position.ts";

/** Who is in check, and from where. */
export interface Check {
  /** The side whose king is attacked, whoever is to move. */
  readonly check: Color | "both" | null;
  /** The squares of the attacking pieces, from a1 to h8. */
  readonly checkers: readonly string[];
}

/** A piece that alone shields its king. */
export interface Pin {
  /** The square of the pinned piece. */
  readonly pinned: string;
  /** The square of the piece that pins it. */
  readonly pinner: string;
  /** The square of the king behind it. */
  readonly king: string;
}

/**
 * Looks at both kings. A missing king is not in check, and of several any attacked one counts.
 *
 * @example
 * ```ts
 * import { detectCheck, parseChess } from "@kibitz/kibitz";
 *
 * detectCheck(parseChess("k7/8/8/8/8/8/8/R6K")); // { check: "black", checkers: ["a1"] }
 * ```
 */
export function detectCheck(position: ChessPosition): Check {
  const state = unwrapChess(position);
  const check = CHECK_NAMES[sidesInCheck(state)];
  const checkers = check ? findCheckers(state, new SquareSet()).drain() : [];
  return { check, checkers: checkers.map((square) => SQUARE_NAMES[square]) };
}

/**
 * Says whether it is mate, stalemate, check or none of them. Stalemate needs a known side to move.
 *
 * @example
 * ```ts
 * import { detectStatus, parseChess } from "@kibitz/kibitz";
 *
 * detectStatus(parseChess("1. f3 e5 2. g4 Qh4")); // "checkmate"
 * ```
 */
export function detectStatus(position: ChessPosition): ChessStatus {
  const state = unwrapChess(position);
  return statusOf(state, sidesInCheck(state) !== 0);
}

/**
 * The squares of one side's pieces that attack a square, pinned or not, from a1 to h8.
 *
 * @example
 * ```ts
 * import { attackers, parseChess } from "@kibitz/kibitz";
 *
 * attackers(parseChess("startpos"), "f3", "white"); // ["g1", "e2", "g2"]
 * ```
 */
export function attackers(position: ChessPosition, square: string, by: Color): string[] {
  return findAttackers(unwrapChess(position), chessSquare(square), sideOf(by), new SquareSet())
    .drain().map((attacker) => SQUARE_NAMES[attacker]);
}

/**
 * One side's pieces that are pinned to their king.
 *
 * @example
 * ```ts
 * import { parseChess, pins } from "@kibitz/kibitz";
 *
 * pins(parseChess("k7/n7/8/8/8/8/8/R6K"), "black"); // [{ pinned: "a7", pinner: "a1", king: "a8" }]
 * ```
 */
export function pins(position: ChessPosition, color: Color): Pin[] {
  const state = unwrapChess(position);
  const side = sideOf(color);
  return state.findPieces(KING, side, new SquareSet()).drain().flatMap((king) => {
    const { pinned, pinners } = new KingThreats().find(state, king, side);
    return pinned.drain().map((square) => ({
      pinned: SQUARE_NAMES[square],
      pinner: SQUARE_NAMES[pinners[square]],
      king: SQUARE_NAMES[king],
    }));
  });
}
