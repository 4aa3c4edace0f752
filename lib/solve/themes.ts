// Names the tactics in a chess line, in the words of Lichess's puzzles.

import { WHITE } from "../base/color.ts";
import { isInCheck } from "../chess/check.ts";
import { KingThreats } from "../chess/king_threats.ts";
import { WORTH } from "../chess/material.ts";
import { isCastling, isEnPassant, originOf, promotionOf } from "../chess/move.ts";
import { EMPTY, KING, KNIGHT, ownerOf, PAWN, roleOf, ROOK } from "../chess/piece.ts";
import {
  attackersOf,
  attacksFrom,
  isEnPrise,
  isGuarded,
  liesBetween,
  targetsOf,
  worthAt,
} from "../chess/safety.ts";
import type { ChessState } from "../chess/state.ts";
import { isCheckmate } from "../chess/status.ts";
import { listChessMoves } from "../chess/write_move.ts";
import { endsInMate, gainAt, type Line, type Step, stepOf } from "./steps.ts";

/** A move of the solver's, with the solver's move before it and the reply to that. */
interface FollowUp {
  readonly setUp: Step;
  readonly reply: Step;
  readonly blow: Step;
  readonly next: Step | undefined;
}

type Theme = (line: Line) => boolean;

function someMove(test: (step: Step) => boolean): Theme {
  return ({ own }) => own.some(test);
}

/** The last move of a line has nothing after it to show that its threat was real. */
function someThreat(test: (step: Step) => boolean): Theme {
  return ({ own }) => own.slice(0, -1).some(test);
}

function followUpsOf({ steps, own }: Line): FollowUp[] {
  return own.slice(1).map((blow, at) => ({
    setUp: own[at],
    reply: steps[2 * at + 1],
    blow,
    next: own[at + 2],
  }));
}

function someFollowUp(test: (moves: FollowUp) => boolean): Theme {
  return (line) => followUpsOf(line).some(test);
}

function checkersAfter({ after }: Step): number[] {
  return attackersOf(after, after.soleKing(after.turn), after.turn ^ 1);
}

/** How many ranks a move's end lies from the mover's own first. */
function advanceOf({ before, to }: Step): number {
  return before.turn === WHITE ? to >> 3 : 7 - (to >> 3);
}

function isPawnMove({ before, from }: Step): boolean {
  return roleOf(before.pieceAt(from)) === PAWN;
}

function forks({ after, to, role }: Step): boolean {
  if (role === KING || isEnPrise(after, to)) return false;
  const strikers = attackersOf(after, to, after.turn);
  const prongs = targetsOf(after, to).filter((target) =>
    worthAt(after, target) > WORTH[PAWN] &&
    (worthAt(after, target) > WORTH[role] ||
      !(strikers.includes(target) || isGuarded(after, target)))
  );
  return prongs.length >= 2;
}

/** A pin tells where the piece cannot take what it attacks, or cannot leave although it is lost. */
function pins({ after }: Step): boolean {
  const king = after.soleKing(after.turn);
  const { pinned, pinners } = new KingThreats().find(after, king, after.turn);
  return pinned.drain().some((square) => {
    const pinner = pinners[square];
    const worth = worthAt(after, square);
    const targets = targetsOf(after, square);
    const isSpared = (target: number): boolean =>
      target !== pinner && (worthAt(after, target) > worth || !isGuarded(after, target));
    if (targets.some(isSpared) || worth > worthAt(after, pinner)) return true;
    return !isGuarded(after, square) && !targets.includes(pinner) &&
      couldLeave(after, square, king, pinner);
  });
}

/** Whether a piece would have a move off the line between two squares, if it were not pinned. */
function couldLeave(state: ChessState, square: number, one: number, other: number): boolean {
  const isPawn = roleOf(state.pieceAt(square)) === PAWN;
  const steps = isPawn ? [square + (state.turn === WHITE ? 8 : -8)] : attacksFrom(state, square);
  return [...steps.filter((to) => state.pieceAt(to) === EMPTY), ...targetsOf(state, square)]
    .some((to) => to !== other && !liesBetween(to, one, other));
}

