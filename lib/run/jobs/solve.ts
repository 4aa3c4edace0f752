import type { Options } from "../../base/options.ts";
import type { Plies } from "../../formats/game/replay/plies.ts";
import type { AnyState } from "../../formats/notation/packed_state.ts";
import type { InputRecord } from "../../formats/record/record.ts";
import type { Task } from "../../formats/record/task.ts";
import { type Goal, solveFor } from "../../solve/solve.ts";
import { Answers } from "./answers.ts";
import { eachPosition, type Job, pliesOf, type QuerySpec, querySpecOf } from "./job.ts";
import type { Ledger } from "./ledger.ts";

export interface SolveSpec extends QuerySpec, Goal {
  readonly isJson: boolean;
  /** Without them, the test chooses, or else a game is solved at its start. */
  readonly plies: Plies | undefined;
}

export function goalOf(options: Options): Goal {
  return {
    depth: options.whole("depth"),
    isCombination: options.isOn("combination"),
  };
}

function specOf(options: Options): SolveSpec {
  const goal = goalOf(options);
  const query = goal.isCombination
    ? querySpecOf(options, "draughts", "leave out --combination")
    : querySpecOf(options);
  return { ...query, ...goal, isJson: options.isOn("json"), plies: pliesOf(options) };
}

async function start(spec: SolveSpec, ledger: Ledger<never>): Promise<Task> {
  const hasQuery = spec.tests.length > 0 || spec.player !== undefined || spec.book !== undefined;
  // A test may pass over games and plies, so its answers name theirs.
  const plies = hasQuery ? "all" : spec.plies ?? 0;
  const answers = new Answers({ ...spec, plies }, ledger);

  function solve(state: AnyState, record: InputRecord, ply: number): void {
    const { solution, words } = solveFor(state, spec, ledger.onSearch);
    if (answers.isJson) answers.object(record, ply, solution);
    else answers.line(record, ply, words);
  }

  if (!hasQuery) return { ...answers.promises, isSlow: true, answer: eachPosition(plies, solve) };
  // A plain run does not load the query language.
  const { Queries } = await import("./queries.ts");
  const { chosenTask } = await import("./rows.ts");
  const task = chosenTask(new Queries(spec, ledger), spec.plies, 0, solve);
  return { ...task, ignoresNumbers: false, isSlow: true };
}

export const job: Job<SolveSpec> = { url: () => import.meta.url, specOf, start };
