// `table`, `tally`, `merge` and `index`, over the same jobs as the commands.
import { requireText } from "../base/arguments.ts";
import { loadHost } from "../base/host/host.ts";
import { breather } from "../base/host/wait.ts";
import { INDEX, MERGE, TABLE, TALLY } from "../base/option_table.ts";
import { Options } from "../base/options.ts";
import { ByteBuffer } from "../base/text/byte_buffer.ts";
import { useAllNames } from "../query/names/all_names.ts";
import type { QueryValue } from "../query/program.ts";
import { writeIndex } from "../run/index_writer.ts";
import { job as indexJob } from "../run/jobs/index.ts";
import type { Job } from "../run/jobs/job.ts";
import { job as mergeJob } from "../run/jobs/merge.ts";
import { cellsOf, requireDistinct } from "../run/jobs/row_text.ts";
import { job as tableJob, type TableSpec } from "../run/jobs/table.ts";
import { job as tallyJob } from "../run/jobs/tally.ts";
import { throwError } from "../run/results.ts";
import type { Source } from "../run/source.ts";
import type { OptionsOf } from "./options.ts";
import type { Position } from "./position.ts";
import { allOf, converted, PARTS, resultsOf, signalOf, treeFrom } from "./run.ts";
import type { GameTree } from "./tree.ts";

/** How to read either game, and which records to take. Each is as the flag of its name. */
export interface SelectOptions extends OptionsOf<"WHERE">, OptionsOf<"ANY_INPUT"> {}

/** Which rows to make, and in what order: `sort`, `reverse`, `maxCount`, `noIndex` and the plies. */
export interface TableOptions extends SelectOptions, OptionsOf<"TABLE"> {}

/** How to prune and comment a merged tree: `maxPlies`, `minGames` and `stats`. */
export interface MergeOptions extends SelectOptions, OptionsOf<"MERGE"> {}

function rowsOf<Of extends TableSpec, Item>(
  job: Job<Of, Item, QueryValue[]>,
  source: Source,
  columns: string,
  options: Options,
): AsyncIterableIterator<Record<string, QueryValue>> {
  useAllNames();
  const spec = job.specOf(options, requireText(columns));
  const { headings } = spec;
  requireDistinct(headings);
  const objectOf = (row: QueryValue[]): Record<string, QueryValue> =>
    Object.fromEntries(cellsOf(headings, row));
  return resultsOf(converted(job, objectOf), spec, source, options);
}

/**
 * Streams the rows that `table --json` prints, from any format and either game. Leaving the loop
 * early releases the source.
 *
 * @example
 * ```ts
 * import { table } from "@kibitz/kibitz";
 *
 * const games = '[White "Ann"]\n\n1. e4 e5 2. Nf3 1-0';
 * const rows = await Array.fromAsync(table(games, "move", { player: "ann", where: "mine" }));
 * rows; // [{ move: "e4" }, { move: "Nf3" }]
 * ```
 */
export function table(
  source: Source,
  columns: string,
  options: TableOptions = {},
): AsyncIterableIterator<Record<string, QueryValue>> {
  return rowsOf(tableJob, source, columns, new Options(options, TABLE));
}

/**
 * The rows that `tally --json` prints. It takes the options of `table`, and `minCount`.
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
  options: OptionsOf<"TALLY"> = {},
): Promise<Record<string, QueryValue>[]> {
  return await allOf(rowsOf(tallyJob, source, columns, new Options(options, TALLY)));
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
  const given = new Options(options, MERGE);
  useAllNames();
  const trees = converted(mergeJob, (game) => treeFrom<Of>(game));
  return await allOf(resultsOf(trees, mergeJob.specOf(given), source, given));
}

/**
 * Writes the index of a PGN or PDN file beside it, as `index` does. `table` and `tally` use it when
 * their source is `{ path }`. It needs the permissions to read the file and to write in its folder.
 */
export async function buildIndex(
  path: string,
  options: OptionsOf<"INDEX"> = {},
): Promise<void> {
  const given = new Options(options, INDEX);
  const spec = indexJob.specOf(given);
  const threads = given.whole("jobs");
  const signal = signalOf(given);
  given.refuseUnknown();
  const listener = {
    out: new ByteBuffer(0),
    give() {},
    report: throwError,
    flush: breather(),
  };
  await writeIndex(requireText(path), spec, listener, {
    parts: PARTS,
    host: await loadHost(),
    threads,
    signal,
  });
}