function skewers({ reply, blow }: FollowUp): boolean {
  if (blow.taken === EMPTY || reply.to === blow.to || isCheckmate(blow.after)) return false;
  return liesBetween(reply.from, blow.from, blow.to) && WORTH[reply.role] > WORTH[blow.taken] &&
    isEnPrise(blow.before, blow.to);
}

function discoversCheck(step: Step): boolean {
  return step.isCheck && !checkersAfter(step).includes(step.to);
}

function takesAlongOpenedLine({ setUp, reply, blow }: FollowUp): boolean {
  const isNewTarget = blow.taken !== EMPTY && blow.to !== reply.to && blow.to !== setUp.to;
  return isNewTarget && blow.from !== setUp.to && liesBetween(setUp.from, blow.from, blow.to) &&
    !isCastling(setUp.before, setUp.move);
}

/** What the defender gains by promoting was not given. */
function sacrifices(line: Line): boolean {
  const isPromotedAgainst = line.steps.some(({ move }, at) =>
    at % 2 === 1 && promotionOf(move) !== EMPTY
  );
  return !isPromotedAgainst && line.own.slice(1).some(({ after }) => gainAt(line, after) <= -2);
}

/** The first move takes a loose piece, which was no part of a trade, and keeps it. */
function takesLoosePiece(line: Line): boolean {
  const [{ before, after, to, taken, previous }, second] = line.own;
  if (taken <= PAWN || isGuarded(before, to)) return false;
  if (previous?.to === to && WORTH[previous.taken] >= WORTH[taken]) return false;
  return second === undefined || gainAt(line, second.after) >= gainAt(line, after);
}

function winsTrappedPiece({ reply, blow }: FollowUp): boolean {
  const state = reply.before;
  const square = reply.to === blow.to ? reply.from : blow.to;
  if (blow.taken <= PAWN || roleOf(state.pieceAt(square)) === PAWN) return false;
  if (isInCheck(state, state.turn) || !isEnPrise(state, square)) return false;
  if (new KingThreats().find(state, state.soleKing(state.turn), state.turn).pinned.has(square)) {
    return false;
  }
  return listChessMoves(state).filter((move) => originOf(move) === square).every((move) => {
    const flight = stepOf(state, move);
    return WORTH[flight.taken] < worthAt(state, square) && isEnPrise(flight.after, flight.to);
  });
}

/** A guard is forced away, and what it held falls or a pawn promotes. */
function deflects({ setUp, reply, blow }: FollowUp): boolean {
  const promotes = promotionOf(blow.move) !== EMPTY;
  if ((blow.taken === EMPTY && !promotes) || WORTH[blow.taken] > WORTH[blow.role]) return false;
  // A trade that drags a piece away gives nothing up, so it is no deflection.
  const isOffer = WORTH[setUp.taken] < (setUp.role === KNIGHT ? 2 : WORTH[setUp.role]);
  const isForced = setUp.isCheck || reply.to === setUp.to;
  if (!isOffer || !isForced || blow.to === setUp.to || blow.to === reply.to) return false;
  const held = attacksFrom(reply.before, reply.from);
  const heldPawn = promotes && held.includes(blow.from) && (reply.from & 7) === (blow.to & 7);
  return (held.includes(blow.to) || heldPawn) &&
    !attacksFrom(reply.after, reply.to).includes(blow.to);
}

/** A king is drawn into a check, or a queen or rook to where it is lost. */
function attracts({ setUp, reply, blow, next }: FollowUp): boolean {
  if (reply.to !== setUp.to || reply.role < ROOK) return false;
  return attacksFrom(blow.after, blow.to).includes(reply.to) &&
    (reply.role === KING || next?.to === reply.to);
}

