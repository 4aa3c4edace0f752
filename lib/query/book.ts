// A second input that queries compare with. It is plain data, so that it can pass between threads.
// Its positions are kept whole in a hash table with linear probing, so a hit is never wrong.
import { BLACK, WHITE } from "../base/color.ts";
import { LimitError } from "../base/errors.ts";
import { grouped, MAX_BOOK_POSITIONS } from "../base/limits.ts";
import { settleTurn } from "../chess/check.ts";
import { legalEnPassant } from "../chess/en_passant.ts";
import { countChessPieces } from "../chess/material.ts";
import { ChessState } from "../chess/state.ts";
import { restingKing } from "../draughts/king_runs.ts";
import type { DraughtsState } from "../draughts/state.ts";
import { countDraughtsPieces } from "../draughts/worth.ts";
import type { Tag } from "../game/write/tag_list.ts";
import { type PackedState, packState } from "../notation/packed_state.ts";
import type { InputRecord } from "../record/record.ts";
import { tagsOfRecord } from "../record/summary.ts";
import type { Settings } from "../settings/settings.ts";

/** A record of the book, kept so that `book(X)` can read it again. */
export interface BookRecord {
  readonly start: PackedState;
  readonly text: Uint8Array | undefined;
  readonly hasStart: boolean;
  readonly tags: Tag[];
  readonly index: number;
  readonly line: number;
  readonly path: string | undefined;
}

/** The positions of one rule set. Each has an entry, from 0 in the order of the book. */
export interface BookTable {
  keys: Int32Array;
  /** An entry plus 1, or 0 for a free slot. */
  slots: Int32Array;
  /** For each entry, the book's moves from there, as the engine has them. */
  readonly moves: number[][];
  /** By entry, the first record whose main line ends there. */
  readonly endings: Map<number, BookRecord>;
  /** A game with fewer pieces than this can never be in the book again. */
  fewestPieces: number;
}

export interface Book {
  readonly tables: Map<string, BookTable>;
  /** The lower-case names of the fields that its records have. */
  readonly fields: Set<string>;
  /** What its games were read with. */
  readonly settings: Settings;
}

type State = ChessState | DraughtsState;

const key = new Int32Array(20);
/** Odd numbers with no pattern, for multiply-shift hashing. */
const MULTIPLIERS = key.map((_, at) => Math.sqrt(at + 2.5) % 1 * 2 ** 32 | 1);

/** Fills `key` with what the name `key` spells out, and returns how many numbers that takes. */
function fillKey(state: State): number {
  if (state instanceof ChessState) {
    state.copyPiecesTo(key);
    key[8] = state.turn | (state.castling << 1) | (legalEnPassant(state) << 17);
    return 9;
  }
  const { pairs } = state.variant;
  for (let pair = 0; pair < pairs; pair++) {
    key[3 * pair] = state.pieces(pair, WHITE);
    key[3 * pair + 1] = state.pieces(pair, BLACK);
    key[3 * pair + 2] = state.kings(pair);
  }
  key[3 * pairs] = state.turn | (restingKing(state, WHITE) + 1 << 1) |
    (restingKing(state, BLACK) + 1 << 16);
  return 3 * pairs + 1;
}

/** The slot that holds `key`, or the free one where it would go. */
function slotOf({ keys, slots }: BookTable, width: number): number {
  let hash = 0;
  // No product waits for another, so the processor works on several at once.
  for (let at = 0; at < width; at++) {
    hash = (hash + Math.imul(key[at] ^ (key[at] >>> 15), MULTIPLIERS[at])) | 0;
  }
  for (let slot = hash >>> Math.clz32(slots.length - 1);; slot = (slot + 1) & (slots.length - 1)) {
    if (slots[slot] === 0) return slot;
    let same = 0;
    while (same < width && keys[(slots[slot] - 1) * width + same] === key[same]) same++;
    if (same === width) return slot;
  }
}

/** A position's entry, or -1. */
export function entryOf(table: BookTable, state: State): number {
  return table.slots[slotOf(table, fillKey(state))] - 1;
}

export function countAllPieces(state: State): number {
  return state instanceof ChessState
    ? countChessPieces(state)
    : countDraughtsPieces(state, WHITE) + countDraughtsPieces(state, BLACK);
}

function enter(table: BookTable, state: State): number {
  const width = fillKey(state), slot = slotOf(table, width), entry = table.moves.length;
  if (table.slots[slot] !== 0) return table.slots[slot] - 1;
  if (entry >= MAX_BOOK_POSITIONS) {
    throw new LimitError(`a book may have at most ${grouped(MAX_BOOK_POSITIONS)} positions`);
  }
  table.keys.set(key.subarray(0, width), entry * width);
  table.slots[slot] = table.moves.push([]);
  table.fewestPieces = Math.min(table.fewestPieces, countAllPieces(state));
  if (2 * table.moves.length === table.slots.length) grow(table, width);
  return entry;
}

function grow(table: BookTable, width: number): void {
  const { keys } = table;
  table.slots = new Int32Array(2 * table.slots.length);
  (table.keys = new Int32Array(table.slots.length / 2 * width)).set(keys);
  for (let entry = 0; entry < table.moves.length; entry++) {
    for (let at = 0; at < width; at++) key[at] = keys[entry * width + at];
    table.slots[slotOf(table, width)] = entry + 1;
  }
}

/** An empty book, to be read as the main input is, but for what only that one's file means. */
export function newBook(
  { terms, draughtsRules, chess960, letters, turn, capitalKings }: Settings,
): Book {
  const settings = {
    terms,
    draughtsRules,
    chess960,
    letters,
    turn,
    capitalKings,
    variations: true,
  };
  const family = draughtsRules && "draughts";
  return { tables: new Map(), fields: new Set(), settings: { ...settings, family } };
}

/** Adds a record's positions, with those of its variations. */
export function addToBook(book: Book, record: InputRecord, path: string | undefined): void {
  const { replay, game, index, line } = record, start = replay.at(0), { tables } = book;
  if (start instanceof ChessState) settleTurn(start);
  const rules = start instanceof ChessState ? "chess" : start.variant.name;
  if (!tables.has(rules)) {
    const keys = new Int32Array(2 * fillKey(start));
    tables.set(rules, {
      keys,
      slots: new Int32Array(4),
      moves: [],
      endings: new Map(),
      fewestPieces: Infinity,
    });
  }
  const table = tables.get(rules)!;
  replay.someLine(() => {
    const first = Math.max(0, replay.firstNewPly - 1);
    let entry = enter(table, replay.at(first));
    for (let ply = first + 1; ply <= replay.plies; ply++) {
      const move = replay.moveTo(ply), known = table.moves[entry];
      if (!known.includes(move)) table.moves[entry] = [...known, move];
      entry = enter(table, replay.at(ply));
    }
    if (replay.variation > 0 || table.endings.has(entry)) return false;
    const tags = tagsOfRecord(record),
      hasStart = game === undefined || record.gameReplay.hasOuterStart;
    for (const [name] of tags) book.fields.add(name.toLowerCase());
    table.endings.set(entry, {
      start: packState(start),
      text: game?.copyOfText(),
      hasStart,
      tags,
      index,
      line,
      path,
    });
    return false;
  });
}
