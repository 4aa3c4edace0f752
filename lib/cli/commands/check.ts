import {
  CHECK_NAMES,
  describeKings,
  findCheckers,
  inspectKings,
  ODD_KINGS,
} from "../../chess/check.ts";
import { SQUARE_NAMES } from "../../chess/square_set.ts";
import type { ChessState } from "../../chess/state.ts";
import { statusOf } from "../../chess/status.ts";
import { VERDICTS } from "../../contest/verdict.ts";
import { Phrase } from "../../formats/byte_buffer.ts";
import { CHESS_READERS } from "../../formats/chess_readers.ts";
import { writeChessFen } from "../../formats/fen/write.ts";
import type { RecordInfo } from "../../formats/reading.ts";
import { Answers } from "../answers.ts";
import { SUCCESS } from "../failure.ts";
import { readPositions } from "../positions.ts";
import type { Run } from "../run.ts";

const GAME = new Phrase("Game #");
const ENDINGS = VERDICTS.map((verdict) => new Phrase(`: ${verdict}\n`));

const CHECK_FIELDS = CHECK_NAMES.map((name) =>
  new Phrase(`,"check":${JSON.stringify(name)},"checkers":[`)
);
const QUOTED_SQUARES = SQUARE_NAMES.map((name) => `"${name}"`);
const STATUS_FIELD = new Phrase('],"status":"');
const FEN_FIELD = new Phrase('","fen":"');
const OBJECT_END = new Phrase('"}\n');

export function run(run: Run): number {
  const { output } = run, answers = new Answers(run);
  let hasWarned = false;

  function writeLine(sides: number, record: RecordInfo): void {
    if (answers.namesMove(record)) {
      answers.startLine(record);
      return output.text(`${VERDICTS[sides]}\n`);
    }
    output.phrase(GAME);
    output.integer(record.index);
    output.phrase(ENDINGS[sides]);
  }

  function writeObject(state: ChessState, sides: number, record: RecordInfo): void {
    answers.startObject(record);
    output.phrase(CHECK_FIELDS[sides]);
    if (sides !== 0) {
      for (const checkers = findCheckers(state); !checkers.isEmpty;) {
        output.text(QUOTED_SQUARES[checkers.shift()]);
        if (!checkers.isEmpty) output.text(",");
      }
    }
    output.phrase(STATUS_FIELD);
    output.text(statusOf(state, sides !== 0));
    output.phrase(FEN_FIELD);
    writeChessFen(state, output);
    output.phrase(OBJECT_END);
  }

  function warnOfKings(state: ChessState, record: RecordInfo): void {
    hasWarned = true;
    run.warn(
      `${
        describeKings(state)
      }; here and on later boards, a missing king is not in check and any attacked king counts`,
      record.line,
    );
  }

  readPositions(run, {
    readers: CHESS_READERS,
    chess(state, record) {
      const findings = inspectKings(state), sides = findings & ~ODD_KINGS;
      if (findings !== sides && !hasWarned) warnOfKings(state, record);
      if (answers.isJson === true) writeObject(state, sides, record);
      else writeLine(sides, record);
    },
  });
  return SUCCESS;
}
