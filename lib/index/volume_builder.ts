// Joins the pages that tasks make into blocks and volumes, and writes those out.
import { MIB } from "../base/limits.ts";
import { LF } from "../base/text/ascii.ts";
import { ByteBuffer } from "../base/text/byte_buffer.ts";
import { PackedKeys } from "../base/text/packed_keys.ts";
import { ARRAYS, type Block, MOST_BLOCK_GAMES, START, type Volume } from "./layout.ts";
import { TreeBuilder } from "./opening_tree.ts";

/** Some games in a row, as one task has stored them. Their tags' codes hold for this page alone. */
export interface Page {
  /** Where in the file its first game's count of bytes starts, and where its last game ends. */
  readonly offset: number;
  readonly end: number;
  readonly games: number;
  /** A column of codes has its values, a line each. */
  readonly columns: ReadonlyMap<string, { numbers: Uint32Array; values?: Uint8Array }>;
  readonly outlines: Uint8Array;
  readonly moves: Uint16Array;
}

/** Writes a part at a place that four divides, and returns that place. */
type Write = (bytes: Uint8Array) => number;

/** The most text that may lie between two games of a block, since its length has to fit a column. */
export const MOST_UNKNOWN_BYTES: number = 1 << 30;
const MOST_MOVE_BYTES = 6 * MIB;
const MOST_VOLUME_GAMES = 1 << 20;
const MOST_VOLUME_COLUMNS = 150;
/** Only a small dictionary is kept for another volume. */
const MOST_SPARE_VALUES = 100;
/** A value is taken to need this much memory besides its characters. */
const VALUE_BYTES = 30;
const MOST_DICTIONARY_BYTES = 24 * MIB;

export class VolumeBuilder {
  readonly volumes: Volume[] = [];
  readonly #write: Write;
  // The volume so far.
  #blocks: Block[] = [];
  #dictionaries = new Map<string, PackedKeys>();
  #dictionaryBytes = 0;
  #tree = new TreeBuilder();
  #volumeGames = 0;
  // The block so far.
  readonly #columns = new Map<string, Uint32Array>();
  // Those of earlier volumes are used again, since the garbage collector is slow to free them.
  readonly #spareColumns: Uint32Array[] = [];
  readonly #spareDictionaries: PackedKeys[] = [];
  readonly #outlines = new ByteBuffer(MIB);
  readonly #moves = new ByteBuffer(MIB);
  #games = 0;
  #offset = 0;
  #end = 0;

  constructor(write: Write) {
    this.#write = write;
  }

  add(page: Page): void {
    const isVolumeFull = this.#volumeGames + page.games > MOST_VOLUME_GAMES ||
      this.#dictionaryBytes > MOST_DICTIONARY_BYTES || this.#columns.size > MOST_VOLUME_COLUMNS;
    const isBlockFull = this.#games + page.games > MOST_BLOCK_GAMES ||
      this.#moves.length > MOST_MOVE_BYTES || page.offset - this.#end > MOST_UNKNOWN_BYTES;
    if (isVolumeFull) this.finishVolume();
    else if (isBlockFull) this.#finishBlock();
    const first = this.#games;
    if (first === 0) this.#offset = page.offset;
    for (const [name, { numbers, values }] of page.columns) {
      const column = this.#column(name);
      const codes = values && this.#codesOf(name, values);
      if (codes === undefined) column.set(numbers, first);
      else for (let row = 0; row < page.games; row++) column[first + row] = codes[numbers[row]];
    }
    if (first > 0) this.#column(" unknownBytes")[first] = page.offset - this.#end;
    this.#addToTree(page, first);
    this.#outlines.raw(page.outlines);
    this.#moves.raw(new Uint8Array(page.moves.buffer));
    this.#games += page.games;
    this.#volumeGames += page.games;
    this.#end = page.end;
  }

  finishVolume(): void {
    this.#finishBlock();
    if (this.#blocks.length === 0) return;
    const dictionaries: Volume["dictionaries"][number][] = [];
    for (const [name, values] of this.#dictionaries) {
      // The block's buffer is free by now.
      const text = this.#moves;
      for (let value = 0; value < values.size; value++) text.text(`${values.at(value)}\n`);
      dictionaries.push([
        name,
        this.#write(text.bytes.subarray(0, text.length)),
        text.length,
        values.size,
      ]);
      text.length = 0;
      if (values.size > MOST_SPARE_VALUES) continue;
      values.take();
      this.#spareDictionaries.push(values);
    }
    const tree = [this.#write(this.#tree.bytes), this.#tree.nodes] as const;
    this.volumes.push({ blocks: this.#blocks, dictionaries, tree });
    this.#blocks = [];
    this.#dictionaries = new Map();
    this.#dictionaryBytes = 0;
    this.#tree = new TreeBuilder();
    this.#volumeGames = 0;
    this.#spareColumns.push(...this.#columns.values());
    this.#columns.clear();
  }

  #column(name: string): Uint32Array {
    const column = this.#columns.get(name) ?? this.#spareColumns.pop() ??
      new Uint32Array(MOST_BLOCK_GAMES);
    this.#columns.set(name, column);
    return column;
  }

  /** The volume's code for each of a page's. */
  #codesOf(name: string, values: Uint8Array): number[] {
    const dictionary = this.#dictionaries.get(name) ?? this.#spareDictionaries.pop() ??
      new PackedKeys();
    const codes = [0];
    this.#dictionaries.set(name, dictionary);
    for (let at = 0, end = 0; at < values.length; at = end + 1) {
      const { size } = dictionary;
      end = values.indexOf(LF, at);
      codes.push(dictionary.enterBytes(values, at, end) + 1);
      if (dictionary.size > size) this.#dictionaryBytes += VALUE_BYTES + end - at;
    }
    return codes;
  }

  #addToTree({ games, moves }: Page, first: number): void {
    const starts = this.#column(START);
    const plies = this.#column(" plies");
    const nodes = this.#column(" node");
    let at = 0;
    for (let row = first; row < first + games; row++) {
      nodes[row] = this.#tree.add(starts[row], moves, at, at + plies[row]);
      at += plies[row];
    }
  }

  #finishBlock(): void {
    const games = this.#games;
    if (games === 0) return;
    const columns: Block["columns"][number][] = [];
    for (const [name, numbers] of this.#columns) {
      const { array, sum } = measure(numbers, games);
      if (sum === 0) continue;
      const packed = new ARRAYS[array](numbers.subarray(0, games));
      columns.push([name, this.#write(new Uint8Array(packed.buffer)), array, sum]);
      numbers.fill(0, 0, games);
    }
    const [outlinesAt, movesAt] = [this.#outlines, this.#moves].map((buffer) =>
      this.#write(buffer.bytes.subarray(0, buffer.length))
    );
    this.#blocks.push({ offset: this.#offset, games, outlinesAt, movesAt, columns });
    this.#outlines.length = 0;
    this.#moves.length = 0;
    this.#games = 0;
  }
}

/** The narrowest of `ARRAYS` that holds some numbers, and their sum. */
function measure(numbers: Uint32Array, count: number): { array: number; sum: number } {
  let bits = 0;
  let sum = 0;
  for (let row = 0; row < count; row++) {
    bits |= numbers[row];
    sum += numbers[row];
  }
  return { array: bits >>> 16 ? 2 : Number(bits > 0xff), sum };
}
