import { ParseError } from "../../base/errors.ts";

/** An error or a warning, as plain data. Record numbers are kept out of its words. */
export interface Diagnostic {
  readonly reason: string;
  readonly isError?: boolean;
  /** 0 if it is about no line. */
  readonly line: number;
  readonly column?: number;
  /** The record that it is about, unless it is about the whole input. */
  readonly index?: number;
  /** Whether "game N: " is to stand before the reason. */
  readonly namesGame?: boolean;
  /** A warning with a topic is given once for that topic: in each input, or in the whole run. */
  readonly topic?: string;
  readonly isForRun?: boolean;
  /** What an error ends, if that is more than its record. */
  readonly ends?: "input" | "run";
}

/** Hears of errors and warnings, in order. After an error, reading goes on unless this throws. */
export type Report = (diagnostic: Diagnostic) => void;

export function wordsOf({ reason, namesGame, index }: Diagnostic): string {
  return namesGame ? `game ${index}: ${reason}` : reason;
}

export function parseErrorOf(diagnostic: Diagnostic): ParseError {
  const { line, column = 1, index } = diagnostic;
  return new ParseError(wordsOf(diagnostic), { line, column, index });
}

/** Tells the warnings that are new from those that have been given. */
export class Topics {
  readonly #ofInput = new Set<string>();
  readonly #ofRun = new Set<string>();

  isNew({ topic, isForRun }: Diagnostic): boolean {
    if (topic === undefined) return true;
    const topics = isForRun ? this.#ofRun : this.#ofInput;
    return topics.size < topics.add(topic).size;
  }

  /** Whether a topic of the whole run has been warned of. */
  isSpent(topic: string): boolean {
    return this.#ofRun.has(topic);
  }

  beginInput(): void {
    this.#ofInput.clear();
  }
}
