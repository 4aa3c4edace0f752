// Reads parts of a file through reused buffers, and checks those of an index.
import { checksumOfSector, SECTOR_BYTES } from "./layout.ts";

/** Fills a buffer from a place in a file, and returns how many bytes there were. */
export type ReadAt = (buffer: Uint8Array, position: number) => number;

const READ_AHEAD_BYTES = 16 * SECTOR_BYTES;

/** The whole sectors around what was last asked for. Parts that are wanted in a row are read ahead. */
export class Window {
  bytes: Uint8Array<ArrayBuffer> = new Uint8Array(0);
  readonly #read: ReadAt;
  #from = 0;
  #to = 0;
  #asksSinceRead = 0;

  constructor(read: ReadAt) {
    this.#read = read;
  }

  /** Makes `bytes` hold a range of the file, and returns where it starts among them. */
  show(from: number, to: number): number {
    if (from < this.#from || to > this.#to) this.#load(from, to);
    this.#asksSinceRead++;
    return from - this.#from;
  }

  /** The range is lent until the next call. */
  slice(from: number, to: number): Uint8Array<ArrayBuffer> {
    const at = this.show(from, to);
    return this.bytes.subarray(at, at + to - from);
  }

  #load(from: number, to: number): void {
    const start = from - from % SECTOR_BYTES;
    const isInARow = start <= this.#to && start >= this.#from && this.#asksSinceRead > 3;
    const wanted = Math.max(to - start, isInARow ? READ_AHEAD_BYTES : 0);
    const length = Math.ceil(wanted / SECTOR_BYTES) * SECTOR_BYTES;
    if (length > this.bytes.length) this.bytes = new Uint8Array(length + 2 * SECTOR_BYTES);
    this.#from = start;
    this.#to = start + this.#read(this.bytes.subarray(0, length), start);
    this.#asksSinceRead = 0;
  }
}

/** An index's sectors. Once one has proved damaged, all read as zeros. */
export class Sectors {
  isDamaged = false;
  readonly #read: ReadAt;
  readonly #checksums: Int32Array;

  constructor(read: ReadAt, checksums: Int32Array) {
    this.#read = read;
    this.#checksums = checksums;
  }

  newWindow(): Window {
    return new Window((buffer, position) => this.#readChecked(buffer, position));
  }

  #readChecked(buffer: Uint8Array, position: number): number {
    const first = position / SECTOR_BYTES;
    const count = Math.min(buffer.length / SECTOR_BYTES, this.#checksums.length - first);
    const words = new Int32Array(buffer.buffer);
    this.isDamaged ||= this.#read(buffer, position) < count * SECTOR_BYTES;
    for (let sector = 0; sector < count && !this.isDamaged; sector++) {
      this.isDamaged = checksumOfSector(words, sector) !== this.#checksums[first + sector];
    }
    if (this.isDamaged) buffer.fill(0);
    return buffer.length;
  }
}
