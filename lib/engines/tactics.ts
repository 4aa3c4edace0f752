// Finds the tactics of a chess game that have one answer, by an engine's two best moves.
import { WHITE } from "../base/color.ts";
import { MAX_ENGINE_NODES } from "../base/limits.ts";
import { negated, type Score } from "../base/score.ts";
import { chessBalance } from "../chess/material.ts";
import { capturedRole, NULL_MOVE, targetOf } from "../chess/move.ts";
import { EMPTY } from "../chess/piece.ts";
import type { ChessState } from "../chess/state.ts";
import { hasLegalMove, isCheckmate } from "../chess/status.ts";
import { listChessMoves } from "../chess/write_move.ts";
import { winOf } from "../formats/game/tree/chances.ts";
import { chessKey } from "../formats/notation/write_fen.ts";
import { matesIn, settledGain } from "../solve/steps.ts";
import {
  type GamePosition,
  positionAfter,
  positionsAlong,
  requireLegal,
  type ScoredLine,
  type SearchLimits,
  type Session,
} from "./engine.ts";

// Figures are winning chances, from 0 to 100.

/** The answer must leave the solver in the game: no more than two pawns down. */
const LEAST_CHANCES = 32;
/** A lead of three pawns. */
const WINNING_ANYWAY = 75;
/** What the move before must have given the solver: as much as a mistake does. */
const LEAST_SWING = 10;
/** A quick search may show this much less than a deep one. */
const DOUBT = 5;

/**
 * The second choice must be 15 worse. Ever longer searches reject a smaller gap than `least`, and
 * accept one from `enough`, so that only the close cases take long.
 */
const SEARCHES = [
  { times: 1, plies: 0, least: 10, enough: Infinity },
  { times: 3, plies: 3, least: 14, enough: 24 },
  { times: 8, plies: 5, least: 16, enough: 16 },
];
const MOST_PLIES = 19;
/** From about a pawn ahead the solver plays to win, and below it to hold. */
const WINNING = 60;
/** How many more moves an answer may take to show what is won. */
const MOST_SEQUEL_MOVES = 4;

export interface Tactic {
  readonly ply: number;
  /** The solver's only moves, with the best defence between them. */
  readonly moves: readonly number[];
  /** One way on from there, until the gain is on the board. It ends with a move of the solver's. */
  readonly sequel: readonly number[];
  readonly goal: "win" | "hold";
  /** Whether the game has a next move, which let the chance go. */
  readonly isMissed: boolean;
}

export class TacticsSearch {
  readonly #positions: readonly GamePosition[];
  readonly #scores: (Score | undefined)[];
  readonly #session: Session;
  readonly #quick: SearchLimits;

  /** `scores` are White's, by ply, as far as the game has them. */
  constructor(
    positions: readonly GamePosition[],
    scores: readonly (Score | undefined)[],
    limits: SearchLimits,
    session: Session,
  ) {
    this.#positions = positions;
    this.#scores = [...scores];
    this.#session = session;
    this.#quick = limits;
  }

  /** The tactic that the move to a ply has allowed. A position on its own needs no such move. */
  async at(ply: number): Promise<Tactic | undefined> {
    const state = this.#positions[ply].state as ChessState;
    // A puzzle does not carry its game, so no earlier position may make a move a repetition.
    const position = { state };
    if (listChessMoves(state).length < 2) return undefined;
    const score = await this.#scoreFor(state.turn, ply);
    if (winOf(score) < LEAST_CHANCES - DOUBT) return undefined;
    const before = ply === 0 ? 0 : winOf(await this.#scoreFor(state.turn, ply - 1));
    const isAhead = chessBalance(state) * (state.turn === WHITE ? 1 : -1) > 0;
    // With no more material, even a side that was winning has to find its mate.
    const needsMate = before >= WINNING_ANYWAY;
    if (needsMate && (isAhead || winOf(score) < winOf({ pawns: 5 }))) return undefined;
    if (!needsMate && winOf(score) < before + LEAST_SWING - DOUBT) return undefined;
    const first = await this.#onlyMove(position);
    if (first === undefined) return undefined;
    const isMate = first.score.mate !== undefined;
    if (needsMate ? !isMate : winOf(first.score) < before + LEAST_SWING) return undefined;
    const moves = await this.#lineFrom(position, first);
    const played = this.#positions[ply + 1]?.origin?.move;
    const isMissed = played !== undefined && ![moves[0], ...matesIn(state)].includes(played);
    const isRecapture = moves.length === 1 && isPlainRecapture(this.#positions[ply], moves[0]);
    if (isRecapture && !isMate && !isMissed) return undefined;
    return {
      ply,
      moves,
      sequel: await this.#sequelOf(state, moves, isMate),
      goal: winOf(first.score) >= WINNING ? "win" : "hold",
      isMissed,
    };
  }

  /** The engine's moves after the only ones, up to the mate or the gain. None if it shows neither. */
  async #sequelOf(start: ChessState, moves: number[], isMate: boolean): Promise<number[]> {
    const positions = positionsAlong(start, moves);
    const sequel: number[] = [];
    let position = positions[moves.length];
    const gains = [settledGain(start, position.state as ChessState)];
    const most = isMate ? MOST_PLIES : 2 * (MOST_SEQUEL_MOVES + 1);
    while (sequel.length < most && hasLegalMove(position.state as ChessState)) {
      const [{ moves: [defence, reply] }] = await this.#analyse(position, this.#quick, 1);
      if (reply === undefined) break;
      sequel.push(defence, reply);
      position = positionAfter(positionAfter(position, defence), reply);
      gains.push(settledGain(start, position.state as ChessState));
      if (!isMate && firstLasting(gains, 2) >= 0) break;
    }
    if (isMate && isCheckmate(position.state as ChessState)) return sequel;
    const piece = firstLasting(gains, 2);
    // A pawn that falls only after several moves is not what the answer was about.
    const shown = piece >= 0 ? piece : firstLasting(gains.slice(0, 3), 1);
    return sequel.slice(0, 2 * Math.max(0, shown));
  }

  async #scoreFor(side: number, ply: number): Promise<Score> {
    const position = { state: this.#positions[ply].state };
    let score = this.#scores[ply];
    if (score === undefined) {
      const [best] = await this.#analyse(position, this.#quick, 1);
      score = position.state.turn === WHITE ? best.score : negated(best.score);
      this.#scores[ply] = score;
    }
    return side === WHITE ? score : negated(score);
  }

  async #analyse(
    position: GamePosition,
    limits: SearchLimits,
    count: number,
  ): Promise<ScoredLine[]> {
    const lines = await this.#session.engine.analyse(position, limits, count);
    this.#session.onPosition();
    requireLegal(lines[0]);
    return lines;
  }

