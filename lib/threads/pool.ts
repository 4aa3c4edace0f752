import { Failure } from "../base/errors.ts";
import { printable } from "../base/printable.ts";
import type { Host } from "../host/host.ts";
import type { Assignment, Batch, BatchResult } from "./batch.ts";

/** One is being worked on, and one waits, so that a worker need not wait for the main thread. */
const REQUESTS_A_WORKER = 2;

interface Request {
  readonly message: Assignment | Batch;
  resolve(result: BatchResult | undefined): void;
}

/** Worker threads that all run one job. */
export class WorkerPool {
  readonly count: number;
  readonly #workers: { worker: Worker; requests: Request[] }[] = [];
  readonly #waiting: Request[] = [];
  readonly #rejections = new Set<(failure: Failure) => void>();
  #failure: Failure | undefined;

  constructor(count: number) {
    this.count = count;
  }

  async start(host: Host, assignment: Assignment): Promise<void> {
    await Promise.all(Array.from({ length: this.count }, () => {
      const worker = host.startWorker();
      const requests: Request[] = [];
      worker.onmessage = ({ data }) => {
        // Deno delivers `undefined` as `null`.
        requests.shift()?.resolve(data ?? undefined);
        this.#post();
      };
      worker.onerror = (event) => {
        event.preventDefault();
        this.#failure ??= new Failure(`a worker thread failed: ${printable(event.message)}`);
        for (const reject of this.#rejections) reject(this.#failure);
      };
      this.#workers.push({ worker, requests });
      return this.#request(assignment);
    }));
  }

  run(batch: Batch): Promise<BatchResult | undefined> {
    return this.#request(batch);
  }

  stop(): void {
    for (const { worker } of this.#workers) worker.terminate();
  }

  #request(message: Assignment | Batch): Promise<BatchResult | undefined> {
    if (this.#failure) return Promise.reject(this.#failure);
    const { promise, resolve, reject } = Promise.withResolvers<BatchResult | undefined>();
    this.#rejections.add(reject);
    this.#waiting.push({ message, resolve });
    this.#post();
    return promise.finally(() => this.#rejections.delete(reject));
  }

  #post(): void {
    while (this.#waiting.length > 0) {
      const { worker, requests } = this.#workers.reduce((idlest, other) =>
        other.requests.length < idlest.requests.length ? other : idlest
      );
      if (requests.length >= REQUESTS_A_WORKER) return;
      const [request] = this.#waiting.splice(0, 1);
      requests.push(request);
      worker.postMessage(request.message);
    }
  }
}
