/**
 * Hands out the items of batches one by one. An async generator would do the same, at several
 * times the cost of reading a board.
 */
export class Flattened<Item> implements AsyncIterableIterator<Item> {
  readonly #batches: AsyncGenerator<Item[], void>;
  readonly #release: () => Promise<void>;
  #batch: Item[] = [];
  #next = 0;
  #refilling: Promise<boolean> | undefined;

  /** `release` ends any wait of the batches for their source. */
  constructor(batches: AsyncGenerator<Item[], void>, release: () => Promise<void>) {
    this.#release = release;
    this.#batches = batches;
  }

  [Symbol.asyncIterator](): this {
    return this;
  }

  next(): Promise<IteratorResult<Item, undefined>> {
    if (this.#next < this.#batch.length) {
      return Promise.resolve({ done: false, value: this.#batch[this.#next++] });
    }
    this.#refilling ??= this.#refill();
    return this.#refilling.then((more) => more ? this.next() : { done: true, value: undefined });
  }

  async return(): Promise<IteratorResult<Item, undefined>> {
    this.#batch = [];
    await this.#release();
    await this.#batches.return();
    return { done: true, value: undefined };
  }

  async #refill(): Promise<boolean> {
    try {
      const { done, value } = await this.#batches.next();
      this.#batch = done ? [] : value;
      this.#next = 0;
      return !done;
    } finally {
      this.#refilling = undefined;
    }
  }
}
