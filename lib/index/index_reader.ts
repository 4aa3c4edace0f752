// Answers a file's games from its index. As with threads, the file's own decoder stays the authority:
// it reads whatever the index does not hold, and a stored game counts only where that decoder stands
// between two games.
import type { Family } from "../base/family.ts";
import { kitFor } from "../formats/decode/all_readers.ts";
import { CHUNK_BYTES, type Decoder } from "../formats/decode/decoder.ts";
import { GAMES_FORMAT } from "../formats/decode/formats.ts";
import type { Report } from "../formats/record/diagnostic.ts";
import { Outbox } from "../formats/record/outbox.ts";
import { InputRecord } from "../formats/record/record.ts";
import { type Observations, repeatNothing, type Task } from "../formats/record/task.ts";
import type { Settings } from "../formats/settings.ts";
import { Table } from "./columns.ts";
import { Decisions } from "./decisions.ts";
import { HAS_VARIATIONS, IS_UNSCREENED, type Volume } from "./layout.ts";
import { type ReadAt, type Sectors, Window } from "./sectors.ts";
import { StoredGame } from "./stored_game.ts";

/** Where a file's records go. */
export interface Feed {
  readonly task: Task;
  readonly report: Report;
  readonly observations: Observations;
  readonly settings: Settings;
}

/** Some rows of a block, and any text before them that is not stored. It is plain data. */
export interface Piece {
  readonly volume: number;
  readonly block: number;
  readonly from: number;
  readonly to: number;
}

export interface OpenIndex {
  readonly family: Family;
  readonly volumes: readonly Volume[];
  readonly sectors: Sectors;
  readonly readFile: ReadAt;
}

export class IndexReader {
  /** How many games so far have needed an answer of their own, from which nothing could be learnt. */
  answers = 0;
  readonly #index: OpenIndex;
  readonly #feed: Feed;
  readonly #outbox: Outbox;
  readonly #game: StoredGame;
  readonly #text: Window;
  #table!: Table;
  #decisions = new Decisions();
  /** What to add to a row for the records before it, and to the block's lines before it. */
  #recordShift = 0;
  #lineShift = 0;

  constructor(index: OpenIndex, feed: Feed) {
    const { family } = index;
    const { task, report, settings } = feed;
    const record = new InputRecord(
      GAMES_FORMAT.names[family],
      family,
      kitFor(family, settings).replay,
    );
    const text = () => ({ bytes: record.source(), line: record.line });
    this.#index = index;
    this.#feed = feed;
    this.#text = new Window(index.readFile);
    this.#game = new StoredGame(text, family, settings);
    this.#outbox = new Outbox(this.#game.input, record, task, report, settings);
    record.source = () => this.#source();
    record.replay.outline = this.#game;
  }

  /** Takes the decoder to the end of a piece, or as far as the index is sound. */
  read({ volume, block, from, to }: Piece, decoder: Decoder): void {
    const { sectors } = this.#index;
    const table = this.#enter(this.#index.volumes[volume], block);
    const { unknownBytes, lines } = table.counts;
    const unknown = unknownBytes.numbers();
    this.#decisions.enter(table.block);
    // A whole block in one run may need no more than its sums.
    if (table.endOfRun(from, to) - from < table.block.games) table.readPlaces();
    for (let row = from, end = from; row < to && !sectors.isDamaged; row++) {
      const start = table.offsetBefore(row) + unknown[row];
      this.#decodeTo(start, decoder);
      if (decoder.bookmark()?.format !== this.#outbox.record.format) continue;
      if (row >= end) end = table.endOfRun(row, to);
      const first = row;
      const linesBefore = lines.sumBefore(first);
      this.#recordShift = decoder.counts.records - first;
      this.#lineShift = decoder.counts.lines - linesBefore;
      row = this.#answerRun(first, end);
      if (row === first) continue;
      const skipped = { records: row - first, lines: lines.sumBefore(row) - linesBefore };
      decoder.skip(skipped, table.offsetBefore(row) - start);
      if (row === end) row--;
    }
    if (!sectors.isDamaged) this.#decodeTo(table.offsetBefore(to), decoder);
  }

  /** Where a piece ends in the file, unless the index proves damaged. */
  endOf({ volume, block, to }: Piece): number {
    return this.#enter(this.#index.volumes[volume], block).offsetBefore(to);
  }

  /** Gives the answers that have only been counted so far. */
  settle(): void {
    this.#decisions.settle();
  }

  #forget(): void {
    this.settle();
    this.#decisions = new Decisions();
  }

