// One game of an index's block, standing in for its text: the tags, start, moves and outline.
import type { Family } from "../base/family.ts";
import { homePawns, pieceCounts } from "../chess/material.ts";
import { ChessState } from "../chess/state.ts";
import { kitFor } from "../decode/all_readers.ts";
import type { DraughtsState } from "../draughts/state.ts";
import type { ChessReplay } from "../game/replay/chess_replay.ts";
import type { DraughtsReplay } from "../game/replay/draughts_replay.ts";
import type { PlayedGame } from "../game/replay/game_replay.ts";
import type { MaterialBounds, Outline } from "../game/replay/replay.ts";
import type { FieldName } from "../game/scan/field_name.ts";
import { GameText } from "../game/scan/game_text.ts";
import { LoneGameScanner } from "../game/scan/lone_game.ts";
import { type PackedState, unpackState } from "../notation/packed_state.ts";
import type { Settings } from "../settings/settings.ts";
import { Input } from "../text/input.ts";
import { columnNamed, MOVES, OUTLINES, START, type StoredColumn } from "./layout.ts";
import { outlineMayHave } from "./outline.ts";

type State = ChessState | DraughtsState;
type Start = { state: State; counts: number[]; home: number };

/** What a stored game is read from. All bytes are lent until the next call for the same part. */
interface BlockSource {
  /** Nothing, if the part is damaged. */
  part(part: number): Uint8Array | undefined;
  /** The game's own text, and the line where it starts. */
  text(): { bytes: Uint8Array; line: number };
}

export class StoredGame extends GameText implements PlayedGame<State>, Outline {
  /** The game's row, and where its moves and events lie among the block's. */
  row = 0;
  firstMove = 0;
  plies = 0;
  firstEvent = 0;
  endOfEvents = 0;
  /** The columns that have been asked for: none, one, or else several. */
  columnRead: StoredColumn | "several" | undefined;
  readonly #source: BlockSource;
  readonly #family: Family;
  readonly #settings: Settings;
  #columns = new Map<string, StoredColumn>();
  #startColumn!: StoredColumn;
  #starts: Start[] = [];
  #events: Uint8Array | undefined | null;
  #moves: Uint16Array | undefined | null;

  constructor(source: BlockSource, family: Family, settings: Settings) {
    super(new Input(), false);
    this.#source = source;
    this.#family = family;
    this.#settings = settings;
  }

  enterBlock(columns: Map<string, StoredColumn>): void {
    this.#columns = columns;
    this.#startColumn = columnNamed(columns, START);
    this.#starts = [];
    this.#events = null;
    this.#moves = null;
    this.firstMove = 0;
    this.plies = 0;
    this.endOfEvents = 0;
  }

  override tagValue({ lowerCase }: FieldName): string | undefined {
    const column = lowerCase[0] === " " ? undefined : this.#columns.get(lowerCase);
    if (column === undefined) return undefined;
    this.columnRead = (this.columnRead ?? column) === column ? column : "several";
    return column.textAt(this.row);
  }

  #start(): Start {
    const code = this.#startColumn.numbers[this.row];
    this.#starts[code] ??= unpackStart(this.#startColumn.textAt(this.row) ?? "");
    return this.#starts[code];
  }

  start(): State {
    return this.#start().state;
  }

  mayHave(bounds: MaterialBounds, homePawns?: number): boolean {
    if (this.#events === null) this.#events = this.#source.part(OUTLINES);
    if (this.#events === undefined) return true;
    const { firstEvent, endOfEvents } = this;
    return outlineMayHave(this.#events, firstEvent, endOfEvents, this.#start(), bounds, homePawns);
  }

  playedMoves(): Uint16Array {
    if (this.#moves === null) {
      const bytes = this.#source.part(MOVES);
      this.#moves = bytes && new Uint16Array(bytes.buffer, bytes.byteOffset, bytes.length >> 1);
    }
    if (this.#moves) return this.#moves.subarray(this.firstMove, this.firstMove + this.plies);
    // The block's moves are damaged, but this game is under way, so it is read from the file.
    const replay = this.#reread();
    return Uint16Array.from({ length: replay.plies }, (_, move) => replay.moveTo(move + 1));
  }

  lineOf(ply: number): number {
    const replay = this.#reread();
    replay.at(ply);
    return this.#source.text().line + (replay.currentLine ?? 1) - 1;
  }

  #reread(): ChessReplay | DraughtsReplay {
    const { replay } = kitFor(this.#family, this.#settings);
    replay.load(new LoneGameScanner(this.#family, false).scan(this.#source.text().bytes));
    return replay;
  }
}

function unpackStart(text: string): Start {
  const [rules, fen] = text.split("|");
  const state = unpackState({ rules, fen } as PackedState);
  return state instanceof ChessState
    ? { state, counts: pieceCounts(state), home: homePawns(state) }
    : { state, counts: [], home: 0 };
}
