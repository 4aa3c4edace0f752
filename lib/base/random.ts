// A counter-based generator in the style of SplitMix, with MurmurHash3's finalizer as its mixer.

/** Seeded random numbers that are the same on every machine: a Weyl sequence, scrambled. */
export class Random {
  #counter: number;

  constructor(seed: number) {
    this.#counter = scrambled(seed | 0);
  }

  /** A whole number from 0 up to, but not including, `bound`. */
  below(bound: number): number {
    this.#counter = (this.#counter + 0x9e3779b9) | 0;
    return Math.floor((scrambled(this.#counter) >>> 0) / 2 ** 32 * bound);
  }

  pick<Item>(items: ArrayLike<Item>): Item {
    return items[this.below(items.length)];
  }

  shuffled<Item>(items: readonly Item[]): Item[] {
    const result = [...items];
    for (let last = result.length - 1; last > 0; last--) {
      const other = this.below(last + 1);
      [result[last], result[other]] = [result[other], result[last]];
    }
    return result;
  }
}

export function scrambled(word: number): number {
  word = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  word = Math.imul(word ^ (word >>> 13), 0xc2b2ae35);
  return word ^ (word >>> 16);
}