  #enter(volume: Volume, block: number): Table {
    if (this.#table?.volume !== volume) {
      this.#forget();
      this.#table = new Table(this.#index.sectors, volume);
      this.#game.enterVolume(this.#table);
    }
    this.#table.block = volume.blocks[block];
    return this.#table;
  }

  /** Returns the first row that has to be read from the file. */
  #answerRun(from: number, to: number): number {
    const { sectors } = this.#index;
    let row = this.#decisions.pass(from, to, 1);
    if (row < to && !this.#table.readPlaces()) {
      // Nothing tells where that row lies, so those before it are taken back.
      this.#decisions.pass(from, row, -1);
      return from;
    }
    while (row < to && this.#answer(row)) {
      if (sectors.isDamaged) return row + 1;
      row = this.#decisions.pass(row + 1, to, 1);
    }
    return row;
  }

  /** Says false if the game's text is needed. */
  #answer(row: number): boolean {
    const { task, observations, settings } = this.#feed;
    const { record, rulesOut } = this.#outbox;
    const { counts } = this.#table;
    const game = this.#game;
    const plies = counts.plies.numbers()[row];
    const flags = counts.flags.numbers()[row];
    const isNew = this.#decisions.isNew(row);
    const known = observations.size;
    const errors = record.diagnostics;
    game.row = row;
    game.trace.begin(isNew);
    game.trace.note(counts.flags);
    game.hasVariations = (flags & HAS_VARIATIONS) !== 0;
    record.gameReplay.loadPlayed(game, plies, game as never);
    const isRuledOut = (flags & IS_UNSCREENED) === 0 && rulesOut?.(record) === true;
    const needsText = !task.skipsNotes || (game.hasVariations && settings.variations === true);
    if (!isRuledOut && (needsText || !task.repeater)) game.standAlone();
    if (!isRuledOut && !needsText) this.#deliver(row);
    if (!game.trace.isOpen) this.answers++;
    // What a run has noticed changes what its answers read.
    if (observations.size !== known) this.#forget();
    else if (isNew && record.diagnostics === errors) {
      const repeater = isRuledOut ? repeatNothing : task.repeater;
      this.#decisions.learn(row, game.trace, game.trace.isOpen ? repeater : undefined);
    }
    return isRuledOut || !needsText;
  }

  #deliver(row: number): void {
    const { lines, gapLines } = this.#table.counts;
    const { record } = this.#outbox;
    record.index = this.#recordShift + row;
    this.#outbox.begin(this.#lineShift + lines.sumBefore(row) + 1 + gapLines.numbers()[row]);
    this.#outbox.deliver(0);
  }

  #source(): Uint8Array {
    const { bytes, gapBytes } = this.#table.counts;
    const { row } = this.#game;
    const end = this.#table.offsetBefore(row + 1);
    return this.#text.slice(end - bytes.numbers()[row] + gapBytes.numbers()[row], end);
  }

  #decodeTo(offset: number, decoder: Decoder): void {
    const { observations } = this.#feed;
    const known = observations.size;
    for (let from = decoder.bytesTaken; from < offset; from += CHUNK_BYTES) {
      decoder.push(this.#text.slice(from, Math.min(offset, from + CHUNK_BYTES)));
    }
    if (observations.size !== known) this.#forget();
  }
}
