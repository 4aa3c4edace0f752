// Tests a solution, shrinks what it gets wrong, and names its mistake. It runs nothing itself.
import type { Asking, Attempt, Verdict } from "./attempt.ts";
import { type Board, rowsOf } from "./board.ts";
import { inputOf, outputOf, type Problem, seededBoards, testsOf } from "./problem.ts";
import { shrink } from "./shrink.ts";

/** A verdict, with the smallest input that earns it. What an accepted solution lacks is `null`. */
export interface Judgement {
  /** The verdict. */
  readonly verdict: Verdict;
  /** The rows of the input's last board. */
  readonly board: readonly string[] | null;
  /** The right output. */
  readonly expected: string | null;
  /** The solution's output, or the start of a long one. */
  readonly got: string | null;
  /** The classic mistake that fits all of its answers. */
  readonly mistake: string | null;
  /** How many boards the input has, or how many an accepted solution got right. */
  readonly boards: number;
  /** The whole input. */
  readonly input: string | null;
  /** Why the last board has its answer. */
  readonly why: string | null;
  /** How the run ended, if not in the normal way. */
  readonly cause: string | null;
  /** The end of its standard error, or what it threw. */
  readonly errors: string | null;
  /** How many boards it answered as the statement asks. */
  readonly passed: number;
  /** How many boards there are. */
  readonly total: number;
  /** How many failed untried, because it kept running out of time. */
  readonly untried: number;
}

/** Which boards to add to the systematic set. */
export interface JudgeOptions {
  /** How many seeded boards. By default 60. */
  readonly count?: number;
  /** Their seed. By default 1. */
  readonly seed?: number;
}

const DEFAULT_COUNT = 60;
const BOARDS_IN_ONE_INPUT = 250;
const LONGEST_OUTPUT_SHOWN = 20_000;
/** An input whose run ends badly is split into this many, which reaches single boards in two steps. */
const PARTS = 16;
const MOST_TIMEOUTS_IN_A_ROW = 5;
const MOST_TIMEOUTS = 20;

const WRONG_WORDING = "the answers are right, but not worded as the statement asks";
const FROM_ZERO = "games are numbered from 0";
const MISSED_CLOSING = "the closing board is answered too";

function linesOf(output: string): string[] {
  return output.trimEnd().split(/\r\n?|\n/).map((line) => line.trimEnd());
}

class Trial {
  readonly #problem: Problem;
  readonly #tests: Board[][];
  readonly #attempts = new Map<string, Attempt>();
  #timeouts = 0;
  #timeoutsInARow = 0;
  #untried = 0;

  constructor(problem: Problem, tests: Board[][]) {
    this.#problem = problem;
    this.#tests = tests;
  }

  *#attempt(boards: Board[]): Asking<Attempt> {
    const input = inputOf(this.#problem, boards);
    const attempt = this.#attempts.get(input) ?? (yield input);
    this.#attempts.set(input, attempt);
    return attempt;
  }

