// Answers a file's games from its index. As with threads, the file's own decoder stays the authority:
// it reads whatever the index does not hold, and a stored game counts only where that decoder stands
// between two games.
import type { Family } from "../base/family.ts";
import type { ChessState } from "../chess/state.ts";
import { kitFor } from "../decode/all_readers.ts";
import type { Decoder } from "../decode/decoder.ts";
import { GAMES_FORMAT } from "../decode/formats.ts";
import type { GameReplay, PlayedGame } from "../game/replay/game_replay.ts";
import { Outbox } from "../record/outbox.ts";
import { InputRecord } from "../record/record.ts";
import type { Report } from "../record/diagnostic.ts";
import type { Task } from "../record/task.ts";
import type { Settings } from "../settings/settings.ts";
import {
  checksumOf,
  columnNamed,
  COUNTS,
  type Directory,
  ENDING,
  HAS_VARIATIONS,
  IS_SCREENED,
  type StoredColumn,
  TABLE,
  unpackTable,
} from "./layout.ts";
import { StoredGame } from "./stored_game.ts";

/** Fills a buffer from a place in a file, and returns how many bytes there were. */
type ReadAt = (buffer: Uint8Array, position: number) => number;

/** Where a file's records go. */
export interface Feed {
  readonly decoder: Decoder;
  readonly task: Task;
  readonly report: Report;
  readonly settings: Settings;
}

const WINDOW_BYTES = 0x10000;
const PASSES = 1;
const FAILS = 2;

/** A buffer that is reused, and grows when it must. */
class Room {
  #bytes = new Uint8Array(0);

  of(length: number): Uint8Array {
    if (length > this.#bytes.length) this.#bytes = new Uint8Array(length + (length >> 2));
    return this.#bytes.subarray(0, length);
  }
}

export class IndexReader {
  /** How much of the file has been answered. The decoder is to go on from here. */
  position = 0;
  isDamaged = false;
  readonly #readIndex: ReadAt;
  readonly #readFile: ReadAt;
  readonly #decoder: Decoder;
  readonly #task: Task;
  readonly #outbox: Outbox;
  readonly #game: StoredGame;
  readonly #takesVariations: boolean;
  readonly #rooms = [new Room(), new Room(), new Room()];
  readonly #textRoom = new Room();
  #window: { bytes: Uint8Array; from: number } = { bytes: new Uint8Array(0), from: 0 };
  #block!: Directory["blocks"][number];
  /** Where the game at hand lies in the file. */
  #from = 0;
  #to = 0;
  /** The records and lines before `position`, once the decoder is known to stand there. */
  #records = -1;
  #lines = 0;

  constructor(
    family: Family,
    readIndex: ReadAt,
    readFile: ReadAt,
    { decoder, task, report, settings }: Feed,
  ) {
    const { replay } = kitFor(family, settings);
    const record = new InputRecord(GAMES_FORMAT.names[family], family, replay);
    const text = () => ({ bytes: record.source(), line: record.line });
    this.#readIndex = readIndex;
    this.#readFile = readFile;
    this.#decoder = decoder;
    this.#task = task;
    this.#takesVariations = settings.variations === true;
    this.#game = new StoredGame({ part: (part) => this.#part(part), text }, family, settings);
    this.#outbox = new Outbox(this.#game.input, record, task, report, settings);
    record.source = () => this.#text(this.#from, this.#to);
    if (family === "chess") record.replay.outline = this.#game;
  }

