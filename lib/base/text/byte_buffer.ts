import { bytesOf, textOf } from "./bytes.ts";

/** Up to 32 ASCII characters that are written often, held so as to be copied eight at a time. */
export class Phrase {
  readonly length: number;
  /** The text, as doubles of eight bytes. ASCII never forms a NaN, which a copy could alter. */
  readonly first: number = NaN;
  readonly second: number = NaN;
  readonly third: number = NaN;
  readonly fourth: number = NaN;

  constructor(text: string) {
    const view = new DataView(bytesOf(text.padEnd(32)).buffer);
    if (view.byteLength > 32) throw new RangeError(`too long for a phrase: ${text}`);
    this.length = text.length;
    [this.first, this.second, this.third, this.fourth] = [0, 8, 16, 24].map((at) =>
      view.getFloat64(at, true)
    );
  }
}

/** The three digits of each number below 1000, as the low bytes of a word. */
const DIGITS = new Int32Array(1000);
for (let value = 0; value < 1000; value++) {
  DIGITS[value] = 0x303030 | (value / 100) | ((value / 10 % 10) << 8) | ((value % 10) << 16);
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

  phrase(phrase: Phrase): void {
    this.reserve(32);
    const view = this.#view;
    const start = this.length | 0;
    view.setFloat64(start, phrase.first, true);
    if (phrase.length > 8) {
      view.setFloat64((start + 8) | 0, phrase.second, true);
      view.setFloat64((start + 16) | 0, phrase.third, true);
      view.setFloat64((start + 24) | 0, phrase.fourth, true);
    }
    this.length = (start + phrase.length) | 0;
  }

  get view(): DataView {
    return this.#view;
  }

  text(text: string): void {
    if (text.length > 200) return this.raw(bytesOf(text));
    this.reserve(text.length);
    const bytes = this.bytes;
    const start = this.length;
    for (let at = 0; at < text.length; at++) {
      const unit = text.charCodeAt(at);
      if (unit >= 0x80) return this.raw(bytesOf(text));
      bytes[start + at] = unit;
    }
    this.length = start + text.length;
  }

  /** Writes a whole number that is not negative. */
  integer(value: number): void {
    if (value < 10) this.byte(0x30 + value);
    else this.#severalDigits(value);
  }

  #severalDigits(value: number): void {
    if (value > 999_999_999) return this.text(String(value));
    this.reserve(12);
    const view = this.#view;
    const thousands = ((value | 0) / 1000) | 0;
    const millions = (thousands / 1000) | 0;
    const first = millions > 0 ? millions : thousands > 0 ? thousands : value | 0;
    const zeros = first > 99 ? 0 : first > 9 ? 1 : 2;
    let at = this.length;
    view.setInt32(at, DIGITS[first] >> (8 * zeros), true);
    at += 3 - zeros;
    if (millions > 0) {
      view.setInt32(at, DIGITS[thousands - millions * 1000], true);
      at += 3;
    }
    if (thousands > 0) {
      view.setInt32(at, DIGITS[value - thousands * 1000], true);
      at += 3;
    }
    this.length = at;
  }

  /** Empties the buffer, and gives its bytes away with the memory that they take. */
  release(): Uint8Array {
    const bytes = this.bytes.subarray(0, this.length);
    this.length = 0;
    this.bytes = new Uint8Array(0);
    this.#view = new DataView(this.bytes.buffer);
    return bytes;
  }

  /** Empties the buffer into a string. */
  takeText(): string {
    const text = textOf(this.bytes, 0, this.length);
    this.length = 0;
    return text;
  }
}
