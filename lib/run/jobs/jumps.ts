import { COMMA, LF, QUOTE } from "../../base/text/ascii.ts";
import { Phrase } from "../../base/text/byte_buffer.ts";
import { longestRoute, mostCaptures } from "../../draughts/longest_capture.ts";
import { Route } from "../../draughts/route.ts";
import type { DraughtsState } from "../../draughts/state.ts";
import type { InputRecord } from "../../formats/record/record.ts";
import type { Task } from "../../formats/record/task.ts";
import { Answers, type AnswerSpec, answerSpecOf } from "./answers.ts";
import type { Job } from "./job.ts";
import type { Ledger } from "./ledger.ts";

const CAPTURES_FIELD = new Phrase(',"captures":');
const PATH_FIELD = new Phrase(',"path":[');
const CAPTURED_FIELD = new Phrase('],"captured":[');
const OBJECT_END = new Phrase("]}\n");

/** Here `path` is the capture's, so the input's name goes under this key. */
const PATH_KEY = "file";

function start(spec: AnswerSpec, ledger: Ledger<never>): Promise<Task> {
  const { out } = ledger;
  const answers = new Answers(spec, ledger, { pathKey: PATH_KEY });
  const route = new Route();

  function writeLine(state: DraughtsState, record: InputRecord, ply: number): void {
    const captures = mostCaptures(state);
    answers.startLine(record, ply);
    out.integer(captures);
    out.byte(LF);
  }

  function writeSquares(state: DraughtsState, squares: Int32Array, count: number): void {
    for (let at = 0; at < count; at++) {
      if (at > 0) out.byte(COMMA);
      out.byte(QUOTE);
      out.text(state.variant.names[squares[at]]);
      out.byte(QUOTE);
    }
  }

  function writeObject(state: DraughtsState, record: InputRecord, ply: number): void {
    const { length, path, victims } = longestRoute(state, route);
    answers.startObject(record, ply);
    out.phrase(CAPTURES_FIELD);
    out.integer(length);
    out.phrase(PATH_FIELD);
    writeSquares(state, path, length === 0 ? 0 : length + 1);
    out.phrase(CAPTURED_FIELD);
    writeSquares(state, victims, length);
    out.phrase(OBJECT_END);
  }

  return answers.task(spec.isJson ? writeObject : writeLine, { writesProse: true });
}

export const job: Job<AnswerSpec> = {
  url: () => import.meta.url,
  pathKey: PATH_KEY,
  specOf: (options) => answerSpecOf(options, "draughts"),
  start,
};