  /** Answers all that lies before the end of a block, unless the block is damaged. */
  read(block: Directory["blocks"][number]): void {
    this.#block = block;
    const table = this.#part(TABLE);
    if (table === undefined) return;
    const { games, columns } = unpackTable(table);
    const game = this.#game;
    const { record } = this.#outbox;
    const [unknownBytes, gapBytes, bytes, gapLines, lines, plies, events, flags] = COUNTS.map((
      name,
    ) => columnNamed(columns, ` ${name}`).numbers);
    const endings = columnNamed(columns, ENDING);
    const screen = this.#screener();
    const replay = record.replay as GameReplay<ChessState>;
    const played = game as PlayedGame<unknown> as PlayedGame<ChessState>;
    const needsText = this.#task.skipsNotes !== true;
    game.enterBlock(columns);
    for (let row = 0, end = block.offset; row < games; row++) {
      const start = end + unknownBytes[row];
      end = start + bytes[row];
      game.row = row;
      game.firstMove += game.plies;
      game.plies = plies[row];
      game.firstEvent = game.endOfEvents;
      game.endOfEvents += events[row];
      if (start !== this.position && !this.#decodeTo(start)) continue;
      if ((flags[row] & IS_SCREENED) === 0 || screen === undefined || screen()) {
        game.hasVariations = (flags[row] & HAS_VARIATIONS) !== 0;
        if (needsText || (game.hasVariations && this.#takesVariations)) continue;
        game.result = endings.textAt(row) ?? "";
        replay.loadPlayed(game, game.plies, played);
        record.index = this.#records;
        this.#from = start + gapBytes[row];
        this.#to = end;
        this.#outbox.begin(this.#lines + 1 + gapLines[row]);
        this.#outbox.deliver(0);
      }
      this.#records++;
      this.#lines += lines[row];
      this.position = end;
    }
    this.#tellDecoder();
  }

  /** Says whether the tags leave the game in. A verdict that rests on one column holds for its whole code. */
  #screener(): (() => boolean) | undefined {
    const { rulesOut, record } = this.#outbox;
    const game = this.#game;
    let column: StoredColumn | undefined;
    let verdicts = new Uint8Array(0);
    return rulesOut && (() => {
      const known = column === undefined ? 0 : verdicts[column.numbers[game.row]];
      if (known !== 0) return known === PASSES;
      record.gameReplay.load(game, undefined, game.plies);
      game.columnRead = undefined;
      const passes = !rulesOut(record);
      const read = game.columnRead as StoredGame["columnRead"];
      if (typeof read !== "object") return passes;
      if (column === undefined) verdicts = new Uint8Array(read.codes);
      column ??= read;
      if (read === column) verdicts[column.numbers[game.row]] = passes ? PASSES : FAILS;
      return passes;
    });
  }

  #tellDecoder(): void {
    const decoder = this.#decoder;
    const { records, lines } = decoder.counts;
    if (this.position === decoder.bytesTaken) return;
    const skipped = { records: this.#records - records, lines: this.#lines - lines };
    decoder.skip(skipped, this.position - decoder.bytesTaken);
  }

  /** Has the decoder read up to an offset, and says whether it then stands between two games. */
  #decodeTo(offset: number): boolean {
    const decoder = this.#decoder;
    this.#tellDecoder();
    while (this.position < offset) {
      const from = this.position;
      this.position = Math.min(offset, from + WINDOW_BYTES);
      decoder.push(this.#text(from, this.position));
    }
    ({ records: this.#records, lines: this.#lines } = decoder.counts);
    return decoder.bookmark()?.format === this.#outbox.record.format;
  }

  /** Bytes of the file. Games that are wanted in a row are read ahead, and lone ones are not. */
  #text(from: number, to: number): Uint8Array {
    const window = this.#window;
    const end = window.from + window.bytes.length;
    if (from >= window.from && to <= end) {
      return window.bytes.subarray(from - window.from, to - window.from);
    }
    const readAhead = from - end < WINDOW_BYTES / 8 ? WINDOW_BYTES : 0;
    const room = this.#textRoom.of(Math.max(to - from, readAhead));
    this.#window = { bytes: room.subarray(0, this.#readFile(room, from)), from };
    return this.#window.bytes.subarray(0, to - from);
  }

  #part(part: number): Uint8Array | undefined {
    const [at, length, checksum] = this.#block.parts[part];
    const bytes = this.#rooms[part].of(length);
    if (this.#readIndex(bytes, at) === length && checksumOf(bytes) === checksum) return bytes;
    this.isDamaged = true;
  }
}
