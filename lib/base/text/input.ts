// A sliding buffer that turns chunks of bytes into whole lines, and tracks lines and columns.
import { ParseError } from "../errors.ts";
import { MAX_LINE_BYTES, MAX_RECORD_BYTES, MIB } from "../limits.ts";
import { CR, LF } from "./ascii.ts";
import { isBreak, lineEnd, textOf } from "./bytes.ts";

/** Readers may look this far past the last line without leaving the buffer. */
const SLACK = 256;
/** Every input starts with this buffer. No chunk fits in it, so sharing it is safe. */
const NO_BYTES = /* @__PURE__ */ new Uint8Array(SLACK);

/**
 * A window on one input. Readers see whole lines only, so that no chunk boundary can change an
 * answer. Appending may move the bytes, so a reader keeps its offsets relative to `mark`.
 */
export class Input {
  bytes: Uint8Array = NO_BYTES;
  view: DataView = new DataView(NO_BYTES.buffer);
  #mark = 0;
  #at = 0;
  #line = 1;
  #end = 0;
  ended = false;
  /** How many bytes of the file have come, or NaN where they are transcoded. */
  taken = 0;
  #mostLineBytes = MAX_LINE_BYTES;
  #mostRecordBytes = MAX_RECORD_BYTES;
  #filled = 0;
  #lastBreakWasCr = false;
  /** Whether the last byte so far was a CR. It may have been dropped since. */
  #endsInCr = false;
  /** The last place located, so that many errors on one long line stay linear. */
  #located = { offset: 0, line: 0, column: 1 };

  /** The start of the record being read. Earlier lines may be dropped. */
  get mark(): number {
    return this.#mark;
  }

  /** The next byte to read. */
  get at(): number {
    return this.#at;
  }

  get line(): number {
    return this.#line;
  }

  /** The end of the last whole line. */
  get end(): number {
    return this.#end;
  }

  /** How many bytes have come behind the last whole line. */
  get unfinished(): number {
    return this.#filled - this.#end;
  }