  /** The first board whose output line is wrong, or -1. A loose comparison ignores the wording. */
  #firstWrong(boards: Board[], output: string, isLoose: boolean): number {
    const problem = this.#problem;
    const [got, right] = isLoose
      ? [problem.answersIn(output), boards.map(problem.answer)]
      : [linesOf(output), linesOf(outputOf(problem, boards))];
    const wrong = right.findIndex((line, at) => line !== got[at]);
    return wrong < 0 && got.length > right.length ? right.length - 1 : wrong;
  }

  *#verdictOn(boards: Board[], isLoose: boolean): Asking<Verdict> {
    const { output, fault } = yield* this.#attempt(boards);
    return fault?.verdict ??
      (this.#firstWrong(boards, output, isLoose) < 0 ? "accepted" : "wrong answer");
  }

  #hasGivenUp(): boolean {
    return this.#timeoutsInARow >= MOST_TIMEOUTS_IN_A_ROW || this.#timeouts >= MOST_TIMEOUTS;
  }

  /** How many boards of an input pass. An input that is not accepted loses at least one. */
  *#passedOf(boards: Board[]): Asking<number> {
    const verdict = yield* this.#verdictOn(boards, false);
    this.#timeouts += Number(verdict === "time limit");
    this.#timeoutsInARow = verdict === "time limit" ? this.#timeoutsInARow + 1 : 0;
    if (verdict === "accepted") return boards.length;
    if (boards.length === 1) return 0;
    const { output, fault } = yield* this.#attempt(boards);
    let passed = 0;
    if (fault) {
      // One board that ends a run must not cost the marks of the others.
      const parts = testsOf(this.#problem, boards, Math.ceil(boards.length / PARTS));
      // A program that never works would otherwise be started once for each of thousands of boards.
      if (verdict !== "time limit" && (yield* this.#breaksOnEach(parts.map(([board]) => board)))) {
        return 0;
      }
      for (const part of parts) {
        if (this.#hasGivenUp()) this.#untried += part.length;
        else passed += yield* this.#passedOf(part);
        this.#forgetIfLong(part);
      }
    } else {
      const got = linesOf(output);
      const right = linesOf(outputOf(this.#problem, boards));
      passed = right.filter((line, at) => line === got[at]).length;
    }
    return Math.min(passed, boards.length - 1);
  }

  /** Whether each board, run alone, ends in a crash or a flood. */
  *#breaksOnEach(boards: Board[]): Asking<boolean> {
    for (const board of boards) {
      const { fault } = yield* this.#attempt([board]);
      this.#forgetIfLong([board]);
      if (!fault || fault.verdict === "time limit") return false;
    }
    return true;
  }

  /** A program that floods every run would otherwise fill the memory. */
  #forgetIfLong(boards: Board[]): void {
    const input = inputOf(this.#problem, boards);
    if ((this.#attempts.get(input)?.output.length ?? 0) > LONGEST_OUTPUT_SHOWN) {
      this.#attempts.delete(input);
    }
  }

  /** Runs every test, and finds the first that is not accepted and the first with a wrong answer. */
  *#mark(): Asking<{ passed: number; failed?: Board[]; wrong?: Board[] }> {
    let passed = 0;
    let failed: Board[] | undefined;
    let wrong: Board[] | undefined;
    for (const test of this.#tests) {
      if (this.#hasGivenUp()) {
        this.#untried += test.length;
        continue;
      }
      const right = yield* this.#passedOf(test);
      passed += right;
      if (right < test.length) failed ??= test;
      if (!wrong && (yield* this.#verdictOn(test, true)) !== "accepted") wrong = test;
      if (test !== failed && test !== wrong) this.#forgetIfLong(test);
    }
    return { passed, failed, wrong };
  }

  /** Names the first classic mistake that explains all of the solution's answers, if any does. */
  *#diagnose(smallest: Board[]): Asking<string | null> {
    const problem = this.#problem;
    let suspects = problem.mistakes().flatMap(({ name, forms }) =>
      forms.map((form) => ({ name, form }))
    );
    if (problem.statement.hasClosingBoard) {
      suspects.push({ name: MISSED_CLOSING, form: problem.answer });
    }
    for (const test of [smallest, ...this.#tests]) {
      const { output, fault } = yield* this.#attempt(test);
      const given = problem.answersIn(output);
      suspects = suspects.filter(({ name, form }) =>
        !fault && given.length === test.length + Number(name === MISSED_CLOSING) &&
        test.every((board, at) => problem.agrees(given[at], form(board)))
      );
      if (suspects.length === 0) return null;
    }
    return suspects[0].name;
  }

  /** Names what is wrong with an output whose answers are right. */
  *#misworded(test: Board[]): Asking<string> {
    const problem = this.#problem;
    const got = linesOf((yield* this.#attempt(test)).output);
    const isFromZero = got.length === test.length &&
      test.every((board, at) => got[at] === problem.lineFor(problem.answer(board), at));
    return isFromZero ? FROM_ZERO : WRONG_WORDING;
  }

  *judge(): Asking<Judgement> {
    const problem = this.#problem;
    const { passed, failed, wrong } = yield* this.#mark();
    const marks = { passed, total: this.#tests.flat().length, untried: this.#untried };
    if (failed === undefined) {
      const noFailure = { board: null, expected: null, got: null, mistake: null };
      const noDetails = { input: null, why: null, cause: null, errors: null };
      return { verdict: "accepted", ...noFailure, boards: passed, ...noDetails, ...marks };
    }
    // A wrong answer is reported in preference to a right answer that is wrongly worded.
    const isLoose = wrong !== undefined;
    const test = wrong ?? failed;
    const verdict = yield* this.#verdictOn(test, isLoose);
    const first = yield* this.#attempt(test);
    const suspect = Math.max(0, this.#firstWrong(test, first.output, isLoose));
    const fails = (some: Board[]): Asking<boolean> => this.#earns(verdict, some, isLoose);
    const boards = yield* shrink(problem, test, suspect, fails);
    const last = boards[boards.length - 1];
    const { output, errors, fault } = yield* this.#attempt(boards);
    const diagnosis = isLoose ? this.#diagnose(boards) : this.#misworded(test);
    return {
      verdict,
      board: rowsOf(last),
      expected: outputOf(problem, boards),
      got: output.slice(0, LONGEST_OUTPUT_SHOWN),
      mistake: fault ? null : yield* diagnosis,
      boards: boards.length,
      input: inputOf(problem, boards),
      why: problem.explain(last),
      cause: fault?.cause ?? null,
      errors: errors === "" ? null : errors,
      ...marks,
    };
  }

  *#earns(verdict: Verdict, boards: Board[], isLoose: boolean): Asking<boolean> {
    return (yield* this.#verdictOn(boards, isLoose)) === verdict;
  }
}

export function judging(
  problem: Problem,
  { count = DEFAULT_COUNT, seed = 1 }: JudgeOptions,
): Asking<Judgement> {
  const boards = [...problem.edges(), ...seededBoards(problem, seed, count)];
  return new Trial(problem, testsOf(problem, boards, BOARDS_IN_ONE_INPUT)).judge();
}
