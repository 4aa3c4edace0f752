// A draughts engine, spoken to by version 2 of the Hub protocol, which Scan 3.1 defines.
import { RuleError } from "../base/errors.ts";
import { MAX_ENGINE_OPTIONS } from "../base/limits.ts";
import { quoted } from "../base/printable.ts";
import { negated, type Score } from "../base/score.ts";
import { kingRunLength } from "../draughts/king_runs.ts";
import { findLegalMoves } from "../draughts/legal_moves.ts";
import { MoveList } from "../draughts/move_list.ts";
import type { DraughtsState } from "../draughts/state.ts";
import { centipawnsOf } from "../formats/game/tree/chances.ts";
import { type AnyState, listMoves, movesNamed } from "../formats/notation/packed_state.ts";
import type { Conversation } from "./conversation.ts";
import {
  type Engine,
  EngineError,
  type EngineSettings,
  type GamePosition,
  historyOf,
  isPastNodes,
  isStale,
  LEAST_SET_UP_SECONDS,
  nonsense,
  optionsToSet,
  positionAfter,
  requireDepth,
  type ScoredLine,
  type SearchLimits,
  SetUpError,
  surplusMove,
} from "./engine.ts";

/** A book gives moves without scores, and several threads give other scores each time. */
const USUAL_OPTIONS = [["book", "false"], ["threads", "1"]] as const;
/**
 * Scan counts a win down from 100 men, by a hundredth for each ply. One from its database counts
 * down from 90, by the plies until that is reached, and no evaluation is over 80.
 */
const WIN = 100;
const DATABASE_WIN = 90;
const LEAST_WIN = 80;

const legalMoves = /* @__PURE__ */ new MoveList();

