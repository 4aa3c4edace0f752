// `check --json`. It needs the move generator and the FEN writer, which plain `check` does not load.
import { Phrase } from "../../base/text/byte_buffer.ts";
import { CHECK_NAMES, findCheckers } from "../../chess/check.ts";
import { SQUARE_NAMES, SquareSet } from "../../chess/square_set.ts";
import type { ChessState } from "../../chess/state.ts";
import { statusOf } from "../../chess/status.ts";
import { writeChessFen } from "../../formats/notation/write_fen.ts";
import type { InputRecord } from "../../formats/record/record.ts";
import type { Task } from "../../formats/record/task.ts";
import { Answers, type AnswerSpec, answerSpecOf } from "./answers.ts";
import { inspectBoard } from "./check.ts";
import type { Job } from "./job.ts";
import type { Ledger } from "./ledger.ts";

const CHECK_FIELDS = CHECK_NAMES.map((name) =>
  new Phrase(`,"check":${JSON.stringify(name)},"checkers":[`)
);
const QUOTED_SQUARES = SQUARE_NAMES.map((name) => `"${name}"`);
const STATUS_FIELD = new Phrase('],"status":"');
const FEN_FIELD = new Phrase('","fen":"');
const OBJECT_END = new Phrase('"}\n');

function start(spec: AnswerSpec, ledger: Ledger<never>): Promise<Task> {
  const { out } = ledger;
  const answers = new Answers(spec, ledger);
  const checkers = new SquareSet();

  function writeObject(state: ChessState, record: InputRecord, ply: number): void {
    const sides = inspectBoard(state, record, ledger);
    answers.startObject(record, ply);
    out.phrase(CHECK_FIELDS[sides]);
    if (sides !== 0) {
      for (findCheckers(state, checkers); !checkers.isEmpty;) {
        out.text(QUOTED_SQUARES[checkers.shift()]);
        if (!checkers.isEmpty) out.text(",");
      }
    }
    out.phrase(STATUS_FIELD);
    out.text(statusOf(state, sides !== 0));
    out.phrase(FEN_FIELD);
    writeChessFen(state, out);
    out.phrase(OBJECT_END);
  }

  return answers.task(writeObject);
}

export const job: Job<AnswerSpec> = {
  url: () => import.meta.url,
  specOf: (options) => answerSpecOf(options, "chess"),
  start,
};
