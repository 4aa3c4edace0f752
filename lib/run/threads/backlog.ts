/** Bytes that have been read, and not yet given to a decoder or a thread. They lie in shared memory. */
export class Backlog {
  readonly #capacity: number;
  readonly #freeBuffers: Uint8Array[];
  #buffer: Uint8Array;
  #from = 0;
  #to = 0;

  /** Shared memory is freed only once every thread has collected it, so a run's inputs share `freeBuffers`. */
  constructor(capacity: number, freeBuffers: Uint8Array[]) {
    this.#capacity = capacity;
    this.#freeBuffers = freeBuffers;
    this.#buffer = this.#freeBuffer();
  }

  get length(): number {
    return this.#to - this.#from;
  }

  #freeBuffer(): Uint8Array {
    return this.#freeBuffers.pop() ?? new Uint8Array(new SharedArrayBuffer(this.#capacity));
  }

  /** Room to read into. Until `grow` is called, bytes may be taken but not handed over. */
  space(): Uint8Array {
    if (this.#from > 0) this.#buffer.copyWithin(0, this.#from, this.#to);
    this.#to = this.length;
    this.#from = 0;
    return this.#buffer.subarray(this.#to);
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

  /** Takes bytes that last until they are given back. They or the rest are copied, whichever are fewer. */
  handOver(length: number): Uint8Array {
    const bytes = this.take(length);
    const other = this.#freeBuffer();
    if (length < this.length) {
      other.set(bytes);
      return other.subarray(0, length);
    }
    other.set(this.peek(Infinity));
    this.#buffer = other;
    this.#to = this.length;
    this.#from = 0;
    return bytes;
  }

  giveBack({ buffer }: Uint8Array): void {
    this.#freeBuffers.push(new Uint8Array(buffer));
  }

  close(): void {
    this.giveBack(this.#buffer);
  }
}
