// Retrograde analysis of one draughts material. A first pass plays every position's moves, looks up
// those that leave the material, and counts the rest. Then the results spread backward a ply at a
// time: what leads to a loss is won, and what leads only to wins is lost. The rest is drawn.

import { BLACK, WHITE } from "../base/color.ts";
import { LimitError } from "../base/errors.ts";
import { findLegalMoves, findRetractions } from "../draughts/legal_moves.ts";
import { MoveList } from "../draughts/move_list.ts";
import { DraughtsState } from "../draughts/state.ts";
import type { Variant } from "../draughts/variant.ts";
import type { Army } from "./army.ts";
import type { SearchListener } from "./budget.ts";

/** An entry is one more than the plies until a side has no move. So an even one is a win. */
export const DRAWN = 0;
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
    for (let run = 0; run < movers.runs; run++) {
      movers.setRun(state, WHITE, mover, run);
      // Only a king that must rest changes the moves.
      if (run === 0 || !this.#moves.areCaptures) findLegalMoves(state, this.#moves);
      for (let foeRun = 0; foeRun < foes.runs; foeRun++) {
        foes.setRun(state, BLACK, foe, foeRun);
        this.#play(work, table.indexOf(mover * movers.runs + run, foe * foes.runs + foeRun));
      }
    }
  }

  #play({ table, open }: Work, index: number): void {
    const state = this.#state;
    const moves = this.#moves;
    const mayLeave = moves.areCaptures || table.movers.men > 0;
    let staying = moves.count;
    let quickestWin = LARGEST_ENTRY + 1;
    let slowestLoss = 1;
    let draws = 0;
    for (let move = 0; mayLeave && move < moves.count; move++) {
      const leaves = moves.areCaptures ||
        (moves.crowns(move, state) && !state.isKing(moves.originOf(move)));
      if (!leaves) continue;
      staying--;
      moves.apply(move, this.#next.copyFrom(state));
      const reply = this.#entryOf(this.#next);
      if (reply === DRAWN) draws = 1;
      else if (isWon(reply)) slowestLoss = Math.max(slowestLoss, reply + 1);
      else quickestWin = Math.min(quickestWin, reply + 1);
    }
    const entry = quickestWin <= LARGEST_ENTRY ? quickestWin : draws > 0 ? DRAWN : slowestLoss;
    table.entries[index] = entry;
    open[index] = staying === 0 ? 0 : staying + draws;
    this.#largest = Math.max(this.#largest, entry);
  }

  /** Tells the positions before each one that has this entry. */
  #spread(entry: number, { table, open }: Work, earlier: Work): void {
    const { entries, movers, foes } = table;
    const state = this.#state.reset(this.#state.variant, WHITE);
    for (let at = entries.indexOf(entry); at >= 0; at = entries.indexOf(entry, at + 1)) {
      if (entry % 2 === 1 && open[at] > 0) continue;
      const mover = at % movers.size;
      const foe = (at - mover) / movers.size;
      const moverPlacement = (mover / movers.runs) | 0;
      const foePlacement = (foe / foes.runs) | 0;
      // The foes made the last move, so they are White here.
      foes.put(state, WHITE, foePlacement);
      movers.put(state, BLACK, moverPlacement);
      this.#retract(entry, earlier, foePlacement, foe % foes.runs, mover);
      foes.remove(state, WHITE, foePlacement);
      movers.remove(state, BLACK, moverPlacement);
    }
  }

  #retract(entry: number, earlier: Work, placement: number, run: number, foe: number): void {
    const moves = findRetractions(this.#state, this.#moves);
    const army = earlier.table.movers;
    const row = earlier.table.indexOf(0, foe);
    for (let move = 0; move < moves.count; move++) {
      const from = moves.originOf(move);
      const to = moves.targetOf(move);
      const before = army.moved(placement, from, to);
      if (army.runs === 1) {
        this.#tell(earlier, row + before, entry);
        continue;
      }
      // A count of king moves says which piece moved last, and so what the count was before.
      const length = army.lengthOf(run);
      if (length === 0 ? this.#state.isKing(from) : army.runnerOf(placement, run) !== from) {
        continue;
      }
      for (let last = 0; last < army.runs; last++) {
        const counted = last > 0 && army.runnerOf(before, last) === to ? army.lengthOf(last) : 0;
        if (length > 0 && counted !== length - 1) continue;
        this.#tell(earlier, row + before * army.runs + last, entry);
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
