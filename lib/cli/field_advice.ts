// Looks for a field that a query's unknown word may have meant.

import type { QueryError } from "../base/errors.ts";
import { InputFile } from "../base/host/input_file.ts";
import { ByteBuffer } from "../base/text/byte_buffer.ts";
import { readingOf } from "../formats/read_settings.ts";
import type { InputRecord } from "../formats/record/record.ts";
import { fieldReader } from "../query/field_term.ts";
import { UnknownName } from "../query/unknown_name.ts";
import { Enough } from "../run/jobs/ledger.ts";
import { type RunProgress, runWork } from "../run/runner.ts";
import type { Run } from "./run.ts";
import { PARTS } from "./run_job.ts";

/** The advice is worth a glance at the input, and no wait for all of it. */
const MOST_RECORDS = 50;

export async function withFieldAdvice(run: Run, error: QueryError): Promise<QueryError> {
  if (!(error instanceof UnknownName)) return error;
  const { args, host } = run;
  const read = fieldReader(error.word);
  let isFound = false;
  const answer = (record: InputRecord): void => {
    isFound = read(record) !== undefined;
    if (isFound || record.index >= MOST_RECORDS) throw new Enough();
  };

  const flush = ({ records }: RunProgress): void => {
    if (records > 0) throw new Enough();
  };
  const listener = { out: new ByteBuffer(0), give() {}, report() {}, flush };
  const [path = "-"] = args.operands;
  if (path === "-" && host.isTerminal("stdin")) return error;
  const spec = { settings: readingOf(args) };
  await runWork({ start: () => ({ answer }) }, spec, [new InputFile(host, path)], listener, {
    parts: PARTS,
  });
  return isFound ? error.withField() : error;
}
