// What a job may ask of an engine, whatever protocol that speaks.
import { UsageError } from "../base/errors.ts";
import { type Options, timeLimitOf } from "../base/options.ts";
import { counted, quoted } from "../base/printable.ts";
import type { Score } from "../base/score.ts";
import { type AnyState, playMove } from "../formats/notation/packed_state.ts";

/** An engine has failed, and is not to be asked again. */
export class EngineError extends Error {}

/** An engine cannot be set up as asked, so starting it again would not help. */
export class SetUpError extends EngineError {}

/** A position, with the game that led to it. */
export interface GamePosition {
  readonly state: AnyState;
  /** The position before, and the move that was played there. The first has none. */
  readonly origin?: { readonly position: GamePosition; readonly move: number };
}

/** The search ends at the first of these limits that it reaches. */
export interface SearchLimits {
  readonly nodes?: number;
  readonly depth?: number;
}

export interface ScoredLine {
  /** For the side to move. */
  readonly score: Score;
  /** The engine's line, up to its first illegal move. */
  readonly moves: readonly number[];
  /** What the engine called its first move, for a message if that is illegal. */
  readonly firstName: string;
}

export interface Engine {
  /** Makes the engine forget earlier games. A `RuleError` says that it cannot play this one. */
  newGame(start: AnyState): Promise<void>;
  /** Refuses an engine that can give only its best move. */
  requireAlternatives(): Promise<void>;
  /** The best so many lines, the best first. The side to move must have that many legal moves. */
  analyse(position: GamePosition, limits: SearchLimits, count?: number): Promise<ScoredLine[]>;
}

/** What a job is lent while it works on one game. */
export interface Session {
  readonly engine: Engine;
  warn(reason: string): void;
  /** Counts a position that has been analysed. */
  onPosition(): void;
}

export interface EngineSettings {
  readonly options: readonly (readonly [name: string, value: string])[];
  /** The time limit for one position. */
  readonly seconds: number;
}

/** An engine may have large files to load, however short its searches are. */
export const LEAST_SET_UP_SECONDS = 5;
/** The earlier moves that are sent with a position. They cover any repetition before a draw by rule. */
const MOST_HISTORY_PLIES = 200;
const DEFAULT_NODES = 200_000;
const DEFAULT_SECONDS = 60;

export function searchLimitsOf(options: Options): SearchLimits {
  const depth = options.whole("depth");
  const nodes = options.whole("nodes");
  return { depth, nodes: nodes ?? (depth ? undefined : DEFAULT_NODES) };
}

export function refuseEngineOptions(options: Options): void {
  const names = ["nodes", "depth", "timeLimit", ...options.areFlags ? ["option", "engineDir"] : []];
  const given = names.find((name) => options.has(name));
  if (given) throw new UsageError(`${options.nameOf(given)} goes with an engine`);
}

export function engineSettingsOf(options: Options): EngineSettings {
  const texts = options.areFlags
    ? options.texts("option")
    : Object.entries(options.value("options") ?? {}).map(([name, value]) => `${name}=${value}`);
  const pairs = texts.map((text): [string, string] => {
    const [, name, value] = /^\s*([^=]*[^=\s])\s*=(.*)$/.exec(text) ?? [];
    // A line break would start another command.
    if (name !== undefined && !/\p{Cc}/u.test(text)) return [name, value.trim()];
    throw new UsageError(`an engine's option is NAME=VALUE, on one line, not ${quoted(text)}`);
  });
  return { options: pairs, seconds: timeLimitOf(options, DEFAULT_SECONDS) };
}

/** A game's first position, and the one after each move. */
export function positionsAlong(start: AnyState, moves: readonly number[]): GamePosition[] {
  const positions: GamePosition[] = [{ state: start }];
  for (const [ply, move] of moves.entries()) positions.push(positionAfter(positions[ply], move));
  return positions;
}

/** The latest moves, in an engine's notation, and where they start. `nameOf` gives none for a move to stop at. */
export function historyOf(
  position: GamePosition,
  nameOf: (state: AnyState, move: number) => string | undefined,
): { base: AnyState; moves: string[] } {
  const moves: string[] = [];
  while (position.origin && moves.length < MOST_HISTORY_PLIES) {
    const name = nameOf(position.origin.position.state, position.origin.move);
    if (name === undefined) break;
    moves.unshift(name);
    position = position.origin.position;
  }
  return { base: position.state, moves };
}

export function nonsense(text: string): EngineError {
  return new EngineError(`the engine's answer ${quoted(text)} makes no sense`);
}

/** A job that builds on an engine's choice cannot pass over one that is illegal. */
export function requireLegal({ moves, firstName }: ScoredLine): void {
  if (moves.length > 0) return;
  throw new EngineError(`the engine chose ${quoted(firstName)}, which is illegal`);
}

/** The last position's move may come again so late that the next search is under way. */
export function isStale(best: ScoredLine, expected: string | undefined, lastName: string): boolean {
  const { firstName, moves } = best;
  return firstName === lastName && moves.length === 0 && (expected ?? firstName) !== firstName;
}

export function surplusMove(word: string): EngineError {
  return new EngineError(`the engine gave a second ${word} for one position`);
}

/** The options to set: the usual ones that the engine has, and then the user's, which it must have. */
export function optionsToSet(
  usual: EngineSettings["options"],
  { options }: EngineSettings,
  isOffered: (name: string) => boolean,
): EngineSettings["options"] {
  const unknown = options.find(([name]) => !isOffered(name));
  if (unknown) throw new SetUpError(`the engine has no option ${quoted(unknown[0])}`);
  return [...usual.filter(([name]) => isOffered(name)), ...options];
}

/** A search that was to be long, and that the engine ended at once, is no analysis. */
export function requireDepth(
  reached: { readonly depth?: number; readonly nodes?: number; readonly score: Score },
  { depth: wanted = Infinity, nodes: allowed = Infinity }: SearchLimits,
): void {
  const { depth = Infinity, nodes = Infinity, score } = reached;
  if (depth > 1 || wanted === 1 || 10 * nodes >= allowed || score.mate !== undefined) return;
  throw new EngineError(
    `the engine stopped at depth 1, after ${counted(nodes, "node")}, which is no analysis`,
  );
}

/** An engine that knows the limit stops within this, and so is never stopped at a moment that varies. */
export function isPastNodes(nodes: number, limits: SearchLimits): boolean {
  return nodes > 1.05 * (limits.nodes ?? Infinity) + 5000;
}

export function positionAfter(position: GamePosition, move: number): GamePosition {
  const state = position.state.clone();
  playMove(state, move);
  return { state, origin: { position, move } };
}
