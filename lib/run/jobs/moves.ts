import type { Options } from "../../base/options.ts";
import { describeChessMove, listChessMoves, writeSan, writeUci } from "../../chess/write_move.ts";
import { findLegalMoves } from "../../draughts/legal_moves.ts";
import { MoveList } from "../../draughts/move_list.ts";
import { describeDraughtsMoves } from "../../draughts/write_move.ts";
import type { Task } from "../../formats/record/task.ts";
import { Answers, type AnswerSpec, answerSpecOf } from "./answers.ts";
import { byFamily, type Job } from "./job.ts";
import type { Ledger } from "./ledger.ts";

export interface MovesSpec extends AnswerSpec {
  readonly isUci: boolean;
}

function start(spec: MovesSpec, ledger: Ledger<never>): Promise<Task> {
  const answers = new Answers(spec, ledger);
  const list = new MoveList();
  const writeMove = spec.isUci ? writeUci : writeSan;
  const visit = byFamily((state, record, ply) => {
    const moves = listChessMoves(state);
    if (spec.isJson) {
      answers.object(record, ply, { moves: moves.map((move) => describeChessMove(state, move)) });
    } else answers.line(record, ply, moves.map((move) => writeMove(state, move)).join(" "));
  }, (state, record, ply) => {
    const moves = describeDraughtsMoves(state, findLegalMoves(state, list))
      .map(({ description }) => description);
    if (spec.isJson) answers.object(record, ply, { moves });
    else answers.line(record, ply, moves.map(({ pdn }) => pdn).join(" "));
  });
  return answers.task(visit);
}

function specOf(options: Options): MovesSpec {
  const isUci = options.isOn("uci");
  return { ...answerSpecOf(options, isUci ? "chess" : undefined, "leave out --uci"), isUci };
}

export const job: Job<MovesSpec> = { url: () => import.meta.url, specOf, start };
