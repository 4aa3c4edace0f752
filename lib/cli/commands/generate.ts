import { UsageError } from "../../base/errors.ts";
import { breather } from "../../base/host/wait.ts";
import { MAX_HELD_BOARDS } from "../../base/limits.ts";
import { oneOf } from "../../base/options.ts";
import { quoted } from "../../base/printable.ts";
import type { Board } from "../../contest/board.ts";
import { inputOf, outputOf, type Problem, seededBoards, testsOf } from "../../contest/problem.ts";
import { PROBLEM_NAMES, PROBLEMS } from "../../contest/problems.ts";
import { RecordWriter } from "../../run/jobs/record_writer.ts";
import { NewFiles } from "../new_files.ts";
import { type Run, SUCCESS } from "../run.ts";

const MOST_BOARDS = 100_000_000;

async function writeFiles(
  files: NewFiles,
  name: string,
  problem: Problem,
  boards: Board[],
): Promise<void> {
  const breathe = breather();
  const tests = testsOf(problem, boards, Infinity);
  const digits = Math.max(3, String(tests.length).length);
  for (const [at, test] of tests.entries()) {
    const number = problem.statement.hasClosingBoard
      ? ""
      : `-${String(at + 1).padStart(digits, "0")}`;
    files.create(`${name}${number}.in`, inputOf(problem, test));
    files.create(`${name}${number}.ans`, outputOf(problem, test));
    await breathe();
  }
}

export async function run(run: Run): Promise<number> {
  const { args } = run;
  const [given, extra] = args.operands;
  const name = oneOf("the problem", given, PROBLEM_NAMES);
  const problem = PROBLEMS[name];
  if (extra !== undefined) {
    throw new UsageError(`generate reads no file, but ${quoted(extra)} was given`);
  }
  if (args.has("edges") && (args.has("count") || args.has("seed"))) {
    throw new UsageError("--edges is one fixed set, with no --count or --seed");
  }
  const folder = args.text("out");
  const edges = args.has("edges") ? problem.edges() : undefined;
  const count = edges?.length ??
    args.whole("count", 1, folder === undefined ? MOST_BOARDS : MAX_HELD_BOARDS) ?? 1;
  const seed = args.whole("seed") ?? 1;
  const boards = edges ?? seededBoards(problem, seed, count);
  if (folder !== undefined) {
    const files = new NewFiles(run);
    const base = `${name}-${edges ? "edges" : `seed${seed}`}`;
    const all = [...boards];
    await files.fill(() => writeFiles(files, base, problem, all));
    return SUCCESS;
  }
  const writer = new RecordWriter(run.output);
  let written = 0;
  for (const board of boards) {
    writer.board(board, problem.family);
    written++;
    run.progress.update({ records: written, share: () => written / count });
  }
  writer.close();
  return SUCCESS;
}
