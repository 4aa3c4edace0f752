// A chess engine, spoken to by the Universal Chess Interface.
import { BLACK, playerName, WHITE } from "../base/color.ts";
import { RuleError } from "../base/errors.ts";
import { quoted } from "../base/printable.ts";
import { mostChecks, requirePlayable } from "../chess/check.ts";
import { countPieces } from "../chess/material.ts";
import { applyMove, NULL_MOVE } from "../chess/move.ts";
import { EMPTY, ownerOf, PAWN, roleOf } from "../chess/piece.ts";
import type { ChessState } from "../chess/state.ts";
import { listChessMoves, writeUci } from "../chess/write_move.ts";
import type { Score } from "../game/tree/scores.ts";
import { isOpening } from "../game/write/write_game.ts";
import type { AnyState } from "../notation/packed_state.ts";
import { chessFen } from "../notation/write_fen.ts";
import type { Conversation } from "./conversation.ts";
import {
  type Engine,
  EngineError,
  type EngineSettings,
  type GamePosition,
  type ScoredLine,
  type SearchLimits,
  SetUpError,
} from "./engine.ts";

const MOVE = /^[a-h][1-8][a-h][1-8][qrbn]?$/;
const CHESS960 = "UCI_Chess960";
/** An engine may have large files to load, however short its searches are. */
const LEAST_SET_UP_SECONDS = 5;
/** The earlier moves that are sent with a position. They cover any repetition before a draw by rule. */
const MOST_HISTORY_PLIES = 200;

interface Info {
  readonly score: Score;
  readonly line: readonly string[];
  readonly isBound: boolean;
}

function nonsense(text: string): EngineError {
  return new EngineError(`the engine's answer ${quoted(text)} makes no sense`);
}

function surplusMove(): EngineError {
  return new EngineError("the engine gave a second bestmove for one position");
}

/** What an `info` line says of the best line, if it has a score. */
function readInfo(line: string): Info | undefined {
  const words = line.replace(/\sstring\b.*/, "").split(/\s+/);
  const after = (name: string): string[] =>
    words.includes(name) ? words.slice(words.indexOf(name) + 1) : [];
  if (words[0] !== "info" || !words.includes("score")) return undefined;
  if ((after("multipv")[0] ?? "1") !== "1") return undefined;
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
  };
}

/** Engines refuse a null move, so the history starts behind the last one. */
function positionCommand(position: GamePosition): string {
  const moves: string[] = [];
  while (position.origin && moves.length < MOST_HISTORY_PLIES) {
    const { position: before, move } = position.origin;
    if (move === NULL_MOVE) break;
    moves.unshift(writeUci(before.state as ChessState, move));
    position = before;
  }
  const base = position.state as ChessState;
  const from = isOpening(base) ? "startpos" : `fen ${chessFen(base)}`;
  return moves.length === 0 ? `position ${from}` : `position ${from} moves ${moves.join(" ")}`;
}

function legalPartOf(line: readonly string[], start: ChessState): number[] {
  const state = start.clone();
  const moves: number[] = [];
  for (const text of line) {
    const move = listChessMoves(state).find((legal) => writeUci(state, legal) === text);
    if (move === undefined) break;
    moves.push(move);
    applyMove(state, move);
  }
  return moves;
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
  /** The options that the engine has, of those that may be set. UCI ignores a name's case. */
  readonly #offered = new Set<string>();
  #isStarted = false;
  #lastBest = "";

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

  async analyse(position: GamePosition, { nodes, depth }: SearchLimits): Promise<ScoredLine> {
    let exact: Info | undefined;
    let last: Info | undefined;
    this.#conversation.send(positionCommand(position));
    const answer = await this.#conversation.ask({
      command: `go${depth ? ` depth ${depth}` : ""}${nodes ? ` nodes ${nodes}` : ""}`,
      last: "bestmove",
      seconds: this.#settings.seconds,
      hear(line) {
        last = readInfo(line) ?? last;
        if (last?.isBound === false) exact = last;
      },
    });
    const best = answer.split(/\s+/)[1] ?? "";
    if (!MOVE.test(best)) throw nonsense(answer);
    if (last === undefined) throw new EngineError("the engine gave a move but no score");
    const line = [exact, last].find((info) => info?.line[0] === best)?.line ?? [best];
    const moves = legalPartOf(line, position.state as ChessState);
    // The last position's move may come again so late that this search is under way.
    const isStale = best === this.#lastBest && moves.length === 0 &&
      (last.line[0] ?? best) !== best;
    if (isStale) throw surplusMove();
    this.#lastBest = best;
    await this.#ready();
    return { score: (exact ?? last).score, moves, firstName: best };
  }

  async #start(): Promise<void> {
    const { options } = this.#settings;
    const wanted = [CHESS960, ...options.map(([name]) => name)].map((name) => name.toLowerCase());
    await this.#setUp("uci", "uciok", (line) => {
      const name = /^option name (.*?) type\b/.exec(line.replace(/\s+/g, " ").toLowerCase())?.[1];
      if (name !== undefined && wanted.includes(name)) this.#offered.add(name);
    });
    for (const [name, value] of options) {
      if (!this.#offered.has(name.toLowerCase())) {
        throw new SetUpError(`the engine has no option ${quoted(name)}`);
      }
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
      if (line.startsWith("bestmove")) throw surplusMove();
    });
  }

  #setUp(command: string, last: string, hear: (line: string) => void): Promise<string> {
    const seconds = Math.max(this.#settings.seconds, LEAST_SET_UP_SECONDS);
    return this.#conversation.ask({ command, last, seconds, hear });
  }
}
