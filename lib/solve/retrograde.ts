// Retrograde analysis of one draughts material. A first pass plays every position's moves, looks up
// those that leave the material, and counts the rest. Then the results spread backward a ply at a
// time: what leads to a loss is won, and what leads only to wins is lost. The rest is drawn.

import { BLACK, WHITE } from "../base/color.ts";
import { LimitError } from "../base/errors.ts";
import { findLegalMoves, findRetractions } from "../draughts/legal_moves.ts";
import { MoveList } from "../draughts/move_list.ts";
import { NO_SQUARE } from "../draughts/square.ts";
import { DraughtsState } from "../draughts/state.ts";
import type { Variant } from "../draughts/variant.ts";
import type { Army } from "./army.ts";
import type { SearchListener } from "./budget.ts";

/** An entry is one more than the plies until a side has no move. So an even one is a win. */
export const DRAWN = 0;
/** The side to move has no move. */
export const LOST = 1;
const LARGEST_ENTRY = 255;

export function isWon(entry: number): boolean {
  return entry !== DRAWN && entry % 2 === 0;
}

/** The positions in which one army is to move against another, by `indexOf` their numbers. */
export class Table {
  readonly movers: Army;
  readonly foes: Army;
  readonly entries: Uint8Array;

  constructor(movers: Army, foes: Army) {
    this.movers = movers;
    this.foes = foes;
    this.entries = new Uint8Array(movers.size * foes.size);
  }

  /** The foes come first, so that the positions before one move lie close together. */
  indexOf(mover: number, foe: number): number {
    return foe * this.movers.size + mover;
  }
}

interface Work {
  readonly table: Table;
  /**
   * How many moves are not known to lose. While there are any, an odd entry is only the least that
   * a loss would be. A position in which a capture is due has none, and no retraction leads to it.
   */
  readonly open: Uint8Array;
}

export class Retrograde {
  readonly #state: DraughtsState;
  readonly #next: DraughtsState;
  readonly #moves = new MoveList();
  /** The entry of a position of other material. */
  readonly #entryOf: (state: DraughtsState) => number;
  readonly #listener: SearchListener | undefined;
  #largest = 1;

  constructor(
    variant: Variant,
    entryOf: (state: DraughtsState) => number,
    listener: SearchListener | undefined,
  ) {
    this.#state = new DraughtsState(variant);
    this.#next = new DraughtsState(variant);
    this.#entryOf = entryOf;
    this.#listener = listener;
  }

  /** Fills the tables of both sides to move, or the one of equal armies. */
  solve(tables: readonly Table[]): void {
    const works = tables.map((table) => ({ table, open: new Uint8Array(table.entries.length) }));
    for (const work of works) this.#playAll(work);
    for (let entry = 1; entry <= this.#largest; entry++) {
      if (entry === LARGEST_ENTRY) {
        throw new LimitError(`this endgame has wins of more than ${LARGEST_ENTRY - 2} plies`);
      }
      works.forEach((work, at) => this.#spread(entry, work, works[works.length - 1 - at]));
      this.#listener?.();
    }
    for (const { table: { entries }, open } of works) {
      for (let at = 0; at < entries.length; at++) {
        if (open[at] > 0 && entries[at] % 2 === 1) entries[at] = DRAWN;
      }
    }
  }

  #playAll(work: Work): void {
    const { movers, foes } = work.table;
    const state = this.#state.reset(this.#state.variant, WHITE);
    for (let foe = 0; foe < foes.placements; foe++) {
      foes.put(state, BLACK, foe);
      for (let mover = 0; mover < movers.placements; mover++) {
        if (!movers.fits(state, WHITE, mover)) continue;
        movers.put(state, WHITE, mover);
        this.#playRuns(work, mover, foe);
        movers.remove(state, WHITE, mover);
      }
      foes.remove(state, BLACK, foe);
      if (foe % 16 === 0) this.#listener?.();
    }
  }

