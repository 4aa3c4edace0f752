// The one loop that feeds a job, for the command line and the module alike. It reads each input from
// its text, from its index or on threads, and keeps results and messages in the input's order.
import { Failure, ParseError } from "../base/errors.ts";
import type { Host } from "../base/host/host.ts";
import { InputFile, type InputStream, ReadFailure } from "../base/host/input_file.ts";
import { untilAborted } from "../base/host/wait.ts";
import { MAX_THREADS } from "../base/limits.ts";
import type { ByteBuffer } from "../base/text/byte_buffer.ts";
import type { EnginePool } from "../engines/pool.ts";
import { CHUNK_BYTES, Decoder } from "../formats/decode/decoder.ts";
import type { Detected } from "../formats/decode/detector.ts";
import { formatNamed, GAMES_FORMAT } from "../formats/decode/formats.ts";
import type { Diagnostic } from "../formats/record/diagnostic.ts";
import type { OpenReader } from "../formats/record/format.ts";
import type { InputRecord } from "../formats/record/record.ts";
import type { Task } from "../formats/record/task.ts";
import type { Settings } from "../formats/settings.ts";
import type { addToBook, Book, newBook } from "../query/book.ts";
import type { readIndexed, storedReader } from "./index_file.ts";
import { type Gatherer, gathererOf, type Spec, type Work } from "./jobs/job.ts";
import { Enough, Ledger } from "./jobs/ledger.ts";
import type { BatchQueue } from "./threads/batch_queue.ts";
import type { WorkerPool } from "./threads/pool.ts";
import type { Spreader } from "./threads/spreader.ts";
import type { WaitingItems } from "./waiting.ts";

/** A slow job is fed little at a time, so that the rest can still go to other threads. */
const SLOW_CHUNK_BYTES = 256;
/** Workers take a while to start and to warm up, so a run must first prove long. */
const PROOF_MS = 400;
const MOST_SHARE_DONE = 0.5;

export interface RunProgress {
  readonly records: number;
  /** How much of all the input has been read, from 0 to 1, where its size is known. */
  share(): number | undefined;
}

/** The front end of a run. It ends the run by throwing. */
export interface Listener<Result> {
  /** Where the job writes text. */
  readonly out: ByteBuffer;
  give(result: Result): void;
  report(diagnostic: Diagnostic, input?: Pick<InputStream, "name" | "path">): void;
  /** Passes on what has come so far. The run reads no more until this has settled. */
  flush(progress: RunProgress): void | Promise<void>;
  /** The job has been accepted, and nothing has been read yet. */
  onStart?(task: Task): void;
  /** All has been read, and the results that were held are about to come. */
  onEnd?(): void;
  onInput?(input: InputStream): void;
  onSearch?(record: number, share: number | undefined): void;
  onAnalysis?(games: number, positions: number): void;
}

type Loader<Part> = () => Part | Promise<Part>;

/**
 * The code that only some runs need. The command line loads each part when it is asked for. The
 * module has them at hand, since a dynamic import keeps a bundler from dropping what is unused.
 */
export interface Parts {
  reader(detected: Detected): OpenReader | Promise<OpenReader>;
  readonly book: Loader<{ newBook: typeof newBook; addToBook: typeof addToBook }>;
  readonly index: Loader<{ readIndexed: typeof readIndexed; storedReader: typeof storedReader }>;
  readonly pool: Loader<{ WorkerPool: typeof WorkerPool }>;
  readonly queue: Loader<{ BatchQueue: typeof BatchQueue }>;
  readonly spreader: Loader<{ Spreader: typeof Spreader }>;
  readonly waiting: Loader<{ WaitingItems: typeof WaitingItems }>;
}

/** What a run may use. Without a host it has one thread and no index. */
export interface Resources {
  readonly parts: Parts;
  readonly host?: Host;
  /** By default every core, once the run proves long. */
  readonly threads?: number;
  readonly ignoresIndex?: boolean;
  readonly engines?: EnginePool;
  readonly books?: readonly InputStream[];
  readonly signal?: AbortSignal;
}

class Runner<Of extends Spec, Item, Result> implements RunProgress {
  readonly #job: Work<Of, Item, Result>;
  readonly #spec: Of;
  readonly #inputs: readonly InputStream[];
  readonly #listener: Listener<Result>;
  readonly #resources: Resources;
  readonly #ledger: Ledger<Item>;
  readonly #gatherer: Gatherer<Item>;
  readonly #started = Date.now();
  readonly #freeBuffers: Uint8Array[] = [];
  #task: Task = { answer() {} };
  #signal: AbortSignal | undefined;
  #input: InputStream | undefined;
  #decoder: Decoder | undefined;
  #record: InputRecord | undefined;
  #totalBytes: number | undefined;
  #threads: number | undefined;
  #pool: WorkerPool | undefined;
  #waiting: WaitingItems<Item> | undefined;

