// Answers a file's games from its index. As with threads, the file's own decoder stays in charge: it
// reads whatever the index does not hold, and a stored game counts only where that decoder stands
// between two games.
import type { Family } from "../base/family.ts";
import { Input } from "../base/text/input.ts";
import { CHUNK_BYTES, type Decoder } from "../formats/decode/decoder.ts";
import type { Report } from "../formats/record/diagnostic.ts";
import { Outbox } from "../formats/record/outbox.ts";
import type { Task } from "../formats/record/task.ts";
import { Table } from "./columns.ts";
import { GameClasses } from "./game_classes.ts";
import { HAS_VARIATIONS, IS_UNSCREENED, type Volume } from "./layout.ts";
import { type PlannedSpec, QueryPlan } from "./plan.ts";
import { Probes } from "./probes.ts";
import { type ReadAt, type Sectors, Window } from "./sectors.ts";
import { StoredGame, type TextPlace } from "./stored_game.ts";

/** The job that a file's records go to. */
export interface Feed {
  readonly task: Task;
  readonly report: Report;
  readonly spec: PlannedSpec;
}

/** Some rows of a block, and any text before them that is not stored. It is plain data. */
export interface RowRange {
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
  /** How many games so far have been answered one by one. */
  answers = 0;
  readonly #index: OpenIndex;
  readonly #feed: Feed;
  readonly #outbox: Outbox;
  readonly #game: StoredGame;
  readonly #file: Window;
  #table!: Table;
  #plan!: QueryPlan;
  #classes: GameClasses<TextPlace> | undefined;
  /** What to add to a row for the records before it, and to the block's lines before it. */
  #recordShift = 0;
  #lineShift = 0;

  constructor(index: OpenIndex, feed: Feed) {
    const { task, report, spec: { settings } } = feed;
    this.#index = index;
    this.#feed = feed;
    this.#file = new Window(index.readFile);
    this.#game = new StoredGame(index.family, settings, this.#file);
    this.#outbox = new Outbox(new Input(), this.#game.record, task, report, settings);
    this.#game.record.source = () => this.#game.source();
  }

  /** Whether the index saves the task any work. One that needs every game's comments gains nothing. */
  get helps(): boolean {
    const { task } = this.#feed;
    if (this.#index.volumes.length === 0 || task.isSlow) return false;
    this.#enter(0, 0);
    return task.skipsNotes === true || task.rulesOut !== undefined || this.#plan.hasFilter;
  }

  /** Takes the decoder to the end of a range, or as far as the index is sound. */
  read({ volume, block, from, to }: RowRange, decoder: Decoder): void {
    const { sectors } = this.#index;
    const classes = this.#enter(volume, block);
    const table = this.#table;
    const { unknownBytes, lines } = table.counts;
    const unknown = unknownBytes.numbers();
    classes.enterBlock();
    // A whole block with no text between its games may need no more than its sums.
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
      row = this.#answerRows(classes, first, end);
      if (row === first) continue;
      const skipped = { records: row - first, lines: lines.sumBefore(row) - linesBefore };
      decoder.skip(skipped, table.offsetBefore(row) - start);
      if (row === end) row--;
    }
    if (!sectors.isDamaged) this.#decodeTo(table.offsetBefore(to), decoder);
  }

  /** Where a range ends in the file, unless the index proves damaged. */
  endOf({ volume, block, to }: RowRange): number {
    this.#enter(volume, block);
    return this.#table.offsetBefore(to);
  }

  /** Gives the task the games that have only been counted so far. */
  answerCounted(): void {
    for (const [place, games] of this.#classes?.takeCounts() ?? []) {
      this.#game.turnToText(place);
      this.#feed.task.answerTimes?.(this.#game.record, games);
    }
  }

  #enter(volumeNumber: number, block: number): GameClasses<TextPlace> {
    const { task, spec } = this.#feed;
    const volume = this.#index.volumes[volumeNumber];
    if (this.#classes === undefined || this.#table.volume !== volume) {
      this.answerCounted();
      this.#table = new Table(this.#index.sectors, volume);
      this.#game.enterVolume(this.#table, (row) => this.#placeOf(row));
      const probes = new Probes(this.#table, this.#game, spec.settings);
      this.#plan = new QueryPlan(spec, probes, task.answerTimes !== undefined);
      this.#classes = new GameClasses(this.#plan, this.#index.sectors);
    }
    this.#table.block = volume.blocks[block];
    return this.#classes;
  }

  /** Returns the first row that the decoder has to read from the file. */
  #answerRows(classes: GameClasses<TextPlace>, from: number, to: number): number {
    const { sectors } = this.#index;
    let row = classes.count(from, to, 1);
    if (row < to && !this.#table.readPlaces()) {
      // A damaged index cannot say where that row lies, so the decoder reads the counted ones too.
      classes.count(from, row, -1);
      return from;
    }
    while (row < to) {
      if (classes.needsAnswer(row, () => this.#placeOf(row)) && !this.#answer(row)) return row;
      if (sectors.isDamaged) return row + 1;
      row = classes.count(row + 1, to, 1);
    }
    return row;
  }

  /** Says false if the task needs comments or variations, which only the decoder reads. */
  #answer(row: number): boolean {
    const { task, spec: { settings } } = this.#feed;
    const { record, rulesOut } = this.#outbox;
    const flags = this.#table.counts.flags.numbers()[row];
    this.answers++;
    this.#game.turnTo(row);
    if ((flags & IS_UNSCREENED) === 0 && rulesOut?.(record) === true) return true;
    if (!task.skipsNotes || (settings.variations && (flags & HAS_VARIATIONS) !== 0)) return false;
    record.index = this.#recordShift + row;
    this.#outbox.begin(this.#lineOf(row));
    this.#outbox.deliver(0);
    return true;
  }

  #lineOf(row: number): number {
    const { lines, gapLines } = this.#table.counts;
    return this.#lineShift + lines.sumBefore(row) + 1 + gapLines.numbers()[row];
  }

  #placeOf(row: number): TextPlace {
    const { bytes, gapBytes } = this.#table.counts;
    const end = this.#table.offsetBefore(row + 1);
    const start = end - bytes.numbers()[row] + gapBytes.numbers()[row];
    return { start, end, line: this.#lineOf(row) };
  }

  #decodeTo(offset: number, decoder: Decoder): void {
    for (let from = decoder.bytesTaken; from < offset; from += CHUNK_BYTES) {
      decoder.push(this.#file.slice(from, Math.min(offset, from + CHUNK_BYTES)));
    }
  }
}
