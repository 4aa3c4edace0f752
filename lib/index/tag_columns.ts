// A page's tags as columns of dictionary codes. A tag that has been seen is known by its bytes, in a
// hash table with linear probing, so that only a new one is decoded.
import { MIB } from "../base/limits.ts";
import type { GameText } from "../game/scan/game_text.ts";
import { textOf } from "../text/bytes.ts";

export const MOST_PAGE_GAMES = 4096;
const SLOT_BITS = 17;
const MOST_COLUMNS = 200;
const MOST_TAG_MIB = 2;

interface GrowingColumn {
  readonly numbers: Uint32Array;
  readonly values: string[];
}

interface Entry {
  /** There is none for a tag whose name is not plain. */
  readonly column: GrowingColumn | undefined;
  readonly code: number;
  /** Where its bytes lie among the words, and how many they are. */
  readonly at: number;
  readonly length: number;
}

export class TagColumns {
  readonly columns = new Map<string, GrowingColumn>();
  readonly #slots = new Int32Array(1 << SLOT_BITS);
  readonly #entries: Entry[] = [];
  /** The bytes of every entry, four to a word, in one array so that comparing them waits for little memory. */
  #words = new Int32Array(1 << 14);
  #wordCount = 0;
  readonly #codes = new Map<GrowingColumn, Map<string, number>>();
  readonly #ofGame: Entry[] = [];

  get isFull(): boolean {
    return this.#entries.length > 1 << (SLOT_BITS - 1) || this.columns.size > MOST_COLUMNS ||
      4 * this.#wordCount > MOST_TAG_MIB * MIB;
  }

  /** Notes a game's tags in a row, unless one has a name that only the game's own text can match. */
  add(game: GameText, row: number): boolean {
    const entries = this.#ofGame;
    const { count } = game.tags;
    for (let tag = 0; tag < count; tag++) {
      entries[tag] = this.#entryOf(game, tag);
      if (entries[tag].column === undefined) return false;
    }
    // The first tag with a name is the one that counts.
    for (let tag = count - 1; tag >= 0; tag--) {
      const { column, code } = entries[tag];
      if (column) column.numbers[row] = code;
    }
    return true;
  }

  /** Notes a text that is no tag. */
  set(name: string, row: number, value: string): void {
    const column = this.#column(name);
    const codes = this.#codes.get(column) ?? new Map<string, number>();
    const code = codes.get(value) ?? column.values.push(value);
    this.#codes.set(column, codes.set(value, code));
    column.numbers[row] = code;
  }

  #column(name: string): GrowingColumn {
    const column = this.columns.get(name) ??
      { numbers: new Uint32Array(MOST_PAGE_GAMES), values: [] };
    this.columns.set(name, column);
    return column;
  }

  #entryOf(game: GameText, tag: number): Entry {
    const { view, mark } = game.input;
    const start = game.tagStart(tag);
    const length = mark + game.tags.end(tag) - start;
    const last = this.#wordCount + (length >> 2);
    if (last >= this.#words.length) {
      const larger = new Int32Array(2 * last);
      larger.set(this.#words);
      this.#words = larger;
    }
    // The tag is copied to where it would go if it were new.
    const words = this.#words;
    const first = this.#wordCount;
    let hash = 0;
    let from = start;
    for (let at = first; at < last; at++, from += 4) {
      const word = view.getInt32(from, true);
      words[at] = word;
      hash = Math.imul((hash >>> 15) ^ hash ^ word, 0x9e3779b1 | 0);
    }
    words[last] = view.getInt32(from, true) & ~(-1 << (8 * (length & 3)));
    let slot = Math.imul(hash ^ words[last], 0x9e3779b1 | 0) >>> (32 - SLOT_BITS);
    for (; this.#slots[slot] !== 0; slot = (slot + 1) & ((1 << SLOT_BITS) - 1)) {
      const entry = this.#entries[this.#slots[slot] - 1];
      const shift = entry.at - first;
      let at = first;
      while (at <= last && words[at] === words[at + shift]) at++;
      if (at > last && entry.length === length) return entry;
    }
    const [, name] = /^\[(\w+) "/.exec(textOf(game.input.bytes, start, start + length)) ?? [];
    const column = name === undefined ? undefined : this.#column(name.toLowerCase());
    const entry = { column, code: column?.values.push(game.valueAt(tag)) ?? 0, at: first, length };
    this.#slots[slot] = this.#entries.push(entry);
    this.#wordCount = last + 1;
    return entry;
  }
}
