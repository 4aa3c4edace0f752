import type { Options } from "../../base/options.ts";
import type { AnyState } from "../../formats/notation/packed_state.ts";
import type { InputRecord } from "../../formats/record/record.ts";
import type { Task } from "../../formats/record/task.ts";
import { type Goal, isOpenEndgame, solveFor } from "../../solve/solve.ts";
import { Answers, type AnswerSpec, answerSpecOf } from "./answers.ts";
import type { Job } from "./job.ts";
import type { Ledger } from "./ledger.ts";

export type SolveSpec = AnswerSpec & Goal;

export function goalOf(options: Options): Goal {
  options.refuseBoth("exact", "depth");
  options.refuseBoth("exact", "combination");
  return {
    depth: options.whole("depth"),
    isCombination: options.isOn("combination"),
    isExact: options.isOn("exact"),
  };
}

function specOf(options: Options): SolveSpec {
  const goal = goalOf(options);
  const flag = goal.isExact ? "--exact" : goal.isCombination ? "--combination" : undefined;
  return { ...answerSpecOf(options, flag && "draughts", flag && `leave out ${flag}`), ...goal };
}

const EXACT_ADVICE = "with so few pieces, --exact tells a win from a draw";

function start(spec: SolveSpec, ledger: Ledger<never>): Promise<Task> {
  const answers = new Answers(spec, ledger, { usualPly: 0 });

  function solve(state: AnyState, record: InputRecord, ply: number): void {
    const { solution, words, answer } = solveFor(state, spec, ledger.onSearch);
    if (!spec.isExact && answer.keys.length === 0 && isOpenEndgame(state)) {
      ledger.warnOnce("exact verdicts", record.line, () => EXACT_ADVICE);
    }
    if (answers.isJson) answers.object(record, ply, solution);
    else answers.line(record, ply, words);
  }

  return answers.task(solve, { isSlow: true, buildsTables: spec.isExact });
}

export const job: Job<SolveSpec> = { url: () => import.meta.url, specOf, start };