  /** The best line, if it holds and no other move does nearly as well. All mates in one count as one. */
  async #onlyMove(position: GamePosition): Promise<ScoredLine | undefined> {
    const state = position.state as ChessState;
    const count = Math.max(1, matesIn(state).length) + 1;
    if (count > listChessMoves(state).length) return undefined;
    const { nodes, depth } = this.#quick;
    for (const { times, plies, least, enough } of SEARCHES) {
      const limits = {
        nodes: nodes && Math.min(times * nodes, MAX_ENGINE_NODES),
        depth: depth && depth + plies,
      };
      const lines = await this.#analyse(position, limits, count);
      const [best] = lines;
      if (lines.length < count) return undefined;
      const gap = winOf(best.score) - winOf(lines[count - 1].score);
      if (gap < least) return undefined;
      if (gap >= enough) return winOf(best.score) >= LEAST_CHANCES ? best : undefined;
    }
  }

  /** Follows the best defence for as long as the solver has just one good move. */
  async #lineFrom(position: GamePosition, first: ScoredLine): Promise<number[]> {
    const moves: number[] = [];
    const seen = new Set([chessKey(position.state as ChessState)]);
    let length = 1;
    let line: readonly number[] = first.moves;
    for (;;) {
      moves.push(line[0]);
      position = positionAfter(position, line[0]);
      if (!hasLegalMove(position.state as ChessState)) return moves;
      const defence = line[1] ?? (await this.#analyse(position, this.#quick, 1))[0].moves[0];
      if (moves.length >= MOST_PLIES) break;
      moves.push(defence);
      position = positionAfter(position, defence);
      const state = position.state as ChessState;
      if (seen.has(chessKey(state))) break;
      seen.add(chessKey(state));
      const legal = listChessMoves(state);
      const mates = matesIn(state);
      // An only legal move carries the line on, but is nothing to end on.
      if (mates.length === 0 && legal.length < 2) {
        line = legal;
        if (legal.length === 0) break;
        continue;
      }
      line = mates.length > 0 ? mates : (await this.#onlyMove(position))?.moves ?? [];
      if (line.length === 0) break;
      length = moves.length + 1;
    }
    return moves.slice(0, length);
  }
}

/** The place of the first gain of at least so much that is about the same a move later, or -1. */
function firstLasting(gains: readonly number[], least: number): number {
  return gains.findIndex((gain, at) =>
    Math.min(gain, gains[at + 1]) >= least && Math.abs(gains[at + 1] - gain) < 2
  );
}

/** Where several pieces can take back, the choice is a puzzle. */
function isPlainRecapture({ state, origin }: GamePosition, move: number): boolean {
  if (origin === undefined || origin.move === NULL_MOVE) return false;
  const hasTaken = capturedRole(origin.position.state as ChessState, origin.move) !== EMPTY;
  const square = targetOf(origin.move);
  const recaptures = listChessMoves(state as ChessState).filter((one) => targetOf(one) === square);
  return hasTaken && targetOf(move) === square && recaptures.length === 1;
}
