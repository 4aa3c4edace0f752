// A set of millions of keys, held as bytes.
import { PackedValues, type Parcel } from "./packed_values.ts";

/** The share of a hash table's slots that may be taken. */
const MOST_LOAD = 0.75;

/** Numbers distinct keys in the order of first sight, by a hash table with linear probing. */
export class PackedKeys {
  readonly #keys = new PackedValues<string>();
  /** With a seed that it cannot know, an input cannot make its keys collide. */
  readonly #seed = Math.random() * 2 ** 32 | 0;
  /** Two words a slot: a key's number plus one, or 0 if the slot is free, and the key's hash. */
  #slots = new Int32Array(64);

  get size(): number {
    return this.#keys.length;
  }

  at(number: number): string {
    return this.#keys.at(number);
  }

  /** A key's number. A new key is given the next one. */
  enter(key: string): number {
    this.#keys.push(key);
    return this.#enterLast();
  }

  /** A table takes its keys either as bytes or as strings. */
  enterBytes(bytes: Uint8Array, start: number, end: number): number {
    this.#keys.pushBytes(bytes, start, end);
    return this.#enterLast();
  }

  enterFrom(parcel: Parcel, index: number): number {
    this.#keys.pushTextOf(parcel, index);
    return this.#enterLast();
  }

  /** Empties the table into a parcel of its keys. */
  take(): Parcel {
    this.#slots.fill(0);
    return this.#keys.take();
  }

  #enterLast(): number {
    const keys = this.#keys;
    const slots = this.#slots;
    const next = keys.length - 1;
    const hash = keys.hashOfText(next, this.#seed);
    let slot = (hash << 1) & (slots.length - 1);
    for (; slots[slot] !== 0; slot = (slot + 2) & (slots.length - 1)) {
      const known = slots[slot] - 1;
      if (slots[slot + 1] !== hash || !keys.haveSameText(known, next)) continue;
      keys.popText();
      return known;
    }
    slots[slot] = next + 1;
    slots[slot + 1] = hash;
    if (keys.length > MOST_LOAD * slots.length / 2) this.#doubleSlots();
    return next;
  }

  #doubleSlots(): void {
    const old = this.#slots;
    const slots = new Int32Array(2 * old.length);
    for (let from = 0; from < old.length; from += 2) {
      if (old[from] === 0) continue;
      let slot = (old[from + 1] << 1) & (slots.length - 1);
      while (slots[slot] !== 0) slot = (slot + 2) & (slots.length - 1);
      slots[slot] = old[from];
      slots[slot + 1] = old[from + 1];
    }
    this.#slots = slots;
  }
}
