import { MAX_PERFT_DEPTH } from "../../board/limits.ts";
import { requirePlayable } from "../../chess/check.ts";
import { applyMove } from "../../chess/move.ts";
import { chessPerft } from "../../chess/perft.ts";
import { listChessMoves, writeUci } from "../../chess/write_move.ts";
import { findLegalMoves } from "../../draughts/legal_moves.ts";
import { MoveList } from "../../draughts/move_list.ts";
import { draughtsPerft } from "../../draughts/perft.ts";
import { describeDraughtsMoves } from "../../draughts/write_move.ts";
import { ALL_READERS } from "../../formats/all_readers.ts";
import type { RecordInfo } from "../../formats/reading.ts";
import { Answers } from "../answers.ts";
import { SUCCESS } from "../failure.ts";
import { wholeNumber } from "../flags.ts";
import { readPositions } from "../positions.ts";
import type { Run } from "../run.ts";

/** From this depth on, a count takes longer than a write. */
const SLOW_DEPTH = 3;

export function run(run: Run): number {
  const answers = new Answers(run), divides = run.args.has("divide");
  const [depthText, ...paths] = run.args.operands;
  const depth = wholeNumber("the depth", depthText, Number(divides), MAX_PERFT_DEPTH);

  function writeTotal(record: RecordInfo, nodes: number): void {
    if (answers.isJson) answers.object(record, { depth, nodes });
    else answers.line(record, String(nodes));
  }

  function writeParts(record: RecordInfo, divide: { move: string; nodes: number }[]): void {
    const nodes = divide.reduce((sum, part) => sum + part.nodes, 0);
    if (answers.isJson) return answers.object(record, { depth, nodes, divide });
    for (const part of divide) answers.line(record, `${part.move}: ${part.nodes}`);
    writeTotal(record, nodes);
  }

  readPositions(run, {
    readers: ALL_READERS,
    paths,
    isSlow: depth >= SLOW_DEPTH,
    chess(state, record) {
      requirePlayable(state);
      if (!divides) return writeTotal(record, chessPerft(state, depth));
      const parts = listChessMoves(state).map((move) => {
        const next = state.clone();
        applyMove(next, move);
        return { move: writeUci(state, move), nodes: chessPerft(next, depth - 1) };
      });
      writeParts(record, parts);
    },
    draughts(state, record) {
      if (!divides) return writeTotal(record, draughtsPerft(state, depth));
      const moves = findLegalMoves(state, new MoveList());
      const parts = describeDraughtsMoves(state.variant, moves).map(({ move, description }) => {
        const next = state.clone();
        moves.apply(move, next);
        return { move: description.pdn, nodes: draughtsPerft(next, depth - 1) };
      });
      writeParts(record, parts);
    },
  });
  return SUCCESS;
}