  constructor(
    job: Work<Of, Item, Result>,
    spec: Of,
    inputs: readonly InputStream[],
    listener: Listener<Result>,
    resources: Resources,
  ) {
    this.#job = job;
    this.#spec = spec;
    this.#inputs = inputs;
    this.#listener = listener;
    this.#resources = resources;
    this.#signal = resources.signal;
    this.#threads = job.url && resources.host && !resources.engines ? resources.threads : 1;
    this.#ledger = new Ledger<Item>(
      listener.out,
      (diagnostic) => this.#report(diagnostic),
      (item) => this.#submit(item),
      (share) => listener.onSearch?.(this.records, share),
    );
    const give = (result: Result): void => listener.give(result);
    this.#gatherer = gathererOf(job, spec, this.#ledger, give);
  }

  get records(): number {
    return this.#decoder?.counts.records ?? 0;
  }

  share(): number | undefined {
    this.#totalBytes ??= this.#inputs.reduce((sum, input) => sum + input.size(), 0);
    const bytesRead = this.#inputs.reduce((sum, input) => sum + input.bytesRead, 0);
    return this.#totalBytes > 0 ? bytesRead / this.#totalBytes : undefined;
  }

  async run(): Promise<number> {
    await this.#start();
    try {
      for (const input of this.#inputs) await this.#read(input);
      await this.#waiting?.finish();
      this.#listener.onEnd?.();
      this.#gatherer.finish?.();
      this.#review(true);
    } catch (error) {
      if (!(error instanceof Enough)) throw error;
      this.#review(false);
    } finally {
      this.#waiting?.stop();
      this.#pool?.stop();
      this.#ledger.records.close();
    }
    return this.#ledger.matches;
  }

  async #start(): Promise<void> {
    const { host, engines } = this.#resources;
    const task = await this.#job.start(this.#spec, this.#ledger);
    const answerAtOnce = (record: InputRecord): void => {
      task.answer(record);
      this.#flush();
    };
    this.#task = task.isSlow ? { ...task, answer: answerAtOnce } : task;
    const lack = (this.#threads ?? 1) > 1 && host?.lackForWorkers();
    if (lack) throw new Failure(`threads need ${lack}`);
    const { wait } = this.#job;
    if (wait && engines) {
      const { WaitingItems } = await this.#resources.parts.waiting();
      this.#waiting = new WaitingItems(engines, this.#signal, {
        work: (item, session) => wait(item, this.#spec, session),
        take: (item) => this.#gatherer.add(item),
        flush: () => this.#flush(),
        report: (diagnostic, input) => this.#listener.report(diagnostic, input),
        onAnalysis: this.#listener.onAnalysis,
      });
      this.#signal = this.#waiting.signal;
      // A message about an item names the record that it came from.
      const answer = (record: InputRecord): void => {
        this.#record = record;
        task.answer(record);
      };
      this.#task = { ...task, answer };
    }
    this.#listener.onStart?.(task);
  }

  #submit(item: Item): void {
    if (this.#waiting && this.#record) this.#waiting.add(item, this.#input, this.#record);
    else this.#gatherer.add(item);
  }

  #report(
    diagnostic: Diagnostic,
    input: Pick<InputStream, "name"> | undefined = this.#input,
  ): void {
    if (this.#waiting) this.#waiting.inTurn(() => this.#listener.report(diagnostic, input));
    else this.#listener.report(diagnostic, input);
  }

  async #read(input: InputStream): Promise<void> {
    const { settings } = this.#spec;
    const decoder = new Decoder(undefined, settings, this.#task, this.#ledger.report, this.records);
    this.#input = input;
    this.#decoder = decoder;
    this.#ledger.beginInput(input.path);
    try {
      input.open();
      this.#listener.onInput?.(input);
      await this.#readIndexed(input, decoder);
      await this.#readText(input, decoder);
    } catch (error) {
      if (error instanceof ParseError) {
        this.#report({ ...error, isError: true, ends: "input" });
      } else if (error instanceof ReadFailure) {
        this.#report({ reason: error.message, line: 0, isError: true, ends: "input" });
      } else throw error;
    } finally {
      await input.close();
    }
    await this.#pause(false);
  }

  async #readIndexed(input: InputStream, decoder: Decoder): Promise<void> {
    const { host, parts } = this.#resources;
    if (!host || !this.#hasIndex(input)) return;
    const { readIndexed } = await parts.index();

    await readIndexed(host, input, {
      decoder,
      feed: { task: this.#task, report: this.#ledger.report, spec: this.#spec },
      pause: () => this.#pause(false),
      startQueue: () => this.#startQueue(decoder),
      warn: (reason) => this.#report({ reason, line: 0 }, { name: `${input.name}.kbi` }),
    });
  }

  #hasIndex(input: InputStream): input is InputFile {
    const { host, ignoresIndex } = this.#resources;
    const { encoding, from } = this.#spec.settings;
    // An index holds PGN or PDN, as it reads with no encoding named.
    const isOtherFormat = from !== undefined && formatNamed(from) !== GAMES_FORMAT;
    const isBarred = ignoresIndex || encoding !== undefined || isOtherFormat;
    if (!host || !this.#job.usesIndex || isBarred || !(input instanceof InputFile)) {
      return false;
    }
    const path = `${input.path}.kbi`;
    try {
      return input.path !== undefined && host.mayRead(path) && Boolean(host.stat(path));
    } catch {
      return false;
    }
  }

  async #readText(input: InputStream, decoder: Decoder): Promise<void> {
    const { parts } = this.#resources;
    const signal = this.#signal;
    const readAsync = (buffer: Uint8Array): Promise<number> =>
      untilAborted(input.readAsync(buffer), signal);
    const most = this.#task.isSlow || this.#waiting ? SLOW_CHUNK_BYTES : CHUNK_BYTES;
    while (!decoder.closed) {
      const buffer = decoder.space().subarray(0, most);
      const length = await (signal ? readAsync(buffer) : input.read(buffer));
      if (length === 0) break;
      if (input.isText && input.bytesRead === length) decoder.ignoreEncoding();
      decoder.push(buffer.subarray(0, length));
      if (decoder.wanted) decoder.provide(await parts.reader(decoder.wanted));
      await this.#pause(true);
      const queue = this.#threads !== 1 && await this.#startQueue(decoder);
      if (!queue) continue;
      const { Spreader } = await parts.spreader();
      await this.#pause(false);
      // A file never keeps answers waiting, and a read that blocks spares a copy and a thread.
      const readFile = async (buffer: Uint8Array): Promise<number> => await input.read(buffer);
      const spreader = new Spreader(queue, decoder, this.#freeBuffers);
      await spreader.run(input.size() > 0 ? readFile : readAsync);
      break;
    }
    decoder.end();
    if (decoder.wanted) decoder.provide(await parts.reader(decoder.wanted));
  }

  async #startQueue(decoder: Decoder): Promise<BatchQueue | undefined> {
    const pool = decoder.canBeCut && this.#areThreadsDue() && await this.#startThreads();
    if (!pool) return undefined;
    const { BatchQueue } = await this.#resources.parts.queue();
    return new BatchQueue(pool, decoder, this.#task, this.#ledger, () => this.#pause(false));
  }

  #areThreadsDue(): boolean {
    const { host } = this.#resources;
    if (host && this.#threads === undefined && Date.now() - this.#started > PROOF_MS) {
      const isWorthIt = !host.lackForWorkers() && !this.#task.buildsTables &&
        (this.share() ?? 0) < MOST_SHARE_DONE;
      this.#threads = isWorthIt ? Math.min(host.cores(), MAX_THREADS) : 1;
    }
    return (this.#threads ?? 1) > 1;
  }

  async #startThreads(): Promise<WorkerPool | undefined> {
    const { host, threads, parts } = this.#resources;
    const { url } = this.#job;
    if (this.#pool || !host || !url) return this.#pool;
    const { WorkerPool } = await parts.pool();
    const hasIndex = this.#inputs.some((input) => this.#hasIndex(input));
    this.#pool = await WorkerPool.start(host, { url: url(), spec: this.#spec, hasIndex }, {
      count: this.#threads ?? 1,
      isOptional: threads === undefined,
      isSlow: this.#task.isSlow === true,
      work: this.#job as Work<Spec, unknown>,
      readStored: hasIndex ? (await parts.index()).storedReader(host) : undefined,
    });
    return this.#pool;
  }

  #flush(mayWait: boolean = false): void | Promise<void> {
    this.#task.flush?.(mayWait);
    return this.#listener.flush(this);
  }

  /** Between two chunks, waits until the listener and the engines are ready for more. */
  async #pause(mayWait: boolean): Promise<void> {
    await this.#flush(mayWait);
    await this.#waiting?.makeRoom();
    this.#signal?.throwIfAborted();
  }

  #review(hasReadAll: boolean): void {
    if (this.records === 0) return;
    for (const reason of this.#task.review?.(this.#ledger.observations, hasReadAll) ?? []) {
      this.#listener.report({ reason, line: 0 });
    }
  }
}

