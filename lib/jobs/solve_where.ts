// `solve` with a query. It is a job of its own so that plain `solve` loads no query language.
import type { Plies } from "../game/replay/plies.ts";
import type { Task } from "../record/task.ts";
import type { Settings } from "../settings/settings.ts";
import { Answers } from "./answers.ts";
import { Queries, type QuerySpec } from "./queries.ts";
import { chosenTask } from "./chosen.ts";
import type { Job } from "./job.ts";
import type { Ledger } from "./ledger.ts";
import { solver, type SolveSpec } from "./solve.ts";

export interface SolveWhereSpec extends Omit<SolveSpec, "plies">, QuerySpec {
  /** Without them, the test chooses. */
  readonly plies: Plies | undefined;
}

function start(spec: SolveWhereSpec, ledger: Ledger<never>, settings: Settings): Task {
  // An answer names its game and ply, since the test may have passed over others.
  const answers = new Answers({ ...spec, plies: "all" }, ledger);
  const queries = new Queries(spec, ledger, settings);
  const task = chosenTask(queries, spec.plies, 0, solver(spec, answers, ledger));
  return { ...task, ignoresNumbers: false, isSlow: true };
}

export const job: Job<SolveWhereSpec> = { url: import.meta.url, start };
