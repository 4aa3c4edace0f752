// The visited set of the capture search: a hash table with open addressing and linear probing.
import { foesLeft } from "./mover_view.ts";

/** A slot is a tag, which is never 0, and the three words of `foesLeft`. */
const SLOT = 4;
const FIRST_CAPACITY = 32;

/** A hash set of (victims in any order, tag) pairs. Keys are stored whole, so it is exact. */
export class RouteSet {
  readonly #firstTable = new Int32Array(FIRST_CAPACITY * SLOT);
  #table = this.#firstTable;
  readonly #key = new Int32Array(SLOT);
  size = 0;

  clear(): void {
    if (this.size === 0) return;
    this.#table = this.#firstTable.fill(0);
    this.size = 0;
  }

  /** Adds the victims of the route being searched under a tag, and says whether that pair is new. */
  add(boardSize: number, tag: number): boolean {
    const key = this.#key;
    key[0] = tag;
    for (let third = 0; third < 3; third++) key[1 + third] = foesLeft(third, boardSize);
    if (!insert(this.#table, key, 0)) return false;
    if (++this.size * SLOT > this.#table.length * 0.75) this.#grow();
    return true;
  }

  #grow(): void {
    const old = this.#table;
    this.#table = new Int32Array(old.length * 2);
    for (let at = 0; at < old.length; at += SLOT) if (old[at] !== 0) insert(this.#table, old, at);
  }
}

function mix(hash: number, word: number): number {
  const product = Math.imul(hash ^ word, 0x9e3779b1);
  return product ^ (product >>> 15);
}

function insert(table: Int32Array, keys: Int32Array, at: number): boolean {
  const tag = keys[at];
  const low = keys[at + 1];
  const middle = keys[at + 2];
  const high = keys[at + 3];
  const mask = table.length - SLOT;
  let slot = mix(mix(mix(mix(0, tag), low), middle), high) & mask;
  for (; table[slot] !== 0; slot = (slot + SLOT) & mask) {
    const isSame = table[slot] === tag && table[slot + 1] === low &&
      table[slot + 2] === middle && table[slot + 3] === high;
    if (isSame) return false;
  }
  table[slot] = tag;
  table[slot + 1] = low;
  table[slot + 2] = middle;
  table[slot + 3] = high;
  return true;
}