  /** Where in the file a byte of the window lies. */
  offsetOf(at: number): number {
    return this.taken - (this.#filled - at);
  }

  setMark(at: number): void {
    this.#mark = at;
  }

  /** Moves to a place from the mark on, whose line the caller knows. */
  moveTo(at: number, line: number): void {
    this.#at = at;
    this.#line = line;
  }

  /** Raises the limit on a record's size, for formats whose records exceed a line or a game. */
  allowRecordsOf(bytes: number): void {
    this.#mostLineBytes = bytes;
    this.#mostRecordBytes = bytes;
  }

  /** Makes some bytes the whole of the input. */
  replace(bytes: Uint8Array): void {
    this.moveTo(0, 1);
    this.#mark = 0;
    this.#end = 0;
    this.#filled = 0;
    this.#located.line = 0;
    this.#reserve(bytes.length + 1);
    this.bytes.set(bytes);
    this.#filled = bytes.length;
    this.finish();
  }

  /** Where the next bytes will go. A chunk that is read straight into it need not be copied. */
  space(length: number): Uint8Array {
    this.#reserve(length);
    return this.bytes.subarray(this.#filled, this.#filled + length);
  }

  /** Takes a chunk that is shorter than the longest line. */
  append(chunk: Uint8Array): void {
    if (chunk.length === 0) return;
    // A CR that has been read as a line's end may turn out to be half of a CRLF after all.
    const completesBreak = chunk[0] === LF && this.#at === this.#filled && this.#endsInCr;
    this.#requireShortLine(chunk);
    this.requireShortRecord(this.#at);
    this.#reserve(chunk.length);
    const unsearched = Math.max(this.#filled - 1, this.#end);
    this.bytes.set(chunk, this.#filled);
    this.#filled += chunk.length;
    this.#endsInCr = this.bytes[this.#filled - 1] === CR;
    this.#findEnd(unsearched);
    if (!completesBreak) return;
    if (this.#mark === this.#at) this.#mark++;
    this.#at++;
  }

  /** Completes the last line, if the input did not. */
  finish(): void {
    if (this.#filled > this.#end && !this.#endsInCr) this.bytes[this.#filled++] = LF;
    this.bytes[this.#filled] = 0;
    this.#end = this.#filled;
    this.ended = true;
  }

  /** The offset after the line break at `at`. */
  afterBreak(at: number): number {
    return this.bytes[at] === CR && this.bytes[at + 1] === LF && at + 1 < this.#end
      ? at + 2
      : at + 1;
  }

  lineAfter(at: number): number {
    return this.afterBreak(lineEnd(this.bytes, at));
  }

  /** Moves to the start of the next line, from anywhere in this one. */
  nextLine(from: number): void {
    this.#at = this.lineAfter(from);
    this.#line++;
  }

  /** The text from `at` to the end of its line, or the first `most` bytes of that. */
  textAt(at: number, most: number): string {
    let end = at;
    while (end - at < most && !isBreak(this.bytes[end])) end++;
    // A cut must not split a character.
    while (end > at && (this.bytes[end] & 0xc0) === 0x80) end--;
    return textOf(this.bytes, at, end);
  }

  /** How many whole lines are unread, counting no further than `most`. */
  linesAhead(most: number): number {
    let lines = 0;
    for (let at = this.#at; at < this.#end && lines < most; at = this.lineAfter(at)) lines++;
    return lines;
  }

  /** The column of an offset on the given line, in characters. */
  columnOf(offset: number, line: number): number {
    const known = this.#located;
    const resumes = known.line === line && known.offset <= offset;
    const from = resumes ? known.offset : this.#lineStart(offset);
    let column = resumes ? known.column : 1;
    for (const _character of textOf(this.bytes, from, offset)) column++;
    this.#located = { offset, line, column };
    return column;
  }

  requireShortRecord(recordEnd: number): void {
    if (recordEnd - this.#mark <= this.#mostRecordBytes) return;
    let line = this.#line;
    for (let at = this.lineAfter(this.#mark); at <= this.#at; at = this.lineAfter(at)) {
      line--;
      if (at >= this.#end) break;
    }
    const limit = this.#mostRecordBytes / MIB;
    const reason = `no board or game ends within ${limit} MiB of here, which is the limit`;
    throw new ParseError(reason, { line, column: 1 });
  }

  #lineStart(at: number): number {
    while (at > 0 && !isBreak(this.bytes[at - 1])) at--;
    return at;
  }

  #requireShortLine(chunk: Uint8Array): void {
    const room = this.#mostLineBytes - (this.#filled - this.#end);
    if (chunk.length <= room || this.#endsInCr) return;
    if (chunk.subarray(0, room + 1).some(isBreak)) return;
    throw new ParseError(`this line is longer than the limit of ${this.#mostLineBytes / MIB} MiB`, {
      line: this.#line + this.linesAhead(Infinity),
      column: 1,
    });
  }

  #reserve(needed: number): void {
    if (this.#filled + needed + SLACK <= this.bytes.length) return;
    const dropped = this.#lineStart(this.#mark);
    const kept = this.bytes.subarray(dropped, this.#filled);
    const wanted = kept.length + needed + SLACK;
    // Growing by half at least keeps the copying linear, however long a record gets.
    if (wanted + (kept.length >> 1) > this.bytes.length) {
      this.bytes = new Uint8Array(wanted + kept.length + (needed >> 2));
      this.view = new DataView(this.bytes.buffer);
      this.bytes.set(kept);
    } else {
      this.bytes.copyWithin(0, dropped, this.#filled);
    }
    this.#mark -= dropped;
    this.#at -= dropped;
    this.#end -= dropped;
    this.#filled -= dropped;
    this.#located.line = 0;
  }

  /** A final CR may be half of a CRLF, so it ends its line at once only where CRs stand alone. */
  #findEnd(unsearched: number): void {
    const bytes = this.bytes;
    const endsInCr = this.#endsInCr;
    let last = this.#filled - (endsInCr ? 2 : 1);
    while (last >= unsearched && !isBreak(bytes[last])) last--;
    if (last >= unsearched) {
      this.#end = last + 1;
      this.#lastBreakWasCr = bytes[last] === CR;
    }
    if (endsInCr && this.#lastBreakWasCr) this.#end = this.#filled;
  }
}
