import { WHITE } from "../../board/color.ts";
import { RuleError } from "../../board/errors.ts";
import { LF } from "../../formats/bytes.ts";
import { writeChessFen, writeDraughtsFen } from "../../formats/fen/write.ts";
import { chessGrid, CLOSING_BOARD, draughtsGrid } from "../../formats/grid/write.ts";
import { SUCCESS } from "../failure.ts";
import { oneOf } from "../flags.ts";
import { readPositions } from "../positions.ts";
import { RecordWriter } from "../record_writer.ts";
import type { Run } from "../run.ts";

function toFen(run: Run): void {
  const { output } = run;
  readPositions(run, {
    chess(state) {
      writeChessFen(state, output);
      output.byte(LF);
    },
    draughts(state) {
      writeDraughtsFen(state, output);
      output.byte(LF);
    },
  });
}

function toGrid(run: Run): void {
  const writer = new RecordWriter(run.output);
  let hasWarned = run.args.has("turn");
  try {
    readPositions(run, {
      chess(state) {
        const grid = chessGrid(state);
        if (grid === CLOSING_BOARD) {
          throw new RuleError("an empty board would read back as the closing board");
        }
        writer.board(grid, "chess");
      },
      draughts(state, { line }) {
        if (state.turn !== WHITE && !hasWarned) {
          hasWarned = true;
          run.warn(
            "Black is to move, which a diagram does not say; read it back with --turn black",
            line,
          );
        }
        writer.board(draughtsGrid(state, run.args.has("capital-kings")), "draughts");
      },
    });
  } finally {
    writer.close();
  }
}

export function run(run: Run): number {
  if (oneOf("--to", run.args.text("to"), ["fen", "grid"]) === "fen") toFen(run);
  else toGrid(run);
  return SUCCESS;
}
