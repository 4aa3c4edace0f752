import { MAX_SORTED_RECORDS } from "../../base/limits.ts";
import { Random } from "../../base/random.ts";
import { requireRoom } from "./holdings.ts";

export interface Sample {
  readonly size: number;
  readonly seed: number;
}

/** Draws a sample from items of unknown number, with room for the sample alone (Algorithm R). */
export class Reservoir<Item> {
  readonly #size: number;
  readonly #random: Random;
  readonly #kept: { item: Item; place: number; bytes: number }[] = [];
  #seen = 0;
  #bytes = 0;

  constructor({ size, seed }: Sample) {
    this.#size = size;
    this.#random = new Random(seed);
  }

  add(item: Item, bytes: number): void {
    const place = this.#seen++;
    const slot = place < this.#size ? place : this.#random.below(this.#seen);
    if (slot >= this.#size) return;
    this.#bytes += bytes - (this.#kept[slot]?.bytes ?? 0);
    this.#kept[slot] = { item, place, bytes };
    requireRoom(this.#kept.length, this.#bytes, MAX_SORTED_RECORDS, "matches in the sample");
  }

  /** The sample, in the order in which its items came. */
  items(): Item[] {
    return this.#kept.sort((one, other) => one.place - other.place).map(({ item }) => item);
  }
}
