// Millions of values, held as bytes. As objects they would take several times the memory.
import { MIB } from "../limits.ts";
import { LOWER_CASE } from "./ascii.ts";
import { ByteBuffer } from "./byte_buffer.ts";
import { isLetter, textOf } from "./bytes.ts";

type Value = number | bigint | string | boolean | object | null;

/**
 * A cell has eight bytes, and a number is stored as it is. Any other value makes the cell a NaN: its
 * kind and the page of its text take two bytes each, and the text's place in that page takes four.
 */
const CELL_BYTES = 8;
const PAGE_AT = 2;
const PLACE_AT = 4;
/** Text with no surrogates, whose UTF-8 sorts as the string does. */
const TEXT = 0xfff9;
/** The lower case of another cell's ASCII text. */
const LOWERED = 0xfffa;
const BIGINT = 0xfffb;
const JSON_TEXT = 0xfffc;
/** One of `CONSTANTS`, which has its place there and no text. */
const CONSTANT = 0xfffd;
const CONSTANTS: readonly Value[] = [null, false, true, NaN];

const PAGE_BITS = 14;
const IN_PAGE = 0x3fff;
const TEXT_PAGE_BYTES = 4 * MIB;
/** A text's length stands before it. */
const LENGTH_BYTES = 4;
const MOST_SHORT_BYTES = 128;
const NOT_ASCII = /[\x80-\uffff]/;
const SURROGATE = /[\ud800-\udfff]/;

/** A list's pages as plain data, which can pass between threads. */
export interface Parcel {
  readonly length: number;
  readonly cells: readonly DataView[];
  readonly texts: readonly Uint8Array[];
}

/** A list that grows by pages, so that nothing is ever copied. */
export class PackedValues<Of extends Value> {
  length = 0;
  readonly #cells: DataView[] = [];
  readonly #texts: ByteBuffer[] = [];
  readonly #textViews: DataView[] = [];
  /** For each length of a short text, room for its characters. */
  readonly #units: number[][] = [];

  push(value: Of): void {
    const index = this.#newCell();
    const constant = typeof value === "string" ? -1 : constantOf(value);
    if (constant >= 0) this.#setCell(index, CONSTANT, 0, constant);
    else if (typeof value === "number") this.setNumber(index, value);
    else if (typeof value === "bigint") this.#setText(index, BIGINT, String(value));
    else if (typeof value === "string" && !SURROGATE.test(value)) this.#setText(index, TEXT, value);
    else this.#setText(index, JSON_TEXT, JSON.stringify(value));
  }

  /** Adds an earlier value again. The two share their text. */
  repeat(earlier: number, kind: number = this.#kindAt(earlier)): void {
    this.#setCell(this.#newCell(), kind, this.#textPage(earlier), this.#textPlace(earlier));
  }

  /** Adds a value that has a text from a parcel, without decoding it. */
  pushTextOf({ cells, texts }: Parcel, index: number): void {
    const cell = cells[index >> PAGE_BITS];
    const bytes = texts[cell.getUint16(offsetOf(index) + PAGE_AT)];
    const start = cell.getInt32(offsetOf(index) + PLACE_AT);
    let length = 0;
    for (let at = 0; at < LENGTH_BYTES; at++) length = (length << 8) | bytes[start + at];
    const page = this.#pageWithRoom(LENGTH_BYTES + length);
    const buffer = this.#texts[page];
    this.#setCell(this.#newCell(), cell.getUint16(offsetOf(index)), page, buffer.length);
    buffer.raw(bytes.subarray(start, start + LENGTH_BYTES + length));
  }

  /** Adds a text that is in UTF-8. */
  pushBytes(bytes: Uint8Array, start: number, end: number): void {
    const page = this.#pageWithRoom(LENGTH_BYTES + end - start);
    const buffer = this.#texts[page];
    this.#setCell(this.#newCell(), TEXT, page, buffer.length);
    this.#textViews[page].setInt32(buffer.length, end - start);
    buffer.length += LENGTH_BYTES;
    for (let at = start; at < end; at++) buffer.bytes[buffer.length++] = bytes[at];
  }

  /** Takes back the last value, which must have been pushed with a text. */
  popText(): void {
    const index = --this.length;
    this.#texts[this.#textPage(index)].length = this.#textPlace(index);
  }

  /** Empties the list into a parcel. The first pages stay, to be filled again. */
  take(): Parcel {
    const { length } = this;
    const cells = this.#cells.map(({ buffer }, page) =>
      new DataView(buffer.slice(0, CELL_BYTES * Math.max(0, length - (page << PAGE_BITS))))
    );
    const texts = this.#texts.map(({ bytes, length }) => bytes.slice(0, length));
    this.length = 0;
    this.#texts.splice(1);
    this.#textViews.splice(1);
    for (const buffer of this.#texts) buffer.length = 0;
    return { length, cells, texts };
  }

