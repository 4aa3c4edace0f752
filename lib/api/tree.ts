// Whole games: their trees and their outcomes.
import { requireText, wrongType } from "../base/arguments.ts";
import { ChessState } from "../chess/state.ts";
import type { DraughtsState } from "../draughts/state.ts";
import { draughtsOutcome } from "../formats/game/replay/draughts_outcome.ts";
import { chessOutcome, type Outcome } from "../formats/game/replay/outcome.ts";
import { standardResult } from "../formats/game/scan/game_end.ts";
import { clockIn, isDaily } from "../formats/game/tree/clocks.ts";
import {
  type MoveReader,
  resolveVariations,
  type Walker,
  walkLine,
} from "../formats/game/tree/resolve_tree.ts";
import { scoreReader } from "../formats/game/tree/scores.ts";
import {
  copyOfLine,
  type Notes,
  type TreeMove,
  type Variation,
} from "../formats/game/tree/tree.ts";
import { treeOf } from "../formats/game/tree/whole_game.ts";
import { findTag } from "../formats/game/write/tag_list.ts";
import type { InputRecord } from "../formats/record/record.ts";
import {
  headOf,
  isSameStart,
  originalOf,
  originalOfMoves,
  originalOfWhole,
  tagPairs,
} from "./changes.ts";
import { type Game, playing, recordOfLine, recordOfPosition, startOf } from "./game.ts";
import { parseMove, play } from "./moves.ts";
import type { Original } from "./original.ts";
import { isPosition, type Position, unwrap, wrap } from "./position.ts";

/** A whole game, which may be built and changed freely. All but `start` is plain data. */
export interface GameTree<
  Of extends Position,
  Tags extends object = [name: string, value: string][],
> extends Variation {
  /** Its tags in order. A name may come more than once. A tree that you build may have an object instead. */
  tags: Tags;
  /** The position before its first move. */
  start: Of;
  /** The result that ends the moves, if there is one. A decided Result tag outweighs it. */
  result: string | null;
}

/** A move of a tree, as `walk` meets it. */
export interface TreeStep<Of extends Position> {
  /** The move and its notes. Changing those changes the tree. */
  readonly node: TreeMove;
  /** The plies from the game's start, this one included. */
  readonly ply: number;
  /** 0 in the main line, 1 in its variations, and so on. */
  readonly depth: number;
  /** The position before the move. */
  readonly previous: Of;
  /** The position after the move. */
  readonly position: Of;
  /** The mover's clock, in seconds. A daily game has none. */
  readonly clock: number | null;
  /** Its score, in pawns from White's side. A mate score has none. */
  readonly eval: number | null;
}

export function isTree<Of extends Position>(
  game: Of | Game<Of> | GameTree<Of, object>,
): game is GameTree<Of, object> {
  return isPosition((game as GameTree<Of>)?.start);
}

/** The first position, and the one after each move of the main line. */
export function positionsOf(
  game: Position | Game<Position> | GameTree<Position, object>,
): readonly Position[] {
  if (isPosition(game)) return [game];
  // A game's own later positions are not used, since they go stale when its moves are changed.
  const original = isTree(game) ? undefined : originalOfMoves(game);
  if (original) return original.parts.positions;
  const positions = [isTree(game) ? game.start : startOf(game)];
  const moves = isTree(game) ? copyOfLine(game).moves.map(({ move }) => move) : game.moves;
  for (const move of moves) positions.push(play(positions[positions.length - 1], move));
  return positions;
}

function lineOf(original: Original, warn: (message: string) => void): Variation {
  return playing(() => treeOf(original.record().gameReplay, warn));
}

/** The line of a game with other moves or another start. Notes stay up to the first move that differs. */
function changedLine(game: Game<Position>, warn: (message: string) => void): Variation {
  const start = startOf(game);
  const moves = game.moves.map((move) => ({ move: requireText(move) }));
  nameMoves(start, moves);
  const original = originalOf(game);
  if (original === undefined || !isSameStart(start, original.parts.start)) return { moves };
  const differs = moves.findIndex(({ move }, ply) => move !== original.parts.moves[ply]);
  const shared = differs < 0 ? moves.length : differs;
  const line = lineOf(original, warn);
  return { ...line, moves: [...line.moves.slice(0, shared), ...moves.slice(shared)] };
}

export function readWhole<Of extends Position>(
  game: Game<Of>,
  warn: (message: string) => void,
): GameTree<Of> {
  const { tags, result } = headOf(game);
  const original = originalOfMoves(game);
  const line = original ? lineOf(original, warn) : changedLine(game, warn);
  return { tags, start: startOf(game), ...line, result };
}

/**
 * A game's tree, with the comments, NAGs and variations that it was read with. Each call gives a new one.
 *
 * @example
 * ```ts
 * import { gameTree, readChessGames } from "@kibitz/kibitz";
 *
 * for await (const game of readChessGames("1. e4! {Best by test} (1. d4) *")) {
 *   gameTree(game).moves[0].comments; // ["Best by test"]
 * }
 * ```
 */
export function gameTree<Of extends Position>(game: Game<Of>): GameTree<Of> {
  if (isTree(game)) {
    throw new TypeError("this has a start, as a tree has; a game's is positions[0]");
  }
  return readWhole(game, () => {});
}

