// Hands a command's job to the runner, with its files, and prints what comes back.
import { Failure, UsageError } from "../base/errors.ts";
import { systemFailure } from "../base/host/failure.ts";
import type { Host } from "../base/host/host.ts";
import { InputFile } from "../base/host/input_file.ts";
import { breather } from "../base/host/wait.ts";
import { MAX_QUERY_LENGTH, MIB } from "../base/limits.ts";
import { printable, printableJson } from "../base/printable.ts";
import { textOf } from "../base/text/bytes.ts";
import { Transcoder } from "../base/text/encoding.ts";
import type { EnginePool } from "../engines/pool.ts";
import type { Detected } from "../formats/decode/detector.ts";
import { GAMES_FORMAT, GRID_FORMAT, LINES_FORMAT } from "../formats/decode/formats.ts";
import { wordsOf } from "../formats/record/diagnostic.ts";
import type { OpenReader } from "../formats/record/format.ts";
import type { Task } from "../formats/record/task.ts";
import type { Job, Spec, Work } from "../run/jobs/job.ts";
import { type Listener, type Parts, runWork } from "../run/runner.ts";
import type { Run } from "./run.ts";

/** By now small writes have cost as much as asking whether the output is a file. */
const LARGE_OUTPUT_BYTES = 16 * MIB;

/** Diagrams and chess FENs are read with no code for games or the other family. */
async function readerFor({ format, family }: Detected): Promise<OpenReader> {
  if (format === LINES_FORMAT && family === "chess") {
    return (await import("../formats/decode/lines/line_reader.ts")).openChessFens;
  }
  if (format === GAMES_FORMAT) {
    return (await import("../formats/decode/fens_or_games.ts")).openFensOrGames;
  }
  if (format !== GRID_FORMAT) {
    return (await import("../formats/decode/all_readers.ts")).openAnyReader;
  }
  return family === "chess"
    ? (await import("../formats/decode/grid/chess_grid.ts")).openChessGrid
    : (await import("../formats/decode/grid/draughts_grid.ts")).openDraughtsGrid;
}

export const PARTS: Parts = {
  reader: readerFor,
  book: () => import("../query/book.ts"),
  index: () => import("../run/index_file.ts"),
  pool: () => import("../run/threads/pool.ts"),
  queue: () => import("../run/threads/batch_queue.ts"),
  spreader: () => import("../run/threads/spreader.ts"),
  waiting: () => import("../run/waiting.ts"),
};

/** What a command does with its job's results, beside the text that the job writes itself. */
export interface Printer<Result> {
  give?(result: Result): void;
  onStart?(): void;
  onEnd?(): void;
  /** Called whenever answers are about to be written out. */
  beforeFlush?(): void;
}

/** The files that `*` and `?` stand for in a path's last part. A pattern that fits none stays, to be reported. */
function expanded(host: Host, path: string): string[] {
  const [, folder = "", pattern] = /^(.*[\\/:])?(.*)$/s.exec(path) ?? [];
  if (!/[*?]/.test(pattern)) return [path];
  const source = pattern.replace(/[$()+.[\]^{|}]/g, "\\$&").replaceAll("?", ".");
  const fits = new RegExp(`^${source.replace(/\*+/g, ".*")}$`, "iu");
  try {
    const names = host.list(folder || ".").filter((name) => fits.test(name));
    return names.length > 0 ? names.sort().map((name) => folder + name) : [path];
  } catch (error) {
    throw systemFailure("read", path, error, folder || ".");
  }
}

/** A pattern such as `*` also names the indexes in a folder. They hold no games of their own. */
export function filesNamed(run: Run, names: readonly string[]): string[] {
  const { host } = run;
  const paths = host.getsWildcards ? names.flatMap((name) => expanded(host, name)) : names;
  const files = new Set(paths.filter((path) => !path.endsWith(".kbi")));
  for (const path of paths) {
    if (files.has(path) || files.has(path.slice(0, -".kbi".length))) continue;
    const words = "this is an index; name the file of games itself";
    if (files.size === 0) throw new Failure(`${printable(path)}: ${words}`);
    run.say(`${printable(path)}: warning: ${words}`);
  }
  return paths.filter((path) => files.has(path));
}

