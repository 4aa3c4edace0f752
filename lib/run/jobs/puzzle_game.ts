// A tactic as a short game, with the tags and comments that explain it.

import { playerName, WHITE } from "../../base/color.ts";
import { counted, listed } from "../../base/printable.ts";
import { pieceCounts, WORTH } from "../../chess/material.ts";
import { NULL_MOVE } from "../../chess/move.ts";
import { BISHOP, KNIGHT, makePiece } from "../../chess/piece.ts";
import { lossOn } from "../../chess/safety.ts";
import { ChessState } from "../../chess/state.ts";
import { writeSan } from "../../chess/write_move.ts";
import { countDraughtsMoves } from "../../draughts/legal_moves.ts";
import type { DraughtsState } from "../../draughts/state.ts";
import { draughtsCounts } from "../../draughts/worth.ts";
import { type GamePosition, positionsAlong } from "../../engines/engine.ts";
import type { Tactic } from "../../engines/tactics.ts";
import { openingSide } from "../../formats/game/replay/game_type.ts";
import type { TreeMove } from "../../formats/game/tree/tree.ts";
import { findTag, type Tag } from "../../formats/game/write/tag_list.ts";
import { inFormOf } from "../../formats/game/write/pdn_result.ts";
import type { WholeGame } from "../../formats/game/write/write_game.ts";
import { type AnyState, nameOfMove, namesOfLine } from "../../formats/notation/packed_state.ts";
import { chessDifficulty, draughtsDifficulty } from "../../solve/difficulty.ts";
import {
  endsInMate,
  type Line,
  lineFrom,
  matesIn,
  settledGain,
  stepOf,
} from "../../solve/steps.ts";
import { themesOf } from "../../solve/themes.ts";

/** The source's tags that tell of its moves, and would not be true of the puzzle's. */
const OWN_TAGS = /^(?:played|missed|themes|difficulty|goal|plycount|bestmove|currentposition)$/i;
/** Those that tell how it ended. They are kept with "Game" before their names. */
const END_TAGS = /^(?:result|termination|status|victory_status|winner)$/i;

const CHESS_PIECES = ["", "pawn", "knight", "bishop", "rook", "queen"];
const DRAUGHTS_PIECES = ["", "man", "king"];
const MAN = DRAUGHTS_PIECES.indexOf("man");
const KING = DRAUGHTS_PIECES.indexOf("king");

function sourceTags({ tags, result }: Pick<WholeGame<AnyState>, "tags" | "result">): Tag[] {
  const kept = tags.filter(([name]) => !OWN_TAGS.test(name));
  // A puzzle of a puzzle has its game's result already.
  if (findTag(kept, "gameresult")) return kept.filter(([name]) => !END_TAGS.test(name));
  if (!findTag(kept, "result")) kept.push(["Result", result ?? "*"]);
  return kept.map(([name, value]) => [
    END_TAGS.test(name) ? `Game${name[0].toUpperCase()}${name.slice(1)}` : name,
    value,
  ]);
}

/** By role, how many more pieces the side to move at `start` has at `end`, against the other side. */
function changesOf(start: AnyState, end: AnyState): number[] {
  const [before, after] = [start, end].map((state) =>
    state instanceof ChessState ? pieceCounts(state) : draughtsCounts(state)
  );
  const change = (role: number, side: number): number =>
    after[makePiece(role, side)] - before[makePiece(role, side)];
  return CHESS_PIECES.map((_, role) => change(role, start.turn) - change(role, start.turn ^ 1));
}

/** "a rook and a pawn for a knight". */
function tradeInWords(changes: readonly number[], names: readonly string[]): string {
  const [won, given] = [1, -1].map((sign) => {
    const words = names.flatMap((name, role) => {
      const count = sign * changes[role];
      if (count <= 0) return [];
      return count === 1 ? `a ${name}` : `${count} ${name === "man" ? "men" : `${name}s`}`;
    });
    return listed(words.reverse(), "and");
  });
  return given === "" ? won : `${won} for ${given}`;
}

/** What the solver has won at the end of a line, or "". */
function chessGainInWords({ steps }: Line): string {
  const start = steps[0].before;
  const { after, role, to } = steps[steps.length - 1];
  const gain = settledGain(start, after);
  if (gain <= 0) return "";
  const changes = changesOf(start, after);
  if (lossOn(after, to) > 0) changes[role]--;
  // A bishop for a knight is an even trade.
  if (changes[KNIGHT] * changes[BISHOP] < 0) {
    const larger = Math.abs(changes[KNIGHT]) > Math.abs(changes[BISHOP]) ? KNIGHT : BISHOP;
    changes[larger] = changes[KNIGHT] + changes[BISHOP];
    changes[KNIGHT + BISHOP - larger] = 0;
  }
  const worth = changes.reduce((sum, count, role) => sum + count * WORTH[role], 0);
  // A pawn that may fall elsewhere does not change the words.
  if (worth > 0 && Math.abs(worth - gain) <= 1) return tradeInWords(changes, CHESS_PIECES);
  return `material worth ${counted(gain, "pawn")}`;
}

