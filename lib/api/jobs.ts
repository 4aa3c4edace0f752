// `table`, `tally` and `merge`, over the same jobs as the commands.
import { requireText, requireWhole } from "../base/arguments.ts";
import { MAX_GAME_PLIES } from "../base/limits.ts";
import { quoted } from "../base/printable.ts";
import type { QuerySpec } from "../jobs/queries.ts";
import type { Job } from "../jobs/job.ts";
import { Ledger } from "../jobs/ledger.ts";
import { job as mergeJob } from "../jobs/merge.ts";
import { MoveTree } from "../jobs/move_tree.ts";
import { Sorter } from "../jobs/sorter.ts";
import { job as tableJob } from "../jobs/table.ts";
import { job as tallyJob, Tally, type TallySpec } from "../jobs/tally.ts";
import { addToBook, newBook } from "../query/book.ts";
import { parseQuery } from "../query/parser.ts";
import type { QueryValue } from "../query/program.ts";
import type { Task } from "../record/task.ts";
import type { Settings } from "../settings/settings.ts";
import { decodeStream } from "../streams/decode_stream.ts";
import type { Source } from "../streams/source.ts";
import { ByteBuffer } from "../text/byte_buffer.ts";
import {
  type ChessOptions,
  type DraughtsOptions,
  type EveryMoveOption,
  pliesFor,
  settingsFor,
  type StreamOptions,
} from "./options.ts";
import { type Position, wrap } from "./position.ts";
import type { QueryOptions } from "./query.ts";
import type { GameTree } from "./tree.ts";

/** How to read either game, and which records to take. Each is as the flag of its name. */
export interface SelectOptions
  extends
    Omit<ChessOptions, "rules" | "from">,
    Pick<DraughtsOptions, "capitalKings">,
    StreamOptions,
    QueryOptions {
  /** The format. By default it is detected. */
  readonly from?: ChessOptions["from"] | DraughtsOptions["from"];
  /** A query that must hold. */
  readonly where?: string;
  /** Part of a name. A game is looked at once for each side that has it, so `""` gives both. */
  readonly player?: string;
  /** Games or positions for `in_book` and `book(X)` to compare with. */
  readonly book?: Source;
}

/** Which rows to make, and in what order. */
export interface TableOptions extends SelectOptions, EveryMoveOption {
  /** The columns to sort by, or for `tally` its headings. */
  readonly sort?: string;
  /** Sorts from the greatest down. */
  readonly reverse?: boolean;
  /** Gives only the first so many. */
  readonly maxCount?: number;
}

/** How to prune and comment a merged tree. */
export interface MergeOptions extends SelectOptions {
  /** Cuts each line after so many plies. */
  readonly maxPlies?: number;
  /** Leaves out the moves that fewer games have. */
  readonly minGames?: number;
  /** Adds each move's games and score as a comment. */
  readonly stats?: boolean;
}

async function querySpecOf(
  { where, player, book: source, onWarning }: SelectOptions,
  settings: Settings,
): Promise<QuerySpec> {
  const book = source === undefined ? undefined : newBook(settings);
  if (book) {
    const collector = (): Task => ({ answer: (record) => addToBook(book, record, undefined) });
    await decodeStream(source!, book.settings, collector, { onWarning }).next();
  }
  return {
    tests: where === undefined ? [] : [requireText(where)],
    player: player && requireText(player),
    book,
  };
}

async function rowsSpecOf(
  columns: string,
  options: TableOptions,
  settings: Settings,
): Promise<TallySpec> {
  const { sort, reverse, maxCount, ply, everyMove } = options;
  if (maxCount === 0) throw new RangeError("maxCount must be a whole number from 1 up, not 0");
  return {
    ...await querySpecOf(options, settings),
    columns: requireText(columns),
    plies: ply === undefined && !everyMove ? undefined : pliesFor(options),
    sort: sort === undefined ? undefined : requireText(sort),
    isReversed: reverse === true,
    mostMatches: maxCount === undefined ? Infinity : requireWhole("maxCount", maxCount),
  };
}

/** What takes a job's items in order, and gives its results when all has been read. */
interface Gatherer<Item> {
  add(item: Item, ledger: Ledger<Item>): void;
  finish(): void;
}

