// A chess engine, spoken to by the Universal Chess Interface.
import { BLACK, playerName, WHITE } from "../base/color.ts";
import { RuleError } from "../base/errors.ts";
import { MAX_ENGINE_OPTIONS } from "../base/limits.ts";
import { quoted } from "../base/printable.ts";
import type { Score } from "../base/score.ts";
import { mostChecks, requirePlayable } from "../chess/check.ts";
import { countPieces } from "../chess/material.ts";
import { NULL_MOVE } from "../chess/move.ts";
import { EMPTY, ownerOf, PAWN, roleOf } from "../chess/piece.ts";
import type { ChessState } from "../chess/state.ts";
import { listChessMoves, writeUci } from "../chess/write_move.ts";
import { isOpening } from "../formats/game/write/write_game.ts";
import { type AnyState, movesNamed } from "../formats/notation/packed_state.ts";
import { chessFen } from "../formats/notation/write_fen.ts";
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
  requireDepth,
  type ScoredLine,
  type SearchLimits,
  SetUpError,
  surplusMove,
} from "./engine.ts";

const MOVE = /^[a-h][1-8][a-h][1-8][qrbn]?$/;
const CHESS960 = "UCI_Chess960";
/** Ethereal 12 knows no limit of nodes. With no other limit it takes its clock for 0, and moves at once. */
const UNREACHED_DEPTH = 60;
/** Some engines print no lines at the lowest depths. */
const TRIAL: SearchLimits = { depth: 6, nodes: 50_000 };
/** A book gives moves without scores, and several threads give other scores each time. */
const USUAL_OPTIONS = [["OwnBook", "false"], ["Threads", "1"]] as const;

interface Info {
  readonly score: Score;
  readonly line: readonly string[];
  readonly isBound: boolean;
  /** 1 for the best line, 2 for the next, and so on. */
  readonly place: number;
  readonly depth: number | undefined;
  readonly nodes: number | undefined;
}

/** What an engine has last said of one place in its ranking. */
interface Latest {
  readonly last: Info;
  readonly exact?: Info;
  /** The last line there that starts with another move. */
  readonly other?: Info;
}

function updated(latest: Latest | undefined, info: Info): Latest {
  const isSameMove = latest?.last.line[0] === info.line[0];
  return {
    last: info,
    exact: info.isBound ? latest?.exact : info,
    other: isSameMove ? latest?.other : latest?.last,
  };
}

/** What an `info` line says, if it has a score. */
function readInfo(line: string): Info | undefined {
  const words = line.replace(/\sstring\b.*/, "").split(/\s+/);
  const after = (name: string): string[] =>
    words.includes(name) ? words.slice(words.indexOf(name) + 1) : [];
  if (words[0] !== "info" || !words.includes("score")) return undefined;
  const number = (name: string): number | undefined => parseInt(after(name)[0]) || undefined;
  const [unit, digits = ""] = after("score").filter((word) => !word.endsWith("bound"));
  const value = /^[-+]?\d{1,10}$/.test(digits) ? Number(digits) : undefined;
  // A mated position is never sent, so a mate in 0 is false.
  if (value === undefined || !(unit === "cp" || (unit === "mate" && value !== 0))) {
    throw nonsense(["score", ...after("score").slice(0, 2)].join(" "));
  }
  return {
    score: unit === "cp" ? { pawns: value / 100 } : { mate: value },
    line: after("pv"),
    isBound: words.includes("lowerbound") || words.includes("upperbound"),
    place: number("multipv") ?? 1,
    depth: number("depth"),
    nodes: number("nodes"),
  };
}

/** Engines refuse a null move, so the history starts behind the last one. */
function positionCommand(position: GamePosition): string {
  const { base, moves } = historyOf(
    position,
    (state, move) => move === NULL_MOVE ? undefined : writeUci(state as ChessState, move),
  );
  const from = isOpening(base as ChessState) ? "startpos" : `fen ${chessFen(base as ChessState)}`;
  return moves.length === 0 ? `position ${from}` : `position ${from} moves ${moves.join(" ")}`;
}

