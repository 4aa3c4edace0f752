import { WHITE } from "../../base/color.ts";
import { RuleError, UsageError } from "../../base/errors.ts";
import { oneOf, type Options, optionText } from "../../base/options.ts";
import { quoted } from "../../base/printable.ts";
import { LF } from "../../base/text/ascii.ts";
import { ChessState } from "../../chess/state.ts";
import type { DraughtsState } from "../../draughts/state.ts";
import type { Plies } from "../../formats/game/replay/plies.ts";
import { standardResult } from "../../formats/game/scan/game_end.ts";
import { NOTE_KINDS, type NoteKind, type Variation } from "../../formats/game/tree/tree.ts";
import { treeOf } from "../../formats/game/tree/whole_game.ts";
import { joinComments, portableTags } from "../../formats/game/write/portable.ts";
import type { Tag } from "../../formats/game/write/tag_list.ts";
import { inFormOf } from "../../formats/game/write/pdn_result.ts";
import { type WholeGame, writeGame } from "../../formats/game/write/write_game.ts";
import { CLOSING_BOARD } from "../../formats/notation/diagram_symbols.ts";
import type { AnyState } from "../../formats/notation/packed_state.ts";
import { chessGrid, draughtsGrid } from "../../formats/notation/write_diagram.ts";
import { writeChessFen, writeDraughtsFen } from "../../formats/notation/write_fen.ts";
import type { InputRecord } from "../../formats/record/record.ts";
import { tagsOfLine } from "../../formats/record/summary.ts";
import type { Task } from "../../formats/record/task.ts";
import { readDate } from "../../query/dates.ts";
import { errorAt } from "../../query/lexer.ts";
import type { Program } from "../../query/program.ts";
import {
  byFamily,
  eachPosition,
  type Job,
  pliesOf,
  type QuerySpec,
  querySpecOf,
  type Visit,
} from "./job.ts";
import type { Ledger } from "./ledger.ts";
import { Queries } from "./queries.ts";
import { cellText } from "./row_text.ts";
import { chosenTask } from "./rows.ts";

const CONVERT_FORMATS = ["fen", "grid", "pgn", "pdn"] as const;

export interface ConvertSpec extends QuerySpec {
  readonly to: typeof CONVERT_FORMATS[number];
  /** Without them, whole games, or the position that the test chooses. */
  readonly plies: Plies | undefined;
  readonly strip: readonly NoteKind[];
  /** Columns, each of which sets the tag that its heading names. */
  readonly set?: string;
  readonly drop: readonly string[];
  readonly maxPlies?: number;
}

function toFen({ records, out }: Ledger<never>): Visit<AnyState> {
  return (state) => {
    records.requireKind(state instanceof ChessState ? "chess" : state.variant.name);
    if (state instanceof ChessState) writeChessFen(state, out);
    else writeDraughtsFen(state, out);
    out.byte(LF);
  };
}

function toGrid({ settings }: ConvertSpec, ledger: Ledger<never>): Visit<AnyState> {
  const { turn, capitalKings = false } = settings;
  return byFamily((state) => {
    const grid = chessGrid(state);
    if (grid === CLOSING_BOARD) {
      throw new RuleError("an empty board would read back as the closing board");
    }
    ledger.records.board(grid, "chess");
  }, (state, { line }) => {
    // In chess the boards are for contest programs, and who is in check stays the same.
    if (state.turn !== WHITE && turn === undefined) {
      const advice = `read it back with ${optionText(settings, { turn: "black" })}`;
      ledger.warnOnce(
        "turn",
        line,
        () => `Black is to move, which a diagram does not say; ${advice}`,
      );
    }
    ledger.records.board(draughtsGrid(state, capitalKings), "draughts");
  });
}

/** Tags are written without separators, so `white_id` also names `WhiteId`. */
function keyOf(name: string): string {
  return name.replace(/[^\p{L}\p{N}]/gu, "").toLowerCase();
}

