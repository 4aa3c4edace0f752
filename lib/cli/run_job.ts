import { printableJson } from "../base/printable.ts";
import { ParseError } from "../base/errors.ts";
import { MIB } from "../base/limits.ts";
import { Decoder } from "../decode/decoder.ts";
import type { Detected } from "../decode/detector.ts";
import { GRID_FORMAT, LINES_FORMAT } from "../decode/formats.ts";
import type { Job } from "../jobs/job.ts";
import { Enough, Ledger } from "../jobs/ledger.ts";
import type { OpenReader } from "../record/format.ts";
import { type Diagnostic, wordsOf } from "../record/diagnostic.ts";
import type { Task } from "../record/task.ts";
import type { Settings } from "../settings/settings.ts";
import type { Spreader } from "../threads/spreader.ts";
import { Files } from "./files.ts";
import type { InputFile } from "./input_file.ts";
import type { Run } from "./run.ts";
import { Threading } from "./threading.ts";
import type { Assignment } from "./worker.ts";

/** A slow job is fed little at a time, so that the rest can still go to other threads. */
const SLOW_CHUNK_BYTES = 256;

/** By now small writes have cost as much as asking whether the output is a file. */
const LARGE_OUTPUT_BYTES = 16 * MIB;

export interface JobOptions<Item> {
  readonly settings: Settings;
  /** By default all operands are files. */
  readonly paths?: readonly string[];
  /** Receives what the job submits, in order. */
  readonly collect?: (item: Item, ledger: Ledger<Item>) => void;
  /** Whether a file's index is used, if it has one. */
  readonly usesIndex?: boolean;
  /** Whether bad records and warnings go unreported. */
  readonly isQuiet?: boolean;
  /** The JSON key of an input's name. */
  readonly pathKey?: string;
  /** Called once the job and its inputs have been accepted, before any is read. */
  readonly onStart?: () => void;
  /** Called once all has been read, to write what was held. Warnings come after it. */
  readonly onEnd?: (ledger: Ledger<Item>) => void;
  /** Called whenever answers are about to be written out. */
  readonly beforeFlush?: () => void;
}

/** Diagrams and chess FENs are read with no code for games or the other family. */
async function readerFor({ format, family }: Detected): Promise<OpenReader> {
  if (format === LINES_FORMAT && family === "chess") {
    return (await import("../decode/lines/line_reader.ts")).openChessFens;
  }
  if (format !== GRID_FORMAT) return (await import("../decode/all_readers.ts")).openAnyReader;
  return family === "chess"
    ? (await import("../decode/grid/chess_grid.ts")).openChessGrid
    : (await import("../decode/grid/draughts_grid.ts")).openDraughtsGrid;
}

function hasIndex({ host, args }: Run, { path }: InputFile): boolean {
  try {
    return path !== undefined && !args.has("no-index") && host.mayRead(`${path}.kbi`) &&
      Boolean(host.stat(`${path}.kbi`));
  } catch {
    return false;
  }
}

/** Feeds a command's inputs to its task, on one thread or several. */
class Feeder<Spec, Item> {
  readonly ledger: Ledger<Item>;
  readonly #run: Run;
  readonly #options: JobOptions<Item>;
  readonly #assignment: Assignment;
  readonly #task: Task;
  readonly #files: Files;
  readonly #threading: Threading;
  #spreader: Spreader | undefined;
  #decoder: Decoder | undefined;

  constructor(run: Run, job: Job<Spec, Item>, spec: Spec, options: JobOptions<Item>) {
    const { settings, collect } = options;
    this.#run = run;
    this.#options = options;
    this.#assignment = { url: job.url, spec, settings };
    this.ledger = new Ledger<Item>(
      run.output,
      (diagnostic) =>
        options.isQuiet ||
        (diagnostic.isError
          ? this.#fail(diagnostic)
          : run.warn(wordsOf(diagnostic), diagnostic.line)),
      (item) => collect!(item, this.ledger),
      (share) => run.progress.updateSearch(this.#records, share),
    );
    const task = job.start(spec, this.ledger, settings);
    this.#task = !task.isSlow ? task : {
      ...task,
      answer: (record) => (task.answer(record), this.#flush()),
    };
    this.#files = new Files(run, options.paths ?? run.args.operands);
    this.#threading = new Threading(run);
  }

  get #records(): number {
    return this.#decoder?.counts.records ?? 0;
  }

