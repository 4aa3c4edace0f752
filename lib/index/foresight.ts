// What the tree of openings and the outlines say of sought positions, as a column like any other.
import { NOWHERE, PERHAPS, SOMEWHERE, type Sought } from "../formats/game/replay/replay.ts";
import type { AnyState } from "../formats/notation/packed_state.ts";
import type { Column, Table } from "./columns.ts";
import { type Block, MOST_BLOCK_GAMES, START } from "./layout.ts";
import { judgeTree } from "./opening_tree.ts";
import { mayLeaveFirst, outlineHas, type Start } from "./outline.ts";
import type { Window } from "./sectors.ts";

export interface Positions {
  /** A starting position, by its code. There is none in a damaged index. */
  startOf(code: number): Start | undefined;
  play(state: AnyState, move: number): void;
}

export class Foresight implements Column {
  readonly codes = SOMEWHERE + 1;
  readonly #table: Table;
  readonly #sought: Sought;
  readonly #positions: Positions;
  readonly #window: Window;
  readonly #verdicts = new Uint8Array(MOST_BLOCK_GAMES);
  #ofNodes: Uint8Array | undefined;
  #block: Block | undefined;

  constructor(table: Table, sought: Sought, positions: Positions) {
    this.#table = table;
    this.#sought = sought;
    this.#positions = positions;
    this.#window = table.sectors.newWindow();
  }

  numbers(): Uint8Array {
    const { block } = this.#table;
    if (this.#block === block) return this.#verdicts;
    this.#block = block;
    this.#verdicts.fill(PERHAPS);
    if (this.#sought.line) this.#askTree();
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
      if (before === undefined) return this.#positions.startOf(move)?.state;
      const state = before.clone();
      this.#positions.play(state, move);
      return state;
    };
    const judge = (state: AnyState | undefined): number =>
      (state && this.#sought.line?.(state as never)) ?? NOWHERE;
    return judgeTree(pairs, positionAfter, judge);
  }

  #askPiecesLeft(): void {
    const { counts, block: { games } } = this.#table;
    const most = this.#sought.bounds?.most.reduce((sum, count) => sum + count) ?? Infinity;
    const piecesLeft = counts.piecesLeft.numbers();
    const verdicts = this.#verdicts;
    for (let row = 0; row < games; row++) if (piecesLeft[row] > most) verdicts[row] = NOWHERE;
  }

  #askOutlines(): void {
    const { bounds, homePawns, line } = this.#sought;
    const { counts, texts, block } = this.#table;
    const verdicts = this.#verdicts.subarray(0, block.games);
    const starts = texts.get(START)?.numbers();
    if (bounds === undefined || starts === undefined) return;
    for (let row = verdicts.indexOf(PERHAPS); row >= 0; row = verdicts.indexOf(PERHAPS, row + 1)) {
      const start = this.#positions.startOf(starts[row]);
      if (start === undefined) return;
      const isOpen = homePawns === undefined || this.#mayHaveHome(row, start.home, homePawns);
      verdicts[row] = NOWHERE;
      if (!isOpen) continue;
      const length = counts.events.numbers()[row];
      const from = block.outlinesAt + counts.events.sumBefore(row);
      const at = this.#window.show(from, from + length);
      if (!outlineHas(this.#window.bytes, at, at + length, start, bounds, homePawns)) continue;
      verdicts[row] = line ? PERHAPS : SOMEWHERE;
    }
  }

  #mayHaveHome(row: number, atStart: number, wanted: number): boolean {
    const departures = this.#table.counts.departures.numbers()[row];
    return (wanted & ~atStart) === 0 && mayLeaveFirst(departures, atStart ^ wanted);
  }
}