  /** Adds all of a parcel's values. */
  append({ length, cells, texts }: Parcel): void {
    const moved = texts.map((bytes) => {
      const page = this.#pageWithRoom(bytes.length);
      const shift = this.#texts[page].length;
      this.#texts[page].raw(bytes);
      return { page, shift };
    });
    for (let from = 0; from < length; from++) {
      const cell = cells[from >> PAGE_BITS];
      const kind = cell.getUint16(offsetOf(from));
      const page = cell.getUint16(offsetOf(from) + PAGE_AT);
      const place = cell.getInt32(offsetOf(from) + PLACE_AT);
      if (kind < TEXT || kind >= CONSTANT) this.#setCell(this.#newCell(), kind, page, place);
      else this.#setCell(this.#newCell(), kind, moved[page].page, moved[page].shift + place);
    }
  }

  at(index: number): Of {
    const number = this.numberAt(index);
    if (!Number.isNaN(number)) return number as Of;
    const kind = this.#kindAt(index);
    if (kind === CONSTANT) return CONSTANTS[this.#textPlace(index)] as Of;
    const page = this.#textPage(index);
    const start = this.#textPlace(index) + LENGTH_BYTES;
    const end = start + this.#textViews[page].getInt32(start - LENGTH_BYTES);
    const text = this.#decode(this.#texts[page].bytes, start, end);
    if (kind === TEXT) return text as Of;
    if (kind === LOWERED) return text.toLowerCase() as Of;
    return kind === BIGINT ? BigInt(text) as Of : JSON.parse(text);
  }

  /** NaN, unless the value is a number. */
  numberAt(index: number): number {
    return this.#pageOf(index).getFloat64(offsetOf(index));
  }

  setNumber(index: number, value: number): void {
    this.#pageOf(index).setFloat64(offsetOf(index), value);
  }

  /**
   * The sign of `<` and `>` for two numbers or two texts with no surrogates, which are not unpacked.
   * For any other pair it is NaN.
   */
  compare(one: number, other: number): number {
    const cells = this.#pageOf(one);
    const otherCells = this.#pageOf(other);
    const kind = cells.getUint16(offsetOf(one));
    const otherKind = otherCells.getUint16(offsetOf(other));
    if (isPlain(kind) && isPlain(otherKind)) return this.#compareTexts(one, other, kind, otherKind);
    const difference = cells.getFloat64(offsetOf(one)) - otherCells.getFloat64(offsetOf(other));
    return Math.sign(difference);
  }

  haveSameText(one: number, other: number): boolean {
    const kind = this.#kindAt(one);
    return kind === this.#kindAt(other) && this.#compareTexts(one, other, kind, kind) === 0;
  }

  #compareTexts(one: number, other: number, kind: number, otherKind: number): number {
    const view = this.#textViews[this.#textPage(one)];
    const otherView = this.#textViews[this.#textPage(other)];
    const start = this.#textPlace(one) + LENGTH_BYTES;
    const otherStart = this.#textPlace(other) + LENGTH_BYTES;
    const length = view.getInt32(start - LENGTH_BYTES);
    const otherLength = otherView.getInt32(otherStart - LENGTH_BYTES);
    const shared = Math.min(length, otherLength);
    let at = 0;
    if (kind === otherKind) {
      while (
        at + 4 <= shared && view.getInt32(start + at) === otherView.getInt32(otherStart + at)
      ) {
        at += 4;
      }
    }
    for (; at < shared; at++) {
      const order = asMeant(kind, view.getUint8(start + at)) -
        asMeant(otherKind, otherView.getUint8(otherStart + at));
      if (order !== 0) return Math.sign(order);
    }
    return Math.sign(length - otherLength);
  }

  hashOfText(index: number, seed: number): number {
    const view = this.#textViews[this.#textPage(index)];
    let at = this.#textPlace(index) + LENGTH_BYTES;
    const end = at + view.getInt32(at - LENGTH_BYTES);
    let hash = seed;
    for (; at + 4 <= end; at += 4) hash = mixed(hash ^ view.getInt32(at));
    for (; at < end; at++) hash = mixed(hash ^ view.getUint8(at));
    return mixed(hash);
  }

