import type { Options } from "../../base/options.ts";
import type { AnyState } from "../../formats/notation/packed_state.ts";
import type { InputRecord } from "../../formats/record/record.ts";
import type { Task } from "../../formats/record/task.ts";
import { type Goal, solveFor } from "../../solve/solve.ts";
import { Answers, type AnswerSpec, answerSpecOf } from "./answers.ts";
import type { Job } from "./job.ts";
import type { Ledger } from "./ledger.ts";

export type SolveSpec = AnswerSpec & Goal;

export function goalOf(options: Options): Goal {
  return {
    depth: options.whole("depth"),
    isCombination: options.isOn("combination"),
  };
}

function specOf(options: Options): SolveSpec {
  const goal = goalOf(options);
  const family = goal.isCombination ? "draughts" : undefined;
  return { ...answerSpecOf(options, family, family && "leave out --combination"), ...goal };
}

function start(spec: SolveSpec, ledger: Ledger<never>): Promise<Task> {
  const answers = new Answers(spec, ledger, { usualPly: 0 });

  function solve(state: AnyState, record: InputRecord, ply: number): void {
    const { solution, words } = solveFor(state, spec, ledger.onSearch);
    if (answers.isJson) answers.object(record, ply, solution);
    else answers.line(record, ply, words);
  }

  return answers.task(solve, { isSlow: true });
}

export const job: Job<SolveSpec> = { url: () => import.meta.url, specOf, start };
