// The depth-first walk through a line and its variations, and its use to give moves standard names.
import { RuleError } from "../../../base/errors.ts";
import { quoted } from "../../../base/printable.ts";
import type { ChessState } from "../../../chess/state.ts";
import type { DraughtsState } from "../../../draughts/state.ts";
import { Fault } from "../../../base/text/fault.ts";
import { type Notes, requireShallow, type TreeMove, type Variation } from "./tree.ts";

type State = ChessState | DraughtsState;

/** What it takes to play a tree's moves. */
export interface MoveReader {
  at(ply: number): State;
  playText(state: State, text: string): string;
  readSetUp(fen: string): { state: State; fen: string };
}

/** How `walkLine` plays moves, and what it yields. `Place` is a position in any form. */
export interface Walker<Place, Step> {
  /**
   * False for the written order, in which a move's variations follow it. True takes them before the
   * move, and so suits a `play` that changes its position in place. It also reaches the variations
   * of a move that cannot be played, and those that stand before a line's first move.
   */
  readonly variationsFirst: boolean;
  /** A position that a variation may play on without harm to its parent line. */
  fork(place: Place): Place;
  /** The position of a line that has a FEN. */
  setUp(place: Place, fen: string, line: Variation): Place;
  /** The position after a move. */
  play(place: Place, node: TreeMove): Place;
  /** What to yield after a move. Without it, the walk yields nothing and never pauses. */
  step?(place: Place, node: TreeMove, ply: number, depth: number): Step;
  /** Hears of the move or FEN that ends a variation early. */
  onUnplayable?(text: string, error: RuleError | Fault): void;
}

/**
 * Plays a line and all its variations. A move or FEN that cannot be played ends its variation. In
 * the main line, at depth 0, its error is thrown.
 */
export function* walkLine<Place, Step>(
  line: Variation,
  place: Place,
  ply: number,
  depth: number,
  walker: Walker<Place, Step>,
): Generator<Step, void> {
  requireShallow(depth);
  let text = line.fen ?? "";
  try {
    if (line.fen !== undefined) place = walker.setUp(place, text, line);
    if (walker.variationsFirst && line.variations) {
      yield* walkVariations(line.variations, place, ply, depth, walker);
    }
    for (const node of line.moves) {
      const before = place;
      if (walker.variationsFirst && node.variations) {
        yield* walkVariations(node.variations, before, ply, depth, walker);
      }
      text = node.move;
      place = walker.play(before, node);
      if (walker.step) yield walker.step(place, node, ply + 1, depth);
      if (!walker.variationsFirst && node.variations) {
        yield* walkVariations(node.variations, before, ply, depth, walker);
      }
      ply++;
    }
  } catch (error) {
    if (depth === 0 || !(error instanceof RuleError || error instanceof Fault)) throw error;
    walker.onUnplayable?.(text, error);
  }
}

function* walkVariations<Place, Step>(
  variations: Variation[],
  place: Place,
  ply: number,
  parentDepth: number,
  walker: Walker<Place, Step>,
): Generator<Step, void> {
  for (const variation of variations) {
    yield* walkLine(variation, walker.fork(place), ply, parentDepth + 1, walker);
  }
}

/** The moves that end their variations early. A tree's users see no mark on them. */
export const unplayableMoves: WeakSet<TreeMove> = /* @__PURE__ */ new WeakSet();

/**
 * Gives the moves of a line's variations their standard names, in place. From a move that cannot be
 * played, a variation stays as it was written, and `warn` hears why.
 */
export function resolveVariations(
  line: Variation,
  reader: MoveReader,
  warn: (reason: string) => void,
): void {
  const walker: Walker<State, never> = {
    variationsFirst: true,
    fork: (state) => state.clone(),
    setUp(_, text, variation): State {
      const { state, fen } = reader.readSetUp(text);
      variation.fen = fen;
      return state;
    },
    play(state, node): State {
      try {
        node.move = reader.playText(state, node.move);
      } catch (error) {
        unplayableMoves.add(node);
        throw error;
      }
      return state;
    },
    onUnplayable(text, error): void {
      const cause = error instanceof Fault ? `is no position: ${error.message}` : error.message;
      warn(`a variation is kept as text, since ${quoted(text)} ${cause}`);
    },
  };
  // The reader has played the main line already. This walker has no `step`, so one `next` ends a walk.
  const resolve = ({ variations }: Notes, ply: number): void => {
    if (variations?.length) walkVariations(variations, reader.at(ply), ply, 0, walker).next();
  };
  resolve(line, 0);
  line.moves.forEach(resolve);
}
