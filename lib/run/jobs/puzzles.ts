// Turns games into puzzles: a short game for each position in which just one move is good.
// In chess an engine finds them. In draughts they are the shots, and an engine can only reject some.
import { RuleError } from "../../base/errors.ts";
import { MAX_UNIQUE_KEYS } from "../../base/limits.ts";
import type { Score } from "../../base/score.ts";
import { ChessState } from "../../chess/state.ts";
import { countDraughtsMoves } from "../../draughts/legal_moves.ts";
import type { DraughtsState } from "../../draughts/state.ts";
import { draughtsBalance } from "../../draughts/worth.ts";
import {
  positionsAlong,
  requireLegal,
  type SearchLimits,
  searchLimitsOf,
  type Session,
} from "../../engines/engine.ts";
import { type Tactic, TacticsSearch } from "../../engines/tactics.ts";
import { requireFitForUci } from "../../engines/uci.ts";
import { centipawnsOf } from "../../formats/game/tree/chances.ts";
import { scoresOf } from "../../formats/game/tree/scores.ts";
import type { WholeGame } from "../../formats/game/write/write_game.ts";
import {
  type AnyState,
  listMoves,
  movesNamed,
  namesOfLine,
  type PackedState,
  packState,
  unpackState,
} from "../../formats/notation/packed_state.ts";
import { ruledKey } from "../../formats/notation/write_fen.ts";
import type { InputRecord } from "../../formats/record/record.ts";
import type { Task } from "../../formats/record/task.ts";
import type { SearchListener } from "../../solve/budget.ts";
import { findShot, missesShot } from "../../solve/shot.ts";
import { lineFrom, onlyTakesLoosePiece } from "../../solve/steps.ts";
import { gameToWrite } from "./convert.ts";
import { Holdings } from "./holdings.ts";
import { type Gatherer, type Job, type QuerySpec, querySpecOf } from "./job.ts";
import type { Ledger } from "./ledger.ts";
import { puzzleGame } from "./puzzle_game.ts";
import { Queries } from "./queries.ts";
import { numberWantedOf, type Ordering } from "./ordering.ts";
import { Sorter } from "./sorter.ts";

export interface PuzzlesSpec extends QuerySpec, Ordering {
  readonly limits: SearchLimits;
  readonly keepsLoose: boolean;
  readonly hasEngine?: boolean;
}

/** A game, and the tactics that have been found in it. */
export interface PuzzleSource extends Pick<WholeGame<AnyState>, "tags" | "result" | "isPortable"> {
  readonly start: PackedState;
  readonly played: readonly number[];
  /** The plies that the player and the test allow. */
  readonly plies: number[];
  /** Those that the game came with, which spare a search each. */
  readonly scores: readonly (Score | undefined)[];
  readonly tactics: Tactic[];
}

/** A tactic, with the names of its moves. */
type Found = Tactic & { readonly names: readonly string[] };

/** By this much of a man an engine must prefer a shot's key to every other move. */
const LEAST_SHOT_GAP = 50;

function shotAt(
  record: InputRecord,
  ply: number,
  onSearch: SearchListener | undefined,
): Tactic | undefined {
  const replay = record.draughts;
  const state = replay.at(ply).clone();
  const shot = findShot(state, onSearch);
  if (shot?.keys.length !== 1 || listMoves(state).length < 2) return undefined;
  const moves = movesNamed(state, shot.variation);
  if (!endsAhead(state, moves)) return undefined;
  if (moves.length % 2 === 0) moves.pop();
  const isMissed = ply < replay.plies && missesShot(state, replay.moveName(ply + 1), onSearch);
  return { ply, moves, sequel: [], goal: "win", isMissed };
}

/** A shot that only wins back what was given finishes an exchange, and is no puzzle. */
function endsAhead(start: DraughtsState, moves: readonly number[]): boolean {
  const end = positionsAlong(start, moves)[moves.length].state as DraughtsState;
  return draughtsBalance(end, start.turn) > 0 || countDraughtsMoves(end) === 0;
}

/** Whether a tactic is an earlier one of its game that is still there, or the rest of one. */
function repeats(tactic: Found, earlier: Found, isChess: boolean): boolean {
  const gap = tactic.ply - earlier.ply;
  const hasSameKey = tactic.names[0] === earlier.names[0];
  if (isChess) return hasSameKey && gap === 2;
  const isUnderWay = !earlier.isMissed && gap < earlier.names.length;
  const isTail = earlier.names.slice(-tactic.names.length).join() === tactic.names.join();
  return gap % 2 === 0 && (hasSameKey || isUnderWay || isTail);
}

