// Writes records so that together they are a valid file again.
import { RuleError } from "../../base/errors.ts";
import type { Family } from "../../base/family.ts";
import { formatNamed } from "../../formats/decode/formats.ts";
import { CLOSING_BOARD } from "../../formats/notation/diagram_symbols.ts";
import type { InputRecord } from "../../formats/record/record.ts";
import { CR, LF } from "../../base/text/ascii.ts";
import type { ByteBuffer } from "../../base/text/byte_buffer.ts";
import { bytesOf, isBreak } from "../../base/text/bytes.ts";

/** A record as it came, in plain data. */
export interface Copy {
  readonly format: string;
  readonly family: Family;
  readonly header: Uint8Array | undefined;
  readonly source: Uint8Array;
}

/** The line break that a record ends in, if it ends in one. */
function lineBreakOf(record: Uint8Array): string | undefined {
  const last = record[record.length - 1];
  if (!isBreak(last)) return undefined;
  return last !== LF ? "\r" : record[record.length - 2] === CR ? "\r\n" : "\n";
}

export class RecordWriter {
  readonly #out: ByteBuffer;
  #lineBreak = "\n";
  /** The family of the last board written. */
  #lastBoard: Family | null = null;
  #kind: string | null = null;
  #header = "";
  /** The last header seen, which spares comparing it again. */
  #headerBytes: Uint8Array | undefined;

  constructor(out: ByteBuffer) {
    this.#out = out;
  }

  memory(): string {
    return JSON.stringify([this.#lineBreak, this.#lastBoard, this.#kind, this.#header]);
  }

  resume(memory: string): void {
    [this.#lineBreak, this.#lastBoard, this.#kind, this.#header] = JSON.parse(memory);
    this.#headerBytes = undefined;
  }

  /** A file is read as one family in one format, and a list of FENs under one rule set. */
  requireKind(kind: string): void {
    this.#kind ??= kind;
    if (kind === this.#kind) return;
    throw new RuleError(
      `this is ${kind}, but the output so far is ${this.#kind}; one file cannot hold both`,
    );
  }

  /** Takes a record for `copy`, if it can stand beside those before it. Its source is lent. */
  admit(record: InputRecord): Copy {
    const { format, family, header } = record;
    this.requireKind(`${family} in the format ${formatNamed(format)?.alsoReadAs ?? format}`);
    return { format, family, header, source: record.source() };
  }

  /** Writes a record byte for byte, with the header or blank line that its format needs. */
  copy({ format, family, header, source }: Copy): void {
    const out = this.#out;
    if (format === "grid") return this.#board(source, family);
    if (header && header !== this.#headerBytes) {
      // Files with the same columns share one header.
      if (String(header) !== this.#header) out.raw(header);
      this.#header = String(header);
      this.#headerBytes = header;
    }
    out.raw(source);
    if (formatNamed(format)?.hasGaps) out.text(lineBreakOf(source) ?? "\n\n");
  }

  board(text: string, family: Family): void {
    this.requireKind(`${family} in the format grid`);
    this.#board(bytesOf(text), family);
  }

  #board(bytes: Uint8Array, family: Family): void {
    if (this.#lastBoard) this.#out.text(this.#lineBreak);
    this.#out.raw(bytes);
    this.#lineBreak = lineBreakOf(bytes) ?? "\n";
    this.#lastBoard = family;
  }

  /** Contest programs read chess boards until they meet the closing one. */
  close(): void {
    if (this.#lastBoard === "chess") {
      this.board(CLOSING_BOARD.replaceAll("\n", this.#lineBreak), "chess");
    }
  }
}