/** A date as PGN and PDN write it. Text that is none, or that might lose a known part, stays as it is. */
function dotted(text: string): string {
  const date = readDate(text);
  if (!date?.iso || date.isAmbiguous || /^\d{4}\.[\d?]{2}\.[\d?]{2}$/.test(text)) return text;
  const [year, month = "??", day = "??"] = date.iso.split("-");
  return `${year}.${month}.${day}`;
}

/** The tags that `--set` gives at a ply. A missing value gives none. */
function tagsToSet(columns: Program, ply: number): Tag[] {
  return columns.values(ply).flatMap((value, column): Tag[] => {
    if (value === null) return [];
    const name = columns.headings[column];
    return [[name, /date$/i.test(name) ? dotted(cellText(value)) : cellText(value)]];
  });
}

/** A tag that is set keeps its place and spelling, and loses its repeats. */
function withTag(tags: Tag[], [name, value]: Tag): Tag[] {
  const isNamed = ([other]: Tag): boolean => keyOf(other) === keyOf(name);
  const first = tags.findIndex(isNamed);
  if (first < 0) return [...tags, [name, value]];
  return tags.filter((tag, at) => at === first || !isNamed(tag))
    .with(first, [tags[first][0], value]);
}

function resultToSet(set: Tag[]): string | undefined {
  const result = set.findLast(([name]) => keyOf(name) === "result")?.[1];
  if (result === undefined || result === "*" || standardResult(result)) return result;
  throw new RuleError(`Result cannot be set to ${quoted(result)}; use 1-0, 0-1, 1/2-1/2 or *`);
}

function tagColumns(source: string, queries: Queries): Program {
  const columns = queries.columns(source);
  const unfit = columns.headings.find((heading) => !/^\p{L}[\p{L}\p{N}_]*$/u.test(heading));
  if (unfit === undefined) return columns;
  const site = { source, start: Math.max(0, source.indexOf(unfit)) };
  throw errorAt(site, 'this is no name for a tag; give one with "as", as in plies as PlyCount');
}

export function warnerFor(
  { line, index }: InputRecord,
  ledger: Ledger<never>,
): (reason: string) => void {
  return (reason) => ledger.report({ reason, line, index, namesGame: true });
}

/** A record's line at hand, with the tags and result that it is written with. */
export function gameToWrite<State extends ChessState | DraughtsState>(
  record: InputRecord,
  start: State,
  line: Variation,
  ledger: Ledger<never>,
  tags: Tag[] = tagsOfLine(record),
): WholeGame<State> {
  const isMain = record.replay.variation === 0;
  const result = isMain ? record.game?.result ?? null : null;
  const isPortable = record.fields !== undefined && start instanceof ChessState;
  if (isPortable) {
    tags = portableTags(
      tags,
      (kind, reason) => ledger.warnOnce(`tag ${kind}`, record.line, () => reason),
    );
    joinComments(line);
  }
  const warn = warnerFor(record, ledger);
  if (record.fields === undefined || isPortable) {
    return { tags, isPortable, start, line, result, warn };
  }
  // A row's result has no form of PDN's yet. Version 3.0 keeps it in the tag alone.
  const inForm = ([name, value]: Tag): Tag => {
    return [name, /^result$/i.test(name) ? inFormOf(start, value) : value];
  };
  return { tags: tags.map(inForm), start, line, result: result ?? "*", warn };
}

/** Writes a line from a start. `ply` is where the tags of `--set` are worked out. */
type WriteLine = (record: InputRecord, start: AnyState, line: Variation, ply: number) => void;

function lineWriter(spec: ConvertSpec, ledger: Ledger<never>, queries: Queries): WriteLine {
  const drop = new Set(spec.drop.map(keyOf));
  const columns = spec.set === undefined ? undefined : tagColumns(spec.set, queries);
  return (record, start, line, ply) => {
    // A query may play on in the state that `start` is.
    if (columns) start = start.clone();
    const set = columns ? tagsToSet(columns, ply) : [];
    let tags = tagsOfLine(record);
    if (drop.size > 0) tags = tags.filter(([name]) => !drop.has(keyOf(name)));
    const game = gameToWrite(record, start, line, ledger, set.reduce(withTag, tags));
    const dropped = new Set(drop);
    for (const [name] of set) dropped.delete(keyOf(name));
    const onKept = (name: string): void => {
      const reason = `the ${name} tag is kept wherever a game cannot be read without it`;
      ledger.warnOnce(`kept ${name}`, record.line, () => reason);
    };
    const result = resultToSet(set) ?? game.result;
    writeGame({ ...game, result, orders: { set, dropped, onKept } }, ledger.out);
    ledger.out.byte(LF);
  };
}

