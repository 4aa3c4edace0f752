// Chooses the cell of a table's row or JSON object that holds its position or game, and loads that.
import { optionName } from "../../../base/options.ts";
import { listed, quoted } from "../../../base/printable.ts";
import { SEMICOLON } from "../../../base/text/ascii.ts";
import { bytesOf, textOf } from "../../../base/text/bytes.ts";
import { PlacedFault } from "../../../base/text/fault.ts";
import { restoreLostCastling } from "../../../chess/castling.ts";
import type { ColumnRole } from "../../columns.ts";
import { chessVariant, unsupportedVariant } from "../../game/replay/chess_variants.ts";
import { rulesOfGameType } from "../../game/replay/game_type.ts";
import { type FieldName, GAME_TYPE_TAG, VARIANT_TAG } from "../../game/scan/field_name.ts";
import type { GameText } from "../../game/scan/game_text.ts";
import { LoneGameScanner } from "../../game/scan/lone_game.ts";
import { fenFamily, GLIMPSE_BYTES, mayBeMovetext } from "../../line_kinds.ts";
import { DraughtsFenFinder } from "../../notation/draughts_fen_finder.ts";
import type { FenFinder } from "../../notation/fen_finder.ts";
import type { Kit, ReaderContext } from "../../record/format.ts";
import type { Outbox } from "../../record/outbox.ts";
import { familyAdvice, type Settings } from "../../settings.ts";
import { isLastPosition, mayReach } from "./last_position.ts";
import { withListedNotes } from "./listed_notes.ts";
import type { Row } from "./row.ts";
import { type RowVariant, SiteFields, variantOfRow } from "./sites.ts";