function runOn<Spec, Item, Result>(
  source: Source,
  job: Job<Spec, Item>,
  spec: Spec,
  options: SelectOptions,
  gather: (keep: (result: Result) => void) => Gatherer<Item>,
): AsyncIterableIterator<Result> {
  const settings = settingsOf(options);
  return decodeStream<Result>(source, settings, (keep, report) => {
    const gatherer = gather(keep);
    const ledger: Ledger<Item> = new Ledger<Item>(
      new ByteBuffer(0),
      report,
      (item) => gatherer.add(item, ledger),
    );
    const task = job.start(spec, ledger, settings);
    const end = (hasReadAll: boolean): void => {
      gatherer.finish();
      for (const reason of task.review?.(ledger.observations, hasReadAll) ?? []) {
        report({ reason, line: 0 });
      }
    };
    return { ...task, end };
  }, options);
}

function settingsOf(options: SelectOptions): Settings {
  return settingsFor(undefined, options as ChessOptions);
}

function objectsWith(
  headings: readonly string[],
  keep: (row: Record<string, QueryValue>) => void,
): (values: QueryValue[]) => void {
  const twin = headings.find((heading, at) => headings.indexOf(heading) < at);
  if (twin !== undefined) {
    throw new RangeError(`two columns are headed ${quoted(twin)}; rename one with "as"`);
  }
  return (values) => keep(Object.fromEntries(headings.map((heading, at) => [heading, values[at]])));
}

/**
 * Streams the rows that `table --json` prints, from any format and either game.
 *
 * @example
 * ```ts
 * import { table } from "@kibitz/kibitz";
 *
 * const games = '[White "Ann"]\n\n1. e4 e5 2. Nf3 1-0';
 * const rows = await Array.fromAsync(table(games, "move", { player: "ann", ply: "all", where: "mine" }));
 * rows; // [{ move: "e4" }, { move: "Nf3" }]
 * ```
 */
export async function* table(
  source: Source,
  columns: string,
  options: TableOptions = {},
): AsyncIterableIterator<Record<string, QueryValue>> {
  const spec = await rowsSpecOf(columns, options, settingsOf(options));
  const headings = parseQuery(columns, true).columns.map(({ heading }) => heading);
  yield* runOn(
    source,
    tableJob,
    { ...spec, keys: headings, submits: true },
    options,
    (keep: (row: Record<string, QueryValue>) => void) =>
      new Sorter(spec, objectsWith(headings, keep)),
  );
}

/**
 * The rows that `tally --json` prints.
 *
 * @example
 * ```ts
 * import { tally } from "@kibitz/kibitz";
 *
 * const [row] = await tally("1. e4 e5 1-0\n1. e4 c5 2. Nf3 0-1\n", "avg(plies)");
 * row; // { "avg(plies)": 2.5, count: 2, white: 1, draw: 0, black: 1 }
 * ```
 */
export async function tally(
  source: Source,
  columns: string,
  options: TableOptions = {},
): Promise<Record<string, QueryValue>[]> {
  const spec = await rowsSpecOf(columns, options, settingsOf(options)), groups = new Tally(spec);
  return allOf(
    runOn(source, tallyJob, spec, options, (keep: (row: Record<string, QueryValue>) => void) => {
      const write = objectsWith(groups.headings, keep);
      return { add: (some) => groups.add(some), finish: () => groups.writeRows(write) };
    }),
  );
}

/**
 * The trees that `merge` writes: one for each starting position, with the most played move first.
 *
 * @example
 * ```ts
 * import { merge } from "@kibitz/kibitz";
 *
 * const [tree] = await merge("1. d4 *\n1. e4 e5 *\n1. e4 c5 *\n", { maxPlies: 1 });
 * tree.moves; // [{ move: "e4", variations: [{ moves: [{ move: "d4" }] }] }]
 * ```
 */
export async function merge<Of extends Position = Position>(
  source: Source,
  options: MergeOptions = {},
): Promise<GameTree<Of>[]> {
  const { maxPlies = MAX_GAME_PLIES, minGames = 1, stats } = options;
  const spec = {
    ...await querySpecOf(options, settingsOf(options)),
    maxPlies: requireWhole("maxPlies", maxPlies),
    minGames: requireWhole("minGames", minGames),
    hasStats: stats === true,
  };
  const tree = new MoveTree(spec);
  return allOf(runOn(source, mergeJob, spec, options, (keep: (tree: GameTree<Of>) => void) => ({
    add: (lines) => tree.add(lines),
    finish() {
      for (const { start, line, tags } of tree.games()) {
        keep({ tags, start: wrap<Of>(start), ...line, result: null });
      }
    },
  })));
}

/** Node 20 has no `Array.fromAsync`. */
async function allOf<Item>(items: AsyncIterable<Item>): Promise<Item[]> {
  const all: Item[] = [];
  for await (const item of items) all.push(item);
  return all;
}