  async readAll(): Promise<void> {
    try {
      await this.#files.forEach((file) => this.#read(file));
      this.#options.onEnd?.(this.ledger);
      this.#review(true);
    } catch (error) {
      if (!(error instanceof Enough)) throw error;
      this.#review(false);
    } finally {
      this.#threading.stop();
      this.ledger.records.close();
    }
  }

  async #read(file: InputFile): Promise<void> {
    const decoder = this.#decoder = new Decoder(
      undefined,
      this.#options.settings,
      this.#task,
      this.ledger.report,
      this.#records,
    );
    this.ledger.beginInput(file.path);
    try {
      if (this.#options.usesIndex && hasIndex(this.#run, file)) {
        await this.#readIndexed(file, decoder);
      }
      while (this.#readAlone(file, decoder)) {
        if (decoder.wanted) {
          decoder.provide(await readerFor(decoder.wanted));
          this.#flush();
          continue;
        }
        const spreader = this.#spreader ??= await this.#startThreads();
        if (spreader === undefined) continue;
        this.#flush();
        await spreader.run(decoder, (buffer) => file.readAsync(buffer));
        break;
      }
      decoder.end();
      if (decoder.wanted) decoder.provide(await readerFor(decoder.wanted));
    } catch (error) {
      if (!(error instanceof ParseError)) throw error;
      this.#fail(error);
    }
    this.#flush();
  }

  async #readIndexed(file: InputFile, decoder: Decoder): Promise<void> {
    const { readIndexed } = await import("./index_file.ts");
    const feed = {
      decoder,
      task: this.#task,
      report: this.ledger.report,
      settings: this.#options.settings,
    };
    readIndexed(this.#run, file, feed, () => this.#flush());
  }

  /** Reads to the end, or until a reader or threads have to be loaded, and says whether they do. */
  #readAlone(file: InputFile, decoder: Decoder): boolean {
    while (!decoder.closed) {
      const space = decoder.space(),
        buffer = this.#task.isSlow ? space.subarray(0, SLOW_CHUNK_BYTES) : space;
      const length = file.read(buffer);
      if (length === 0) break;
      decoder.push(buffer.subarray(0, length));
      this.#flush(true);
      if (decoder.wanted) return true;
      if (decoder.canBeCut && this.#threading.isDue(this.#files.share)) return true;
    }
    return false;
  }

  async #startThreads(): Promise<Spreader | undefined> {
    const [spreading, threads] = await Promise.all([
      import("../threads/spreader.ts"),
      this.#threading.start(this.#assignment),
    ]);
    return threads &&
      new spreading.Spreader(
        threads,
        this.#task,
        this.ledger as Ledger<unknown>,
        () => this.#flush(),
      );
  }

  #flush(mayWait: boolean = false): void {
    const { args, output, progress } = this.#run;
    this.#task.flush?.(mayWait);
    this.#options.beforeFlush?.();
    progress.yieldToOutput();
    output.flush();
    if (!this.#task.writesProse) this.#files.refuseLoop();
    // JSON takes far longer to make than to write, so larger writes would only cost it memory.
    if (output.written > LARGE_OUTPUT_BYTES && !args.has("json")) output.identify();
    progress.update(this.#records, this.#files.share);
  }

  #fail(diagnostic: Diagnostic): void {
    const run = this.#run, { index, line, column = 1 } = diagnostic, error = wordsOf(diagnostic);
    if (index !== undefined && run.args.has("json") && run.args.has("keep-going")) {
      const path = { [this.#options.pathKey ?? "path"]: this.ledger.path };
      run.output.text(`${printableJson({ index, line, ...path, column, error })}\n`);
    }
    run.fail(`${run.place(line, column)}: ${error}`);
  }

  #review(hasReadAll: boolean): void {
    if (this.#records === 0) return;
    for (const warning of this.#task.review?.(this.ledger.observations, hasReadAll) ?? []) {
      this.#run.say(`warning: ${warning}`);
    }
  }
}

/** Runs a job over a command's inputs, and returns how many matches it counted. */
export async function runJob<Spec, Item>(
  run: Run,
  job: Job<Spec, Item>,
  spec: Spec,
  options: JobOptions<Item>,
): Promise<number> {
  const feeder = new Feeder(run, job, spec, options);
  options.onStart?.();
  await feeder.readAll();
  return feeder.ledger.matches;
}