function legalPartOf(line: readonly string[], start: ChessState): number[] {
  return movesNamed(start, line, (state, move) => writeUci(state as ChessState, move));
}

/** Refuses a first position that engines are not made for. Many crash on one, or answer at random. */
export function requireFitForUci(state: ChessState): void {
  requirePlayable(state);
  const refuse = (fault: string): never => {
    throw new RuleError(`an engine cannot play from this position: ${fault}`);
  };
  const pieces = [0, 0];
  for (let square = 0; square < 64; square++) {
    const piece = state.pieceAt(square);
    if (piece !== EMPTY) pieces[ownerOf(piece)]++;
    if (roleOf(piece) === PAWN && (square < 8 || square >= 56)) {
      refuse("a pawn is on the first or last rank");
    }
  }
  for (const side of [WHITE, BLACK]) {
    if (pieces[side] > 16) refuse(`${playerName(side)} has more than 16 pieces`);
    if (countPieces(state, PAWN, side) > 8) refuse(`${playerName(side)} has more than 8 pawns`);
  }
  if (mostChecks(state) > 2) refuse("more than two pieces give check");
}

export class UciEngine implements Engine {
  readonly #conversation: Conversation;
  readonly #settings: EngineSettings;
  /** The names of the engine's options, in lower case, since UCI ignores that. */
  readonly #offered = new Set<string>();
  #isStarted = false;
  #name = "the engine";
  #lastBest = "";
  #lines = 1;
  #hasAlternatives = false;

  constructor(conversation: Conversation, settings: EngineSettings) {
    this.#conversation = conversation;
    this.#settings = settings;
  }

