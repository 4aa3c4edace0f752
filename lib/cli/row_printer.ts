import { quoted } from "../base/printable.ts";
import { AlignedRows, csvRow, jsonRow } from "../jobs/row_text.ts";
import type { RowsSpec } from "../jobs/rows.ts";
import type { Ordering } from "../jobs/sorter.ts";
import type { QueryValue } from "../query/program.ts";
import { Failure, UsageFailure } from "./failure.ts";
import type { Output } from "./output.ts";
import { querySpec } from "./query_flags.ts";
import type { Run } from "./run.ts";
import { orderingOf, pliesOf } from "./settings.ts";

/** On a terminal, rows wait for their columns' widths, but not for long. */
const MOST_HELD_ROWS = 1000, MOST_HELD_MS = 500;

/** Prints the rows of `table` and `tally`: as JSON on request, aligned on a terminal, or else as CSV. */
export class RowPrinter {
  /** The keys of JSON rows. */
  readonly keys: readonly string[] | undefined;
  readonly isAligned: boolean;
  readonly #output: Output;
  readonly #headings: readonly string[];
  readonly #aligned = new AlignedRows();
  readonly #start = Date.now();

  constructor({ args, host, output }: Run, headings: readonly string[]) {
    this.keys = args.has("json") ? headings : undefined;
    this.isAligned = !this.keys && host.isTerminal("stdout");
    this.#output = output;
    this.#headings = headings;
    const twin = this.keys?.find((key, at) => headings.indexOf(key) < at);
    if (twin !== undefined) {
      throw new Failure(`two columns are headed ${quoted(twin)}; rename one with "as"`);
    }
  }

  printHeadings(): void {
    if (!this.keys) this.print(this.#headings);
  }

  print(values: readonly QueryValue[]): void {
    if (!this.isAligned) {
      return this.#output.text(this.keys ? jsonRow(this.keys, values) : csvRow(values));
    }
    this.#aligned.add(values);
    if (this.#aligned.heldRows >= MOST_HELD_ROWS) this.release();
  }

  releaseIfLate(): void {
    if (Date.now() - this.#start > MOST_HELD_MS) this.release();
  }

  release(): void {
    this.#output.text(this.#aligned.release());
  }
}

/** What `table` and `tally` read alike from their arguments. */
export function rowsOptions(run: Run): { spec: RowsSpec & Ordering; paths: string[] } {
  const [columns, ...paths] = run.args.operands;
  if (columns === undefined) throw new UsageFailure('name the columns, as in ".White, result"');
  return {
    spec: { ...querySpec(run), ...orderingOf(run.args), columns, plies: pliesOf(run.args) },
    paths,
  };
}
