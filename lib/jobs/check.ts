import {
  CHECK_NAMES,
  describeKings,
  findCheckers,
  inspectKings,
  ODD_KINGS,
} from "../chess/check.ts";
import { SQUARE_NAMES, SquareSet } from "../chess/square_set.ts";
import type { ChessState } from "../chess/state.ts";
import { statusOf } from "../chess/status.ts";
import { VERDICTS } from "../contest/verdict.ts";
import { chessKit } from "../decode/chess_kit.ts";
import { writeChessFen } from "../notation/write_fen.ts";
import type { InputRecord } from "../record/record.ts";
import { Phrase } from "../text/byte_buffer.ts";
import { Answers, type AnswerSpec } from "./answers.ts";
import { eachPosition, type Job, type Task } from "./job.ts";
import type { Ledger } from "./ledger.ts";

const GAME = new Phrase("Game #");
const ENDINGS = VERDICTS.map((verdict) => new Phrase(`: ${verdict}\n`));

const CHECK_FIELDS = CHECK_NAMES.map((name) =>
  new Phrase(`,"check":${JSON.stringify(name)},"checkers":[`)
);
const QUOTED_SQUARES = SQUARE_NAMES.map((name) => `"${name}"`);
const STATUS_FIELD = new Phrase('],"status":"');
const FEN_FIELD = new Phrase('","fen":"');
const OBJECT_END = new Phrase('"}\n');

function start(spec: AnswerSpec, ledger: Ledger<never>): Task {
  const { out } = ledger, answers = new Answers(spec, ledger), checkers = new SquareSet();

  function writeLine(sides: number, record: InputRecord, ply: number): void {
    if (answers.needsLabel(record)) return answers.line(record, ply, VERDICTS[sides]);
    out.phrase(GAME);
    out.integer(record.index);
    out.phrase(ENDINGS[sides]);
  }

  function writeFields(state: ChessState, sides: number): void {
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

  function warnOfKings(state: ChessState, { line }: InputRecord): void {
    const rule =
      "here and on later boards, a missing king is not in check and any attacked king counts";
    ledger.warnOnce("odd kings", line, () => `${describeKings(state)}; ${rule}`);
  }

  function visit(state: ChessState, record: InputRecord, ply: number): void {
    const findings = inspectKings(state), sides = findings & ~ODD_KINGS;
    if (findings !== sides) warnOfKings(state, record);
    if (answers.isJson !== true) return writeLine(sides, record, ply);
    answers.startObject(record, ply);
    writeFields(state, sides);
  }

  return {
    kits: { chess: chessKit },
    readsNumbers: true,
    writesProse: !answers.isJson,
    answer: eachPosition(spec.plies, visit),
  };
}

export const job: Job<AnswerSpec> = { url: import.meta.url, start };
