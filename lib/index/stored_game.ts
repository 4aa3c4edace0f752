// One game of an index, standing in for its text: the tags, start, moves and outline. Where the index
// proves damaged while a game is being answered, the rest of that game is read from the file.
import type { Family } from "../base/family.ts";
import { kitFor } from "../formats/decode/all_readers.ts";
import type { PlayedGame } from "../formats/game/replay/game_replay.ts";
import { type Outline, PERHAPS, type Sought } from "../formats/game/replay/replay.ts";
import type { FieldName } from "../formats/game/scan/field_name.ts";
import { GameText } from "../formats/game/scan/game_text.ts";
import { LoneGameScanner } from "../formats/game/scan/lone_game.ts";
import { type AnyState, type PackedState, unpackState } from "../formats/notation/packed_state.ts";
import type { Kit } from "../formats/record/format.ts";
import type { Settings } from "../formats/settings.ts";
import { Input } from "../base/text/input.ts";
import type { Column, StoredColumn, Table } from "./columns.ts";
import { Trace } from "./decisions.ts";
import { Foresight, type Positions } from "./foresight.ts";
import { ENDING, START } from "./layout.ts";
import { type Start, startOf } from "./outline.ts";
import type { Window } from "./sectors.ts";

/** The game's own text, which is lent, and the line where it starts. */
type Text = () => { bytes: Uint8Array; line: number };

export class StoredGame extends GameText implements PlayedGame<AnyState>, Outline, Positions {
  row = 0;
  readonly trace = new Trace();
  readonly #text: Text;
  /** A replay of its own, since the record's is in use whenever this is needed. */
  readonly #spare: Kit["replay"];
  readonly #family: Family;
  #table!: Table;
  #moves!: Window;
  #starts: Start[] = [];
  #foresights = new Map<Sought, Foresight>();

  constructor(text: Text, family: Family, settings: Settings) {
    super(new Input(), false);
    this.#text = text;
    this.#family = family;
    this.#spare = kitFor(family, settings).replay;
  }

  enterVolume(table: Table): void {
    this.#table = table;
    this.#moves = table.sectors.newWindow();
    this.#starts = [];
    this.#foresights = new Map();
  }

  get #isDamaged(): boolean {
    return this.#table.sectors.isDamaged;
  }

  /** The game's number in a column. It is noted, as all is that an answer may rest on. */
  read(column: Column): number {
    this.trace.note(column);
    return column.numbers()[this.row];
  }

  #valueIn(column: StoredColumn | undefined): string | undefined {
    return column?.valueOf(this.read(column));
  }

  override tagValue(name: FieldName): string | undefined {
    if (name.lowerCase[0] === " ") return undefined;
    const value = this.#valueIn(this.#table.texts.get(name.lowerCase));
    return this.#isDamaged ? this.#reread().game?.tagValue(name) : value;
  }

  override ending(): string | null {
    const value = this.#valueIn(this.#table.texts.get(ENDING));
    return (this.#isDamaged ? this.#reread().game?.ending() : value) ?? null;
  }

  startOf(code: number): Start | undefined {
    if (this.#starts[code] !== undefined) return this.#starts[code];
    const [rules, fen] = this.#table.texts.get(START)?.valueOf(code)?.split("|") ?? [];
    if (this.#isDamaged) return undefined;
    this.#starts[code] = startOf(unpackState({ rules, fen } as PackedState));
    return this.#starts[code];
  }

  play(state: AnyState, move: number): void {
    this.#spare.playAgain(state as never, move);
  }

  start(): AnyState {
    const column = this.#table.texts.get(START);
    return (column && this.startOf(this.read(column))?.state) ?? this.#reread().at(0);
  }

  countPlies(): number {
    return this.read(this.#table.counts.plies);
  }

  foresee(sought: Sought): number {
    const foresight = this.#foresights.get(sought) ?? new Foresight(this.#table, sought, this);
    this.#foresights.set(sought, foresight);
    const known = this.read(foresight);
    return this.#isDamaged ? PERHAPS : known;
  }

  decide(test: () => boolean): boolean {
    return this.trace.decide(test);
  }

  standAlone(): void {
    this.trace.isOpen = false;
  }

  playedMoves(): Uint16Array {
    const { block, counts: { plies } } = this.#table;
    const length = plies.numbers()[this.row];
    const from = block.movesAt + 2 * plies.sumBefore(this.row);
    const at = this.#moves.show(from, from + 2 * length);
    this.standAlone();
    if (this.#isDamaged) return Uint16Array.from(this.#reread().allMoves());
    return new Uint16Array(this.#moves.bytes.buffer, at, length);
  }

  lineOf(ply: number): number {
    const replay = this.#reread();
    replay.at(ply);
    return this.#text().line + (replay.currentLine ?? 1) - 1;
  }

  #reread(): Kit["replay"] {
    this.#spare.load(new LoneGameScanner(this.#family, false).scan(this.#text().bytes));
    return this.#spare;
  }
}