function start(spec: PuzzlesSpec, ledger: Ledger<PuzzleSource>): Task {
  const queries = new Queries(spec, ledger);
  /** By line of the game at hand. With a player who fits both sides, a line is met twice. */
  const sources = new Map<number, PuzzleSource>();

  function sourceOf(record: InputRecord): PuzzleSource {
    const { replay, game } = record;
    const played = Array.from({ length: replay.plies }, (_, at) => replay.moveTo(at + 1));
    const first = replay.at(0);
    const isChess = first instanceof ChessState;
    if (isChess) requireFitForUci(first);
    const scores = game && isChess ? scoresOf(game, first.turn) : [];
    const { tags, result, isPortable } = gameToWrite(record, first, { moves: [] }, ledger);
    return {
      tags,
      result,
      isPortable,
      start: packState(first),
      played,
      plies: [],
      scores,
      tactics: [],
    };
  }

  function choosePlies(record: InputRecord): boolean {
    const { replay } = record;
    const isChess = record.family === "chess";
    if (isChess && !spec.hasEngine) throw new RuleError("chess puzzles need a UCI engine");
    const last = replay.countPlies();
    const isOfGame = !queries.test?.choosesPositions;
    if (isOfGame && queries.find(last, last) < 0) return false;
    // In a chess game a puzzle follows a mistake, and no move leads to the first position.
    const first = Math.max(replay.firstNewPly, Number(isChess && last > 0));
    for (let ply = first; ply <= last; ply++) {
      if (spec.player !== undefined && replay.at(ply).turn !== queries.context.side) continue;
      if (!isOfGame && queries.find(ply, ply) < 0) continue;
      const shot = isChess ? undefined : shotAt(record, ply, ledger.onSearch);
      if (!isChess && !shot) continue;
      const source = sources.get(replay.variation) ?? sourceOf(record);
      sources.set(replay.variation, source);
      if (shot) source.tactics.push(shot);
      else source.plies.push(ply);
    }
    return false;
  }

  function answer(record: InputRecord): void {
    sources.clear();
    queries.some(record, choosePlies);
    for (const source of sources.values()) ledger.submit(source);
  }

  return { ...queries.task(answer, { screens: true }), skipsNotes: false, isSlow: !spec.hasEngine };
}

async function wait(
  source: PuzzleSource,
  spec: PuzzlesSpec,
  session: Session,
): Promise<PuzzleSource> {
  const { engine } = session;
  const positions = positionsAlong(unpackState(source.start), source.played);
  const search = new TacticsSearch(positions, source.scores, spec.limits, session);
  const tactics: Tactic[] = [];
  await engine.newGame(positions[0].state);
  await engine.requireAlternatives();
  for (const ply of source.plies.toSorted((one, other) => one - other)) {
    const tactic = await search.at(ply);
    if (tactic === undefined) continue;
    const line = lineFrom(positions[ply].state as ChessState, [...tactic.moves, ...tactic.sequel]);
    const isWanted = spec.keepsLoose || tactic.isMissed || source.played.length === 0;
    if (isWanted || !onlyTakesLoosePiece(line)) tactics.push(tactic);
  }
  for (const shot of source.tactics) {
    const [best, second] = await engine.analyse(positions[shot.ply], spec.limits, 2);
    session.onPosition();
    requireLegal(best);
    const gap = centipawnsOf(best.score) - centipawnsOf(second.score);
    if (best.moves[0] === shot.moves[0] && gap >= LEAST_SHOT_GAP) tactics.push(shot);
  }
  return { ...source, tactics };
}

function gather(
  spec: PuzzlesSpec,
  ledger: Ledger<never>,
  give: (puzzle: WholeGame<AnyState>) => void,
): Gatherer<PuzzleSource> {
  const used = new Holdings<true>(MAX_UNIQUE_KEYS, "positions in puzzles");

  const sorter = new Sorter(spec, ledger, give);

  function add(source: PuzzleSource): void {
    if (source.tactics.length === 0) return;
    const positions = positionsAlong(unpackState(source.start), source.played);
    const found: Found[] = [];
    for (const tactic of source.tactics.sort((one, other) => one.ply - other.ply)) {
      const position = positions[tactic.ply];
      const { state } = position;
      const named = { ...tactic, names: namesOfLine(state, tactic.moves) };
      const isRepeat = found.some((one) => repeats(named, one, state instanceof ChessState));
      found.push(named);
      if (isRepeat || used.has(ruledKey(state))) continue;
      for (const later of positionsAlong(state, [...tactic.moves, ...tactic.sequel])) {
        used.add(ruledKey(later.state), true);
      }
      sorter.add({ content: puzzleGame(source, position, tactic, source.played[tactic.ply]) });
    }
  }

  return { add, finish: () => sorter.finish() };
}

export const job: Job<PuzzlesSpec, PuzzleSource, WholeGame<AnyState>> = {
  url: () => import.meta.url,
  specOf: (options) => ({
    ...querySpecOf(options),
    ...numberWantedOf(options),
    limits: searchLimitsOf(options),
    keepsLoose: options.isOn("keepLoose"),
  }),
  start,
  wait,
  gather,
};
