// Tests a solution, shrinks what it gets wrong, and names its mistake. It runs nothing itself.
import { Random } from "../base/random.ts";
import type { Asking, Attempt, Verdict } from "./attempt.ts";
import { type Board, rowsOf } from "./board.ts";
import { type Group, markOf } from "./marks.ts";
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
  /** From 0 to 100. A slip of format costs 5, once, and any other fault at least 10. */
  readonly mark: number;
  /** The boards of each group that it got right, in any wording. The last, `format`, is one test. */
  readonly groups: readonly {
    /** What the group tests. */
    readonly name: string;
    /** How many of its tests were passed. */
    readonly passed: number;
    /** How many tests it has. */
    readonly total: number;
  }[];
}

/** Which boards to add to the systematic set. */
interface ExtraBoards {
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

/** Counts of the boards of an input. */
interface Score {
  /** Answered as the statement asks. */
  passed: number;
  /** Answered rightly, in any wording. */
  right: number;
  untried: number;
}

function noScore(untried = 0): Score {
  return { passed: 0, right: 0, untried };
}

function sumOf(scores: readonly Score[]): Score {
  const sum = noScore();
  for (const { passed, right, untried } of scores) {
    sum.passed += passed;
    sum.right += right;
    sum.untried += untried;
  }
  return sum;
}

/** How many items are as expected. A surplus costs one. */
function matches<Item>(got: readonly Item[], expected: readonly Item[]): number {
  const same = expected.filter((item, at) => item === got[at]).length;
  return Math.min(same, expected.length - Number(got.length > expected.length));
}

class Trial {
  readonly #problem: Problem;
  readonly #tests: Board[][];
  readonly #attempts = new Map<string, Attempt>();
  readonly #scores = new Map<Board[], Score>();
  #timeouts = 0;
  #timeoutsInARow = 0;
  #hasSlipped = false;
  /** The first input that is not accepted. */
  #failed: Board[] | undefined;
  /** The first input whose fault is more than its wording. */
  #wrong: Board[] | undefined;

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
      ? [problem.answersIn(output, boards.length), boards.map(problem.answer)]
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

  /** Scores a run that ended well, and notes whether it words its answers wrongly. */
  #scoreOutput(boards: Board[], output: string): Score {
    const problem = this.#problem;
    const lines = linesOf(output);
    const given = problem.answersIn(output, boards.length);
    const worded = given.map((answer, at) => problem.lineFor(answer, at + 1));
    this.#hasSlipped ||= given.length > 0 && lines.join("\n") !== worded.join("\n");
    // Answering the closing board must not cost every board that is run alone.
    const counted = boards.length === 1 ? given.slice(0, 1) : given;
    return {
      passed: matches(lines, linesOf(outputOf(problem, boards))),
      right: matches(counted, boards.map(problem.answer)),
      untried: 0,
    };
  }

  /** A run that ends badly loses all of its boards, or if it may be split, at least one. */
  *#score(boards: Board[], maySplit: boolean): Asking<Score> {
    const { output, fault } = yield* this.#attempt(boards);
    const isLate = fault?.verdict === "time limit";
    this.#timeouts += Number(isLate);
    this.#timeoutsInARow = isLate ? this.#timeoutsInARow + 1 : 0;
    if (!fault) return this.#scoreOutput(boards, output);
    if (boards.length === 1 || !maySplit) return noScore();
    // One board that ends a run must not cost the marks of the others.
    const parts = testsOf(this.#problem, boards, Math.ceil(boards.length / PARTS));
    // A program that never works would otherwise be started once for each of thousands of boards.
    if (!isLate && (yield* this.#breaksOnEach(parts.map(([board]) => board)))) return noScore();
    const scores: Score[] = [];
    for (const part of parts) {
      scores.push(this.#hasGivenUp() ? noScore(part.length) : yield* this.#score(part, true));
      this.#forgetIfLong(part);
    }
    const { passed, right, untried } = sumOf(scores);
    const most = boards.length - 1;
    return { passed: Math.min(passed, most), right: Math.min(right, most), untried };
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

  /** Scores each input that has no score yet, with a fresh allowance of timeouts. */
  *#runAll(runs: readonly Board[][], maySplit: boolean): Asking<void> {
    this.#timeouts = 0;
    this.#timeoutsInARow = 0;
    for (const run of runs.filter((run) => !this.#scores.has(run))) {
      if (this.#hasGivenUp()) {
        this.#scores.set(run, noScore(run.length));
        continue;
      }
      const score = yield* this.#score(run, maySplit);
      this.#scores.set(run, score);
      if (score.passed < run.length) this.#failed ??= run;
      if (score.right < run.length) this.#wrong ??= run;
      if (run !== this.#failed && run !== this.#wrong) this.#forgetIfLong(run);
    }
  }

  #scoreOf(runs: readonly Board[][]): Score {
    return sumOf(runs.map((run) => this.#scores.get(run) ?? noScore()));
  }

  #marksOf(groups: readonly Group[]): Pick<Judgement, "mark" | "groups"> {
    const results = groups.map(({ name, weight, runs }) => ({
      name,
      weight,
      answers: runs.flat().map(this.#problem.answer),
      passed: this.#scoreOf(runs).right,
    }));
    const hasSlipped = this.#wrong ? this.#hasSlipped : this.#failed !== undefined;
    const isWellFormed = !hasSlipped && results.some(({ passed }) => passed > 0);
    return {
      mark: markOf(results, isWellFormed),
      groups: [
        ...results.map(({ name, passed, answers }) => ({ name, passed, total: answers.length })),
        { name: "format", passed: Number(isWellFormed), total: 1 },
      ],
    };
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
      const given = problem.answersIn(output, test.length);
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
    const groups = problem.groups(this.#tests);
    yield* this.#runAll(this.#tests, true);
    // The groups' own runs are not split, since some are there to test their length.
    yield* this.#runAll(groups.flatMap(({ runs }) => runs), false);
    const failed = this.#failed;
    const wrong = this.#wrong;
    const total = this.#tests.flat().length;
    const score = this.#scoreOf(this.#tests);
    const passed = Math.min(score.passed, failed ? total - 1 : total);
    const marks = { passed, total, untried: score.untried, ...this.#marksOf(groups) };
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
    const most = verdict === "time limit" ? 1 : BOARDS_IN_ONE_INPUT;
    const boards = yield* shrink(problem, test, suspect, most, fails);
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
  { count = DEFAULT_COUNT, seed = 1 }: ExtraBoards,
): Asking<Judgement> {
  const boards = [...problem.edges(), ...seededBoards(problem, seed, count)];
  // The systematic set has long stretches of one answer, which would hide state that is carried over.
  const mixed = problem.statement.hasClosingBoard ? new Random(seed).shuffled(boards) : boards;
  return new Trial(problem, testsOf(problem, mixed, BOARDS_IN_ONE_INPUT)).judge();
}
