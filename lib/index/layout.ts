// The bytes of an index: a signature, blocks of games, and a directory. docs/index.md has the layout.
import type { Family } from "../base/family.ts";
import type { Settings } from "../settings/settings.ts";
import { LF } from "../text/ascii.ts";
import { bytesOf, textOf } from "../text/bytes.ts";

export const INDEX_VERSION = 1;
export const SIGNATURE: Uint8Array = /* @__PURE__ */ new Uint8Array([
  0x89,
  0x4b,
  0x42,
  0x49,
  INDEX_VERSION,
  0,
  0,
  0,
]);

/** A block's three parts, each of which is read and checked only when it is needed. */
export const TABLE = 0;
export const OUTLINES = 1;
export const MOVES = 2;

/** The columns that every table has. Bytes and lines count from the end of the game before. */
export const COUNTS = [
  "unknownBytes",
  "gapBytes",
  "bytes",
  "gapLines",
  "lines",
  "plies",
  "events",
  "flags",
] as const;
/** Two columns of text that are no tags. No tag's name starts with a space. */
export const START = " start";
export const ENDING = " ending";
/** The flags. A game is screened if a scan asks, part way through, whether its tags rule it out. */
export const HAS_VARIATIONS = 1;
export const IS_SCREENED = 2;

export interface Block {
  /** Where in the file its first game's count of bytes starts. */
  readonly offset: number;
  readonly parts: readonly Uint8Array[];
}

export interface Directory {
  /** The file as it was: its size, what the file system said of it, and the checksum of its bytes. */
  readonly size: number;
  readonly stamp: string | undefined;
  readonly checksum: number;
  /** The settings that decide how games are read. */
  readonly reading: string;
  readonly family: Family | undefined;
  readonly blocks: { offset: number; parts: [at: number, length: number, checksum: number][] }[];
}

export function readingOf({ draughtsRules, chess960, turn, letters }: Settings): string {
  return JSON.stringify([draughtsRules, chess960 === true, turn, letters]);
}

/**
 * A 53-bit checksum of bytes that start on a word's boundary, in two multiplicative lanes. It goes on
 * from `before`, so that a file can be summed in pieces.
 */
export function checksumOf(bytes: Uint8Array, before: number = 0): number {
  const words = new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length >> 3 << 1);
  let low = before | 0;
  let high = (before / 2 ** 32) ^ bytes.length;
  for (let at = 0; at < words.length; at += 2) {
    low = Math.imul(low ^ words[at], 0x9e3779b1 | 0);
    high = Math.imul(high ^ words[at + 1], 0x85ebca77 | 0);
    low ^= low >>> 15;
    high ^= high >>> 15;
  }
  for (const byte of bytes.subarray(4 * words.length)) low = Math.imul(low ^ byte, 0x9e3779b1 | 0);
  return (high >>> 11) * 2 ** 32 + ((low ^ high) >>> 0);
}

export type Numbers = Uint8Array | Uint16Array | Uint32Array;
const ARRAYS = [Uint8Array, Uint16Array, Uint32Array];

/** A column of numbers, or of codes for its values: 0 for none, and then from 1. */
export interface NewColumn {
  readonly numbers: ArrayLike<number>;
  readonly values?: readonly string[];
}

type Heading = [name: string, width: number, valueBytes: number];

function padded(length: number): number {
  return (length + 3) & ~3;
}

/** A line of JSON with the headings, and then each column's numbers, as narrow as they can be, and values. */
export function packTable(games: number, columns: ReadonlyMap<string, NewColumn>): Uint8Array {
  const headings: Heading[] = [];
  const pieces: Uint8Array[] = [];
  for (const [name, { numbers, values }] of columns) {
    let bits = 0;
    for (let game = 0; game < games; game++) bits |= numbers[game];
    const width = bits >>> 16 ? 2 : Number(bits > 0xff);
    const packed = new ARRAYS[width](games);
    for (let game = 0; game < games; game++) packed[game] = numbers[game];
    const text = bytesOf(values?.join("\n") ?? "");
    headings.push([name, width, text.length]);
    pieces.push(new Uint8Array(packed.buffer), text);
  }
  pieces.unshift(bytesOf(`${JSON.stringify([games, headings])}\n`));
  const table = new Uint8Array(pieces.reduce((length, piece) => length + padded(piece.length), 0));
  let at = 0;
  for (const piece of pieces) {
    table.set(piece, at);
    at += padded(piece.length);
  }
  return table;
}

/** A column that has been read. Its values are decoded when the first is asked for. */
export class StoredColumn {
  readonly numbers: Numbers;
  readonly #text: Uint8Array;
  #values: string[] | undefined;

  constructor(numbers: Numbers, text: Uint8Array) {
    this.numbers = numbers;
    this.#text = text;
  }

  /** No code is as large as this. */
  get codes(): number {
    return this.#text.length + 2;
  }

  textAt(game: number): string | undefined {
    const code = this.numbers[game];
    if (code === 0) return undefined;
    this.#values ??= textOf(this.#text, 0, this.#text.length).split("\n");
    return this.#values[code - 1];
  }
}

/** One of the columns that every table has. */
export function columnNamed(columns: Map<string, StoredColumn>, name: string): StoredColumn {
  const column = columns.get(name);
  if (column === undefined) throw new RangeError(`an index's table lacks the column "${name}"`);
  return column;
}

export function unpackTable(
  table: Uint8Array,
): { games: number; columns: Map<string, StoredColumn> } {
  const end = table.indexOf(LF) + 1;
  const columns = new Map<string, StoredColumn>();
  const [games, headings]: [number, Heading[]] = JSON.parse(textOf(table, 0, end));
  let at = padded(end);
  for (const [name, width, valueBytes] of headings) {
    const numbers = new ARRAYS[width](table.buffer as ArrayBuffer, table.byteOffset + at, games);
    at += padded(numbers.byteLength);
    columns.set(name, new StoredColumn(numbers, table.subarray(at, at + valueBytes)));
    at += padded(valueBytes);
  }
  return { games, columns };
}
