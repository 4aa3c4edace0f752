// Threads that all run one job. The main thread is one of them: it takes a batch whenever the workers
// have enough, or are still starting. That spares the time and memory of one worker's start.
import { Failure } from "../../base/errors.ts";
import type { Host } from "../../base/host/host.ts";
import { printable } from "../../base/printable.ts";
import type { ReadStored } from "../../index/open_index.ts";
import type { Spec, Work } from "../jobs/job.ts";
import { type Assignment, type Batch, type BatchResult, BatchRunner } from "./batch.ts";

/** One is being worked on, and others wait, so that a worker need not wait for the main thread. */
const REQUESTS_A_WORKER = 3;

interface Request {
  readonly batch: Batch;
  resolve(result: BatchResult | undefined): void;
}

interface Helper {
  readonly worker: Worker;
  readonly requests: Request[];
  isReady: boolean;
}

export interface PoolOptions {
  readonly count: number;
  /** Whether the run can do without workers that will not start. */
  readonly isOptional: boolean;
  /** A batch may take so long that the main thread must stay free, to write answers and hand out work. */
  readonly isSlow: boolean;
  readonly work: Work<Spec, unknown>;
  readonly readStored: ReadStored | undefined;
}

export class WorkerPool {
  readonly count: number;
  readonly #options: PoolOptions;
  readonly #own: BatchRunner;
  readonly #helpers = new Set<Helper>();
  readonly #waiting: Request[] = [];
  readonly #rejections = new Set<(failure: Failure) => void>();
  #failure: Failure | undefined;
  #isOwnTurnDue = false;

  private constructor(options: PoolOptions, own: BatchRunner) {
    this.count = options.count;
    this.#options = options;
    this.#own = own;
  }

  static async start(
    host: Host,
    assignment: Assignment,
    options: PoolOptions,
  ): Promise<WorkerPool> {
    const { count, isSlow, work, readStored } = options;
    const pool = new WorkerPool(
      options,
      await BatchRunner.start(work, assignment.spec, readStored),
    );
    for (let thread = isSlow ? 0 : 1; thread < count; thread++) {
      pool.#add(host.startWorker(), assignment);
    }
    return pool;
  }

  #add(worker: Worker, assignment: Assignment): void {
    const helper: Helper = { worker, requests: [], isReady: false };
    worker.onmessage = ({ data }) => {
      // Deno delivers `undefined` as `null`.
      helper.requests.shift()?.resolve(data ?? undefined);
      helper.isReady = true;
      this.#post();
    };
    worker.onerror = (event) => {
      event.preventDefault();
      if (!helper.isReady && this.#options.isOptional) {
        this.#helpers.delete(helper);
        return this.#post();
      }
      this.#failure ??= new Failure(`a worker thread failed: ${printable(event.message)}`);
      for (const reject of this.#rejections) reject(this.#failure);
    };
    this.#helpers.add(helper);
    worker.postMessage(assignment);
  }

  run(batch: Batch): Promise<BatchResult | undefined> {
    if (this.#failure) return Promise.reject(this.#failure);
    const { promise, resolve, reject } = Promise.withResolvers<BatchResult | undefined>();
    this.#rejections.add(reject);
    this.#waiting.push({ batch, resolve });
    this.#post();
    return promise.finally(() => this.#rejections.delete(reject));
  }

  stop(): void {
    this.#failure ??= new Failure("the run has ended");
    this.#waiting.length = 0;
    for (const { worker } of this.#helpers) worker.terminate();
  }

  #post(): void {
    while (this.#waiting.length > 0) {
      const [idlest] = [...this.#helpers].filter(({ isReady }) => isReady)
        .sort((one, other) => one.requests.length - other.requests.length);
      if (!idlest || idlest.requests.length >= REQUESTS_A_WORKER) return this.#takeOwnTurn();
      const [request] = this.#waiting.splice(0, 1);
      idlest.requests.push(request);
      idlest.worker.postMessage(request.batch);
    }
  }

  #takeOwnTurn(): void {
    if (this.#isOwnTurnDue || (this.#options.isSlow && this.#helpers.size > 0)) return;
    this.#isOwnTurnDue = true;
    // Each turn of the event loop brings one message from a worker, and those must be heard first.
    // A timer would do too, but idles for 2 ms.
    const wait = (turns: number): void =>
      void setImmediate(() => turns > 0 ? wait(turns - 1) : this.#workHere());
    wait(2 * REQUESTS_A_WORKER);
  }

  #workHere(): void {
    const request = this.#waiting.shift();
    request?.resolve(this.#own.run(request.batch));
    this.#isOwnTurnDue = false;
    this.#post();
  }
}