/** The `name=value` pairs of a line. */
function fieldsOf(line: string): Record<string, string | undefined> {
  const pairs = [...line.matchAll(/([^\s="]+)=(?:"([^"]*)"|(\S*))/g)];
  return Object.fromEntries(pairs.map(([, name, inQuotes, plain]) => [name, inQuotes ?? plain]));
}

/** A capture is its two ends and then its victims, which may come in any order. */
function inOrder(name: string): string {
  const [from, to, ...victims] = name.split("x");
  return victims.length === 0 ? name : [from, to, ...victims.sort()].join("x");
}

function hubName(state: AnyState, move: number): string {
  const { squares } = (state as DraughtsState).variant;
  const { path, victims } = findLegalMoves(state as DraughtsState, legalMoves).squaresOf(move);
  const numbers = [path[0], path[path.length - 1], ...victims].map((one) =>
    squares.indexOf(one) + 1
  );
  return inOrder(numbers.join(victims.length > 0 ? "x" : "-"));
}

/**
 * Only a king's quiet move can be undone, so the history starts behind the last other move. But
 * Frisian's count of a king's moves lasts through the other side's.
 */
function rememberedName(before: AnyState, move: number): string | undefined {
  const state = before as DraughtsState;
  const moves = findLegalMoves(state, legalMoves);
  const isReversible = !moves.areCaptures && state.isKing(moves.originOf(move));
  const isCounting = kingRunLength(state, state.turn ^ 1) > 0 && state.hasMen(state.turn ^ 1);
  return isReversible || isCounting ? hubName(state, move) : undefined;
}

function positionCommand(position: GamePosition): string {
  const { base, moves } = historyOf(position, rememberedName);
  const state = base as DraughtsState;
  const letters = state.variant.squares.map((square) =>
    state.isFree(square) ? "e" : (state.isKing(square) ? "WB" : "wb")[state.ownerAt(square)]
  );
  const history = moves.length > 0 ? ` moves="${moves.join(" ")}"` : "";
  return `pos pos=${"WB"[state.turn]}${letters.join("")}${history}`;
}

function scoreOf(text: string): Score {
  if (!/^[-+]?\d{1,9}(?:\.\d*)?$/.test(text)) throw nonsense(`score=${text}`);
  const men = Number(text);
  if (Math.abs(men) <= LEAST_WIN) return { pawns: men + 0 };
  const plies = Math.round(
    100 * ((Math.abs(men) > DATABASE_WIN ? WIN : DATABASE_WIN) - Math.abs(men)),
  );
  return { mate: Math.sign(men) * Math.max(1, Math.ceil(plies / 2)) };
}

export class HubEngine implements Engine {
  readonly #conversation: Conversation;
  readonly #settings: EngineSettings;
  /** Each parameter that the engine has, with the values that it lists. */
  #offered: Map<string, string[]> | undefined;
  #isStarted = false;
  #lastBest = "";

  constructor(conversation: Conversation, settings: EngineSettings) {
    this.#conversation = conversation;
    this.#settings = settings;
  }

  /** All of an engine's games must have the same rules, since those are set before it starts. */
  async newGame(start: AnyState): Promise<void> {
    if (!this.#isStarted) await this.#start((start as DraughtsState).variant.name);
    this.#conversation.send("new-game");
    await this.#ready();
  }

  /** Each other move is searched by itself. */
  requireAlternatives(): Promise<void> {
    return Promise.resolve();
  }

  async analyse(
    position: GamePosition,
    limits: SearchLimits,
    count: number = 1,
  ): Promise<ScoredLine[]> {
    const best = await this.#search(position, limits);
    const others: ScoredLine[] = [];
    for (const move of count > 1 ? listMoves(position.state) : []) {
      if (move === best.moves[0]) continue;
      const next = positionAfter(position, move);
      const reply = listMoves(next.state).length > 0 ? await this.#search(next, limits) : undefined;
      const score = reply ? negated(reply.score) : { mate: 1 };
      others.push({
        score,
        moves: [move, ...reply?.moves ?? []],
        firstName: hubName(position.state, move),
      });
    }
    others.sort((one, other) => centipawnsOf(other.score) - centipawnsOf(one.score));
    return [best, ...others].slice(0, count);
  }

  async #search(position: GamePosition, limits: SearchLimits): Promise<ScoredLine> {
    const { state } = position;
    const { nodes, depth } = limits;
    let info: ReturnType<typeof fieldsOf> = {};
    this.#conversation.send(positionCommand(position));
    this.#conversation.send(
      `level${depth ? ` depth=${depth}` : ""}${nodes ? ` nodes=${nodes}` : ""}`,
    );
    const answer = await this.#ask("go analyze", "done", (line) => {
      const fields = line.startsWith("info ") ? fieldsOf(line) : {};
      if (fields.score !== undefined) info = fields;
      if (isPastNodes(Number(fields.nodes), limits)) this.#conversation.stopSearch();
    });
    const best = inOrder(fieldsOf(answer).move ?? "");
    if (!/^\d+(?:-\d+|(?:x\d+)+)$/.test(best)) throw nonsense(answer);
    if (info.score === undefined) throw new EngineError("the engine gave a move but no score");
    const score = scoreOf(info.score);
    const line = info.pv?.split(/\s+/).map(inOrder) ?? [];
    const moves = movesNamed(state, line[0] === best ? line : [best], hubName);
    const found = { score, moves, firstName: best };
    if (isStale(found, line[0], this.#lastBest)) throw surplusMove("done");
    this.#lastBest = best;
    const reached = {
      depth: Number(info.depth) || undefined,
      nodes: Number(info.nodes) || undefined,
      score,
    };
    if (listMoves(state).length > 1) requireDepth(reached, limits);
    await this.#ready();
    return found;
  }

  async #greet(): Promise<Map<string, string[]>> {
    const offered = new Map<string, string[]>();
    await this.#ask("hub", "wait", (line) => {
      if (/^unknown command/i.test(line)) {
        throw new SetUpError("draughts needs an engine that speaks Hub, and this is none");
      }
      const { name, values = "" } = fieldsOf(line);
      if (!line.startsWith("param ") || !name || offered.size >= MAX_ENGINE_OPTIONS) return;
      offered.set(name, values.split(" "));
    });
    return offered;
  }

  async #start(rules: string): Promise<void> {
    const offered = this.#offered ?? await this.#greet();
    this.#offered = offered;
    const variant = rules === "international" ? "normal" : rules;
    if (!(offered.get("variant") ?? ["normal"]).includes(variant)) {
      throw new RuleError(`the engine does not play ${rules} draughts`);
    }
    if (this.#settings.options.some(([name]) => name === "variant")) {
      throw new SetUpError("the engine's variant is chosen by each game's rules");
    }
    const usual = [["variant", variant] as const, ...USUAL_OPTIONS];
    for (const [name, value] of optionsToSet(usual, this.#settings, (name) => offered.has(name))) {
      if (value.includes('"')) throw new SetUpError("Hub has no way to send a quotation mark");
      this.#conversation.send(
        `set-param name=${name} value=${/^[^\s=]+$/.test(value) ? value : `"${value}"`}`,
      );
    }
    await this.#ask("init", "ready");
    this.#isStarted = true;
  }

  /** No search is under way, so a move that comes now would be taken for the next position's. */
  async #ready(): Promise<void> {
    await this.#ask("ping", "pong", (line) => {
      if (/^done\b/.test(line)) throw surplusMove("done");
    });
  }

  /** An engine that reports an error may search on, in another position, so none is passed over. */
  #ask(command: string, last: string, listen?: (line: string) => void): Promise<string> {
    const isSearch = last === "done";
    const seconds = Math.max(this.#settings.seconds, isSearch ? 0 : LEAST_SET_UP_SECONDS);
    const hear = (line: string): void => {
      if (!/^error\b/.test(line)) return listen?.(line);
      throw new EngineError(
        `the engine reports an error: ${quoted(fieldsOf(line).message ?? line)}`,
      );
    };
    return this.#conversation.ask({ command, last, seconds, isSearch, hear });
  }
}
