import { LimitError } from "../base/errors.ts";
import { grouped, MAX_SOLVE_DEPTH } from "../base/limits.ts";

const STEPS_BETWEEN_REPORTS = 1 << 18;

/** Called now and then during a long search, with the share of its step limit used, from 0 to 1, if it has one. */
export type SearchListener = (share?: number) => void;

/** Counts a search's steps, so that the same position meets the limit on every machine. */
export class Budget {
  readonly #limit: number;
  readonly #listener: SearchListener | undefined;
  #spent = 0;
  #untilReport = STEPS_BETWEEN_REPORTS;

  constructor(limit: number, listener: SearchListener | undefined) {
    this.#limit = limit;
    this.#listener = listener;
  }

  spend(steps: number): void {
    this.#untilReport -= steps;
    if (this.#untilReport <= 0) this.#report();
  }

  #report(): void {
    this.#spent += STEPS_BETWEEN_REPORTS - this.#untilReport;
    this.#untilReport = STEPS_BETWEEN_REPORTS;
    if (this.#spent > this.#limit) {
      const limit = `the limit of ${grouped(this.#limit)} steps`;
      throw new LimitError(`this search needs more than ${limit}; try a smaller depth`);
    }
    this.#listener?.(this.#spent / this.#limit);
  }
}

export function requireSolveDepth(depth: number): void {
  if (!Number.isInteger(depth) || depth < 1 || depth > MAX_SOLVE_DEPTH) {
    throw new LimitError(`the depth must be a whole number from 1 to ${MAX_SOLVE_DEPTH}`);
  }
}
