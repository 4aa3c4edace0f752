import { describeChessMove, listChessMoves, writeSan, writeUci } from "../../chess/write_move.ts";
import { findLegalMoves } from "../../draughts/legal_moves.ts";
import { MoveList } from "../../draughts/move_list.ts";
import { describeDraughtsMoves } from "../../draughts/write_move.ts";
import { ALL_READERS } from "../../formats/all_readers.ts";
import { CHESS_READERS } from "../../formats/chess_readers.ts";
import { Answers } from "../answers.ts";
import { SUCCESS } from "../failure.ts";
import { readPositions } from "../positions.ts";
import type { Run } from "../run.ts";

export function run(run: Run): number {
  const answers = new Answers(run), list = new MoveList();
  const writeMove = run.args.has("uci") ? writeUci : writeSan;
  readPositions(run, {
    readers: run.args.has("uci") ? CHESS_READERS : ALL_READERS,
    chess(state, record) {
      const moves = listChessMoves(state);
      if (answers.isJson) {
        answers.object(record, { moves: moves.map((move) => describeChessMove(state, move)) });
      } else answers.line(record, moves.map((move) => writeMove(state, move)).join(" "));
    },
    draughts(state, record) {
      const moves = describeDraughtsMoves(state.variant, findLegalMoves(state, list))
        .map(({ description }) => description);
      if (answers.isJson) answers.object(record, { moves });
      else answers.line(record, moves.map(({ pdn }) => pdn).join(" "));
    },
  });
  return SUCCESS;
}
