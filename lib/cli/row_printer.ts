import type { QueryValue } from "../query/program.ts";
import { AlignedRows, jsonRow, requireDistinct, writeCsvRow } from "../run/jobs/row_text.ts";
import type { Output } from "./output.ts";
import type { Run } from "./run.ts";

/** On a terminal, rows wait for their columns' widths, but not for long. */
const MOST_HELD_ROWS = 1000;
const MOST_HELD_MS = 500;

/** Prints the rows of `table` and `tally`: as JSON on request, aligned on a terminal, or else as CSV. */
export class RowPrinter {
  /** Aligned columns have none. */
  readonly form: "csv" | "json" | undefined;
  readonly #output: Output;
  readonly #headings: readonly string[];
  readonly #aligned = new AlignedRows();
  readonly #start = Date.now();

  constructor({ args, host, output }: Run, headings: readonly string[]) {
    if (args.has("json")) this.form = "json";
    else if (!host.isTerminal("stdout")) this.form = "csv";
    if (this.form === "json") requireDistinct(headings);
    this.#output = output;
    this.#headings = headings;
  }

  printHeadings(): void {
    if (this.form !== "json") this.print(this.#headings);
  }

  print(values: readonly QueryValue[]): void {
    if (this.form === "json") return this.#output.text(jsonRow(this.#headings, values));
    if (this.form === "csv") return writeCsvRow(values, this.#output);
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
