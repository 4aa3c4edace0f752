import { WHITE } from "../base/color.ts";
import { RuleError } from "../base/errors.ts";
import { ChessState } from "../chess/state.ts";
import type { DraughtsState } from "../draughts/state.ts";
import type { Plies } from "../game/replay/plies.ts";
import { NOTE_KINDS, type NoteKind, type Variation } from "../game/tree/tree.ts";
import { treeOf } from "../game/tree/whole_game.ts";
import { joinComments, portableTags } from "../game/write/portable.ts";
import type { Tag } from "../game/write/tag_list.ts";
import { type WholeGame, writeGame } from "../game/write/write_game.ts";
import { CLOSING_BOARD } from "../notation/diagram_symbols.ts";
import { chessGrid, draughtsGrid } from "../notation/write_diagram.ts";
import { writeChessFen, writeDraughtsFen } from "../notation/write_fen.ts";
import { errorAt } from "../query/lexer.ts";
import type { Program } from "../query/program.ts";
import type { InputRecord } from "../record/record.ts";
import { tagsOfLine } from "../record/summary.ts";
import type { Task } from "../record/task.ts";
import type { Settings } from "../settings/settings.ts";
import { LF } from "../text/ascii.ts";
import { Queries, type QuerySpec } from "./queries.ts";
import { byFamily, eachPosition, type Job } from "./job.ts";
import type { Ledger } from "./ledger.ts";
import { cellText } from "./row_text.ts";

export const CONVERT_FORMATS = ["fen", "grid", "pgn", "pdn"] as const;

export interface ConvertSpec extends QuerySpec {
  readonly to: typeof CONVERT_FORMATS[number];
  readonly plies: Plies;
  readonly strip: readonly NoteKind[];
  /** Columns, each of which sets the tag that its heading names. */
  readonly set?: string;
  readonly drop: readonly string[];
  readonly maxPlies?: number;
}

function toFen({ plies }: ConvertSpec, { records, out }: Ledger<never>): Task["answer"] {
  return eachPosition(plies, (state) => {
    records.requireKind(state instanceof ChessState ? "chess" : state.variant.name);
    if (state instanceof ChessState) writeChessFen(state, out);
    else writeDraughtsFen(state, out);
    out.byte(LF);
  });
}

function toGrid({ plies }: ConvertSpec, ledger: Ledger<never>, settings: Settings): Task["answer"] {
  const { turn, capitalKings = false, terms } = settings;
  const visit = byFamily((state) => {
    const grid = chessGrid(state);
    if (grid === CLOSING_BOARD) {
      throw new RuleError("an empty board would read back as the closing board");
    }
    ledger.records.board(grid, "chess");
  }, (state, { line }) => {
    // In chess the boards are for contest programs, and who is in check stays the same.
    if (state.turn !== WHITE && turn === undefined) {
      const advice = `read it back with ${terms.blackToMove}`;
      ledger.warnOnce(
        "turn",
        line,
        () => `Black is to move, which a diagram does not say; ${advice}`,
      );
    }
    ledger.records.board(draughtsGrid(state, capitalKings), "draughts");
  });
  return eachPosition(plies, visit);
}

/** Tags are written without separators, so `white_id` also names `WhiteId`. */
function keyOf(name: string): string {
  return name.replace(/[^\p{L}\p{N}]/gu, "").toLowerCase();
}

/** A tag that is set keeps its place, and a missing value leaves it as it is. */
function withValues(tags: Tag[], columns: Program, ply: number): Tag[] {
  columns.values(ply).forEach((value, column) => {
    if (value === null) return;
    const name = columns.headings[column],
      isNamed = ([other]: Tag): boolean => keyOf(other) === keyOf(name);
    const first = tags.findIndex(isNamed);
    if (first < 0) tags.push([name, cellText(value)]);
    else {tags = tags.filter((tag, at) => at === first || !isNamed(tag)).with(first, [
        tags[first][0],
        cellText(value),
      ]);}
  });
  return tags;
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
  dropped?: ReadonlySet<string>,
  edit?: (tags: Tag[]) => Tag[],
): WholeGame<State> {
  const isMain = record.replay.variation === 0,
    result = isMain ? record.game?.result ?? null : null;
  let tags = tagsOfLine(record);
  if (edit) tags = edit(tags);
  const isPortable = record.fields !== undefined && start instanceof ChessState;
  if (isPortable) {
    tags = portableTags(
      tags,
      (kind, reason) => ledger.warnOnce(`tag ${kind}`, record.line, () => reason),
    );
    joinComments(line);
  }
  return { tags, isPortable, dropped, start, line, result, warn: warnerFor(record, ledger) };
}

function toGames(
  spec: ConvertSpec,
  ledger: Ledger<never>,
  _: Settings,
  queries: Queries,
): Task["answer"] {
  const { plies, strip } = spec,
    dropped = spec.drop.length > 0 ? new Set(spec.drop.map(keyOf)) : undefined;
  const columns = spec.set === undefined ? undefined : queries.columns(spec.set);
  const unfit = columns?.headings.find((heading) => !/^\p{L}[\p{L}\p{N}_]*$/u.test(heading));
  if (unfit !== undefined) {
    const site = { source: spec.set!, start: Math.max(0, spec.set!.indexOf(unfit)) };
    throw errorAt(site, 'this is no name for a tag; give one with "as", as in plies as PlyCount');
  }
  function write(
    record: InputRecord,
    start: ChessState | DraughtsState,
    line: Variation,
    ply: number,
  ): void {
    const edit = (tags: Tag[]): Tag[] => {
      if (dropped) tags = tags.filter(([name]) => !dropped.has(keyOf(name)));
      return columns ? withValues(tags, columns, ply) : tags;
    };
    // A query may play on in the state that `start` is.
    const game = gameToWrite(record, columns ? start.clone() : start, line, ledger, dropped, edit);
    writeGame(game, ledger.out);
    ledger.out.byte(LF);
  }
  if (plies !== "last") {
    return eachPosition(plies, (state, record, ply) => write(record, state, { moves: [] }, ply));
  }
  return (record) => {
    const tree = treeOf(record.gameReplay, warnerFor(record, ledger), strip, spec.maxPlies);
    write(record, record.replay.at(0), tree, record.replay.plies);
  };
}

const WRITERS = { fen: toFen, grid: toGrid, pgn: toGames, pdn: toGames };

function start(spec: ConvertSpec, ledger: Ledger<never>, settings: Settings): Task {
  const writer = WRITERS[spec.to];
  const stripsAll = NOTE_KINDS.every((kind) => kind === "clocks" || spec.strip.includes(kind));
  const queries = new Queries(spec, ledger, settings), { maxPlies = Infinity } = spec;
  const write = writer(spec, ledger, settings, queries),
    visit = (record: InputRecord): boolean => {
      const { replay } = record, { plies } = replay;
      replay.plies = Math.min(plies, maxPlies);
      if (replay.firstNewPly <= replay.plies) write(record);
      replay.plies = plies;
      return false;
    };
  const task = queries.task((record) => void queries.some(record, visit), false);
  return { ...task, skipsNotes: task.skipsNotes && (writer !== toGames || stripsAll) };
}

export const job: Job<ConvertSpec> = { url: import.meta.url, start };