  async newGame(start: AnyState): Promise<void> {
    const { chess960 } = start as ChessState;
    if (!this.#isStarted) await this.#start();
    if (this.#offered.has(CHESS960.toLowerCase())) this.#set(CHESS960, String(chess960));
    else if (chess960) throw new RuleError(`the engine has no option ${CHESS960}`);
    this.#conversation.send("ucinewgame");
    await this.#ready();
  }

  async requireAlternatives(): Promise<void> {
    if (this.#hasAlternatives) return;
    const lack = await this.#lackOfAlternatives();
    if (lack) {
      throw new SetUpError(
        `${this.#name} ${lack}, so it cannot tell whether a move is the only good one`,
      );
    }
    this.#hasAlternatives = true;
    // The trial must leave no trace, since only an engine's first game has one.
    this.#conversation.send("ucinewgame");
    await this.#ready();
  }

  /** Tries the engine on the opening position. */
  async #lackOfAlternatives(): Promise<string | undefined> {
    const hasMultiPv = this.#offered.has("multipv");
    this.#askForLines(2);
    this.#conversation.send("position startpos");
    // No engine would choose this move by itself.
    const { chosen, latest } = await this.#search(TRIAL, hasMultiPv ? [] : ["f2f3"]);
    await this.#ready();
    if (hasMultiPv) return latest.has(2) ? undefined : "has the option MultiPV but sends one line";
    return chosen === "f2f3" ? undefined : "has no option MultiPV and ignores searchmoves";
  }

  #askForLines(count: number): void {
    if (this.#offered.has("multipv") && count !== this.#lines) this.#set("MultiPV", String(count));
    this.#lines = count;
  }

  async analyse(
    position: GamePosition,
    limits: SearchLimits,
    count: number = 1,
  ): Promise<ScoredLine[]> {
    const state = position.state as ChessState;
    const hasMultiPv = this.#offered.has("multipv");
    this.#askForLines(count);
    const lines = await this.#bestLines(position, limits, hasMultiPv ? count : 1);
    while (!hasMultiPv && lines.length < count) {
      const others = listChessMoves(state).map((move) => writeUci(state, move))
        .filter((name) => !lines.some(({ firstName }) => firstName === name));
      lines.push(...await this.#bestLines(position, limits, 1, others));
    }
    return lines;
  }

  async #bestLines(
    position: GamePosition,
    limits: SearchLimits,
    count: number,
    among: readonly string[] = [],
  ): Promise<ScoredLine[]> {
    const state = position.state as ChessState;
    this.#conversation.send(positionCommand(position));
    const { answer, chosen, latest } = await this.#search(limits, among);
    if (!MOVE.test(chosen)) throw nonsense(answer);
    const { exact, last } = latest.get(1) ?? {};
    // With several lines, Glaurung may end on the move of the one that it searched last.
    const best = count > 1 ? last?.line[0] ?? chosen : chosen;
    if (last === undefined) throw new EngineError("the engine gave a move but no score");
    const line = [exact, last].find((info) => info?.line[0] === best)?.line ?? [best];
    const lines = [{
      score: (exact ?? last).score,
      moves: legalPartOf(line, state),
      firstName: best,
    }];
    if (isStale(lines[0], last.line[0], this.#lastBest)) throw surplusMove("bestmove");
    if (among.length !== 1 && listChessMoves(state).length > 1) requireDepth(last, limits);
    this.#lastBest = best;
    await this.#ready();
    for (let place = 2; place <= count; place++) {
      // A search that ends while two moves change places may name the same one for both.
      const { exact, last, other } = latest.get(place) ?? {};
      const info = [exact, last, other].find((info) =>
        info && !lines.some(({ firstName }) => firstName === info.line[0])
      );
      if (info === undefined) break;
      lines.push({
        score: info.score,
        moves: legalPartOf(info.line, state),
        firstName: info.line[0],
      });
    }
    return lines;
  }

  async #search(
    limits: SearchLimits,
    among: readonly string[],
  ): Promise<{ answer: string; chosen: string; latest: Map<number, Latest> }> {
    const { nodes, depth = UNREACHED_DEPTH } = limits;
    const latest = new Map<number, Latest>();
    const words = ["go depth", depth];
    if (nodes) words.push("nodes", nodes);
    if (among.length > 0) words.push("searchmoves", ...among);
    const hear = (line: string): void => {
      const info = readInfo(line);
      if (info) latest.set(info.place, updated(latest.get(info.place), info));
      const searched = Number(/^info.* nodes (\d+)/.exec(line)?.[1]);
      if (isPastNodes(searched, limits)) this.#conversation.stopSearch();
    };
    const { seconds } = this.#settings;
    const question = { command: words.join(" "), last: "bestmove", seconds, isSearch: true, hear };
    const answer = await this.#conversation.ask(question);
    return { answer, chosen: answer.split(/\s+/)[1] ?? "", latest };
  }

  async #start(): Promise<void> {
    await this.#setUp("uci", "uciok", (line) => {
      const [, name] = /^id name (.+)/.exec(line) ?? [];
      const [, option] = /^option name (.*?) type\b/.exec(line.replace(/\s+/g, " ")) ?? [];
      if (line.startsWith("error ")) {
        throw new SetUpError("chess needs a UCI engine, and this is none");
      }
      if (name) this.#name = quoted(name);
      if (option && this.#offered.size < MAX_ENGINE_OPTIONS) {
        this.#offered.add(option.toLowerCase());
      }
    });
    const isOffered = (name: string): boolean => this.#offered.has(name.toLowerCase());
    for (const [name, value] of optionsToSet(USUAL_OPTIONS, this.#settings, isOffered)) {
      this.#set(name, value);
    }
    await this.#ready();
    this.#isStarted = true;
  }

  #set(name: string, value: string): void {
    this.#conversation.send(`setoption name ${name}${value === "" ? "" : ` value ${value}`}`);
  }

  /** No search is under way, so a move that comes now would be taken for the next position's. */
  async #ready(): Promise<void> {
    await this.#setUp("isready", "readyok", (line) => {
      if (line.startsWith("bestmove")) throw surplusMove("bestmove");
    });
  }

  #setUp(command: string, last: string, hear: (line: string) => void): Promise<string> {
    const seconds = Math.max(this.#settings.seconds, LEAST_SET_UP_SECONDS);
    return this.#conversation.ask({ command, last, seconds, hear });
  }
}
