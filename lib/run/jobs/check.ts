import { Phrase } from "../../base/text/byte_buffer.ts";
import { describeKings, inspectKings, ODD_KINGS } from "../../chess/check.ts";
import type { ChessState } from "../../chess/state.ts";
import { VERDICTS } from "../../contest/verdict.ts";
import type { InputRecord } from "../../formats/record/record.ts";
import type { Task } from "../../formats/record/task.ts";
import { Answers, type AnswerSpec, answerSpecOf } from "./answers.ts";
import type { Job } from "./job.ts";
import type { Ledger } from "./ledger.ts";

const GAME = new Phrase("Game #");
const ENDINGS = VERDICTS.map((verdict) => new Phrase(`: ${verdict}\n`));

/** The value of `sidesInCheck`, with a warning for the first board that has not one king a side. */
export function inspectBoard(
  state: ChessState,
  record: InputRecord,
  ledger: Ledger<never>,
): number {
  const findings = inspectKings(state);
  const sides = findings & ~ODD_KINGS;
  if (findings !== sides) warnOfKings(state, record, ledger);
  return sides;
}

function warnOfKings(state: ChessState, { line }: InputRecord, ledger: Ledger<never>): void {
  const rule =
    "here and on later boards, a missing king is not in check and any attacked king counts";
  ledger.warnOnce("odd kings", line, () => `${describeKings(state)}; ${rule}`);
}

function start(spec: AnswerSpec, ledger: Ledger<never>): Promise<Task> {
  const { out } = ledger;
  const answers = new Answers(spec, ledger);

  function writeLine(state: ChessState, record: InputRecord, ply: number): void {
    const sides = inspectBoard(state, record, ledger);
    if (answers.needsLabel(record)) return answers.line(record, ply, VERDICTS[sides]);
    out.phrase(GAME);
    out.integer(record.index);
    out.phrase(ENDINGS[sides]);
  }

  return answers.task(writeLine, { writesProse: true, ignoresNumbers: false });
}

export const job: Job<AnswerSpec> = {
  url: () => import.meta.url,
  specOf: (options) => answerSpecOf(options, "chess"),
  start,
};
