// The bytes of an index: a signature, volumes of blocks, and a directory. docs/extending.md has the layout.
import type { Family } from "../base/family.ts";
import type { Settings } from "../formats/settings.ts";

const INDEX_VERSION = 3;
export const SIGNATURE: readonly number[] = [0x89, 0x4b, 0x42, 0x49, INDEX_VERSION, 0, 0, 0];
/** Each sector has a checksum, so that any part can be checked when it is read. */
export const SECTOR_BYTES = 4096;
/** The lengths of the sectors' checksums and of the directory, and a checksum of both, as doubles. */
export const TRAILER_BYTES = 24;
export const MOST_BLOCK_GAMES = 32_768;

/**
 * The columns of plain numbers. Bytes and lines count from the end of the game before. A game's
 * events are its outline, and its node is its place in the tree of openings.
 */
export const COUNTS = [
  "unknownBytes",
  "gapBytes",
  "bytes",
  "gapLines",
  "lines",
  "plies",
  "flags",
  "events",
  "piecesLeft",
  "departures",
  "node",
] as const;
export type Count = typeof COUNTS[number];

/** Two columns of text that are no tags. No tag's name starts with a space. */
export const START = " start";
export const ENDING = " ending";
export const PLY_COUNT = " plies";

// The flags. The scanner offers most games to `Task.rulesOut` once their tags are read. It does not
// offer an unscreened one, and neither may the index, or the two would give different warnings.
export const HAS_VARIATIONS = 1;
export const IS_UNSCREENED = 2;
export const HAS_NO_MOVES = 4;

export type Numbers = Uint8Array | Uint16Array | Uint32Array;
export const ARRAYS = [Uint8Array, Uint16Array, Uint32Array];

export interface Block {
  /** Where in the file its first game's count of bytes starts. */
  readonly offset: number;
  readonly games: number;
  readonly outlinesAt: number;
  readonly movesAt: number;
  /** By a tag's name, or a space and a count's. One that is all zeros is left out. */
  readonly columns: readonly [name: string, at: number, array: number, sum: number][];
}

/** Blocks that share their dictionaries and their tree of openings. */
export interface Volume {
  readonly blocks: readonly Block[];
  /** Each column's values, a line each. A value's code counts from 1, and 0 is none. */
  readonly dictionaries: readonly [name: string, at: number, bytes: number, values: number][];
  readonly tree: readonly [at: number, nodes: number];
}

export interface Directory {
  /** The file as it was: its size, what the file system said of it, and the checksum of its bytes. */
  readonly size: number;
  readonly stamp: string | undefined;
  readonly checksum: number;
  /** The settings that decide how games are read. */
  readonly reading: string;
  readonly family: Family | undefined;
  readonly volumes: readonly Volume[];
}

export function readingOf({ draughtsRules, chess960, turn, letters }: Settings): string {
  return JSON.stringify([draughtsRules, chess960 === true, turn, letters]);
}

function stirred(lane: number, word: number): number {
  const product = Math.imul(lane ^ word, 0x9e3779b1 | 0);
  return product ^ (product >>> 15);
}

/** A 32-bit checksum of some words, in four lanes. Their number is a multiple of four. */
function checksumOfWords(words: Int32Array, from: number, to: number, seed: number): number {
  let first = seed | 0;
  let second = 0;
  let third = 0;
  let fourth = 0;
  for (let at = from; at < to; at += 4) {
    first = stirred(first, words[at]);
    second = stirred(second, words[at + 1]);
    third = stirred(third, words[at + 2]);
    fourth = stirred(fourth, words[at + 3]);
  }
  return stirred(stirred(stirred(stirred(first, 1), second), third), fourth);
}

/**
 * A checksum of bytes that start on a word's boundary. It goes on from `before`, so that a
 * file can be summed in pieces.
 */
export function checksumOf(bytes: Uint8Array, before: number = 0): number {
  const words = new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length >> 5 << 3);
  const half = words.length / 2;
  let low = checksumOfWords(words, 0, half, before | 0);
  const high = checksumOfWords(words, half, words.length, (before / 2 ** 32) ^ bytes.length);
  for (const byte of bytes.subarray(4 * words.length)) low = stirred(low, byte);
  return (high >>> 11) * 2 ** 32 + ((low ^ high) >>> 0);
}

export function checksumOfSector(words: Int32Array, sector: number): number {
  return checksumOfWords(words, sector * SECTOR_BYTES / 4, (sector + 1) * SECTOR_BYTES / 4, 1);
}
