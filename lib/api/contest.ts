import { requireText, wrongType } from "../base/arguments.ts";
import type { Location } from "../base/errors.ts";
import { GENERATE, JUDGE } from "../base/option_table.ts";
import { Options } from "../base/options.ts";
import { listed, quoted } from "../base/printable.ts";
import type { Attempt } from "../contest/attempt.ts";
import { type Judgement, judging } from "../contest/judge.ts";
import { inputOf, outputOf, type Problem, seededBoards, testsOf } from "../contest/problem.ts";
import { PROBLEM_NAMES, type ProblemName, PROBLEMS } from "../contest/problems.ts";
import { Validator } from "../contest/validator.ts";
import { drive } from "../run/drive.ts";
import { bytesOf } from "../base/text/bytes.ts";
import { refuseOptions } from "./call_options.ts";
import type { OptionsOf } from "./options.ts";

/** Which test boards to make: `count` and `seed`, or `edges`. */
export interface GenerateOptions extends OptionsOf<"GENERATE"> {}

/** Which boards to add to the systematic set: `count` and `seed`. */
export interface JudgeOptions extends OptionsOf<"JUDGE"> {}

/** An input for a contest problem, with its right output. */
export interface ContestTest {
  /** Valid by the statement. */
  readonly input: string;
  /** What a solution must print. */
  readonly output: string;
}

/** A way in which an input breaks its problem's statement. */
export interface Violation extends Location {
  /** What is wrong there. */
  readonly reason: string;
}

function problemNamed(name: ProblemName): Problem {
  if (PROBLEM_NAMES.includes(name)) return PROBLEMS[name];
  throw new RangeError(
    `the problem is ${listed(PROBLEM_NAMES, "or")}, not ${quoted(String(name))}`,
  );
}

function readCountAndSeed(given: Options): JudgeOptions {
  return { count: given.whole("count"), seed: given.whole("seed") };
}

/**
 * The tests that `generate --out` writes: one for `"check"`, and one a board for `"jumps"`.
 *
 * @example
 * ```ts
 * import { generateTests } from "@kibitz/kibitz";
 *
 * generateTests("jumps", { count: 60, seed: 7 }).length; // 60
 * ```
 */
export function generateTests(problem: ProblemName, options: GenerateOptions = {}): ContestTest[] {
  const row = problemNamed(problem);
  const given = new Options(options, GENERATE);
  const { count = 1, seed = 1 } = readCountAndSeed(given);
  const edges = given.isOn("edges");
  given.refuseBoth("edges", "count");
  given.refuseBoth("edges", "seed");
  given.refuseUnknown();
  return testsOf(row, edges ? row.edges() : [...seededBoards(row, seed, count)], Infinity)
    .map((boards) => ({ input: inputOf(row, boards), output: outputOf(row, boards) }));
}

/**
 * Every way in which an input breaks its problem's statement. A valid one has none.
 *
 * @example
 * ```ts
 * import { validateInput } from "@kibitz/kibitz";
 *
 * validateInput("jumps", ""); // [{ line: 1, column: 1, reason: "there is no board" }]
 * ```
 */
export function validateInput(problem: ProblemName, input: string | Uint8Array): Violation[];
export function validateInput(
  problem: ProblemName,
  input: string | Uint8Array,
  extra?: unknown,
): Violation[] {
  refuseOptions(extra);
  const violations: Violation[] = [];
  const validator = new Validator(
    problemNamed(problem).statement,
    (reason, line, column = 1) => violations.push({ line, column, reason }),
  );
  validator.push(input instanceof Uint8Array ? input : bytesOf(requireText(input)));
  validator.end();
  return violations;
}

/**
 * Judges a function from a problem's input to its output: marks it, shrinks what it gets wrong, and
 * names its mistake. One that throws has crashed. There is no time limit.
 *
 * @example
 * ```ts
 * import { judge } from "@kibitz/kibitz";
 *
 * const { verdict, expected, mark } = await judge("jumps", () => "0");
 * verdict; // "wrong answer"
 * expected; // "1\n"
 * mark; // 0
 * ```
 */
export function judge(
  problem: ProblemName,
  solution: (input: string) => string | number | Promise<string | number>,
  options: JudgeOptions = {},
): Promise<Judgement> {
  if (typeof solution !== "function") throw wrongType("a function", solution);
  const given = new Options(options, JUDGE);
  const boards = readCountAndSeed(given);
  given.refuseUnknown();
  return drive(judging(problemNamed(problem), boards), async (input): Promise<Attempt> => {
    try {
      return { output: String(await solution(input)), errors: "", fault: undefined };
    } catch (error) {
      return { output: "", errors: String(error), fault: { verdict: "crash", cause: "it threw" } };
    }
  });
}