export function inputsOf(run: Run, paths: readonly string[]): InputFile[] {
  if (paths.length === 0 && run.host.isTerminal("stdin")) {
    throw new UsageError("no input: name a file, or pipe one in");
  }
  const named = paths.length > 0 ? filesNamed(run, paths) : ["-"];
  return named.map((path) => new InputFile(run.host, path));
}

/** Writing to a file that is being read would spoil it, and might go on until the disk is full. */
export function refuseOwnOutput({ output }: Run, files: readonly InputFile[]): void {
  const outputId = files.length > 0 ? output.identify() : undefined;
  const own = outputId === undefined ? undefined : files.find((file) => file.id() === outputId);
  if (own) throw new Failure(`${printable(own.name)}: cannot read: this file is also the output`);
}

/** Asking which file the output is takes as long as a short run, so two cases are let through. */
function mustNotBeOutput(file: InputFile, task: Task): boolean {
  const isNamed = file.path !== undefined;
  // A count cannot feed on itself, but a file that the shell has just emptied is worth a word.
  if (task.writesAtEnd) return isNamed && !(file.size() > 0);
  // Neither can a contest's answers, and a judge that pipes the boards in times the whole run.
  return isNamed || !task.writesProse;
}

function readQueryFile(file: InputFile): string {
  // Bytes enough to pass the limit on a query's length, in any encoding.
  const buffer = new Uint8Array(4 * MAX_QUERY_LENGTH + 8);
  try {
    const bytes = new Transcoder().convert(buffer.subarray(0, file.fill(buffer)), true);
    return textOf(bytes, 0, bytes.length);
  } finally {
    file.close();
  }
}

/** Has a job read and check its flags, and its operand if it takes one. */
export function specFor<Of extends Spec>(
  { args, host }: Run,
  job: Pick<Job<Of>, "specOf" | "hasOperand">,
): Of {
  for (const path of args.texts("whereFile")) {
    args.add("where", readQueryFile(new InputFile(host, path)));
  }
  return job.specOf(args, job.hasOperand ? args.operands.shift() : undefined);
}

export function listenerFor<Result>(
  run: Run,
  printer: Printer<Result>,
  pathKey: string = "path",
): Listener<Result> {
  const { args, output, progress } = run;
  const isJson = args.has("json");
  const breathe = breather();
  return {
    out: output,
    give: (result) => printer.give?.(result),
    report(diagnostic, input) {
      const { index, line, column = 1, isError, ends } = diagnostic;
      if (isError && index !== undefined && isJson && args.has("keepGoing") && ends !== "run") {
        const error = wordsOf(diagnostic);
        output.text(`${printableJson({ index, line, [pathKey]: input?.path, column, error })}\n`);
      }
      run.report(diagnostic, input?.name);
    },
    flush(done) {
      printer.beforeFlush?.();
      progress.yieldToOutput();
      output.flush();
      // JSON takes far longer to make than to write, so larger writes would only cost it memory.
      if (output.written > LARGE_OUTPUT_BYTES && !isJson) output.identify();
      progress.update(done);
      return run.signal ? breathe().then(() => output.drained) : output.drained;
    },

    onEnd: printer.onEnd,
    onInput(input) {
      run.inputName = input.name;
    },
    onSearch: (record, share) => progress.updateSearch(record, share),
    onAnalysis: (games, positions) => progress.updateAnalysis(games, positions),
  };
}

/** Runs a job over the files that a command names, and returns how many matches it counted. */
export function runJob<Of extends Spec, Item, Result>(
  run: Run,
  job: Work<Of, Item, Result>,
  spec: Of,
  printer: Printer<Result> = {},
  engines?: EnginePool,
): Promise<number> {
  const { args, host } = run;
  const inputs = inputsOf(run, args.operands);
  const fileAt = (path: string): InputFile => new InputFile(host, path);
  const books = filesNamed(run, args.texts("book")).map(fileAt);
  const files = [...inputs, ...books, ...args.texts("whereFile").map(fileAt)];
  const onStart = (task: Task): void => {
    refuseOwnOutput(run, files.filter((file) => mustNotBeOutput(file, task)));
    printer.onStart?.();
  };
  return runWork(job, spec, inputs, { ...listenerFor(run, printer, job.pathKey), onStart }, {
    parts: PARTS,
    host,
    engines,
    threads: args.whole("jobs"),
    ignoresIndex: args.has("noIndex"),
    books,
    signal: run.signal,
  });
}
