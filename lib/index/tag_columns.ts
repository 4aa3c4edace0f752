// A page's tags as columns of dictionary codes. A tag that has been seen is known by its bytes, in a
// hash table with linear probing, so that only a new one is decoded.
import { MIB } from "../base/limits.ts";
import { LF, OPEN_BRACKET, QUOTE, SPACE } from "../base/text/ascii.ts";
import { ByteBuffer } from "../base/text/byte_buffer.ts";
import { textOf } from "../base/text/bytes.ts";
import type { GameText } from "../formats/game/scan/game_text.ts";

export const MOST_PAGE_GAMES = 4096;
const SLOT_BITS = 17;
const MOST_ENTRIES = 1 << (SLOT_BITS - 1);
const MOST_COLUMNS = 120;
/** Each name takes a column's memory, so a game with more tags than this is left to its text. */
const MOST_STORED_TAGS = 100;
const MOST_TAG_MIB = 2;

/**
 * An entry is a tag that has been seen, in four numbers: where its bytes lie among the words, how many
 * they are, its column and its code. Objects would make a thread's heap grow to twice the size.
 */
const ENTRY_NUMBERS = 4;
const LENGTH = 1;
const COLUMN = 2;
const CODE = 3;
/** The column of a tag whose name is not plain. */
const NO_COLUMN = -1;

/** The name of a tag that starts as `[Name "` does. */
function plainNameAt(bytes: Uint8Array, start: number, end: number): string | undefined {
  let at = start + 1;
  while (at < end && bytes[at] !== SPACE) at++;
  const name = textOf(bytes, start + 1, at);
  const isPlain = bytes[start] === OPEN_BRACKET && at + 1 < end && bytes[at + 1] === QUOTE;
  return isPlain && /^\w+$/.test(name) ? name : undefined;
}

class GrowingColumn {
  readonly numbers = new Uint32Array(MOST_PAGE_GAMES);
  /** A line each. */
  readonly values = new ByteBuffer(1024);
  count = 0;

  /** Returns its code. */
  addValue(value: string): number {
    this.values.text(value);
    this.values.byte(LF);
    return ++this.count;
  }
}

export class TagColumns {
  /** Each name's place among the columns. Those are kept from page to page. */
  readonly #names = new Map<string, number>();
  readonly #columns: GrowingColumn[] = [];
  /** Where each entry starts. None starts at 0. */
  readonly #slots = new Int32Array(1 << SLOT_BITS);
  readonly #entries = new Int32Array(ENTRY_NUMBERS * (MOST_ENTRIES + MOST_STORED_TAGS + 2));
  #entryCount = 0;
  /** The bytes of every entry, four to a word, in one array so that comparing them waits for little memory. */
  #words = new Int32Array(1 << 14);
  #wordCount = 0;
  readonly #codes = new Map<GrowingColumn, Map<string, number>>();
  readonly #ofGame: number[] = [];

  get isFull(): boolean {
    return this.#entryCount > MOST_ENTRIES || this.#names.size > MOST_COLUMNS ||
      4 * this.#wordCount > MOST_TAG_MIB * MIB;
  }

  /** Gives copies of the columns, and starts again. */
  take(games: number): [name: string, { numbers: Uint32Array; values?: Uint8Array }][] {
    const taken: ReturnType<TagColumns["take"]> = [];
    for (const [name, place] of this.#names) {
      const column = this.#columns[place];
      const values = column.values.bytes.slice(0, column.values.length);
      taken.push([name, { numbers: column.numbers.slice(0, games), values }]);
      column.numbers.fill(0);
      column.values.length = 0;
      column.count = 0;
    }
    this.#names.clear();
    this.#codes.clear();
    this.#slots.fill(0);
    this.#entryCount = 0;
    this.#wordCount = 0;
    return taken;
  }

  /** Notes a game's tags in a row. Says false if they are too many, or if a name is not plain ASCII. */
  add(game: GameText, row: number): boolean {
    const entries = this.#entries;
    const ofGame = this.#ofGame;
    const { count } = game.tags;
    if (count > MOST_STORED_TAGS) return false;
    for (let tag = 0; tag < count; tag++) {
      ofGame[tag] = this.#entryOf(game, tag);
      if (entries[ofGame[tag] + COLUMN] === NO_COLUMN) return false;
    }
    // The first tag with a name is the one that counts.
    for (let tag = count - 1; tag >= 0; tag--) {
      this.#columns[entries[ofGame[tag] + COLUMN]].numbers[row] = entries[ofGame[tag] + CODE];
    }
    return true;
  }

  /** Notes a game's start or ending, which are stored like tags. */
  set(name: string, row: number, value: string): void {
    const column = this.#columns[this.#placeOf(name)];
    const codes = this.#codes.get(column) ?? new Map<string, number>();
    const code = codes.get(value) ?? column.addValue(value);
    this.#codes.set(column, codes.set(value, code));
    column.numbers[row] = code;
  }

  #placeOf(name: string): number {
    const place = this.#names.get(name) ?? this.#names.size;
    this.#names.set(name, place);
    this.#columns[place] ??= new GrowingColumn();
    return place;
  }

  #entryOf(game: GameText, tag: number): number {
    const entries = this.#entries;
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
      const entry = this.#slots[slot];
      const shift = entries[entry] - first;
      let at = first;
      while (at <= last && words[at] === words[at + shift]) at++;
      if (at > last && entries[entry + LENGTH] === length) return entry;
    }
    const name = plainNameAt(game.input.bytes, start, start + length);
    const place = name === undefined ? NO_COLUMN : this.#placeOf(name.toLowerCase());
    const entry = ENTRY_NUMBERS * ++this.#entryCount;
    entries[entry] = first;
    entries[entry + LENGTH] = length;
    entries[entry + COLUMN] = place;
    if (place !== NO_COLUMN) {
      entries[entry + CODE] = this.#columns[place].addValue(game.valueAt(tag));
    }
    this.#slots[slot] = entry;
    this.#wordCount = last + 1;
    return entry;
  }
}
