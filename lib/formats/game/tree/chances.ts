// What a score means for the players' chances, and when a move has thrown some away.
import { WHITE } from "../../../base/color.ts";
import { negated, type Score } from "../../../base/score.ts";
import { ChessState } from "../../../chess/state.ts";
import { countChessMoves, isCheckmate, isStalemate } from "../../../chess/status.ts";
import { countDraughtsMoves } from "../../../draughts/legal_moves.ts";
import type { AnyState } from "../../notation/packed_state.ts";

/** The grades of a bad move, the worst first, with their NAGs. */
export const GRADES = [
  { name: "blunder", nag: 4 },
  { name: "mistake", nag: 2 },
  { name: "inaccuracy", nag: 6 },
] as const;

export type Grade = typeof GRADES[number];

/** A family's constants. Leads are in hundredths of a pawn or man. */
export interface Scale {
  readonly steepness: number;
  /** The largest lead that counts in a judgement. */
  readonly judgedLead: number;
  /** The least fall in chances that earns each grade. */
  readonly leastLoss: Readonly<Record<Grade["name"], number>>;
  /** A forced win that is lost or allowed is no worse a grade than this, beside a lead over these. */
  readonly settledLead: { readonly mistake: number; readonly inaccuracy: number };
}

/** Lichess's constants. It fitted the curve to the results of its games. */
export const CHESS_SCALE: Scale = {
  steepness: 0.00368208,
  judgedLead: Infinity,
  leastLoss: { blunder: 15, mistake: 10, inaccuracy: 5 },
  settledLead: { mistake: 700, inaccuracy: 999 },
};

/** The constants of lidraughts. */
export const DRAUGHTS_SCALE: Scale = {
  steepness: 0.004,
  judgedLead: 1000,
  leastLoss: { blunder: 15, mistake: 7.5, inaccuracy: 3.75 },
  settledLead: { mistake: 600, inaccuracy: 999 },
};

function scaleOf(state: AnyState): Scale {
  return state instanceof ChessState ? CHESS_SCALE : DRAUGHTS_SCALE;
}

/** Whether the side to move has lost: by checkmate, or in draughts for want of a move. */
export function isLost(state: AnyState): boolean {
  return state instanceof ChessState ? isCheckmate(state) : countDraughtsMoves(state) === 0;
}

export function isDrawn(state: AnyState): boolean {
  return state instanceof ChessState && isStalemate(state);
}

function countMoves(state: AnyState): number {
  return state instanceof ChessState ? countChessMoves(state) : countDraughtsMoves(state);
}

const MOST_CENTIPAWNS = 1000;

/** A position, with its score for White if it has one. */
export interface Scored {
  readonly state: AnyState;
  readonly score: Score | undefined;
}

/** A score in centipawns, held within a cap. A mate counts as the cap. */
export function centipawnsOf({ mate, pawns = 0 }: Score, cap: number = MOST_CENTIPAWNS): number {
  if (mate !== undefined) return mate === 0 ? 0 : Math.sign(mate) * cap;
  return Math.max(-cap, Math.min(cap, 100 * pawns));
}

function curve(centipawns: number, { steepness }: Scale): number {
  return 100 / (1 + Math.exp(-steepness * centipawns));
}

/** The capped chances, from 0 to 100, of the side that a score is for. */
export function winOf(score: Score, scale: Scale = CHESS_SCALE): number {
  return curve(centipawnsOf(score), scale);
}

/** White's chances from 0 to 100, given a position's score if it has one. A game's end needs none. */
export function chancesOf(state: AnyState, score: Score | undefined): number | undefined {
  if (isLost(state)) return state.turn === WHITE ? 0 : 100;
  if (isDrawn(state)) return 50;
  return score && winOf(score, scaleOf(state));
}

/** How far a move lowered a figure of White's, as its mover sees it. */
export function lossOf(mover: number, before: number, after: number): number {
  return Math.max(0, mover === WHITE ? before - after : after - before);
}

function faultBeside(lead: number, { settledLead }: Scale): Grade["name"] {
  if (lead > settledLead.inaccuracy) return "inaccuracy";
  return lead > settledLead.mistake ? "mistake" : "blunder";
}

/** Judges a move by its mover's scores. */
function faultBetween(before: Score, after: Score, scale: Scale): Grade["name"] | undefined {
  const from = centipawnsOf(before, scale.judgedLead);
  const to = centipawnsOf(after, scale.judgedLead);
  if (before.mate !== undefined) {
    if (from <= 0) return undefined;
    if (after.mate === undefined) return faultBeside(to, scale);
    return to < 0 ? "blunder" : undefined;
  }
  if (after.mate !== undefined) return to < 0 ? faultBeside(-from, scale) : undefined;
  const loss = curve(from, scale) - curve(to, scale);
  return GRADES.find(({ name }) => loss >= scale.leastLoss[name])?.name;
}

/**
 * Judges the move between two positions as Lichess or lidraughts does. It gives `null` for a sound
 * move, and `undefined` if a score is missing. A move that wins the game and an only legal move are
 * sound, and a stalemate scores 0.
 */
export function gradeOf(before: Scored, after: Scored): Grade | null | undefined {
  if (before.score === undefined) return undefined;
  if (isLost(after.state)) return null;
  const reached = isDrawn(after.state) ? { pawns: 0 } : after.score;
  if (reached === undefined) return undefined;
  const scale = scaleOf(before.state);
  const found = before.state.turn === WHITE
    ? faultBetween(before.score, reached, scale)
    : faultBetween(negated(before.score), negated(reached), scale);
  if (found === undefined || countMoves(before.state) === 1) return null;
  return GRADES.find(({ name }) => name === found);
}
