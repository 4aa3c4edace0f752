import { longestRoute, mostCaptures } from "../../draughts/longest_capture.ts";
import type { DraughtsState } from "../../draughts/state.ts";
import { Phrase } from "../../formats/byte_buffer.ts";
import { LF } from "../../formats/bytes.ts";
import { DRAUGHTS_READERS } from "../../formats/draughts_readers.ts";
import type { RecordInfo } from "../../formats/reading.ts";
import { Answers } from "../answers.ts";
import { SUCCESS } from "../failure.ts";
import { readPositions } from "../positions.ts";
import type { Run } from "../run.ts";

const CAPTURES_FIELD = new Phrase(',"captures":');
const PATH_FIELD = new Phrase(',"path":[');
const CAPTURED_FIELD = new Phrase('],"captured":[');
const OBJECT_END = new Phrase("]}\n");
const QUOTE = 0x22, COMMA = 0x2c;

export function run(run: Run): number {
  const { output } = run, answers = new Answers(run);

  function writeLine(state: DraughtsState, record: RecordInfo): void {
    const captures = mostCaptures(state);
    answers.startLine(record);
    output.integer(captures);
    output.byte(LF);
  }

  function writeSquares(state: DraughtsState, squares: Int32Array, count: number): void {
    for (let at = 0; at < count; at++) {
      if (at > 0) output.byte(COMMA);
      output.byte(QUOTE);
      output.text(state.variant.names[squares[at]]);
      output.byte(QUOTE);
    }
  }

  function writeObject(state: DraughtsState, record: RecordInfo): void {
    const { length, path, victims } = longestRoute(state);
    answers.startObject(record);
    output.phrase(CAPTURES_FIELD);
    output.integer(length);
    output.phrase(PATH_FIELD);
    writeSquares(state, path, length === 0 ? 0 : length + 1);
    output.phrase(CAPTURED_FIELD);
    writeSquares(state, victims, length);
    output.phrase(OBJECT_END);
  }

  readPositions(run, {
    readers: DRAUGHTS_READERS,
    draughts: answers.isJson ? writeObject : writeLine,
  });
  return SUCCESS;
}
