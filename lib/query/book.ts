// A second input that queries compare with. All that is large in it lies in pages of words, which
// threads share and which are never copied as it grows. Its positions are kept whole in a hash table
// with linear probing, so a hit is never wrong.
import { BLACK, WHITE } from "../base/color.ts";
import { LimitError } from "../base/errors.ts";
import { grouped, MAX_BOOK_POSITIONS } from "../base/limits.ts";
import { bytesOf, textOf } from "../base/text/bytes.ts";
import { settleTurn } from "../chess/check.ts";
import { legalEnPassant } from "../chess/en_passant.ts";
import { countChessPieces } from "../chess/material.ts";
import { ChessState } from "../chess/state.ts";
import { restingKing } from "../draughts/king_runs.ts";
import type { DraughtsState } from "../draughts/state.ts";
import { countAllPieces } from "../draughts/worth.ts";
import type { Tag } from "../formats/game/write/tag_list.ts";
import { type PackedState, packState } from "../formats/notation/packed_state.ts";
import type { InputRecord } from "../formats/record/record.ts";
import { tagsOfRecord } from "../formats/record/summary.ts";
import type { Settings } from "../formats/settings.ts";

/** A record of the book, kept so that `book(X)` can read it again. */
interface BookRecord {
  readonly start: PackedState;
  readonly text: Uint8Array | undefined;
  readonly hasStart: boolean;
  readonly tags: Tag[];
  readonly index: number;
  readonly line: number;
  readonly path: string | undefined;
}

/**
 * The positions of one rule set. Each has an entry in the pages: the address of its first move, the
 * address of the first record whose main line ends there, and its key. An address of 0 means none.
 */
export interface BookTable {
  /** The book's pages. */
  readonly pages: Int32Array[];
  /** An entry's address, or 0 for a free slot. */
  slots: Int32Array;
  positions: number;
  /** A game with fewer pieces than this can never be in the book again. */
  fewestPieces: number;
}

export interface Book {
  readonly tables: Map<string, BookTable>;
  readonly pages: Int32Array[];
  /** How many words of the last page are taken. */
  wordsUsed: number;
  readonly isShared: boolean;
  /** The lower-case names of the fields that its records have. */
  readonly fields: Set<string>;
  /** What its games were read with. */
  readonly settings: Settings;
}

type State = ChessState | DraughtsState;

/** An address is a page's number in the high 16 bits, and a word's place in the low 16. */
const PAGE_BITS = 16;
const IN_PAGE = 0xffff;
const MOST_PAGES = 0x8000;

/** Where an entry's parts are. A move is two words: the next move's address, and the move. */
const FIRST_MOVE = 0;
const ENDING = 1;
const KEY = 2;

const key = /* @__PURE__ */ new Int32Array(20);
/** Odd numbers with no pattern, for multiply-shift hashing. */
const MULTIPLIERS = /* @__PURE__ */ key.map((_, at) => Math.sqrt(at + 2.5) % 1 * 2 ** 32 | 1);

function newWords({ isShared }: Book, count: number): Int32Array {
  return isShared ? new Int32Array(new SharedArrayBuffer(4 * count)) : new Int32Array(count);
}

/** The address of so many new words, all in one page. A long record gets a long page to itself. */
function allocate(book: Book, count: number): number {
  const { pages } = book;
  if (pages.length === 0 || book.wordsUsed + count > IN_PAGE) {
    if (pages.length === MOST_PAGES) throw new LimitError("a book may take at most 8 GiB");
    pages.push(newWords(book, Math.max(IN_PAGE, count + 1)));
    // A page's first word is left out, so that no address is 0.
    book.wordsUsed = 1;
  }
  const address = ((pages.length - 1) << PAGE_BITS) | book.wordsUsed;
  book.wordsUsed += count;
  return address;
}

function wordAt({ pages }: BookTable, address: number): number {
  return pages[address >> PAGE_BITS][address & IN_PAGE];
}

function setWord({ pages }: BookTable, address: number, word: number): void {
  pages[address >> PAGE_BITS][address & IN_PAGE] = word;
}

/** The bytes from an address to the end of its page. */
function bytesFrom({ pages }: BookTable, address: number): Uint8Array {
  return new Uint8Array(pages[address >> PAGE_BITS].buffer, 4 * (address & IN_PAGE));
}

/** Fills `key` with all that tells one position from another, and returns how many words that takes. */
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
function slotOf({ pages, slots }: BookTable, width: number): number {
  let hash = 0;
  // No product waits for another, so the processor works on several at once.
  for (let at = 0; at < width; at++) {
    hash = (hash + Math.imul(key[at] ^ (key[at] >>> 15), MULTIPLIERS[at])) | 0;
  }
  for (let slot = hash >>> Math.clz32(slots.length - 1);; slot = (slot + 1) & (slots.length - 1)) {
    const entry = slots[slot];
    if (entry === 0) return slot;
    const page = pages[entry >> PAGE_BITS];
    const start = (entry & IN_PAGE) + KEY;
    let same = 0;
    while (same < width && page[start + same] === key[same]) same++;
    if (same === width) return slot;
  }
}

/** A position's entry, or 0 if the book lacks it. */
export function entryOf(table: BookTable, state: State): number {
  return table.slots[slotOf(table, fillKey(state))];
}

export function hasMoves(table: BookTable, entry: number): boolean {
  return wordAt(table, entry + FIRST_MOVE) !== 0;
}

