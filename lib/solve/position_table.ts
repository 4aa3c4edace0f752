// A transposition table: a direct-mapped hash table that always replaces. Each table stamps its
// entries with a new generation number, so that a search starts empty without clearing memory.
import { highestBit } from "../base/bits.ts";

const MOST_WORDS = 1 << 24;

/** All tables share this array, since one search runs at a time. Untouched pages take no memory. */
let sharedWords: Int32Array | undefined;
let lastGeneration = 0;
/** The length of the last table's entries, and how many words such tables have used. */
let lastStride = 0;
let usedWords = 0;

/**
 * What a search has learnt about positions, in 64 MiB at most. Keys are stored whole, so a hit is
 * never wrong, and a newer entry replaces an older. Each search starts with it empty.
 */
export class PositionTable {
  /** The search writes a position here before it calls `get` or `set`. */
  readonly key: Int32Array;
  readonly #words: Int32Array;
  readonly #generation: number;
  /** The number of words in an entry: one for the generation, one for the value, then the key. */
  readonly #stride: number;
  readonly #mask: number;

  /** The table has up to 2 ** `entryBits` entries. A small search is faster in a small table. */
  constructor(key: Int32Array, entryBits: number) {
    sharedWords ??= new Int32Array(MOST_WORDS);
    lastGeneration = (lastGeneration + 1) | 0;
    this.#words = sharedWords;
    this.#generation = lastGeneration;
    this.key = key;
    this.#stride = key.length + 2;
    this.#mask = (1 << Math.min(entryBits, highestBit(MOST_WORDS / this.#stride))) - 1;
    // Old entries of another length must be wiped, or a word of a key might pass for a generation.
    if (this.#stride !== lastStride) {
      this.#words.fill(0, 0, usedWords);
      usedWords = 0;
    }
    lastStride = this.#stride;
    usedWords = Math.max(usedWords, (this.#mask + 1) * this.#stride);
  }

  #slot(): number {
    const { key } = this;
    let hash = 0;
    for (let at = 0; at < key.length; at++) {
      hash = Math.imul(hash ^ key[at], 0x9e3779b1);
      hash ^= hash >>> 15;
    }
    return (hash & this.#mask) * this.#stride;
  }

  /** The value stored for `key`, or 0 if there is none. */
  get(): number {
    const { key } = this;
    const words = this.#words;
    const slot = this.#slot();
    if (words[slot] !== this.#generation) return 0;
    for (let at = 0; at < key.length; at++) if (words[slot + 2 + at] !== key[at]) return 0;
    return words[slot + 1];
  }

  set(value: number): void {
    const { key } = this;
    const words = this.#words;
    const slot = this.#slot();
    words[slot] = this.#generation;
    words[slot + 1] = value;
    for (let at = 0; at < key.length; at++) words[slot + 2 + at] = key[at];
  }
}
