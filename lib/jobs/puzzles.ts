// Turns games into puzzles: a short game for each position in which just one move is good.
import { MAX_UNIQUE_KEYS } from "../base/limits.ts";
import type { Options } from "../base/options.ts";
import {
  positionsAlong,
  type SearchLimits,
  searchLimitsOf,
  type Session,
} from "../engines/engine.ts";
import { type Tactic, TacticsSearch } from "../engines/tactics.ts";
import { requireFitForUci } from "../engines/uci.ts";
import { type Score, scoresOf } from "../game/tree/scores.ts";
import type { WholeGame } from "../game/write/write_game.ts";
import { type AnyState, nameOfMove, namesOfLine } from "../notation/packed_state.ts";
import { ruledKey } from "../notation/write_fen.ts";
import type { InputRecord } from "../record/record.ts";
import type { Task } from "../record/task.ts";
import type { GameToAnalyse } from "./annotate.ts";
import { gameToWrite } from "./convert.ts";
import { Holdings } from "./holdings.ts";
import { type Gatherer, type Job, type QuerySpec, querySpecOf } from "./job.ts";
import type { Ledger } from "./ledger.ts";
import { Queries } from "./queries.ts";

export interface PuzzlesSpec extends QuerySpec {
  readonly limits: SearchLimits;
}

/** A game to search, and once it has been, the tactics that it has. */
export interface PuzzleSource extends GameToAnalyse {
  /** The plies that the player and the test allow. */
  readonly plies: readonly number[];
  /** Those that the game came with, which spare a search each. */
  readonly scores: readonly (Score | undefined)[];
  readonly tactics: readonly Tactic[];
}

/** The tags that were true of the source's moves, and would not be of the puzzle's. */
const OWN_TAGS = /^(?:played|missed|plycount|bestmove|currentposition)$/i;

function start(spec: PuzzlesSpec, ledger: Ledger<PuzzleSource>): Task {
  const queries = new Queries(spec, ledger);
  const { context } = queries;
  /** By line of the game at hand. With a player who fits both sides, a line is met twice. */
  const sources = new Map<number, PuzzleSource & { plies: number[] }>();

  function sourceOf(record: InputRecord): PuzzleSource & { plies: number[] } {
    const { replay, game } = record;
    const played = Array.from({ length: replay.plies }, (_, at) => replay.moveTo(at + 1));
    const first = record.chess.at(0).clone();
    requireFitForUci(first);
    const scores = game ? scoresOf(game, first.turn) : [];
    const whole = gameToWrite(record, first, { moves: [] }, ledger);
    return { ...whole, played, plies: [], scores, tactics: [] };
  }

  function choosePlies(record: InputRecord): boolean {
    const { replay } = record;
    const last = replay.countPlies();
    const isOfGame = !queries.test?.choosesPositions;
    if (isOfGame && queries.find(last, last) < 0) return false;
    for (let ply = Math.max(Math.min(1, last), replay.firstNewPly); ply <= last; ply++) {
      if (spec.player !== undefined && replay.at(ply).turn !== context.side) continue;
      if (!isOfGame && queries.find(ply, ply) < 0) continue;
      const source = sources.get(replay.variation) ?? sourceOf(record);
      sources.set(replay.variation, source);
      source.plies.push(ply);
    }
    return false;
  }

  function answer(record: InputRecord): void {
    sources.clear();
    queries.some(record, choosePlies);
    for (const source of sources.values()) ledger.submit(source);
  }

  return { ...queries.task(answer, true), skipsNotes: false };
}

async function wait(
  source: PuzzleSource,
  spec: PuzzlesSpec,
  session: Session,
): Promise<PuzzleSource> {
  const positions = positionsAlong(source.start, source.played);
  const search = new TacticsSearch(positions, source.scores, spec.limits, session);
  const tactics: Tactic[] = [];
  await session.engine.newGame(source.start);
  await session.engine.requireAlternatives();
  for (const ply of source.plies.toSorted((one, other) => one - other)) {
    const tactic = await search.at(ply);
    if (tactic) tactics.push(tactic);
  }
  return { ...source, tactics, warn: session.warn };
}

/** Any mate in one is an answer. */
function isMissed(played: string, solution: readonly string[]): boolean {
  return played !== solution[0] && !played.endsWith("#");
}

function gather(
  _: PuzzlesSpec,
  _ledger: Ledger<never>,
  give: (puzzle: WholeGame<AnyState>) => void,
): Gatherer<PuzzleSource> {
  const used = new Holdings<true>(MAX_UNIQUE_KEYS, "positions in puzzles");

  function add(source: PuzzleSource): void {
    const positions = source.tactics.length > 0 ? positionsAlong(source.start, source.played) : [];
    /** The first move of the solution at each ply. One that is still there a move later is nothing new. */
    const keys = new Map<number, string>();
    for (const { ply, moves } of source.tactics) {
      const { state } = positions[ply];
      const solution = namesOfLine(state, moves);
      keys.set(ply, solution[0]);
      if (used.has(ruledKey(state)) || keys.get(ply - 2) === solution[0]) continue;
      for (const position of positionsAlong(state, moves)) used.add(ruledKey(position.state), true);
      const tags = source.tags.filter(([name]) => !OWN_TAGS.test(name));
      if (ply < source.played.length) {
        const played = nameOfMove(state, source.played[ply]);
        tags.push(["Played", played], ["Missed", String(isMissed(played, solution))]);
      }
      give({ ...source, tags, start: state, line: { moves: solution.map((move) => ({ move })) } });
    }
  }

  return { add };
}

function specOf(options: Options): PuzzlesSpec {
  return {
    ...querySpecOf(options, "chess", "UCI engines play only chess"),
    limits: searchLimitsOf(options),
  };
}

export const job: Job<PuzzlesSpec, PuzzleSource, WholeGame<AnyState>> = {
  specOf,
  start,
  wait,
  gather,
};