  /** A call into the decoder costs more than a short ASCII text does. */
  #decode(bytes: Uint8Array, start: number, end: number): string {
    if (end - start > MOST_SHORT_BYTES) return textOf(bytes, start, end);
    this.#units[end - start] ??= new Array(end - start).fill(0);
    const units = this.#units[end - start];
    for (let at = start; at < end; at++) {
      if (bytes[at] >= 0x80) return textOf(bytes, start, end);
      units[at - start] = bytes[at];
    }
    return String.fromCharCode.apply(null, units);
  }

  #newCell(): number {
    if (this.length >> PAGE_BITS === this.#cells.length) {
      this.#cells.push(new DataView(new ArrayBuffer(CELL_BYTES << PAGE_BITS)));
    }
    return this.length++;
  }

  #pageOf(index: number): DataView {
    return this.#cells[index >> PAGE_BITS];
  }

  #kindAt(index: number): number {
    return this.#pageOf(index).getUint16(offsetOf(index));
  }

  #textPage(index: number): number {
    return this.#pageOf(index).getUint16(offsetOf(index) + PAGE_AT);
  }

  #textPlace(index: number): number {
    return this.#pageOf(index).getInt32(offsetOf(index) + PLACE_AT);
  }

  #setText(index: number, kind: number, text: string): void {
    const page = this.#pageWithRoom(LENGTH_BYTES + 3 * text.length);
    const buffer = this.#texts[page];
    const place = buffer.length;
    buffer.length += LENGTH_BYTES;
    buffer.text(text);
    this.#textViews[page].setInt32(place, buffer.length - place - LENGTH_BYTES);
    this.#setCell(index, kind, page, place);
  }

  #setCell(index: number, kind: number, page: number, place: number): void {
    const cells = this.#pageOf(index);
    cells.setUint16(offsetOf(index), kind);
    cells.setUint16(offsetOf(index) + PAGE_AT, page);
    cells.setInt32(offsetOf(index) + PLACE_AT, place);
  }

  #pageWithRoom(bytes: number): number {
    const last = this.#texts.at(-1);
    if (last === undefined || last.length + bytes > last.bytes.length) {
      // Pages start small, since an index has a list for each tag name.
      const usual = Math.min(TEXT_PAGE_BYTES, 8 * (last?.bytes.length ?? 128));
      const buffer = new ByteBuffer(Math.max(bytes, usual));
      this.#texts.push(buffer);
      this.#textViews.push(new DataView(buffer.bytes.buffer));
    }
    return this.#texts.length - 1;
  }
}

/** A parcel's value that is known to be a number. */
export function numberIn({ cells }: Parcel, index: number): number {
  return cells[index >> PAGE_BITS].getFloat64(offsetOf(index));
}

function isPlain(kind: number): boolean {
  return kind === TEXT || kind === LOWERED;
}

function asMeant(kind: number, byte: number): number {
  return kind === LOWERED && isLetter(byte) ? byte | LOWER_CASE : byte;
}

function offsetOf(index: number): number {
  return (index & IN_PAGE) * CELL_BYTES;
}

/** A value's place in `CONSTANTS`, or -1. */
function constantOf(value: Value): number {
  return Number.isNaN(value) ? CONSTANTS.length - 1 : CONSTANTS.indexOf(value);
}

function mixed(hash: number): number {
  const product = Math.imul(hash, 0x9e3779b1);
  return product ^ (product >>> 15);
}

/**
 * Rows of one width. A text is not stored again if it repeats the one above it, as a game's tags do.
 * Nor is one from column `firstRank` on that is the lower case of one before that column.
 */
export class PackedRows<Of extends Value> {
  readonly values: PackedValues<Of> = new PackedValues();
  readonly #width: number;
  readonly #firstRank: number;
  #last: readonly Of[] = [];

  constructor(width: number, firstRank: number = 0) {
    this.#firstRank = firstRank;
    this.#width = width;
  }

  push(row: readonly Of[]): void {
    const { values } = this;
    for (let column = 0; column < row.length; column++) {
      const value = row[column];
      if (typeof value !== "string") values.push(value);
      else if (value === this.#last[column]) values.repeat(values.length - row.length);
      else {
        const source = column < this.#firstRank ? -1 : this.#sourceOf(value, row);
        if (source < 0) values.push(value);
        else values.repeat(values.length - column + source, LOWERED);
      }
    }
    this.#last = row;
  }

  #sourceOf(lowered: string, row: readonly Of[]): number {
    for (let column = 0; column < this.#firstRank; column++) {
      const text = row[column];
      if (typeof text !== "string" || text.length !== lowered.length) continue;
      if (text.toLowerCase() === lowered && !NOT_ASCII.test(text)) return column;
    }
    return -1;
  }

  /** A row's values, or those from one column to before another. */
  at(index: number, start: number = 0, end: number = this.#width): Of[] {
    const row: Of[] = [];
    for (let at = start; at < end; at++) row.push(this.values.at(index * this.#width + at));
    return row;
  }

  take(): Parcel {
    this.#last = [];
    return this.values.take();
  }

  append(parcel: Parcel): void {
    this.#last = [];
    this.values.append(parcel);
  }
}
