import { WHITE } from "../../board/color.ts";
import { RuleError } from "../../board/errors.ts";
import { ALL_READERS } from "../../formats/all_readers.ts";
import { chessGrid, CLOSING_BOARD, draughtsGrid } from "../../formats/grid/write.ts";
import { SUCCESS } from "../failure.ts";
import { oneOf } from "../flags.ts";
import { type Job, readPositions } from "../positions.ts";
import { RecordWriter } from "../record_writer.ts";
import type { Run } from "../run.ts";

function toFen(writer: RecordWriter): Job {
  return {
    readers: ALL_READERS,
    chess: (state) => writer.chessFen(state),
    draughts: (state) => writer.draughtsFen(state),
  };
}

function toGrid(writer: RecordWriter, run: Run): Job {
  let hasWarned = run.args.has("turn");
  return {
    readers: ALL_READERS,
    chess(state) {
      const grid = chessGrid(state);
      if (grid === CLOSING_BOARD) {
        throw new RuleError("an empty board would read back as the closing board");
      }
      writer.board(grid, "chess");
    },
    draughts(state, { line }) {
      // In chess the boards are for contest programs, and who is in check stays the same.
      if (state.turn !== WHITE && !hasWarned) {
        hasWarned = true;
        run.warn(
          "Black is to move, which a diagram does not say; read it back with --turn black",
          line,
        );
      }
      writer.board(draughtsGrid(state, run.args.has("capital-kings")), "draughts");
    },
  };
}

export function run(run: Run): number {
  const format = oneOf("--to", run.args.text("to"), ["fen", "grid"]);
  const writer = new RecordWriter(run.output);
  try {
    readPositions(run, format === "fen" ? toFen(writer) : toGrid(writer, run));
  } finally {
    writer.close();
  }
  return SUCCESS;
}
