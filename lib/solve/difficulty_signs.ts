// What makes a move catch the eye, and a puzzle hard. `difficulty_weights.ts` has what each sign is worth.

import { WHITE } from "../base/color.ts";
import { isInCheck } from "../chess/check.ts";
import { chessBalance, countChessPieces, WORTH } from "../chess/material.ts";
import { promotionOf } from "../chess/move.ts";
import { EMPTY, KING, KNIGHT, PAWN, QUEEN } from "../chess/piece.ts";
import { bestExchange, isEnPrise, lossOn, targetsOf, worthAt } from "../chess/safety.ts";
import { countChessMoves } from "../chess/status.ts";
import { listChessMoves } from "../chess/write_move.ts";
import { endsInMate, gainAt, type Line, type Step, stepOf } from "./steps.ts";
import { themesOf } from "./themes.ts";

/** How much of something there is. True counts as 1. */
export type Signs = Record<string, number | boolean>;

function distance(one: number, other: number): number {
  return Math.max(Math.abs((one & 7) - (other & 7)), Math.abs((one >> 3) - (other >> 3)));
}

/** What a player sees of a move at a glance. */
export function signsOfMove(step: Step): Signs {
  const { before, after, from, to, role, taken, isCheck, previous, move } = step;
  const replies = isCheck ? countChessMoves(after) : 0;
  const loss = lossOn(after, to);
  const net = WORTH[taken] - loss;
  const king = after.soleKing(after.turn);
  const targets = targetsOf(after, to).filter((target) =>
    target !== king && isEnPrise(after, target)
  );
  const threat = Math.max(0, ...targets.map((target) => worthAt(after, target)));
  const advance = ((to >> 3) - (from >> 3)) * (before.turn === WHITE ? 1 : -1);
  const isSafe = net >= 0;
  return {
    check: isCheck,
    safeCheck: isCheck && isSafe,
    mate: isCheck && replies === 0,
    oneReply: replies === 1,
    fork: isSafe && targets.length + Number(isCheck) >= 2,
    threat: isSafe ? Math.sqrt(threat) : 0,
    capture: taken !== EMPTY,
    taken: Math.sqrt(WORTH[taken]),
    gain: Math.sqrt(Math.max(0, net)),
    loss: Math.sqrt(Math.max(0, -net)),
    takesLast: taken !== EMPTY && previous?.to === to,
    samePiece: previous?.previous?.to === from,
    flees: isSafe && role !== KING && isEnPrise(before, from),
    promotes: promotionOf(move) === QUEEN,
    pawnRun: role === PAWN
      ? Math.max(0, Math.abs((to >> 3) - (before.turn === WHITE ? 0 : 7)) - 3)
      : 0,
    pawn: role === PAWN,
    knight: role === KNIGHT,
    queen: role === QUEEN,
    king: role === KING,
    backward: advance < 0,
    sideways: advance === 0,
    length: distance(from, to) / 4,
    farFromKing: distance(to, king) / 4,
  };
}

export function weighed(signs: Signs, weights: Readonly<Record<string, number>>): number {
  let sum = 0;
  for (const name in signs) sum += Number(signs[name]) * (weights[name] ?? 0);
  return sum;
}

/** The signs of every move that the solver could have made instead of one, which comes first. */
export function choicesAt(step: Step): Signs[] {
  const others = listChessMoves(step.before).filter((move) => move !== step.move);
  return [step, ...others.map((move) => stepOf(step.before, move, step.previous))].map(signsOfMove);
}

/** How unlikely the first of some moves is to be tried first, as a negative logarithm. */
export function surpriseOf(
  choices: readonly Signs[],
  weights: Readonly<Record<string, number>>,
): number {
  const appeals = choices.map((signs) => weighed(signs, weights));
  return Math.log(appeals.reduce((sum, appeal) => sum + Math.exp(appeal - appeals[0]), 0));
}

function prefixed(prefix: string, signs: Signs): Signs {
  return Object.fromEntries(
    Object.entries(signs).map(([name, value]) => [`${prefix} ${name}`, value]),
  );
}

/** `surprises` has one for each of the solver's moves. */
export function signsOfLine(line: Line, surprises: readonly number[]): Signs {
  const { own, steps } = line;
  const [first, second = first] = own;
  const last = own[own.length - 1];
  const { before } = first;
  const isMate = endsInMate(line);
  const sum = surprises.reduce((one, other) => one + other);
  const replies = steps.filter((_, at) => at % 2 === 1);
  const choices = replies.map((reply) => Math.log(countChessMoves(reply.before)));
  const gain = Math.max(-9, Math.min(9, gainAt(line, last.after) - bestExchange(last.after)));
  const lead = chessBalance(before) * (before.turn === WHITE ? 1 : -1);

  return {
    base: 1,
    moves: Math.log(own.length),
    oneMove: own.length === 1,
    mateMoves: isMate ? Math.log(own.length) : 0,
    firstSurprise: Math.sqrt(surprises[0]),
    lastSurprise: Math.sqrt(surprises[surprises.length - 1]),
    greatestSurprise: Math.sqrt(Math.max(...surprises)),
    allSurprise: Math.sqrt(sum),
    mateSurprise: isMate ? Math.sqrt(sum) : 0,
    firstDefences: choices[0] ?? 0,
    defences: Math.sqrt(choices.reduce((one, other) => one + other, 0)),
    defenderTakes: replies.filter(({ taken }) => taken !== EMPTY).length / own.length,
    defenderChecks: replies.some(({ isCheck }) => isCheck),
    gain: isMate ? 0 : gain / 3,
    noGain: !isMate && gain <= 0,
    endLead: isMate ? 0 : Math.max(-9, Math.min(9, lead + gain)) / 3,
    pieces: countChessPieces(before) / 16,
    choices: Math.log(countChessMoves(before)),
    inCheck: isInCheck(before, before.turn),
    checks: own.filter(({ isCheck }) => isCheck).length / own.length,
    temptation: Math.sqrt(bestExchange(before)),
    ...prefixed("first", signsOfMove(first)),
    ...own.length > 1 ? prefixed("second", signsOfMove(second)) : {},
    ...prefixed("last", signsOfMove(last)),
    ...Object.fromEntries(themesOf(line).map((theme) => [theme, true])),
  };
}
