// How safe a piece stands. Like `findAttackers`, all of this ignores pins and en passant.

import { addAttacks, findAttackers, findAttackersThrough } from "./attacks.ts";
import { WORTH } from "./material.ts";
import { applyMove, capturedRole, targetOf } from "./move.ts";
import { EMPTY, ownerOf, roleOf } from "./piece.ts";
import { northBetween, southBetween } from "./rays.ts";
import { SquareSet } from "./square_set.ts";
import type { ChessState } from "./state.ts";
import { listChessMoves } from "./write_move.ts";

const found = /* @__PURE__ */ new SquareSet();

export function attackersOf(state: ChessState, square: number, by: number): number[] {
  return findAttackers(state, square, by, found).drain();
}

/** The squares that the piece on a square attacks or defends. */
export function attacksFrom(state: ChessState, square: number): number[] {
  const { south, north } = state;
  addAttacks(state.pieceAt(square), square, south.occupied, north.occupied, found.assign(0, 0));
  return found.drain();
}

/** The enemy pieces that the piece on a square attacks. */
export function targetsOf(state: ChessState, square: number): number[] {
  const side = ownerOf(state.pieceAt(square));
  return attacksFrom(state, square).filter((other) =>
    state.pieceAt(other) !== EMPTY && ownerOf(state.pieceAt(other)) !== side
  );
}

export function worthAt(state: ChessState, square: number): number {
  return WORTH[roleOf(state.pieceAt(square))];
}

export function liesBetween(square: number, one: number, other: number): boolean {
  return found.assign(southBetween(one, other), northBetween(one, other)).has(square);
}

/** Whether a piece could be taken back. Its guard may stand behind the attacker. */
export function isGuarded(state: ChessState, square: number): boolean {
  const { south, north } = state;
  const side = ownerOf(state.pieceAt(square));
  findAttackers(state, square, side ^ 1, found);
  const southBlockers = south.occupied & ~found.south;
  const northBlockers = north.occupied & ~found.north;
  return !findAttackersThrough(state, square, side, southBlockers, northBlockers, found).isEmpty;
}

/** Whether a piece can be taken for nothing, or by a cheaper one. */
export function isEnPrise(state: ChessState, square: number): boolean {
  const attackers = attackersOf(state, square, ownerOf(state.pieceAt(square)) ^ 1);
  if (attackers.length === 0) return false;
  const worth = worthAt(state, square);
  return attackers.some((other) => worthAt(state, other) < worth) || !isGuarded(state, square);
}

/** What the other side wins by captures on a piece's square, the cheapest first (static exchange evaluation). */
export function lossOn(state: ChessState, square: number): number {
  const attackers = attackersOf(state, square, ownerOf(state.pieceAt(square)) ^ 1);
  if (attackers.length === 0) return 0;
  const taker = attackers.reduce((one, other) =>
    worthAt(state, other) < worthAt(state, one) ? other : one
  );
  const next = state.clone();
  next.put(taker, EMPTY);
  next.put(square, state.pieceAt(taker));
  return Math.max(0, worthAt(state, square) - lossOn(next, square));
}

/** The most that the side to move wins by captures on one square. */
export function bestExchange(state: ChessState): number {
  const gains = listChessMoves(state).filter((move) => capturedRole(state, move) !== EMPTY).map(
    (move) => {
      const next = state.clone();
      applyMove(next, move);
      return WORTH[capturedRole(state, move)] - lossOn(next, targetOf(move));
    },
  );
  return Math.max(0, ...gains);
}