  /** Plays the position at hand with each count of king moves. */
  #playRuns(work: Work, mover: number, foe: number): void {
    const { table } = work;
    const { movers, foes } = table;
    const state = this.#state;
    const moves = this.#moves;
    for (let run = 0; run < movers.runs; run++) {
      if (movers.runs > 1) movers.setRun(state, WHITE, mover, run);
      // A capture ends the mover's count, so it has the same result whatever that was.
      const isKnown = run > 0 && moves.areCaptures;
      if (!isKnown) findLegalMoves(state, moves);
      for (let foeRun = 0; foeRun < foes.runs; foeRun++) {
        const index = table.indexOf(mover * movers.runs + run, foe * foes.runs + foeRun);
        if (foes.runs > 1) foes.setRun(state, BLACK, foe, foeRun);
        if (isKnown) table.entries[index] = table.entries[index - run];
        else this.#play(work, index);
      }
    }
  }

  #play({ table, open }: Work, index: number): void {
    const state = this.#state;
    const moves = this.#moves;
    const { areCaptures } = moves;
    const mayLeave = areCaptures || this.#mayCrown();
    let staying = moves.count;
    let quickestWin = LARGEST_ENTRY + 1;
    let slowestLoss = LOST;
    let draws = 0;
    for (let move = 0; mayLeave && move < moves.count; move++) {
      const leaves = areCaptures ||
        (moves.crowns(move, state) && !state.isKing(moves.originOf(move)));
      if (!leaves) continue;
      staying--;
      const reply = moves.takenBy(move) === table.foes.count ? LOST : this.#entryAfter(move);
      if (reply === DRAWN) draws = 1;
      else if (isWon(reply)) slowestLoss = Math.max(slowestLoss, reply + 1);
      else quickestWin = Math.min(quickestWin, reply + 1);
    }
    const entry = quickestWin <= LARGEST_ENTRY ? quickestWin : draws > 0 ? DRAWN : slowestLoss;
    table.entries[index] = entry;
    open[index] = staying === 0 ? 0 : staying + draws;
    this.#largest = Math.max(this.#largest, entry);
  }

  /** Whether a man of the mover's stands on one of the last two rows. */
  #mayCrown(): boolean {
    const last = this.#state.variant.pairs - 1;
    return (this.#state.pieces(last, WHITE) & ~this.#state.kings(last)) !== 0;
  }

  #entryAfter(move: number): number {
    this.#moves.apply(move, this.#next.copyFrom(this.#state));
    return this.#entryOf(this.#next);
  }

  /** Tells the positions before each one that has this entry. */
  #spread(entry: number, { table, open }: Work, earlier: Work): void {
    const { entries, movers, foes } = table;
    const state = this.#state.reset(this.#state.variant, WHITE);
    const { size } = movers;
    // The positions of a row share the foes' pieces. Those made the last move, so they are White here.
    for (let at = entries.indexOf(entry); at >= 0;) {
      const foe = Math.floor(at / size);
      const row = foe * size;
      const placement = (foe / foes.runs) | 0;
      foes.put(state, WHITE, placement);
      for (; at >= 0 && at < row + size; at = nextPlaceOf(entries, entry, at)) {
        if (entry % 2 === 1 && open[at] > 0) continue;
        const moverPlacement = ((at - row) / movers.runs) | 0;
        movers.put(state, BLACK, moverPlacement);
        this.#retract(entry, earlier, placement, foe % foes.runs, at - row);
        movers.remove(state, BLACK, moverPlacement);
      }
      foes.remove(state, WHITE, placement);
    }
  }

  #retract(entry: number, earlier: Work, placement: number, run: number, foe: number): void {
    const moves = findRetractions(this.#state, this.#moves);
    const army = earlier.table.movers;
    const row = earlier.table.indexOf(0, foe);
    // A count of king moves says which piece moved last, and what the count was before.
    const { runs } = army;
    const length = army.lengthOf(run);
    const runner = length === 0 ? NO_SQUARE : army.runnerOf(placement, run);
    for (let move = 0; move < moves.count; move++) {
      const from = moves.originOf(move);
      const to = moves.targetOf(move);
      if (runs > 1 && (length === 0 ? this.#state.isKing(from) : from !== runner)) continue;
      const before = army.moved(placement, from, to);
      const first = row + before * runs;
      if (length <= 1) this.#tell(earlier, first, entry);
      for (let last = 1; last < runs; last++) {
        if (length > 0) {
          const counted = army.runnerOf(before, last) === to ? army.lengthOf(last) : 0;
          if (counted !== length - 1) continue;
        }
        this.#tell(earlier, first + last, entry);
      }
    }
  }

  /** One move of the position at `index` leads to a position with this entry. */
  #tell({ table: { entries }, open }: Work, index: number, entry: number): void {
    if (open[index] === 0) return;
    const known = entries[index];
    if (entry % 2 === 1) {
      if (isWon(known) && known <= entry + 1) return;
      entries[index] = entry + 1;
    } else {
      if (isWon(known) || --open[index] > 0) return;
      entries[index] = Math.max(known, entry + 1);
    }
    this.#largest = Math.max(this.#largest, entry + 1);
  }
}

/** A call of `indexOf` costs as much as looking at dozens of entries, and the next is often near. */
function nextPlaceOf(entries: Uint8Array, entry: number, after: number): number {
  const near = Math.min(entries.length, after + 32);
  for (let at = after + 1; at < near; at++) if (entries[at] === entry) return at;
  return entries.indexOf(entry, near);
}