/** Every game has a digit, star, tag or castling in it, and a heading has none. */
const HAS_MOVES = /[\d*[]|O-?O/;
/** Moves as Python, JSON or SQL print a list, or between semicolons. */
const STARTS_LIST = /^[[{]\s*(?:['"\]]|[^\s,"]+\s*[,\]}])|^[^\s;]+;/;
const LIST = /^(?:\[[^[\]]*\]|\{[^{}]*\d[^{}\d]*\}|[^\s;]+(?:; ?[^\s;]+)+;?)$/;

function gameIn(row: Row, cell: number, head: string): Uint8Array {
  const text = STARTS_LIST.test(head) ? row.text(cell) : "";
  if (LIST.test(text)) return bytesOf(text.replace(/[[\]{}'",;]/g, " "));
  const content = row.content(cell);
  return content.includes(SEMICOLON) || head.startsWith("%")
    ? withoutSeparators(textOf(content, 0, content.length)) ?? content
    : content;
}

/** In a game of one line, a comment sign before the moves or their numbers would hide all the rest. */
function withoutSeparators(text: string): Uint8Array | undefined {
  if (/[\r\n]/.test(text.trim())) return undefined;
  const plain = text.replace(/^\s*[;%]+/, "")
    .replace(/\{[^}]*\}?|"[^"]*"?|;(?= ?\d+\.)/g, (part) => part === ";" ? " " : part);
  return plain === text ? undefined : bytesOf(plain);
}

/** A row of a game that is not played here. */
class OtherVariant extends PlacedFault {}

/** Finds the position or game in a row, and loads it into the record. */
export class RowRecords {
  readonly #settings: Settings;
  readonly #kit: Kit;
  readonly #outbox: Outbox;
  readonly #games: LoneGameScanner;
  readonly #fields: SiteFields;
  #fens: FenFinder;
  #variant: RowVariant | undefined;
  #hasWarned = false;

  constructor({ settings, kit, outbox }: ReaderContext) {
    this.#settings = settings;
    this.#kit = kit;
    this.#fens = kit.fens;
    this.#outbox = outbox;
    this.#games = new LoneGameScanner(outbox.record.family, outbox.keepsNotes);
    this.#fields = new SiteFields(outbox.record, settings.draughtsRules);
  }

  /** Forgets the last row's game. */
  #unload(): void {
    this.#kit.replay.load(undefined);
  }

  /** Counts a bad row as a record, and reports its error. One of another game may be ruled out instead. */
  refuse(error: unknown, line: number): void {
    this.#unload();
    this.#outbox.begin(line);
    const { rulesOut, record } = this.#outbox;
    if (error instanceof OtherVariant && rulesOut?.(record)) return;
    this.#outbox.fail(error);
  }

  /** Says whether the row holds a record. A row that may be a comment needs clear signs of one. */
  load(row: Row, mayBeComment: boolean): boolean {
    const { fenColumn } = this.#settings;
    const movesColumn = this.#movesColumnOf(row);
    this.#unload();
    this.#fields.row = row;
    this.#outbox.record.fields = this.#fields;
    row.fenCell = -1;
    row.gameCell = -1;
    const variant = variantOfRow(row, this.#outbox.record.family);
    this.#variant = variant;
    this.#fens = this.#finderOfRow();
    if (variant?.kind === "other" && !mayBeComment) return this.#loadOtherVariant(row, variant);
    if (fenColumn !== undefined && !this.#readFen(row, cellNamed(row, fenColumn))) {
      const cell = cellNamed(row, fenColumn);
      if (movesColumn === undefined || (cell >= 0 && !row.isEmpty(cell))) return false;
    }
    if (movesColumn !== undefined) {
      return this.#loadGame(row, cellNamed(row, movesColumn), mayBeComment);
    }
    if (fenColumn !== undefined) return this.#loadPosition(row);

    const game = gameCellOf(row);
    const moves = game >= 0 ? game : cellWithRole(row, "moves");
    if (this.#readFirstFen(row)) {
      if (moves >= 0 && this.#loadGameBehindFen(row, moves, mayBeComment)) return true;
      if (!this.#hasWarned) this.#warnOfChoice(row, game);
      return this.#loadPosition(row);
    }
    if ((game >= 0 || row.hasEmptyGames) && this.#loadGame(row, moves, mayBeComment)) return true;
    return (this.#readFen(row, filledCell(row, "start")) ||
      (!mayBeComment && this.#huntFen(row))) &&
      this.#loadPosition(row);
  }

  #movesColumnOf(row: Row): string | undefined {
    const { fenColumn, movesColumn, playsPuzzles } = this.#settings;
    if (!playsPuzzles || (movesColumn ?? fenColumn) !== undefined) return movesColumn;
    return cellNamed(row, "PuzzleId") >= 0 && cellNamed(row, "Moves") >= 0 ? "Moves" : undefined;
  }

  /** Unless the user has named the rules, a draughts row's FENs are under those that it names. */
  #finderOfRow(): FenFinder {
    const { record } = this.#outbox;
    if (record.family === "chess" || this.#settings.draughtsRules) return this.#kit.fens;
    const draughtsRules = rulesOfGameType(String(this.#fields.value(GAME_TYPE_TAG)));
    if (draughtsRules === undefined) return this.#kit.fens;
    return new DraughtsFenFinder(record.draughts.start, { ...this.#settings, draughtsRules });
  }

  /** A chess game is refused only when it is played, as in PGN, so that a query can pass it by. */
  #loadOtherVariant(row: Row, { text }: RowVariant): true {
    const isChess = this.#outbox.record.family === "chess";
    const { fenColumn } = this.#settings;
    if (isChess && chessVariant(text) === "other" && fenColumn === undefined) {
      const cell = gameCellOf(row);
      if (cell >= 0 && this.#loadGame(row, cell, false, () => false)) return true;
    }
    const { line, column } = row.place(0);
    const reason = unsupportedVariant(text, this.#outbox.record.family, this.#settings);
    throw new OtherVariant(reason, line, column);
  }

  /** Loads the game if it ends in the FEN that was read. If not, that FEN stays the record. */
  #loadGameBehindFen(row: Row, cell: number, mayBeComment: boolean): boolean {
    const { replay } = this.#outbox.record;
    const { fenCell } = row;
    const start = filledCell(row, "start");
    const startsAtOpening = start < 0 && row.role(cell) === "moves";
    if (startsAtOpening && !mayReach(replay.start, row.content(cell).length)) return false;
    row.fenCell = -1;
    const readStart = (): boolean => this.#readFen(row, start);
    if (isLastPosition(replay, () => this.#loadGame(row, cell, mayBeComment, readStart))) {
      return true;
    }
    this.#unload();
    row.gameCell = -1;
    this.#readFen(row, fenCell);
    return false;
  }

  #readFen(row: Row, cell: number): boolean {
    if (cell < 0 || row.isEmpty(cell)) return false;
    if (!row.readFen(cell, this.#fens)) {
      if (!/^startpos$/i.test(row.text(cell))) return false;
      this.#fens.readStart(0);
    }
    row.fenCell = cell;
    return true;
  }

  #holdsFen(row: Row, cell: number): boolean {
    const role = row.role(cell);
    return role === "fen"
      ? !row.isEmpty(cell)
      : role === "other" && row.startsWithFen(cell, this.#fens);
  }

  #readFirstFen(row: Row): boolean {
    for (let cell = 0; cell < row.count; cell++) {
      if (this.#holdsFen(row, cell) && this.#readFen(row, cell)) return true;
    }
    return false;
  }

  /** As a last resort, a FEN may stand anywhere within a cell. */
  #huntFen(row: Row): boolean {
    for (let cell = 0; cell < row.count; cell++) {
      if (row.role(cell) === "other" && this.#readFen(row, cell)) return true;
    }
    return false;
  }

  #loadPosition(row: Row): true {
    if (this.#variant?.kind === "chess960") restoreLostCastling(this.#outbox.record.chess.start);
    const doubt = this.#fens.doubt();
    if (doubt !== undefined) this.#outbox.warnOnce(doubt, row.place(row.fenCell).line);
    return true;
  }

  #warnOfChoice(row: Row, game: number): void {
    const settings = this.#settings;
    const name = (cell: number): string => quoted(row.name(cell));
    let reason: string | undefined;
    for (let cell = 0; cell < row.count && reason === undefined; cell++) {
      const role = row.role(cell);
      if (cell === row.fenCell || (role !== "fen" && role !== "other")) continue;
      if (!row.startsWithFen(cell, this.#fens)) continue;
      reason = `both ${name(row.fenCell)} and ${name(cell)} hold a FEN, and the first is read; ` +
        `choose with ${optionName(settings, "fenColumn")}`;
    }
    if (reason === undefined && game >= 0 && looksLikeGame(row.text(game))) {
      reason = `the FEN in ${name(row.fenCell)} is read, and not the moves in ${name(game)}; ` +
        `play those with ${optionName(settings, "movesColumn")}, or keep to the FEN with ${
          optionName(settings, "fenColumn")
        }`;
    }
    if (reason === undefined) return;
    this.#hasWarned = true;
    this.#outbox.warnOnce(reason, row.place(0).line, "a choice of columns");
  }

  #loadGame(
    row: Row,
    cell: number,
    mayBeComment: boolean,
    readStart = (game: GameText): boolean => this.#readStart(row, game),
  ): boolean {
    if (cell < 0) return false;
    const content = row.content(cell);
    const head = textOf(content, 0, Math.min(content.length, 16));
    const isGame = mayBeComment
      ? looksLikeGame(row.text(cell))
      : HAS_MOVES.test(head) || HAS_MOVES.test(row.text(cell));
    // A lone number counts the moves, and names none.
    if ((!isGame && !row.isEmpty(cell)) || /^[\d.]+$/.test(head)) return false;
    let game = this.#games.scan(gameIn(row, cell, head));
    const annotated = game.keepsNotes ? withListedNotes(row, game) : undefined;
    if (annotated !== undefined) game = this.#games.scan(bytesOf(annotated));
    game.outerPlace = () => row.place(cell);
    const hasStart = row.fenCell >= 0 || readStart(game);
    if (!isGame && !hasStart && (mayBeComment || !row.hasEmptyGames)) return false;
    row.gameCell = cell;
    const field = (name: FieldName): string | undefined => {
      if (name === VARIANT_TAG && this.#variant) return this.#variant.text;
      const value = this.#fields.value(name);
      return typeof value === "string" || typeof value === "number" ? String(value) : undefined;
    };
    this.#kit.replay.load(game, { hasStart, field });
    return true;
  }

  /** Bare moves that were asked for by name are played from the row's FEN, if it has no start. */
  #readStart(row: Row, game: GameText): boolean {
    const start = filledCell(row, "start");
    if (start >= 0) return this.#readFen(row, start) || this.#refuseCell(row, start);
    if (game.tags.count > 0) return false;
    if (this.#movesColumnOf(row) !== undefined && this.#readFirstFen(row)) return true;
    // A FEN column with something else in it must not pass for the opening position.
    const fen = filledCell(row, "fen");
    return fen >= 0 && this.#refuseCell(row, fen);
  }

  /** Throws for a cell that should hold a FEN, unless it says that there is none. */
  #refuseCell(row: Row, cell: number): false {
    if (/^(?:n\/?a|none|null|nan|standard|-)$/i.test(row.text(cell))) return false;
    const { line, column } = row.place(cell);
    throw new PlacedFault(`no FEN in ${quoted(row.text(cell))}`, line, column);
  }

  /** Why a row that holds no record is refused. */
  complaint(row: Row, text: string): string {
    const { fenColumn, movesColumn } = this.#settings;
    const { family } = this.#outbox.record;
    const missing = [fenColumn, movesColumn].find((name) =>
      name !== undefined && cellNamed(row, name) < 0
    );
    if (missing !== undefined) {
      const names = Array.from({ length: row.count }, (_, cell) => row.name(cell));
      return noSuchColumn(missing, names);
    }
    const shown = fenFamily(text);
    if (shown !== undefined && shown !== family) {
      return `this is ${shown}, not ${family}; ${familyAdvice(this.#settings, shown)}`;
    }
    const hasGames = movesColumn !== undefined || cellWithRole(row, "moves") >= 0 ||
      cellWithRole(row, "pgn") >= 0;
    return `no FEN${hasGames ? " or moves" : ""} in ${quoted(text)}`;
  }
}

export function noSuchColumn(name: string, names: readonly string[]): string {
  const others = listed(names.slice(0, 40).map(quoted), "and") || "empty ones";
  return `there is no column ${quoted(name)}, only ${others}`;
}

function looksLikeGame(text: string): boolean {
  return /^[[{]/.test(text) || mayBeMovetext(text.slice(0, GLIMPSE_BYTES));
}

function gameCellOf(row: Row): number {
  const pgn = filledCell(row, "pgn");
  return pgn >= 0 ? pgn : filledCell(row, "moves");
}

function cellNamed(row: Row, name: string): number {
  for (let cell = 0; cell < row.count; cell++) {
    const other = row.name(cell);
    if (other.length === name.length && other.toLowerCase() === name.toLowerCase()) return cell;
  }
  return -1;
}

function cellWithRole(row: Row, role: ColumnRole): number {
  for (let cell = 0; cell < row.count; cell++) if (row.role(cell) === role) return cell;
  return -1;
}

function filledCell(row: Row, role: ColumnRole): number {
  for (let cell = 0; cell < row.count; cell++) {
    if (row.role(cell) === role && !row.isEmpty(cell)) return cell;
  }
  return -1;
}
