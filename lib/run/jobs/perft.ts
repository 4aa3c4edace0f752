import { MAX_PERFT_DEPTH } from "../../base/limits.ts";
import { type Options, wholeNumber } from "../../base/options.ts";
import { requirePlayable } from "../../chess/check.ts";
import { chessPerft } from "../../chess/perft.ts";
import { draughtsPerft } from "../../draughts/perft.ts";
import type { InputRecord } from "../../formats/record/record.ts";
import type { Task } from "../../formats/record/task.ts";
import { type Branch, divideChess, divideDraughts } from "../../solve/divide.ts";
import { Answers, type AnswerSpec, answerSpecOf } from "./answers.ts";
import { byFamily, type Job } from "./job.ts";
import type { Ledger } from "./ledger.ts";

export interface PerftSpec extends AnswerSpec {
  readonly depth: number;
  readonly divides: boolean;
}

/** From this depth on, a count takes longer than a write. */
const SLOW_DEPTH = 3;

function start(spec: PerftSpec, ledger: Ledger<never>): Promise<Task> {
  const answers = new Answers(spec, ledger);
  const { depth, divides } = spec;

  function write(record: InputRecord, ply: number, counted: number | Branch[]): void {
    const divide = typeof counted === "number" ? undefined : counted;
    const nodes = divide?.reduce((sum, branch) => sum + branch.nodes, 0) ?? counted;
    if (spec.isJson) return answers.object(record, ply, { depth, nodes, divide });
    for (const branch of divide ?? []) answers.line(record, ply, `${branch.move}: ${branch.nodes}`);
    answers.line(record, ply, String(nodes));
  }

  const visit = byFamily(
    (state, record, ply) => {
      requirePlayable(state);
      write(record, ply, (divides ? divideChess : chessPerft)(state, depth));
    },
    (state, record, ply) =>
      write(record, ply, (divides ? divideDraughts : draughtsPerft)(state, depth)),
  );
  return answers.task(visit, { isSlow: depth >= SLOW_DEPTH });
}

function specOf(options: Options, operand?: string): PerftSpec {
  const divides = options.isOn("divide");
  const depth = wholeNumber("the depth", operand, Number(divides), MAX_PERFT_DEPTH);
  return { ...answerSpecOf(options), depth, divides };
}

export const job: Job<PerftSpec> = { url: () => import.meta.url, hasOperand: true, specOf, start };
