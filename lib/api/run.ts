// Hands the module's jobs to the runner.
import { wrongType } from "../base/arguments.ts";
import type { Options } from "../base/options.ts";
import { openAnyReader } from "../formats/decode/all_readers.ts";
import type { EnginePool } from "../engines/pool.ts";
import type { WholeGame } from "../formats/game/write/write_game.ts";
import { type Host, loadHost } from "../base/host/host.ts";
import { InputFile } from "../base/host/input_file.ts";
import { breather } from "../base/host/wait.ts";
import { gathererOf, type Spec, type Work } from "../run/jobs/job.ts";
import type { AnyState } from "../formats/notation/packed_state.ts";
import { addToBook, newBook } from "../query/book.ts";
import { readIndexed, storedReader } from "../run/index_file.ts";
import { type Listener, type Parts, runWork } from "../run/runner.ts";
import { WaitingItems } from "../run/waiting.ts";
import { type Callbacks, Results } from "../run/results.ts";
import { type Source, SourceStream } from "../run/source.ts";
import { WorkerPool } from "../run/threads/pool.ts";
import { BatchQueue } from "../run/threads/batch_queue.ts";
import { Spreader } from "../run/threads/spreader.ts";
import { type Position, wrap } from "./position.ts";
import type { GameTree } from "./tree.ts";

export const PARTS: Parts = {
  reader: () => openAnyReader,
  book: () => ({ addToBook, newBook }),
  index: () => ({ readIndexed, storedReader }),
  pool: () => ({ WorkerPool }),
  queue: () => ({ BatchQueue }),
  spreader: () => ({ Spreader }),
  waiting: () => ({ WaitingItems }),
};

function isFile(source: Source): source is { readonly path: string } {
  return typeof (source as { path?: unknown })?.path === "string" &&
    !(Symbol.asyncIterator in Object(source));
}

/** Makes a source's input. A stream of the wrong type is refused at once, and a file needs the host. */
function opener(source: Source, isLines: boolean): SourceStream | string {
  return isFile(source) ? source.path : new SourceStream(source, isLines);
}

export function signalOf(options: Options): AbortSignal | undefined {
  const signal = options.value("signal");
  if (signal === undefined || signal instanceof AbortSignal) return signal;
  throw wrongType("an AbortSignal", signal);
}

/**
 * Checks the options that are left, and gives a job's results as they come. A job that may run on
 * threads, use an index or ask queries also takes the options for those.
 */
export function resultsOf<Of extends Spec, Item, Result>(
  job: Work<Of, Item, Result>,
  spec: Of,
  source: Source,
  options: Options,
  engines?: EnginePool,
): AsyncIterableIterator<Result> {
  const callbacks: Callbacks = {
    onError: options.callback("onError"),
    onWarning: options.callback("onWarning"),
  };
  const given = signalOf(options);
  const threads = job.url && !engines ? options.whole("jobs") : undefined;
  const ignoresIndex = job.usesIndex && options.isOn("noIndex");
  const book = "tests" in spec ? options.value("book") as Source | undefined : undefined;
  const sources = [opener(source, options.isOn("lines"))];
  if (book !== undefined) sources.push(opener(book, false));
  options.refuseUnknown();

  async function start(results: Listener<Result>, leaving: AbortSignal): Promise<void> {
    const needsHost = (threads ?? 1) > 1 || sources.some((one) => typeof one === "string");
    const host = needsHost ? await loadHost() : undefined;
    const [input, ...books] = sources.map((one) =>
      typeof one === "string" ? new InputFile(host as Host, one) : one
    );
    const signal = given ? AbortSignal.any([given, leaving]) : leaving;
    const breathe = breather();
    const listener: Listener<Result> = !given ? results : {
      out: results.out,
      give: (result) => results.give(result),
      report: (diagnostic) => results.report(diagnostic),
      flush: (progress) => breathe().then(() => results.flush(progress)),
    };
    await runWork(job, spec, [input], listener, {
      parts: PARTS,
      host,
      threads,
      ignoresIndex,
      books,
      engines,
      signal,
    });
  }

  const release = (): Promise<unknown> =>
    Promise.all([
      ...sources.map((one) => typeof one === "string" || one.close()),
      engines?.close(),
    ]);
  return new Results(callbacks, start, release);
}

/** The same job, with each of its results turned into what the module hands out. */
export function converted<Of extends Spec, Item, Result, Value>(
  job: Work<Of, Item, Result>,
  convert: (result: Result) => Value,
): Work<Of, Item, Value> {
  return {
    ...job,
    gather: (spec, ledger, give) =>
      gathererOf(job, spec, ledger, (result) => give(convert(result))),
  };
}

/** Node 20 has no `Array.fromAsync`. */
export async function allOf<Item>(items: AsyncIterable<Item>): Promise<Item[]> {
  const all: Item[] = [];
  for await (const item of items) all.push(item);
  return all;
}

export function treeFrom<Of extends Position>(
  { tags, start, line, result }: Omit<WholeGame<AnyState>, "warn">,
): GameTree<Of> {
  return { tags: [...tags], start: wrap<Of>(start), ...line, result };
}
