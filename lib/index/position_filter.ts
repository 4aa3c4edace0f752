// Says where each game may have a wanted position, from the tree of openings and the outlines alone.
import { homePawns } from "../chess/material.ts";
import { ChessState } from "../chess/state.ts";
import { kitFor } from "../formats/decode/kit.ts";
import { type AnyState, playMove } from "../formats/notation/packed_state.ts";
import { InputRecord } from "../formats/record/record.ts";
import type { Settings } from "../formats/settings.ts";
import { type MaterialBounds, materialBounds, positionIn } from "../query/names/match_names.ts";
import type { Term } from "../query/term.ts";
import type { AnyView } from "../query/view.ts";
import type { NumberColumn, Table } from "./columns.ts";
import { NOWHERE, PERHAPS, SOMEWHERE } from "./forms.ts";
import { type Block, MOST_BLOCK_GAMES, START } from "./layout.ts";
import { judgeTree } from "./opening_tree.ts";
import { mayLeaveFirst, outlineHas, startOf } from "./outline.ts";
import type { Window } from "./sectors.ts";

/** The positions that a query looks for. Without `judge`, any position within the bounds is one. */
interface SearchTarget {
  readonly bounds?: MaterialBounds;
  /** In chess, the pawns that are still at home. */
  readonly homePawns?: number;
  /** `SOMEWHERE` if the position is one of them, and `NOWHERE` if none can follow it. */
  judge?(state: AnyState): number;
}

/** An outline is of the game as it was played, so a swapped view swaps the bounds. */
function seenBounds({ isSwapped }: AnyView, { least, most }: MaterialBounds): MaterialBounds {
  const seen = (counts: readonly number[]): number[] =>
    counts.map((_, piece) => counts[piece ^ (isSwapped ? 8 : 0)]);
  return { least: seen(least), most: seen(most) };
}

/** Asks a compiled test of lone positions. Those of another draughts rule set are left open. */
function judgeBy(term: Term, view: AnyView, settings: Settings): SearchTarget["judge"] {
  const { family, context } = view;
  const record = new InputRecord("", family, kitFor(family, settings).replay);
  return (state) => {
    if (state instanceof ChessState) record.chess.start.copyFrom(state);
    else if ("variant" in view && view.variant === state.variant) {
      record.draughts.start.copyFrom(state);
    } else return PERHAPS;
    context.turnTo(record);
    if (term.at(0) === true) return SOMEWHERE;
    return term.viable?.(0) === false ? NOWHERE : PERHAPS;
  };
}

/** What `position`, `pattern` or `material` looks for with a text. `term` is that test, compiled. */
export function targetOfSearch(
  name: string,
  text: string,
  term: Term,
  view: AnyView,
  settings: Settings,
): SearchTarget {
  if (name === "material") {
    const bounds = materialBounds(text, view.family);
    return bounds ? { bounds: seenBounds(view, bounds) } : { judge: () => PERHAPS };
  }
  const judge = judgeBy(term, view, settings);
  if (name === "pattern") return { judge };
  const wanted = positionIn(text, view);
  const { counts } = startOf(wanted);
  const bounds = seenBounds(view, { least: counts, most: counts });
  const isChess = view.family === "chess" && wanted instanceof ChessState;
  return { judge, bounds, homePawns: isChess ? homePawns(view.seen(wanted)) : undefined };
}

/** A column with `NOWHERE`, `PERHAPS` or `SOMEWHERE` for each game. */
export class PositionFilter implements NumberColumn {
  readonly codes = SOMEWHERE + 1;
  readonly #table: Table;
  readonly #target: SearchTarget;
  readonly #window: Window;
  readonly #verdicts = new Uint8Array(MOST_BLOCK_GAMES);
  #ofNodes: Uint8Array | undefined;
  #block: Block | undefined;

  constructor(table: Table, target: SearchTarget) {
    this.#table = table;
    this.#target = target;
    this.#window = table.sectors.newWindow();
  }

  numbers(): Uint8Array {
    const { block } = this.#table;
    if (this.#block === block) return this.#verdicts;
    this.#block = block;
    this.#verdicts.fill(PERHAPS);
    if (this.#target.judge) this.#askTree();
    else this.#askPiecesLeft();
    this.#askOutlines();
    return this.#verdicts;
  }

  #askTree(): void {
    this.#ofNodes ??= this.#judgeNodes();
    const { counts, block: { games } } = this.#table;
    const ofNodes = this.#ofNodes;
    const nodes = counts.node.numbers();
    const verdicts = this.#verdicts;
    for (let row = 0; row < games; row++) verdicts[row] = ofNodes[nodes[row]];
  }

  #judgeNodes(): Uint8Array {
    const { sectors, volume: { tree: [at, nodes] } } = this.#table;
    const bytes = sectors.newWindow().slice(at, at + 4 * nodes);
    const pairs = new Uint16Array(bytes.buffer, bytes.byteOffset, 2 * nodes);
    const positionAfter = (before: AnyState | undefined, move: number): AnyState | undefined => {
      if (before === undefined) return this.#table.startOf(move)?.state;
      const state = before.clone();
      playMove(state, move);
      return state;
    };
    const judge = (state: AnyState | undefined): number =>
      (state && this.#target.judge?.(state)) ?? NOWHERE;
    return judgeTree(pairs, positionAfter, judge);
  }

  /** A game that ends with more pieces than the bounds allow was never within them. */
  #askPiecesLeft(): void {
    const { counts, block: { games } } = this.#table;
    const most = this.#target.bounds?.most.reduce((sum, count) => sum + count) ?? Infinity;
    const piecesLeft = counts.piecesLeft.numbers();
    const verdicts = this.#verdicts;
    for (let row = 0; row < games; row++) if (piecesLeft[row] > most) verdicts[row] = NOWHERE;
  }

  #askOutlines(): void {
    const { bounds, homePawns, judge } = this.#target;
    const table = this.#table;
    const { counts, texts, block } = table;
    const verdicts = this.#verdicts.subarray(0, block.games);
    const starts = texts.get(START)?.numbers();
    if (bounds === undefined || starts === undefined) return;
    for (let row = verdicts.indexOf(PERHAPS); row >= 0; row = verdicts.indexOf(PERHAPS, row + 1)) {
      const start = table.startOf(starts[row]);
      if (start === undefined) return;
      const isOpen = homePawns === undefined || this.#mayHaveHome(row, start.home, homePawns);
      verdicts[row] = NOWHERE;
      if (!isOpen) continue;
      const length = counts.events.numbers()[row];
      const from = block.outlinesAt + counts.events.sumBefore(row);
      const at = this.#window.show(from, from + length);
      if (!outlineHas(this.#window.bytes, at, at + length, start, bounds, homePawns)) continue;
      verdicts[row] = judge ? PERHAPS : SOMEWHERE;
    }
  }

  #mayHaveHome(row: number, atStart: number, wanted: number): boolean {
    const departures = this.#table.counts.departures.numbers()[row];
    return (wanted & ~atStart) === 0 && mayLeaveFirst(departures, atStart ^ wanted);
  }
}
