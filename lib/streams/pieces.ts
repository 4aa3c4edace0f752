import { bytesOf } from "../text/bytes.ts";
import type { OpenSource } from "./source.ts";

/** Small enough that the boards made from one piece are gone before the garbage collector ages them. */
const PIECE_BYTES = 1 << 15;

function endsInHalfCharacter(text: string): boolean {
  return text.charCodeAt(text.length - 1) >> 10 === 0xd800 >> 10;
}

/** A source's bytes in small pieces. With `isLines`, each chunk is a line without its break. */
export async function* piecesOf(source: OpenSource, isLines: boolean): AsyncGenerator<Uint8Array> {
  let half = "";
  for (let chunk; (chunk = await source.nextChunk()) !== undefined;) {
    let bytes: Uint8Array;
    if (typeof chunk === "string") {
      const text = half + chunk + (isLines ? "\n" : "");
      half = endsInHalfCharacter(text) ? text.slice(-1) : "";
      bytes = bytesOf(half ? text.slice(0, -1) : text);
    } else bytes = chunk;
    for (let at = 0; at < bytes.length; at += PIECE_BYTES) {
      yield bytes.subarray(at, at + PIECE_BYTES);
    }
    if (isLines && bytes === chunk) yield bytesOf("\n");
  }
  if (half) yield bytesOf(half);
}
