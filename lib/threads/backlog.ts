/** Bytes that have been read, and not yet given to a decoder or a thread. */
export class Backlog {
  readonly #buffer: Uint8Array;
  #from = 0;
  #to = 0;

  constructor(capacity: number) {
    this.#buffer = new Uint8Array(capacity);
  }

  get length(): number {
    return this.#to - this.#from;
  }

  /** Room to read into. Bytes may still be taken until `grow` is called. */
  space(length: number): Uint8Array {
    if (this.#from > 0) this.#buffer.copyWithin(0, this.#from, this.#to);
    this.#to = this.length;
    this.#from = 0;
    return this.#buffer.subarray(this.#to, this.#to + length);
  }

  grow(length: number): void {
    this.#to += length;
  }

  /** The first bytes are lent until more are read. */
  peek(most: number): Uint8Array {
    return this.#buffer.subarray(this.#from, Math.min(this.#from + most, this.#to));
  }

  take(most: number): Uint8Array {
    const bytes = this.peek(most);
    this.#from += bytes.length;
    return bytes;
  }
}