/** Does something with a line as `maxPlies` leaves it, unless nothing of it is new. */
function withCutLine({ replay }: InputRecord, maxPlies: number, action: () => void): void {
  const { plies } = replay;
  replay.plies = Math.min(plies, maxPlies);
  if (replay.firstNewPly <= replay.plies) action();
  replay.plies = plies;
}

function wholeGamesTask(spec: ConvertSpec, ledger: Ledger<never>, queries: Queries): Task {
  const { plies, strip, maxPlies = Infinity } = spec;
  const write = lineWriter(spec, ledger, queries);
  const answer = queries.eachPassingLine(plies, (record) =>
    withCutLine(record, maxPlies, () => {
      const tree = treeOf(record.gameReplay, warnerFor(record, ledger), strip, maxPlies);
      write(record, record.replay.at(0), tree, record.replay.plies);
    }));
  const task = queries.task(answer, { screens: true });
  const stripsAll = NOTE_KINDS.every((kind) => kind === "clocks" || strip.includes(kind));
  return { ...task, skipsNotes: task.skipsNotes && stripsAll };
}

function positionWriter(
  spec: ConvertSpec,
  ledger: Ledger<never>,
  queries: Queries,
): Visit<AnyState> {
  if (spec.to === "fen") return toFen(ledger);
  if (spec.to === "grid") return toGrid(spec, ledger);
  const write = lineWriter(spec, ledger, queries);
  return (state, record, ply) => write(record, state, { moves: [] }, ply);
}

function start(spec: ConvertSpec, ledger: Ledger<never>): Task {
  const { to, plies = "last", maxPlies = Infinity } = spec;
  const queries = new Queries(spec, ledger);
  if ((to === "pgn" || to === "pdn") && plies === "last") {
    return wholeGamesTask(spec, ledger, queries);
  }
  const write = positionWriter(spec, ledger, queries);
  if (queries.test === undefined) {
    const writeEach = eachPosition(plies, write);
    const take = (record: InputRecord): void =>
      withCutLine(record, maxPlies, () => writeEach(record));
    return queries.task(queries.eachPassingLine(plies, take), { screens: true });
  }
  const takesEnd = (spec.plies ?? queries.defaultPlies) === "last";
  return chosenTask(queries, spec.plies, "last", (state, record, ply) => {
    if (ply <= maxPlies) write(state, record, ply);
    else if (takesEnd) write(record.replay.at(maxPlies), record, maxPlies);
  });
}

function specOf(options: Options): ConvertSpec {
  const to = oneOf("--to", options.text("to"), CONVERT_FORMATS);
  const family = to === "pgn" ? "chess" : to === "pdn" ? "draughts" : undefined;
  const listOf = (name: string): string[] => options.texts(name).flatMap((list) => list.split(","));
  const strip = listOf("strip").flatMap((name) => {
    const kind = oneOf("--strip", name.trim(), [...NOTE_KINDS, "all"]);
    return kind === "all" ? NOTE_KINDS : [kind];
  });
  const ofGames = ["strip", "set", "drop"].find((name) => options.has(name));
  if (ofGames && !family) throw new UsageError(`--${ofGames} goes with --to pgn or --to pdn`);
  if (!options.has("where")) options.requireWith("book", "set");
  return {
    ...querySpecOf(options, family, family && `use --to ${to === "pgn" ? "pdn" : "pgn"}`),
    to,
    strip,
    plies: pliesOf(options),
    set: options.has("set") ? options.texts("set").join(", ") : undefined,
    drop: listOf("drop"),
    maxPlies: options.whole("maxPlies"),
  };
}

export const job: Job<ConvertSpec> = { url: () => import.meta.url, specOf, start };
