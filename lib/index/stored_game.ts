// One game of an index, as a record that has everything a game has. Its tags, result, start and moves
// come from the index. Anything else is read from the file, and so is all once the index proves damaged.
import type { Family } from "../base/family.ts";
import { GAMES_FORMAT } from "../formats/decode/formats.ts";
import { kitFor } from "../formats/decode/kit.ts";
import type { PlayedGame } from "../formats/game/replay/game_replay.ts";
import type { FieldName } from "../formats/game/scan/field_name.ts";
import type { GameText } from "../formats/game/scan/game_text.ts";
import { LoneGameScanner } from "../formats/game/scan/lone_game.ts";
import type { AnyState } from "../formats/notation/packed_state.ts";
import type { Kit } from "../formats/record/format.ts";
import { InputRecord } from "../formats/record/record.ts";
import type { Settings } from "../formats/settings.ts";
import type { StoredColumn, Table } from "./columns.ts";
import { type Count, ENDING, HAS_VARIATIONS, START } from "./layout.ts";
import type { Window } from "./sectors.ts";

/** Where a game's text lies in its file. */
export interface TextPlace {
  readonly start: number;
  readonly end: number;
  readonly line: number;
}

/** An object with these members of its own, which gets and sets all others on `whole()`. */
function backedBy<Whole extends object>(own: Partial<Whole>, whole: () => Whole): Whole {
  const others = new Proxy({}, {
    get(_, key): unknown {
      const member = Reflect.get(whole(), key);
      return typeof member === "function" ? member.bind(whole()) : member;
    },
    set: (_, key, value) => Reflect.set(whole(), key, value),
  });
  return Object.create(others, Object.getOwnPropertyDescriptors(own));
}

const NO_DOUBTS: GameText["doubts"] = [];

export class StoredGame implements PlayedGame<AnyState> {
  readonly record: InputRecord;
  /** After `turnToTags`: whether anything but the allowed columns has been read. */
  hasReadMore = false;
  readonly #file: Window;
  readonly #scanner: LoneGameScanner;
  /** It plays the game's text, since the record's own replay is in use whenever that is needed. */
  readonly #spare: Kit["replay"];
  readonly #game: GameText;
  #table!: Table;
  #moves!: Window;
  #row = 0;
  #place: () => TextPlace = () => ({ start: 0, end: 0, line: 0 });
  #allowed: readonly string[] | undefined;
  #text: GameText | undefined;

  constructor(family: Family, settings: Settings, file: Window) {
    const { replay } = kitFor(family, settings);
    const doubts = (): GameText["doubts"] => this.#text?.doubts ?? NO_DOUBTS;
    const hasVariations = (): boolean => (this.#number("flags") & HAS_VARIATIONS) !== 0;
    this.record = new InputRecord(GAMES_FORMAT.names[family], family, replay);
    this.#file = file;
    this.#scanner = new LoneGameScanner(family, false);
    this.#spare = kitFor(family, settings).replay;
    this.#game = backedBy<GameText>({
      tagValue: (name) => this.#tagValue(name),
      ending: () => this.#ending(),
      get hasVariations(): boolean {
        return hasVariations();
      },
      // Only sound games are stored.
      requireSound(): void {},
      get doubts(): GameText["doubts"] {
        return doubts();
      },
      isRuledOut: false,
    }, () => this.#scanned());
  }

  /** `placeOf` says where a row's text lies. */
  enterVolume(table: Table, placeOf: (row: number) => TextPlace): void {
    this.#table = table;
    this.#moves = table.sectors.newWindow();
    this.#place = () => placeOf(this.#row);
  }

  /** Makes the record that of a row in the block at hand. */
  turnTo(row: number): void {
    this.#row = row;
    this.#text = undefined;
    this.#allowed = undefined;
    this.record.gameReplay.loadPlayed(this.#game, this.#number("plies"), this as never);
  }

  /** The same, for someone who expects to read only some columns. */
  turnToTags(row: number, columns: readonly string[]): void {
    this.turnTo(row);
    this.#allowed = columns;
    this.hasReadMore = false;
  }

  /** Makes the record that of any stored game, by its text alone. */
  turnToText(place: TextPlace): void {
    this.record.gameReplay.load(this.#scan(place));
  }

  /** The game's bytes are lent. */
  source(): Uint8Array {
    const { start, end } = this.#place();
    return this.#file.slice(start, end);
  }

  start(): AnyState {
    const code = this.#read(START)?.numbers()[this.#row] ?? 0;
    return this.#table.startOf(code)?.state ?? this.#replayed().at(0);
  }

  playedMoves(): Uint16Array {
    const { block, counts: { plies }, sectors } = this.#table;
    const length = this.#number("plies");
    const from = block.movesAt + 2 * plies.sumBefore(this.#row);
    const at = this.#moves.show(from, from + 2 * length);
    this.hasReadMore = true;
    if (sectors.isDamaged) return Uint16Array.from(this.#replayed().allMoves());
    return new Uint16Array(this.#moves.bytes.buffer, at, length);
  }

  #number(name: Count): number {
    return this.#table.counts[name].numbers()[this.#row];
  }

  #read(name: string): StoredColumn | undefined {
    if (this.#allowed?.includes(name) === false) this.hasReadMore = true;
    return this.#table.texts.get(name);
  }

  #valueIn(name: string): string | undefined {
    const column = this.#read(name);
    return column?.valueOf(column.numbers()[this.#row]);
  }

  #tagValue(name: FieldName): string | undefined {
    // The columns that hold no tags have names that start with a space.
    if (name.lowerCase[0] === " ") return undefined;
    const value = this.#valueIn(name.lowerCase);
    return this.#table.sectors.isDamaged ? this.#scanned().tagValue(name) : value;
  }

  #ending(): string | null {
    const value = this.#valueIn(ENDING);
    return this.#table.sectors.isDamaged ? this.#scanned().ending() : value ?? null;
  }

  #scan({ start, end, line }: TextPlace): GameText {
    const text = this.#scanner.scan(this.#file.slice(start, end), line);
    // The file's own reader found the game sound. This one would refuse a title behind its result.
    text.fault = undefined;
    text.doubts = [];
    // Loading settles which moves in brackets belong to the main line.
    this.#spare.load(text);
    return text;
  }

  #scanned(): GameText {
    this.hasReadMore = true;
    this.#text ??= this.#scan(this.#place());
    return this.#text;
  }

  #replayed(): Kit["replay"] {
    this.#spare.load(this.#scanned());
    return this.#spare;
  }
}
