// The columns of an index's volume, read a block at a time, and each only when it is asked for.
import { MAX_GAME_PLIES } from "../base/limits.ts";
import { LF } from "../base/text/ascii.ts";
import { textOf } from "../base/text/bytes.ts";
import { type PackedState, unpackState } from "../formats/notation/packed_state.ts";
import {
  ARRAYS,
  type Block,
  type Count,
  COUNTS,
  MOST_BLOCK_GAMES,
  type Numbers,
  PLY_COUNT,
  START,
  type Volume,
} from "./layout.ts";
import { type Start, startOf } from "./outline.ts";
import type { Sectors, Window } from "./sectors.ts";

/** A number for each game of the block at hand. */
export interface NumberColumn {
  /** Every number is less than this, except in the columns of bytes and lines. */
  readonly codes: number;
  numbers(): Numbers;
}

const MOST_KEPT_VALUES = 4000;
/** A file of problems has another starting position for every game. */
const MOST_KEPT_STARTS = 100;

let zeros: Uint8Array | undefined;

export class StoredColumn implements NumberColumn {
  readonly codes: number;
  readonly #name: string;
  readonly #window: Window;
  readonly #table: Table;
  readonly #dictionary: Volume["dictionaries"][number] | undefined;
  /** The dictionary's bytes, where each value ends among them, and the values that were decoded lately. */
  #bytes: Uint8Array | undefined;
  #ends = new Int32Array(0);
  readonly #values = new Map<number, string>();
  #block: Block | undefined;
  #heading: Block["columns"][number] | undefined;
  #numbers: Numbers | undefined;
  /** The sum of the numbers before a row, from which the next is worked out. */
  #row = 0;
  #sumBefore = 0;

  constructor(table: Table, name: string, dictionary?: Volume["dictionaries"][number]) {
    this.codes = (dictionary?.[3] ?? MAX_GAME_PLIES) + 1;
    this.#name = name;
    this.#window = table.sectors.newWindow();
    this.#table = table;
    this.#dictionary = dictionary;
  }

  #enter(block: Block): void {
    this.#block = block;
    this.#heading = block.columns.find(([name]) => name === this.#name);
    this.#numbers = undefined;
    this.#row = 0;
    this.#sumBefore = 0;
  }

  numbers(): Numbers {
    const { block } = this.#table;
    if (this.#block !== block) this.#enter(block);
    this.#numbers ??= this.#read(block.games);
    return this.#numbers;
  }

  #read(games: number): Numbers {
    zeros ??= new Uint8Array(MOST_BLOCK_GAMES);
    if (this.#heading === undefined) return zeros;
    const [, at, array] = this.#heading;
    const start = this.#window.show(at, at + (games << array));
    return new ARRAYS[array](this.#window.bytes.buffer, start, games);
  }

  /** The sums before a block's first row and after its last take no reading. */
  sumBefore(row: number): number {
    const { block } = this.#table;
    if (this.#block !== block) this.#enter(block);
    if (row === 0 || this.#heading === undefined) return 0;
    if (row === block.games) return this.#heading[3];
    const numbers = this.numbers();
    let at = this.#row;
    let sum = this.#sumBefore;
    for (; at < row; at++) sum += numbers[at];
    for (; at > row; at--) sum -= numbers[at - 1];
    this.#row = row;
    this.#sumBefore = sum;
    return sum;
  }

  /** A code's text. A damaged dictionary gives nonsense. */
  valueOf(code: number): string | undefined {
    if (code === 0 || this.#dictionary === undefined) return undefined;
    const known = this.#values.get(code);
    if (known !== undefined) return known;
    this.#bytes ??= this.#readDictionary(this.#dictionary);
    const value = textOf(this.#bytes, this.#ends[code - 1] + 1, this.#ends[code]);
    if (this.#values.size === MOST_KEPT_VALUES) this.#values.clear();
    this.#values.set(code, value);
    return value;
  }

  #readDictionary([, at, length]: Volume["dictionaries"][number]): Uint8Array {
    const bytes = this.#table.sectors.newWindow().slice(at, at + length);
    const ends = new Int32Array(this.codes).fill(-1);
    for (let code = 1, end = 0; end < length; end++) if (bytes[end] === LF) ends[code++] = end;
    this.#ends = ends;
    return bytes;
  }
}

/** A volume, and the block of it that is at hand. */
export class Table {
  readonly sectors: Sectors;
  readonly volume: Volume;
  readonly counts: Readonly<Record<Count, StoredColumn>>;
  readonly texts: ReadonlyMap<string, StoredColumn>;
  block: Block;
  readonly #starts = new Map<number, Start>();
  /** The last start, since most games have the same. */
  #lastCode = 0;
  #lastStart: Start | undefined;

  constructor(sectors: Sectors, volume: Volume) {
    this.sectors = sectors;
    this.volume = volume;
    this.block = volume.blocks[0];
    const counts = COUNTS.map((name) => [name, new StoredColumn(this, ` ${name}`)]);
    this.counts = Object.fromEntries(counts);
    this.texts = new Map(
      volume.dictionaries.map((entry) => [entry[0], new StoredColumn(this, entry[0], entry)]),
    );
  }

  /** A column of texts, or that of the plies. */
  columnNamed(name: string): StoredColumn | undefined {
    return name === PLY_COUNT ? this.counts.plies : this.texts.get(name);
  }

  /** A starting position, by its code. There is none in a damaged index. */
  startOf(code: number): Start | undefined {
    if (code !== this.#lastCode) this.#lastStart = this.#starts.get(code) ?? this.#readStart(code);
    this.#lastCode = code;
    return this.#lastStart;
  }

  #readStart(code: number): Start | undefined {
    const [rules, fen] = this.texts.get(START)?.valueOf(code)?.split("|") ?? [];
    if (this.sectors.isDamaged) return undefined;
    const start = startOf(unpackState({ rules, fen } as PackedState));
    if (this.#starts.size === MOST_KEPT_STARTS) this.#starts.clear();
    this.#starts.set(code, start);
    return start;
  }

  /**
   * Reads where the block's games lie in the file, and says whether that part of the index is sound.
   * After this, a game can be read from the file even if another part proves damaged.
   */
  readPlaces(): boolean {
    const { gapBytes, bytes, gapLines, lines, plies, flags } = this.counts;
    for (const column of [gapBytes, bytes, gapLines, lines, plies, flags]) column.numbers();
    return !this.sectors.isDamaged;
  }

  /** Where in the file the games before a row end. */
  offsetBefore(row: number): number {
    const { unknownBytes, bytes } = this.counts;
    return this.block.offset + unknownBytes.sumBefore(row) + bytes.sumBefore(row);
  }

  /** The first row after `from`, and before `to`, that text which is not stored stands before. */
  endOfRun(from: number, to: number): number {
    const { unknownBytes } = this.counts;
    if (unknownBytes.sumBefore(this.block.games) === 0) return to;
    const numbers = unknownBytes.numbers();
    let row = from + 1;
    while (row < to && numbers[row] === 0) row++;
    return row;
  }
}
