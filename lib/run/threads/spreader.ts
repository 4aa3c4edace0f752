// Cuts an input's text into batches for threads, at guesses of where records end.
import type { Decoder } from "../../formats/decode/decoder.ts";
import { within } from "../../base/host/wait.ts";
import { LF } from "../../base/text/ascii.ts";
import { Backlog } from "./backlog.ts";
import { MOST_BATCH_BYTES } from "./batch.ts";
import type { BatchQueue } from "./batch_queue.ts";

const LEAST_BATCH_BYTES = 64;
/** How long answers may be held back while the input is slow to come. */
const PATIENCE_MS = 100;
const LINES_TO_SEEK = 200;

export class Spreader {
  readonly #queue: BatchQueue;
  readonly #decoder: Decoder;
  readonly #backlog: Backlog;

  constructor(queue: BatchQueue, decoder: Decoder, freeBuffers: Uint8Array[]) {
    this.#backlog = new Backlog(MOST_BATCH_BYTES, freeBuffers);
    this.#queue = queue;
    this.#decoder = decoder;
  }

  get #batchBytes(): number {
    return Math.min(MOST_BATCH_BYTES, Math.max(LEAST_BATCH_BYTES, this.#queue.fittingBytes));
  }

  /** Takes over the rest of an input that can be cut, short of ending it. `read` gives 0 at the end. */
  async run(read: (buffer: Uint8Array) => Promise<number>): Promise<void> {
    for (let deadline = Date.now() + PATIENCE_MS;;) {
      const reading = read(this.#backlog.space());
      const early = await within(deadline - Date.now(), reading).catch(() => undefined);
      if (early === undefined || Date.now() > deadline) {
        await this.#catchUp();
        await reading;
        deadline = Date.now() + PATIENCE_MS;
      }
      const length = await reading;
      if (length === 0) break;
      this.#backlog.grow(length);
      while (this.#backlog.length >= this.#batchBytes && await this.#dispatch()) {
        deadline = Date.now() + PATIENCE_MS;
      }
    }
    await this.#catchUp();
    this.#backlog.close();
  }

  async #catchUp(): Promise<void> {
    await this.#queue.drain();
    await this.#readHere(Infinity);
  }

  #readHere(most: number): Promise<void> {
    return this.#queue.readHere(() => this.#decoder.push(this.#backlog.take(most)));
  }

  /** Sends the next batch, and says whether there was one. If not, more bytes have to come. */
  async #dispatch(): Promise<boolean> {
    if (!await this.#seekCheckpoint()) return false;
    const length = this.#batchLength();
    if (length > 0) this.#send(this.#backlog.handOver(length));
    else if (this.#backlog.length >= MOST_BATCH_BYTES) await this.#catchUp();
    return length > 0;
  }

  /** Reads on here, a line at a time, until a record ends. It uses up the backlog if none soon does. */
  async #seekCheckpoint(): Promise<boolean> {
    const backlog = this.#backlog;
    for (let lines = 1; await this.#queue.nextOffset() === undefined; lines++) {
      if (backlog.length === 0) return false;
      const lineLength = lines < LINES_TO_SEEK ? backlog.peek(Infinity).indexOf(LF) + 1 : 0;
      await this.#readHere(lineLength || Infinity);
    }
    return true;
  }

  #batchLength(): number {
    const most = this.#backlog.length;
    for (let size = this.#batchBytes;; size *= 2) {
      const length = this.#decoder.lastBoundary(this.#backlog.peek(Math.min(size, most)));
      if (length > 0 || size >= most) return length;
    }
  }

  #send(content: Uint8Array): void {
    this.#queue.send({
      content,
      length: content.length,
      readHere: () => this.#decoder.push(content),
      onDone: () => this.#backlog.giveBack(content),
    });
  }
}