/** The moves from an entry, as the engine has them, in the order of the book. */
export function movesFrom(table: BookTable, entry: number): number[] {
  const moves: number[] = [];
  for (let link = wordAt(table, entry + FIRST_MOVE); link !== 0; link = wordAt(table, link)) {
    moves.push(wordAt(table, link + 1));
  }
  return moves;
}

/** The address of the first record whose main line ends at an entry, or 0. */
export function endingAt(table: BookTable, entry: number): number {
  return wordAt(table, entry + ENDING);
}

/** A record is stored as two lengths in bytes, then JSON of all but its text, and then its text. */
function storeRecord(book: Book, table: BookTable, record: BookRecord): number {
  const { start, text, hasStart, tags, index, line, path } = record;
  const json = bytesOf(JSON.stringify([start.rules, start.fen, hasStart, tags, index, line, path]));
  const address = allocate(book, 2 + Math.ceil((json.length + (text?.length ?? 0)) / 4));
  setWord(table, address, json.length);
  setWord(table, address + 1, text?.length ?? -1);
  const bytes = bytesFrom(table, address + 2);
  bytes.set(json);
  if (text) bytes.set(text, json.length);
  return address;
}

export function recordAt(table: BookTable, address: number): BookRecord {
  const jsonLength = wordAt(table, address);
  const textLength = wordAt(table, address + 1);
  // Browsers decode no text from shared memory, so the bytes are copied.
  const bytes = bytesFrom(table, address + 2).slice(0, jsonLength + Math.max(0, textLength));
  const [rules, fen, hasStart, tags, index, line, path] = JSON.parse(textOf(bytes, 0, jsonLength));
  const text = textLength < 0 ? undefined : bytes.subarray(jsonLength);
  return { start: { rules, fen }, text, hasStart, tags, index, line, path: path ?? undefined };
}

export function countEveryPiece(state: State): number {
  return state instanceof ChessState ? countChessPieces(state) : countAllPieces(state);
}

/** A position's entry, which is made if it is new. */
function enter(book: Book, table: BookTable, state: State): number {
  const width = fillKey(state);
  const slot = slotOf(table, width);
  if (table.slots[slot] !== 0) return table.slots[slot];
  if (table.positions >= MAX_BOOK_POSITIONS) {
    throw new LimitError(`a book may have at most ${grouped(MAX_BOOK_POSITIONS)} positions`);
  }
  const entry = allocate(book, KEY + width);
  for (let at = 0; at < width; at++) setWord(table, entry + KEY + at, key[at]);
  table.slots[slot] = entry;
  table.positions++;
  table.fewestPieces = Math.min(table.fewestPieces, countEveryPiece(state));
  if (2 * table.positions === table.slots.length) doubleSlots(book, table, width);
  return entry;
}

function doubleSlots(book: Book, table: BookTable, width: number): void {
  const entries = table.slots;
  table.slots = newWords(book, 2 * entries.length);
  for (const entry of entries) {
    if (entry === 0) continue;
    for (let at = 0; at < width; at++) key[at] = wordAt(table, entry + KEY + at);
    table.slots[slotOf(table, width)] = entry;
  }
}

function addMove(book: Book, table: BookTable, entry: number, move: number): void {
  let last = entry + FIRST_MOVE;
  while (wordAt(table, last) !== 0) {
    last = wordAt(table, last);
    if (wordAt(table, last + 1) === move) return;
  }
  const link = allocate(book, 2);
  setWord(table, link + 1, move);
  setWord(table, last, link);
}

/**
 * An empty book. It is read with the main input's settings, less those that describe that file's
 * layout. Only a shared book needs `SharedArrayBuffer`.
 */
export function newBook(input: Settings, isShared: boolean = true): Book {
  const { areFlags, draughtsRules, chess960, letters, turn, capitalKings } = input;
  const inherited = { areFlags, draughtsRules, chess960, letters, turn, capitalKings };
  const settings: Settings = {
    ...inherited,
    family: draughtsRules && "draughts",
    variations: true,
  };
  return { tables: new Map(), pages: [], wordsUsed: 0, isShared, fields: new Set(), settings };
}

/** Adds a record's positions, with those of its variations. */
export function addToBook(book: Book, record: InputRecord, path: string | undefined): void {
  const { replay, game, index, line } = record;
  const state = replay.at(0);
  if (state instanceof ChessState) settleTurn(state);
  const rules = state instanceof ChessState ? "chess" : state.variant.name;
  const table = book.tables.get(rules) ??
    { pages: book.pages, slots: newWords(book, 4), positions: 0, fewestPieces: Infinity };
  book.tables.set(rules, table);
  replay.someLine(() => {
    const first = Math.max(0, replay.firstNewPly - 1);
    let entry = enter(book, table, replay.at(first));
    for (let ply = first + 1; ply <= replay.plies; ply++) {
      addMove(book, table, entry, replay.moveTo(ply));
      entry = enter(book, table, replay.at(ply));
    }
    if (replay.variation > 0 || endingAt(table, entry) !== 0) return false;
    const tags = tagsOfRecord(record);
    for (const [name] of tags) book.fields.add(name.toLowerCase());
    const hasStart = game === undefined || record.gameReplay.hasOuterStart;
    const start = packState(state);
    const kept = { start, text: game?.copyOfText(), hasStart, tags, index, line, path };
    setWord(table, entry + ENDING, storeRecord(book, table, kept));
    return false;
  });
}