/** A fault in a book ends even a run that keeps going, since every answer would rest on it. */
async function readBook(
  settings: Settings,
  listener: Listener<never>,
  { parts, books = [], host, signal }: Resources,
): Promise<Book> {
  const { addToBook, newBook } = await parts.book();
  const book = newBook(settings, host !== undefined);
  const start = (_: Spec, ledger: Ledger<never>): Task => ({
    answer: (record) => addToBook(book, record, ledger.path),
  });
  const reader: Listener<never> = {
    out: listener.out,
    give() {},
    report: (diagnostic, input) => listener.report({ ...diagnostic, ends: "run" }, input),
    flush() {},
  };
  for (const input of books) await runWork({ start }, book, [input], reader, { parts, signal });
  return book;
}

/** Runs a job over its inputs, and returns how many matches it counted. */
export async function runWork<Of extends Spec, Item, Result>(
  job: Work<Of, Item, Result>,
  spec: Of,
  inputs: readonly InputStream[],
  listener: Listener<Result>,
  resources: Resources,
): Promise<number> {
  resources.signal?.throwIfAborted();
  if (resources.books?.length) {
    spec = { ...spec, book: await readBook(spec.settings, listener, resources) };
  }
  return new Runner(job, spec, inputs, listener, resources).run();
}
