import { bytesOf } from "../formats/bytes.ts";

/** Input for a reader: a stream or iterable of bytes or text, or all of it at once. */
export type Source =
  | ReadableStream<Uint8Array | string>
  | AsyncIterable<Uint8Array | string>
  | Iterable<Uint8Array | string>
  | Uint8Array
  | string;

/** Small enough that the boards made from one piece are gone before the garbage collector ages them. */
const PIECE_BYTES = 1 << 15;

function endsInHalfCharacter(text: string): boolean {
  return text.charCodeAt(text.length - 1) >> 10 === 0xd800 >> 10;
}

/** A source's bytes in small pieces. With `isLines`, each chunk is a line without its break. */
export async function* piecesOf(source: Source, isLines: boolean): AsyncGenerator<Uint8Array> {
  const chunks = typeof source === "string" || source instanceof Uint8Array ? [source] : source;
  let half = "";
  for await (const chunk of chunks as AsyncIterable<Uint8Array | string>) {
    let bytes: Uint8Array;
    if (typeof chunk === "string") {
      const text = half + chunk + (isLines ? "\n" : "");
      half = endsInHalfCharacter(text) ? text.slice(-1) : "";
      bytes = bytesOf(half ? text.slice(0, -1) : text);
    } else if (chunk instanceof Uint8Array) bytes = chunk;
    else throw new TypeError("a source gives strings or Uint8Arrays");
    for (let at = 0; at < bytes.length; at += PIECE_BYTES) {
      yield bytes.subarray(at, at + PIECE_BYTES);
    }
    if (isLines && bytes === chunk) yield bytesOf("\n");
  }
  if (half) yield bytesOf(half);
}