/** Where a walk stands. At the start of a line, `previous` means nothing. */
type Place<Of extends Position> = Pick<TreeStep<Of>, "previous" | "position">;

function commentOf(notes: Notes): string {
  return notes.comments?.join(" ") ?? "";
}

function stepWalker<Of extends Position>(
  tree: GameTree<Of, object>,
): Walker<Place<Of>, TreeStep<Of>> {
  const tags = tagPairs(tree.tags);
  const hasClocks = !isDaily(({ lowerCase }) => findTag(tags, lowerCase)?.[1] ?? "");
  const scoreIn = scoreReader([tree, ...tree.moves].map(commentOf), unwrap(tree.start).turn);
  return {
    variationsFirst: false,
    fork: (place) => place,
    setUp({ previous, position }, fen): Place<Of> {
      const { state } = recordOfPosition(position).gameReplay.readSetUp(fen);
      return { previous, position: wrap(state) };
    },
    play: ({ position }, node) => ({ previous: position, position: play(position, node.move) }),
    step({ previous, position }, node, ply, depth): TreeStep<Of> {
      const comment = commentOf(node);
      const mover = unwrap(position).turn ^ 1;
      const clock = hasClocks ? clockIn(comment, mover) ?? null : null;
      const pawns = scoreIn(comment, mover, depth === 0 ? ply : undefined)?.pawns ?? null;
      return { node, ply, depth, previous, position, clock, eval: pawns };
    },
  };
}

/**
 * Visits a tree's moves in the order in which they are written. A variation ends at a move that
 * cannot be played. In the main line, that is a `RuleError`.
 *
 * @example
 * ```ts
 * import { gameTree, readChessGames, walk } from "@kibitz/kibitz";
 *
 * for await (const game of readChessGames("1. e4 {[%clk 0:01:05]} (1. d4) e5 *")) {
 *   const steps = [...walk(gameTree(game))];
 *   steps.map(({ node, depth, clock }) => [node.move, depth, clock]);
 *   // [["e4", 0, 65], ["d4", 1, null], ["e5", 0, null]]
 * }
 * ```
 */
export function walk<Of extends Position>(
  tree: GameTree<Of, object>,
): Generator<TreeStep<Of>, void> {
  if (!isTree(tree)) throw wrongType("a game's tree", tree);
  return walkLine(tree, { previous: tree.start, position: tree.start }, 0, 0, stepWalker(tree));
}

/** Gives moves their standard names, in place. Returns the first position and the one after each. */
function nameMoves(start: Position, moves: readonly TreeMove[]): Position[] {
  const positions = [start];
  for (const [ply, node] of moves.entries()) {
    const move = parseMove(positions[ply], node.move);
    node.move = "san" in move ? move.san : move.pdn;
    positions.push(play(positions[ply], node.move));
  }
  return positions;
}

/** A copy of a user's tree, in which every move that can be played has its standard name. */
export function resolved<Of extends Position>(
  tree: GameTree<Of, object>,
  warn: (message: string) => void,
): GameTree<Of> {
  const line = copyOfLine(tree);
  const positions = nameMoves(tree.start, line.moves);
  const replay: MoveReader = recordOfPosition(tree.start).gameReplay;
  resolveVariations(line, {
    at: (ply) => unwrap(positions[ply]),
    playText: (state, text) => replay.playText(state, text),
    readSetUp: (fen) => replay.readSetUp(fen),
  }, warn);
  return { ...tree, ...line, tags: tagPairs(tree.tags), fen: undefined };
}

/** The record of a tree whose moves have their standard names. */
function recordOfTree(tree: GameTree<Position>): InputRecord {
  // A decided Result tag outweighs the result behind the moves, as it does in a file.
  const result = standardResult(findTag(tree.tags, "result")?.[1]) ?? tree.result ?? null;
  return recordOfLine(unwrap(tree.start), tree, result, tree.tags);
}

/** The record of whatever a query may be asked of. It is lent until the next call. */
export function recordOfAny(
  subject: Position | Game<Position> | GameTree<Position, object>,
): InputRecord {
  const first = { index: 1, line: 1 };
  if (isPosition(subject)) return Object.assign(recordOfPosition(subject), first);
  if (isTree(subject)) return Object.assign(recordOfTree(resolved(subject, () => {})), first);
  const record = originalOfWhole(subject)?.record() ?? recordOfTree(readWhole(subject, () => {}));
  return Object.assign(record, { index: subject.index, line: subject.line });
}

/**
 * How a game or a tree's main line has ended by the rules alone, or `null`. A chess draw by repetition
 * or by fifty moves has to be claimed. Draughts is drawn by repetition, or by its rule set's limits
 * on moves.
 *
 * @example
 * ```ts
 * import { outcome, parseChess } from "@kibitz/kibitz";
 *
 * outcome(parseChess("1. f3 e5 2. g4 Qh4#")); // { winner: "black", reason: "checkmate" }
 * ```
 */
export function outcome(
  game: Game<Position> | GameTree<Position, object> | Position,
): Outcome | null {
  const states = positionsOf(game).map(unwrap);
  return states[0] instanceof ChessState
    ? chessOutcome(states as ChessState[])
    : draughtsOutcome(states as DraughtsState[]);
}
