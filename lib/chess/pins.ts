// Lines between two squares, and the pins that run along them.
import { northBit, southBit, SquareSet } from "./square_set.ts";
import type { ChessState } from "./state.ts";
import { DIAGONAL_STEPS, reachTable, stepFrom, STRAIGHT_STEPS } from "./steps.ts";

const DIAGONALS = reachTable(DIAGONAL_STEPS, 7);
const STRAIGHTS = reachTable(STRAIGHT_STEPS, 7);

/** Two halves for each pair of squares. */
const BETWEEN = new Int32Array(64 * 64 * 2);
for (const step of [...DIAGONAL_STEPS, ...STRAIGHT_STEPS]) {
  for (let from = 0; from < 64; from++) {
    let south = 0, north = 0;
    for (let to = stepFrom(from, step); to >= 0; to = stepFrom(to, step)) {
      BETWEEN[(from * 64 + to) * 2] = south;
      BETWEEN[(from * 64 + to) * 2 + 1] = north;
      south |= southBit(to);
      north |= northBit(to);
    }
  }
}

const snipers = new SquareSet();
const shields = new SquareSet();

/** Keeps the squares of `targets` that capture the attacker or stand between it and the king. */
export function keepDefences(king: number, attacker: number, targets: SquareSet): void {
  const pair = (king * 64 + attacker) * 2;
  targets.south &= BETWEEN[pair] | southBit(attacker);
  targets.north &= BETWEEN[pair + 1] | northBit(attacker);
}

/** The pieces that alone shield their king from a slider. */
export class Pins {
  readonly pinned: SquareSet = new SquareSet();
  /** The slider that holds the piece on each pinned square. */
  readonly pinners: Uint8Array = new Uint8Array(64);

  find(state: ChessState, king: number, side: number): this {
    const { south, north } = state;
    this.pinned.assign(0, 0);
    snipers.assign(
      ((DIAGONALS[king] & south.diagonalSliders) | (STRAIGHTS[king] & south.straightSliders)) &
        (south.black ^ -side),
      ((DIAGONALS[king + 64] & north.diagonalSliders) |
        (STRAIGHTS[king + 64] & north.straightSliders)) & (north.black ^ -side),
    );
    while (!snipers.isEmpty) this.#trySniper(state, king, side, snipers.pop());
    return this;
  }

  #trySniper({ south, north }: ChessState, king: number, side: number, sniper: number): void {
    const pair = (king * 64 + sniper) * 2;
    shields.assign(BETWEEN[pair] & south.occupied, BETWEEN[pair + 1] & north.occupied);
    if (shields.size !== 1) return;
    this.pinned.south |= shields.south & south.side(side);
    this.pinned.north |= shields.north & north.side(side);
    this.pinners[shields.last] = sniper;
  }
}
