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
