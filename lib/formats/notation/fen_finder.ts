import { quoted } from "../../base/printable.ts";
import { Fault } from "../../base/text/fault.ts";

/** Finds one family's FEN among the other words of a line or a cell, and reads it into a state. */
export interface FenFinder {
  /**
   * Reads the first FEN that starts from `start` up to `limit` or the line's end. Returns where it
   * ends, or -1 if there is none. A damaged one is a `Fault`.
   */
  read(bytes: Uint8Array, start: number, limit: number): number;
  /** Whether a FEN starts at `at`. It changes no state. */
  startsAt(bytes: Uint8Array, at: number): boolean;
  /** Sets up the opening position. `offset` is the place to blame if there is none. */
  readStart(offset: number): void;
  /** What the user should hear about the FEN that was read last, if anything. */
  doubt(): string | undefined;
}

/** UCI puts moves behind a position. To ignore them would answer for the wrong one. */
export function movesFault(moves: string, offset: number): Fault {
  return new Fault(`${quoted(moves)} would change the position; write it as a game in PGN`, offset);
}

export function secondFenFault(offset: number): Fault {
  return new Fault("a second FEN starts here; give each a line of its own", offset);
}
