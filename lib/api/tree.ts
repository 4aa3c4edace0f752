// Whole games: their trees and their outcomes.
import { wrongType } from "../base/arguments.ts";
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
import type { Tag } from "../formats/game/write/tag_list.ts";
import type { InputRecord } from "../formats/record/record.ts";
import { refuseOptions } from "./call_options.ts";
import { type Game, playing, recordOf, recordOfLine, startOf, tagsOf } from "./game.ts";
import { parseMove, play } from "./moves.ts";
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
  /** The result that ends the moves, if there is one. In PGN a decided Result tag outweighs it. */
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

function tagsOfTree(tree: GameTree<Position, object>): Tag[] {
  const tags = tree.tags ?? [];
  if (typeof tags !== "object") throw wrongType("tags as an object or as pairs", tags);
  const pairs = Symbol.iterator in tags
    ? [...tags as Iterable<unknown>]
    : Object.entries(tags).filter(([, value]) => value !== undefined && value !== null);
  return pairs.map((pair) => {
    if (!Array.isArray(pair)) throw wrongType("a tag's name and value", pair);
    return [String(pair[0]), String(pair[1])];
  });
}

/** The first position, and the one after each move of the main line. */
export function positionsOf(
  game: Position | Game<Position> | GameTree<Position, object>,
): readonly Position[] {
  if (isPosition(game)) return [game];
  if (!isTree(game)) {
    // This call refuses anything that is not a game.
    startOf(game);
    return game.positions;
  }
  const positions = [game.start];
  copyOfLine(game).moves.forEach(({ move }, ply) => positions.push(play(positions[ply], move)));
  return positions;
}

export function readWhole<Of extends Position>(
  game: Game<Of>,
  warn: (message: string) => void,
): GameTree<Of> {
  const line = playing(() => treeOf(recordOf(game).gameReplay, warn));
  return { tags: tagsOf(game), start: startOf(game), ...line, result: game.result ?? null };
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
  refuseOptions(arguments[1]);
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
  const tags = tagsOfTree(tree);
  const hasClocks = !isDaily(({ lowerCase }) =>
    tags.find(([name]) => name.toLowerCase() === lowerCase)?.[1] ?? ""
  );
  const scoreIn = scoreReader([tree, ...tree.moves].map(commentOf), unwrap(tree.start).turn);
  return {
    variationsFirst: false,
    fork: (place) => place,
    setUp({ previous, position }, fen): Place<Of> {
      return { previous, position: wrap(recordOf(position).gameReplay.readSetUp(fen).state) };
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
  refuseOptions(arguments[1]);
  if (!isTree(tree)) throw wrongType("a game's tree", tree);
  return walkLine(tree, { previous: tree.start, position: tree.start }, 0, 0, stepWalker(tree));
}

/** A copy of a user's tree, in which every move that can be played has its standard name. */
export function resolved<Of extends Position>(
  tree: GameTree<Of, object>,
  warn: (message: string) => void,
): GameTree<Of> {
  const line = copyOfLine(tree);
  const positions: Position[] = [tree.start];
  for (const [ply, node] of line.moves.entries()) {
    const move = parseMove(positions[ply], node.move);
    node.move = "san" in move ? move.san : move.pdn;
    positions.push(play(positions[ply], node.move));
  }
  const replay: MoveReader = recordOf(tree.start).gameReplay;
  resolveVariations(line, {
    at: (ply) => unwrap(positions[ply]),
    playText: (state, text) => replay.playText(state, text),
    readSetUp: (fen) => replay.readSetUp(fen),
  }, warn);
  return { ...tree, ...line, tags: tagsOfTree(tree), fen: undefined };
}

/** The record of whatever a query may be asked of. It is lent until the next call. */
export function recordOfAny(
  subject: Position | Game<Position> | GameTree<Position, object>,
): InputRecord {
  if (!isTree(subject)) return recordOf(subject);
  const tree = resolved(subject, () => {});
  const start = unwrap(tree.start);
  const tagged = start instanceof ChessState
    ? tree.tags.find(([name]) => /^result$/i.test(name))?.[1]
    : undefined;
  return recordOfLine(start, tree, standardResult(tagged) ?? tree.result, tree.tags);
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
  refuseOptions(arguments[1]);
  const states = positionsOf(game).map(unwrap);
  return states[0] instanceof ChessState
    ? chessOutcome(states as ChessState[])
    : draughtsOutcome(states as DraughtsState[]);
}
