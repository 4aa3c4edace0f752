/** Where in an input something stands. */
export interface Location {
  /** The line, from 1. */
  readonly line: number;
  /** The column in characters, from 1. */
  readonly column: number;
  /** The number of the board or game, from 1. Absent when the input as a whole is meant. */
  readonly index?: number;
}

/**
 * Input that is broken, ambiguous or past a size limit.
 *
 * @example
 * ```ts
 * import { parseChess, ParseError } from "@kibitz/kibitz";
 *
 * try {
 *   parseChess("k7/8/8/8/8/8/8/R6K x");
 * } catch (error) {
 *   if (!(error instanceof ParseError)) throw error;
 *   [error.line, error.column]; // [1, 20]
 * }
 * ```
 */
export class ParseError extends SyntaxError implements Location {
  /** Always `"ParseError"`. */
  override readonly name = "ParseError";
  /** The message without its line and column. */
  readonly reason: string;
  /** The line, from 1. */
  readonly line: number;
  /** The column in characters, from 1. */
  readonly column: number;
  /** The number of the bad board or game, from 1. Absent when the whole input is at fault. */
  readonly index?: number;

  /** Makes an error from its cause and place. */
  constructor(reason: string, { line, column, index }: Location) {
    super(`line ${line}, column ${column}: ${reason}`);
    this.reason = reason;
    this.line = line;
    this.column = column;
    this.index = index;
  }
}

/** A move that the rules forbid, or a position that they cannot be applied to. */
export class RuleError extends Error {
  /** Always `"RuleError"`. */
  override readonly name = "RuleError";
}

/** A search that would pass its stated limit. No partial answer is ever given instead. */
export class LimitError extends RangeError {
  /** Always `"LimitError"`. */
  override readonly name = "LimitError";
}

/** A run as a whole has passed a limit, so that no single record is at fault. */
export class Overflow extends LimitError {}

/** A flag or option whose value makes no sense, alone or beside the others. */
export class UsageError extends RangeError {}

/** A file, program or thread has failed the run. The message is whole, and names it. */
export class Failure extends Error {}

/**
 * A query that is broken, or does not fit the game that it is asked of.
 *
 * @example
 * ```ts
 * import { compileQuery, QueryError } from "@kibitz/kibitz";
 *
 * try {
 *   compileQuery("mate and chekc");
 * } catch (error) {
 *   if (!(error instanceof QueryError)) throw error;
 *   [error.line, error.column]; // [1, 10]
 * }
 * ```
 */
export class QueryError extends SyntaxError {
  /** Always `"QueryError"`. */
  override readonly name = "QueryError";
  /** The message without its line and column. */
  readonly reason: string;
  /** The whole text of the query. */
  readonly query: string;
  /** The line in the query, from 1. */
  readonly line: number;
  /** The column in characters, from 1. */
  readonly column: number;

  /** Makes an error from its cause, and its offset in the query. */
  constructor(reason: string, query: string, offset: number) {
    const lines = query.slice(0, offset).split(/\r\n?|\n/);
    const column = [...lines[lines.length - 1]].length + 1;
    super(`line ${lines.length}, column ${column} of the query: ${reason}`);
    this.reason = reason;
    this.query = query;
    this.line = lines.length;
    this.column = column;
  }
}
