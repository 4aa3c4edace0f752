// Builds an index's pages. Only plain games are stored: those that are legal, raise no doubt, and lie
// between two clean ends of games. A query reads all the rest from the file, as it would with no index.
import { ParseError } from "../../base/errors.ts";
import type { Family } from "../../base/family.ts";
import { MAX_GAME_PLIES } from "../../base/limits.ts";
import { LF } from "../../base/text/ascii.ts";
import { ByteBuffer } from "../../base/text/byte_buffer.ts";
import { requirePlayable } from "../../chess/check.ts";
import { ChessState } from "../../chess/state.ts";
import { formatNamed, GAMES_FORMAT } from "../../formats/decode/formats.ts";
import type { GameText } from "../../formats/game/scan/game_text.ts";
import { type AnyState, packState } from "../../formats/notation/packed_state.ts";
import { readingOf } from "../../formats/read_settings.ts";
import type { InputRecord } from "../../formats/record/record.ts";
import type { Task } from "../../formats/record/task.ts";
import {
  type Count,
  COUNTS,
  ENDING,
  HAS_NO_MOVES,
  HAS_VARIATIONS,
  IS_UNSCREENED,
  START,
} from "../../index/layout.ts";
import {
  type Start,
  startOf,
  summaryOf,
  writeChessOutline,
  writeDraughtsOutline,
} from "../../index/outline.ts";
import { MOST_PAGE_GAMES, TagColumns } from "../../index/tag_columns.ts";
import { MOST_UNKNOWN_BYTES, type Page } from "../../index/volume_builder.ts";
import type { Job, Spec } from "./job.ts";
import type { Ledger } from "./ledger.ts";

const MOST_PAGE_PLIES = 1 << 20;

/** The end of a game, at the end of a line. A query can skip from one of these to the next. */
interface Boundary {
  readonly index: number;
  readonly diagnostics: number;
  readonly offset: number;
  readonly line: number;
}

class PageBuilder {
  games = 0;
  readonly #tags = new TagColumns();
  readonly #counts = COUNTS.map(() => new Uint32Array(MOST_PAGE_GAMES));
  readonly #outlines = new ByteBuffer(1 << 16);
  readonly #moves = new Uint16Array(MOST_PAGE_PLIES + MAX_GAME_PLIES);
  #plies = 0;
  #offset = 0;
  #end = 0;
  /** The last start, since most games have the same. */
  #start: Start & { text: string } | undefined;

  /** Whether a game that follows this offset has to go into a new page. */
  isFullAt(offset: number): boolean {
    const isFar = this.games > 0 && offset - this.#end > MOST_UNKNOWN_BYTES;
    return isFar || this.games === MOST_PAGE_GAMES || this.#plies > MOST_PAGE_PLIES ||
      this.#tags.isFull;
  }

  /** Throws for an illegal move, and leaves out any other game that is not plain. */
  add(record: InputRecord, game: GameText, before: Boundary, after: Boundary, flags: number): void {
    const { replay } = record;
    const row = this.games;
    const outlines = this.#outlines;
    const start = this.#startOf(replay.at(0));
    const kept = outlines.length;
    try {
      if (start.state instanceof ChessState) {
        requirePlayable(start.state);
        if (!record.chess.start.turnIsKnown) return;
        if (!writeChessOutline(record.chess, start, outlines)) return;
      } else writeDraughtsOutline(record.draughts, start, outlines);
      const moves = record.gameReplay.allMoves();
      // A composed draughts position may have more captures than two bytes can number.
      if (record.family === "draughts" && moves.some((move) => move > 0xffff)) return;
      this.#moves.set(moves, this.#plies);
      if (game.doubts.length > 0 || !this.#tags.add(game, row)) return;
      this.games++;
    } finally {
      if (this.games === row) outlines.length = kept;
    }
    if (row === 0) {
      this.#offset = before.offset;
      this.#end = before.offset;
    }
    const first = game.input.offsetOf(game.input.mark);
    const { piecesLeft, departures } = summaryOf(
      outlines.bytes.subarray(kept, outlines.length),
      start,
    );
    const values: Record<Count, number> = {
      unknownBytes: before.offset - this.#end,
      gapBytes: first - before.offset,
      bytes: after.offset - before.offset,
      gapLines: record.line - before.line,
      lines: after.line - before.line,
      plies: replay.plies,
      flags: flags | (replay.plies === 0 ? HAS_NO_MOVES : 0),
      events: outlines.length - kept,
      piecesLeft,
      departures,
      node: 0,
    };
    for (const [column, name] of COUNTS.entries()) this.#counts[column][row] = values[name];
    this.#tags.set(START, row, start.text);
    this.#tags.set(ENDING, row, game.result ?? "*");
    this.#plies += replay.plies;
    this.#end = after.offset;
  }

  #startOf(state: AnyState): Start & { text: string } {
    const last = this.#start;
    const isChess = state instanceof ChessState;
    if (isChess && last?.state instanceof ChessState && state.equals(last.state)) return last;
    const { rules, fen } = packState(state);
    this.#start = { ...startOf(state.clone()), text: `${rules}|${fen}` };
    return this.#start;
  }