/** A recapture is put off for a move. Only the first capture that could be one counts, since later ones end a trade. */
function putsOffRecapture(line: Line): boolean {
  const late = followUpsOf(line).find(({ setUp, reply, blow }) =>
    blow.taken !== EMPTY && blow.to !== setUp.to &&
    !attackersOf(reply.before, blow.to, reply.before.turn).includes(reply.from)
  );
  const capture = late?.setUp.previous;
  if (!late || !capture?.taken || capture.to !== late.blow.to) return false;
  return listChessMoves(capture.after).includes(late.blow.move);
}

function isQuiet(step: Step): boolean {
  const { before, after, to, role, taken, isCheck } = step;
  if (isCheck || taken !== EMPTY || role === KING || isInCheck(before, before.turn)) return false;
  return targetsOf(after, to).length === 0 && !(isPawnMove(step) && advanceOf(step) >= 5);
}

/** A piece takes back along a line that the defender's capture has just cleared. */
function takesThrough({ setUp, reply, blow }: FollowUp): boolean {
  return setUp.to === reply.to && reply.to === blow.to && reply.role !== KING &&
    liesBetween(reply.from, blow.from, blow.to);
}

/** Makes a theme of the mated king's square, its neighbours and the checking pieces. */
function mateWith(test: (state: ChessState, king: number, checkers: number[]) => boolean): Theme {
  return (line) => {
    const last = line.steps[line.steps.length - 1];
    return endsInMate(line) &&
      test(last.after, last.after.soleKing(last.after.turn), checkersAfter(last));
  };
}

function holdsOwnPiece(state: ChessState, square: number): boolean {
  return state.pieceAt(square) !== EMPTY && ownerOf(state.pieceAt(square)) === state.turn;
}

function isSmothered(state: ChessState, king: number, checkers: number[]): boolean {
  return checkers.some((square) => roleOf(state.pieceAt(square)) === KNIGHT) &&
    attacksFrom(state, king).every((square) => holdsOwnPiece(state, square));
}

function isOnBackRank(state: ChessState, king: number, checkers: number[]): boolean {
  const rank = state.turn === WHITE ? 0 : 7;
  const isWall = (square: number): boolean =>
    holdsOwnPiece(state, square) && attackersOf(state, square, state.turn ^ 1).length === 0;
  return king >> 3 === rank && checkers.some((square) => square >> 3 === rank) &&
    attacksFrom(state, king).every((square) => square >> 3 === rank || isWall(square));
}

/** The last of these names stands for any longer mate too. */
function mateIn(moves: number): Theme {
  return (line) => Math.min(line.own.length, 5) === moves && endsInMate(line);
}

const themeTable = (): Record<string, Theme> => ({
  advancedPawn: someMove((step) => isPawnMove(step) && advanceOf(step) >= 6),
  attraction: someFollowUp(attracts),
  backRankMate: mateWith(isOnBackRank),
  deflection: someFollowUp(deflects),
  discoveredAttack: (line) =>
    line.own.some(discoversCheck) || someFollowUp(takesAlongOpenedLine)(line),
  doubleCheck: someMove((step) => checkersAfter(step).length > 1),
  enPassant: someMove(({ before, move }) => isEnPassant(before, move)),
  fork: someThreat(forks),
  hangingPiece: takesLoosePiece,
  intermezzo: putsOffRecapture,
  mate: endsInMate,
  ...Object.fromEntries([1, 2, 3, 4, 5].map((moves) => [`mateIn${moves}`, mateIn(moves)])),
  pin: someMove(pins),
  promotion: someMove(({ move }) => promotionOf(move) !== EMPTY),
  quietMove: someThreat(isQuiet),
  sacrifice: sacrifices,
  skewer: someFollowUp(skewers),
  smotheredMate: mateWith(isSmothered),
  trappedPiece: someFollowUp(winsTrappedPiece),
  xRayAttack: someFollowUp(takesThrough),
});

/** The themes of a line that has at least one move, by the alphabet. */
export function themesOf(line: Line): string[] {
  return Object.entries(themeTable()).flatMap(([name, holds]) => holds(line) ? [name] : []);
}
