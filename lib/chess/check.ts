// Finds checks. It accepts boards with any number of kings, since diagrams need not be legal.
import { BLACK, playerName, WHITE } from "../base/color.ts";
import { RuleError } from "../base/errors.ts";
import { counted } from "../base/printable.ts";
import { findAttackers, findAttackersThrough } from "./attacks.ts";
import { KING } from "./piece.ts";
import { NO_SQUARE, SquareSet } from "./square_set.ts";
import type { ChessState } from "./state.ts";

/** The answers to "who is in check?", indexed by the result of `sidesInCheck`. */
export const CHECK_NAMES = [null, "white", "black", "both"] as const;

const kings = new SquareSet();
const attackers = new SquareSet();
const checkers = new SquareSet();

/** Fills `out` with the pieces that attack a king of this side, however many kings it has. */
export function findCheckersOf(state: ChessState, side: number, out: SquareSet): SquareSet {
  const king = state.soleKing(side);
  if (king !== NO_SQUARE) return findAttackers(state, king, side ^ 1, out);
  out.assign(0, 0);
  for (state.findPieces(KING, side, kings); !kings.isEmpty;) {
    findAttackers(state, kings.pop(), side ^ 1, attackers);
    out.assign(out.south | attackers.south, out.north | attackers.north);
  }
  return out;
}

export function isInCheck(state: ChessState, side: number): boolean {
  return !findCheckersOf(state, side, checkers).isEmpty;
}

/** Added by `inspectKings` when a side has no king, or several. */
export const ODD_KINGS = 4;

/** This rare case is a function of its own, so that `inspectKings` is small enough to inline. */
function inspectOddKings(state: ChessState): number {
  return ODD_KINGS | Number(isInCheck(state, WHITE)) | (Number(isInCheck(state, BLACK)) << 1);
}

/** Returns `sidesInCheck`, plus `ODD_KINGS` if that applies. One search for the kings answers both. */
export function inspectKings(state: ChessState): number {
  const white = state.soleKing(WHITE);
  const black = state.soleKing(BLACK);
  if ((white | black) < 0) return inspectOddKings(state);
  const south = state.south.occupied;
  const north = state.north.occupied;
  return findAttackersThrough(state, white, BLACK, south, north, attackers).anyBit |
    (findAttackersThrough(state, black, WHITE, south, north, attackers).anyBit << 1);
}

/** Bit 0 for White and bit 1 for Black. */
export function sidesInCheck(state: ChessState): number {
  return inspectKings(state) & ~ODD_KINGS;
}

/** Fills `out` with both sides' checking pieces. */
export function findCheckers(state: ChessState, out: SquareSet): SquareSet {
  const { south, north } = findCheckersOf(state, WHITE, out);
  findCheckersOf(state, BLACK, out);
  return out.assign(out.south | south, out.north | north);
}

/** The most pieces that attack one and the same king. */
export function mostChecks(state: ChessState): number {
  let most = 0;
  for (let side = WHITE; side <= BLACK; side++) {
    for (state.findPieces(KING, side, kings); !kings.isEmpty;) {
      most = Math.max(most, findAttackers(state, kings.pop(), side ^ 1, attackers).size);
    }
  }
  return most;
}

/** Where the input named no side to move, the side in check moves, and otherwise White. */
export function settleTurn(state: ChessState): void {
  if (state.turnIsKnown) return;
  state.turn = isInCheck(state, BLACK) && !isInCheck(state, WHITE) ? BLACK : WHITE;
}

export function hasOneKingEach(state: ChessState): boolean {
  return (state.soleKing(WHITE) | state.soleKing(BLACK)) >= 0;
}

/** "White has 2 kings and Black has 0 kings". */
export function describeKings(state: ChessState): string {
  return [WHITE, BLACK]
    .map((side) => {
      const count = state.findPieces(KING, side, kings).size;
      return `${playerName(side)} has ${count === 0 ? "no king" : counted(count, "king")}`;
    })
    .join(" and ");
}

/** Settles the turn, and refuses a position whose legal moves are not defined. */
export function requirePlayable(state: ChessState): void {
  if (!hasOneKingEach(state)) {
    throw new RuleError(`moves need one king a side, but ${describeKings(state)}`);
  }
  settleTurn(state);
  if (isInCheck(state, state.turn ^ 1)) {
    const mover = playerName(state.turn);
    throw new RuleError(`${mover} is to move, but ${playerName(state.turn ^ 1)} is in check`);
  }
}
