import type { Diagram } from "../notation/diagram.ts";

/** What the grid reader needs to know about one family's boards. It reads them into the record's state. */
export interface BoardKind {
  readonly sizes: readonly number[];
  /** The size of the board that was read last. */
  readonly size: number;
  /** Reads a board of plain, equal rows at `at`, and returns its end. Anything else gives -1. */
  readClean(at: number): number;
  /** Reads any other board, or throws a `PlacedFault`. */
  readDiagram(diagram: Diagram): void;
  /** Whether a line says more about the diagram above it. */
  isCaption(line: string): boolean;
  readCaption(at: number): void;
  /** Whether the board that was read last ends the input. */
  isClosing(): boolean;
}
