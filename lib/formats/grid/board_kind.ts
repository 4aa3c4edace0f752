import type { Diagram } from "./diagram.ts";

/** What the grid reader needs to know about one game's boards. */
export interface BoardKind {
  readonly sizes: readonly number[];
  /** The size of the board that was read last. */
  readonly size: number;
  /** Reads a board of bare, equal rows at `at`, and returns its end. Anything else gives -1. */
  readClean(at: number): number;
  /** Reads any other board, or throws a `DiagramFault`. */
  readDiagram(diagram: Diagram): void;
  /** Whether a line says more about the diagram above it. */
  isCaption(line: string): boolean;
  readCaption(at: number): void;
  /** Whether the board that was read last ends the input. */
  isClosing(): boolean;
  /** Hands that board to the sink. */
  emit(): void;
}

/** A table of what any two neighbouring bytes mean, so that a row takes half as many look-ups. */
export function pairTable(meanings: ReadonlyMap<string, number>, invalid: number): Int32Array {
  const table = new Int32Array(1 << 16).fill(invalid);
  for (const [left, leftMeaning] of meanings) {
    for (const [right, rightMeaning] of meanings) {
      const [first, second] = [left.charCodeAt(0), right.charCodeAt(0)];
      if (first < 0x80 && second < 0x80) {
        table[first | (second << 8)] = leftMeaning | (rightMeaning << 1);
      }
    }
  }
  return table;
}

/** The first eight squares of a row: each one's meaning, shifted by its file. */
export function readEightSquares(view: DataView, at: number, pairs: Int32Array): number {
  const left = view.getInt32(at, true), right = view.getInt32(at + 4, true);
  return pairs[left & 0xffff] | (pairs[left >>> 16] << 2) | (pairs[right & 0xffff] << 4) |
    (pairs[right >>> 16] << 6);
}

/** The distance between the rows of a square board at `at`, if all end alike in LF or CRLF, or 0. */
export function cleanStride(view: DataView, at: number, end: number, size: number): number {
  const ending = view.getUint16(at + size, true);
  const stride = (ending & 0xff) === 0x0a ? size + 1 : ending === 0x0a0d ? size + 2 : 0;
  if (stride === 0 || at + size * stride > end) return 0;
  const mask = stride === size + 1 ? 0xff : 0xffff;
  let differences = 0;
  for (let row = 1; row < size; row++) {
    differences |= view.getUint16(at + row * stride + size, true) ^ ending;
  }
  return (differences & mask) === 0 ? stride : 0;
}
