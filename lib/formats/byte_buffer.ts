import { bytesOf, textOf } from "./bytes.ts";

/** Text that is written often, held as words so that it can be copied four bytes at a time. */
export class Phrase {
  readonly length: number;
  readonly words: Int32Array;

  constructor(text: string) {
    const bytes = bytesOf(text);
    this.length = bytes.length;
    this.words = new Int32Array((bytes.length + 3) >> 2);
    bytes.forEach((byte, at) => this.words[at >> 2] |= byte << (at * 8));
  }
}

/** Collects UTF-8 output. Answers are written as bytes, since building strings costs more than finding them. */
export class ByteBuffer {
  bytes: Uint8Array;
  #view: DataView;
  length = 0;

  constructor(capacity: number) {
    this.bytes = new Uint8Array(capacity);
    this.#view = new DataView(this.bytes.buffer);
  }

  /** Makes room for `count` more bytes, which the caller may then write into `bytes`. */
  reserve(count: number): void {
    if (this.length + count > this.bytes.length) this.makeRoom(count);
  }

  protected makeRoom(count: number): void {
    const larger = new Uint8Array(2 * (this.length + count));
    larger.set(this.bytes);
    this.bytes = larger;
    this.#view = new DataView(larger.buffer);
  }

  byte(byte: number): void {
    this.reserve(1);
    this.bytes[this.length++] = byte;
  }

  raw(bytes: Uint8Array): void {
    this.reserve(bytes.length);
    this.bytes.set(bytes, this.length);
    this.length += bytes.length;
  }

  phrase({ words, length }: Phrase): void {
    this.reserve(length + 3);
    const view = this.#view, start = this.length;
    for (let word = 0; word < words.length; word++) {
      view.setInt32(start + 4 * word, words[word], true);
    }
    this.length = start + length;
  }

  text(text: string): void {
    if (text.length > 200) return this.raw(bytesOf(text));
    this.reserve(text.length);
    const bytes = this.bytes, start = this.length;
    for (let at = 0; at < text.length; at++) {
      const unit = text.charCodeAt(at);
      if (unit >= 0x80) return this.raw(bytesOf(text));
      bytes[start + at] = unit;
    }
    this.length = start + text.length;
  }

  /** Writes a whole number that is not negative. */
  integer(value: number): void {
    if (value > 0x7fffffff) return this.text(String(value));
    let digits = 1;
    for (let rest = value | 0; rest >= 10; rest = (rest / 10) | 0) digits++;
    this.reserve(digits);
    const bytes = this.bytes, start = this.length;
    for (let at = start + digits - 1, rest = value | 0; at >= start; at--) {
      const higher = (rest / 10) | 0;
      bytes[at] = 0x30 + rest - higher * 10;
      rest = higher;
    }
    this.length = start + digits;
  }

  /** Empties the buffer into a string. */
  takeText(): string {
    const text = textOf(this.bytes, 0, this.length);
    this.length = 0;
    return text;
  }
}