function chessOutcome(line: Line, goal: Tactic["goal"]): string {
  if (endsInMate(line)) return "mates";
  const gain = chessGainInWords(line);
  if (goal === "hold") return gain === "" ? "holds" : `wins ${gain}, and holds`;
  return gain === "" ? "has a winning position" : `wins ${gain}`;
}

/** Tags for a chess line. Its last move gets the other mates in one as variations. */
function explainChess(
  { state, origin }: GamePosition,
  { moves, sequel, goal }: Tactic,
  last: TreeMove,
): { tags: Tag[]; outcome: string } {
  const hasPrevious = origin !== undefined && origin.move !== NULL_MOVE;
  const previous = hasPrevious
    ? stepOf(origin.position.state as ChessState, origin.move)
    : undefined;
  const line = lineFrom(state as ChessState, [...moves, ...sequel], previous);
  const { before, move } = line.steps[line.steps.length - 1];
  const others = matesIn(before).filter((other) => other !== move);
  if (others.length > 0) {
    last.variations = others.map((other) => ({ moves: [{ move: writeSan(before, other) }] }));
  }
  // Moves that are one way of several need not be found, so only the first adds to the difficulty.
  const toFind = lineFrom(state as ChessState, [...moves, ...sequel.slice(0, 2)], previous);
  const tags: Tag[] = [
    ["Themes", themesOf(line).join(" ")],
    ["Difficulty", String(chessDifficulty(toFind))],
  ];
  return { tags, outcome: chessOutcome(line, goal) };
}

/** A man that is crowned counts as a man, since "wins a king" says that one was captured. */
function draughtsOutcome(start: DraughtsState, end: DraughtsState): string {
  if (countDraughtsMoves(end) === 0) return "wins the game";
  const [before, after] = [start, end].map(draughtsCounts);
  const [crowned, conceded] = [start.turn, start.turn ^ 1].map((side) => {
    const king = makePiece(KING, side);
    return Math.max(0, after[king] - before[king]);
  });
  const changes = changesOf(start, end);
  changes[MAN] += crowned - conceded;
  changes[KING] -= crowned - conceded;
  if (!changes.some((count) => count > 0)) {
    return crowned > 0 ? "breaks through to a king" : "breaks through";
  }
  const gain = `wins ${tradeInWords(changes, DRAUGHTS_PIECES)}`;
  return crowned > 0 ? `${gain}, and crowns` : gain;
}

function explainDraughts(
  start: DraughtsState,
  { moves }: Tactic,
): { tags: Tag[]; outcome: string } {
  const end = positionsAlong(start, moves)[moves.length].state as DraughtsState;
  const outcome = draughtsOutcome(start, end);
  return { tags: [["Difficulty", String(draughtsDifficulty(moves.length))]], outcome };
}

/** `played` is the game's own move in the position, if it has one. */
export function puzzleGame(
  source: Pick<WholeGame<AnyState>, "tags" | "result" | "isPortable">,
  position: GamePosition,
  tactic: Tactic,
  played: number | undefined,
): WholeGame<AnyState> {
  const start = position.state;
  const names = namesOfLine(start, [...tactic.moves, ...tactic.sequel]);
  const moves = names.map((move): TreeMove => ({ move }));
  const last = moves[moves.length - 1];
  const isChess = start instanceof ChessState;
  const explained = isChess ? explainChess(position, tactic, last) : explainDraughts(start, tactic);
  if (tactic.sequel.length > 0) moves[tactic.moves.length - 1].comments = ["One way of several:"];
  last.comments = [`${playerName(start.turn)} ${explained.outcome}.`];

  const tags = sourceTags(source);
  const gameType = findTag(tags, "gametype")?.[1] ?? "";
  const opener = isChess ? WHITE : openingSide(start.variant.name, gameType);
  const win = start.turn === opener ? "1-0" : "0-1";
  const result = tactic.goal === "win" ? inFormOf(start, win) : "*";
  if (played !== undefined) {
    tags.push(["Played", nameOfMove(start, played)], ["Missed", String(tactic.isMissed)]);
  }
  tags.push(["Goal", tactic.goal], ...explained.tags, ["Result", result]);
  return { tags, start, line: { moves }, result, isPortable: source.isPortable, warn() {} };
}
