/** Bad input at a byte offset. Parsers throw these, and whoever knows the line places them. */
export class Fault extends Error {
  readonly offset: number;

  constructor(reason: string, offset: number) {
    super(reason);
    this.offset = offset;
  }
}

/** Bad input whose line and column are known. */
export class PlacedFault extends Error {
  readonly line: number;
  readonly column: number;

  constructor(reason: string, line: number, column: number) {
    super(reason);
    this.line = line;
    this.column = column;
  }
}

/** A fault within a game. Its message is to follow the game's number. */
export class GameFault extends PlacedFault {}