  /** Gives the games so far, and starts again. */
  take(): Page {
    const { games } = this;
    const columns = new Map(this.#tags.take(games));
    for (const [at, name] of COUNTS.entries()) {
      columns.set(` ${name}`, { numbers: this.#counts[at].slice(0, games) });
    }
    const page = {
      offset: this.#offset,
      end: this.#end,
      games,
      columns,
      outlines: this.#outlines.bytes.slice(0, this.#outlines.length),
      moves: this.#moves.slice(0, this.#plies),
    };
    this.games = 0;
    this.#plies = 0;
    this.#outlines.length = 0;
    return page;
  }
}

function refusal({ line }: InputRecord, reason: string): ParseError {
  return new ParseError(reason, { line, column: 1 });
}

function start(_: Spec, ledger: Ledger<Page & { family: Family }>): Task {
  const page = new PageBuilder();
  let boundary: Boundary | undefined;
  let family: Family = "chess";
  /** The number of the game before the last one that the scanner offered to `rulesOut`. */
  let screenedAfter = -1;

  function submit(): void {
    const taken = page.take();
    if (taken.games > 0) ledger.submit({ ...taken, family });
  }

  function answer(record: InputRecord): void {
    const { index, diagnostics, game } = record;
    if (!game || formatNamed(record.format) !== GAMES_FORMAT) {
      throw refusal(record, "only PGN and PDN are indexed");
    }
    const { input } = game;
    const { at, line } = input;
    if (Number.isNaN(input.taken)) {
      throw refusal(record, "UTF-16 is not indexed; save the file as UTF-8");
    }
    const isClean = game.result !== null && !input.ended && at === input.mark + game.length &&
      input.bytes[at - 1] === LF;
    const before = boundary;
    boundary = isClean ? { index, diagnostics, offset: input.offsetOf(at), line } : undefined;
    const after = boundary;
    // Setting the game up reports unnamed draughts rules, even if the game is not stored.
    record.replay.at(0);
    if (
      !after || before?.index !== index - 1 || before.diagnostics !== diagnostics ||
      game.tags.count === 0
    ) return;
    if (page.isFullAt(before.offset)) submit();
    ({ family } = record);
    page.add(
      record,
      game,
      before,
      after,
      (game.hasVariations ? HAS_VARIATIONS : 0) | (screenedAfter === index - 1 ? 0 : IS_UNSCREENED),
    );
  }

  return {
    answer,
    rulesOut({ index }) {
      screenedAfter = index;
      return false;
    },
    ignoresNumbers: true,
    gathersBlocks: true,
    resume(offset, { records, lines }) {
      boundary = { index: records, diagnostics: 0, offset, line: lines + 1 };
    },
    flush(mayWait) {
      if (mayWait) return;
      if (page.games > 0) submit();
      boundary = undefined;
      screenedAfter = -1;
    },
  };
}

export const job: Job<Spec, Page & { family: Family }> = {
  url: () => import.meta.url,
  specOf: (options) => ({ settings: readingOf(options) }),
  start,
};
