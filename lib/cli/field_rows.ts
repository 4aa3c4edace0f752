import { MAX_COLUMNS, MAX_SORTED_RECORDS } from "../base/limits.ts";
import { EVERY_FIELD } from "../query/parser.ts";
import type { QueryValue } from "../query/program.ts";
import { requireRoom } from "../run/jobs/holdings.ts";
import { spreadFields } from "../run/jobs/row_text.ts";

/** Holds the rows of `table '*'`, since the headings are known only once the last record has been read. */
export class FieldRows {
  readonly #headings: readonly string[];
  readonly #place: number;
  /** Each field's place among the fields. */
  readonly #fields = new Map<string, number>();
  /** In JSON, which takes a fraction of the memory of its values. */
  readonly #rows: string[] = [];
  #characters = 0;

  constructor(headings: readonly string[]) {
    this.#headings = headings;
    this.#place = headings.indexOf(EVERY_FIELD);
  }

  add(row: readonly QueryValue[]): void {
    const fields = this.#fields;
    const cells: QueryValue[] = [];
    for (const [name, value] of spreadFields(row[this.#place], this.#headings)) {
      const column = fields.get(name) ?? fields.size;
      fields.set(name, column);
      cells[column] = value;
    }
    const text = JSON.stringify(row.with(this.#place, cells));
    this.#characters += text.length;
    requireRoom(fields.size, 0, MAX_COLUMNS, "fields");
    const what = "rows to hold for the headings, which --json does not need";
    requireRoom(this.#rows.length + 1, this.#characters, MAX_SORTED_RECORDS, what);
    this.#rows.push(text);
  }

  /** The headings, and then each row. */
  *lines(): Generator<readonly QueryValue[]> {
    const names = [...this.#fields.keys()];
    yield this.#headings.toSpliced(this.#place, 1, ...names);
    for (const text of this.#rows) {
      const row: QueryValue[] = JSON.parse(text);
      const cells = row[this.#place] as QueryValue[];
      yield row.toSpliced(this.#place, 1, ...names.map((_, column) => cells[column] ?? null));
    }
  }
}
