// Decodes a command's inputs, and hands their positions to it.
import { COLORS, sideOf } from "../board/color.ts";
import { ParseError } from "../board/errors.ts";
import { Decoder } from "../formats/decoder.ts";
import { type DecodeOptions, type Plies, resolveNames } from "../formats/options.ts";
import type { Readers, Sink } from "../formats/reading.ts";
import { UsageFailure } from "./failure.ts";
import { Files } from "./files.ts";
import type { Run } from "./run.ts";

export interface Job extends Partial<Pick<Sink, "chess" | "draughts" | "endRecord">> {
  /** Where they read both games, the input or `--rules` decides. */
  readonly readers: Readers;
  /** By default `--every-move` decides. */
  readonly plies?: Plies;
  /** By default all operands are files. */
  readonly paths?: readonly string[];
  /** For jobs that may spend long on one record: each answer goes out at once. */
  readonly isSlow?: boolean;
}

function decodeOptions({ args }: Run, job: Job): DecodeOptions {
  const turn = args.choice("turn", [...COLORS, "w", "b"]);
  try {
    return {
      ...resolveNames(job.readers.game, args.text("rules"), args.text("from")),
      turn: turn && sideOf(turn.startsWith("w") ? "white" : "black"),
      capitalKings: args.has("capital-kings"),
      plies: job.plies ?? (args.has("every-move") ? "moves" : "last"),
    };
  } catch (error) {
    throw error instanceof RangeError ? new UsageFailure(error.message) : error;
  }
}

function report(run: Run, { index, line, column, reason }: ParseError): void {
  if (index !== undefined && run.args.has("json") && run.args.has("keep-going")) {
    run.output.text(`${JSON.stringify({ index, line, column, error: reason })}\n`);
  }
  run.fail(`${run.place(line, column)}: ${reason}`);
}

function ignore(): void {}

export function readPositions(run: Run, job: Job): void {
  const options = decodeOptions(run, job);
  const files = new Files(run, job.paths ?? run.args.operands);
  const showProgress = (records: number): void => run.progress.update(records, () => files.share());
  const endRecord = job.endRecord ?? ignore;
  const sink: Sink = {
    chess: job.chess ?? ignore,
    draughts: job.draughts ?? ignore,
    endRecord: !job.isSlow ? endRecord : (record) => {
      endRecord(record);
      run.output.flush();
      showProgress(record.index);
    },
    error: (error) => report(run, error),
    warning: (message, line) => run.warn(message, line),
  };
  let records = 0;
  files.forEach((feed) => {
    const decoder = new Decoder(job.readers, options, sink, records);
    try {
      feed(decoder, () => showProgress(decoder.index));
    } catch (error) {
      if (!(error instanceof ParseError)) throw error;
      report(run, error);
    } finally {
      records = decoder.index;
    }
  });
}
