// Turns a file's bytes into UTF-8 without a byte-order mark, and names what is not text at all.
import { ParseError } from "../errors.ts";
import { bytesOf } from "./bytes.ts";

const SIGNATURE_LENGTH = 4;
const NOTHING = /* @__PURE__ */ new Uint8Array(0);

const NOT_TEXT: readonly [signature: RegExp, what: string, remedy: string][] = [
  [/^1f8b/, "gzip data", "pipe it through zcat"],
  [/^28b52ffd|^5.2a4d18/, "zstd data", "pipe it through zstdcat"],
  [/^504b0[357]0[468]/, "a zip archive", "pipe it through unzip -p, or export it as plain text"],
  [/^425a683[1-9]/, "bzip2 data", "pipe it through bzcat"],
  [/^fd377a58/, "xz data", "pipe it through xzcat"],
  [/^377abcaf/, "a 7z archive", "unpack it first"],
  [/^894b4249/, "an index", "name the file of games beside it"],
  [/^25504446/, "a PDF", "copy its boards into a plain text file"],
  [/^7b5c7274|^d0cf11e0/, "a word processor's or spreadsheet's file", "save it as plain text"],
  [/^89504e47|^ffd8ff/, "a picture", "type the position as a FEN or a diagram"],
  [/^fffe0000|^0000feff/, "UTF-32 text", "save it as UTF-8"],
];

/** Matches UTF-16LE by its byte-order mark, or by the zero bytes beside two ASCII characters. */
const UTF_16LE = /^fffe|^(?:(?!00)[0-7].00){2}/;
const UTF_16BE = /^feff|^(?:00(?!00)[0-7].){2}/;

export class Transcoder {
  /** The first bytes, held back until there are enough to tell the encoding. */
  #head: Uint8Array | undefined = NOTHING;
  #decoder: TextDecoder | undefined;
  readonly #encoding: string | undefined;

  /** A byte-order mark outweighs `encoding`. */
  constructor(encoding?: string) {
    this.#encoding = encoding;
  }

  /** Whether chunks pass through as they are, so that they may be cut at any line. */
  get isPlain(): boolean {
    return this.#head === undefined && !this.transcodes;
  }

  get transcodes(): boolean {
    return this.#decoder !== undefined;
  }

  /** Skips detection, for input that comes from the middle of a plain file. */
  skipStart(): void {
    this.#head = undefined;
  }

  /** The text of a chunk. It may be the chunk itself. */
  convert(chunk: Uint8Array, isLast: boolean): Uint8Array {
    if (this.#head !== undefined) {
      if (this.#head.length > 0) chunk = Uint8Array.from([...this.#head, ...chunk]);
      if (chunk.length < SIGNATURE_LENGTH && !isLast) {
        this.#head = Uint8Array.from(chunk);
        return NOTHING;
      }
      this.#head = undefined;
      chunk = this.#judge(chunk);
    }
    return this.#decoder ? bytesOf(this.#decoder.decode(chunk, { stream: !isLast })) : chunk;
  }

  #judge(start: Uint8Array): Uint8Array {
    let signature = "";
    for (const byte of start.subarray(0, SIGNATURE_LENGTH)) {
      signature += byte.toString(16).padStart(2, "0");
    }
    for (const [pattern, what, remedy] of NOT_TEXT) {
      if (pattern.test(signature)) {
        throw new ParseError(`this is ${what}; ${remedy}`, { line: 1, column: 1 });
      }
    }
    if (signature.startsWith("efbbbf")) return start.subarray(3);
    if (UTF_16LE.test(signature)) this.#decoder = new TextDecoder("utf-16le");
    else if (UTF_16BE.test(signature)) this.#decoder = new TextDecoder("utf-16be");
    else if (this.#encoding) this.#decoder = new TextDecoder(this.#encoding);
    return start;
  }
}
