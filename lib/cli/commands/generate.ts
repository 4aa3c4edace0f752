import { quoted } from "../../board/printable.ts";
import { sidesInCheck } from "../../chess/check.ts";
import { checkBoards } from "../../contest/check_boards.ts";
import { jumpsBoards } from "../../contest/jumps_boards.ts";
import { Random } from "../../contest/random.ts";
import type { Problem } from "../../contest/statements.ts";
import { VERDICTS } from "../../contest/verdict.ts";
import { mostCaptures } from "../../draughts/longest_capture.ts";
import { chessGrid, CLOSING_BOARD, draughtsGrid } from "../../formats/grid/write.ts";
import { SUCCESS, UsageFailure } from "../failure.ts";
import { oneOf } from "../flags.ts";
import { RecordWriter } from "../record_writer.ts";
import type { Run } from "../run.ts";

const MOST_BOARDS = 100_000_000;
const MOST_BOARDS_IN_FILES = 100_000;

interface TestCase {
  readonly board: string;
  readonly answer: string;
}

function* testCases(problem: Problem, seed: number, count: number): Generator<TestCase> {
  const chess = checkBoards(new Random(seed)), draughts = jumpsBoards(new Random(seed));
  for (let index = 1; index <= count; index++) {
    if (problem === "check") {
      const state = chess.next().value;
      yield {
        board: chessGrid(state),
        answer: `Game #${index}: ${VERDICTS[sidesInCheck(state)]}\n`,
      };
    } else {
      const state = draughts.next().value;
      yield { board: draughtsGrid(state, false), answer: `${mostCaptures(state)}\n` };
    }
  }
}

/** The pairs of files by their base names. Only the chess problem has many boards in one input. */
function filePairs(problem: Problem, seed: number, cases: TestCase[]): [string, TestCase][] {
  const name = `${problem}-seed${seed}`;
  if (problem === "jumps") {
    const digits = Math.max(3, String(cases.length).length);
    return cases.map((pair, at) => [`${name}-${String(at + 1).padStart(digits, "0")}`, pair]);
  }
  const board = [...cases.map(({ board }) => board), CLOSING_BOARD].join("\n");
  return [[name, { board, answer: cases.map(({ answer }) => answer).join("") }]];
}

/** Writes all of the files or none, so that no input is left beside another run's answer. */
function writeFiles(run: Run, folder: string, pairs: [string, TestCase][]): void {
  const created: string[] = [];
  try {
    for (const [name, { board, answer }] of pairs) {
      created.push(run.createFile(folder, `${name}.in`, board));
      created.push(run.createFile(folder, `${name}.ans`, answer));
    }
  } catch (error) {
    for (const path of created) run.host.remove(path);
    throw error;
  }
}

export function run(run: Run): number {
  const { args } = run, [name, extra] = args.operands;
  const problem = oneOf("the problem", name, ["check", "jumps"]);
  if (extra !== undefined) {
    throw new UsageFailure(`generate reads no file, but ${quoted(extra)} was given`);
  }
  const folder = args.text("out");
  const count =
    args.integer("count", 1, folder === undefined ? MOST_BOARDS : MOST_BOARDS_IN_FILES) ?? 1;
  const seed = args.integer("seed", 0, 2 ** 32 - 1) ?? 1;
  const cases = testCases(problem, seed, count);
  if (folder !== undefined) {
    writeFiles(run, folder, filePairs(problem, seed, [...cases]));
    return SUCCESS;
  }
  const writer = new RecordWriter(run.output);
  let written = 0;
  for (const { board } of cases) {
    writer.board(board, problem === "check" ? "chess" : "draughts");
    run.progress.update(++written, () => written / count);
  }
  writer.close();
  return SUCCESS;
}
