import { MAX_LINE_BYTES } from "../../../base/limits.ts";
import type { FieldName } from "../../game/scan/field_name.ts";
import type { Fields } from "../../record/fields.ts";
import type { Input } from "../../../base/text/input.ts";

const OPERATION = /([A-Za-z]\w*)([^;"]*(?:"[^"]*"[^;"]*)*)/g;

/** Whether the text behind a FEN is EPD's operations, and not a label or further cells. */
export function isOperations(text: string): boolean {
  return /^[\s;]*[A-Za-z]\w*(?: .*)?;|^\s*;\s*[A-Za-z]\w* |^ (?:bm|am|id|dm|c\d) /.test(text);
}

/** The operations behind a FEN, as in `bm Qg6; id "WAC.001";`. */
export class Operations implements Fields {
  readonly #input: Input;
  /** Where the FEN ends. */
  start = 0;

  constructor(input: Input) {
    this.#input = input;
  }

  value({ lowerCase }: FieldName): string | undefined {
    return this.others().find(([name]) => name.toLowerCase() === lowerCase)?.[1];
  }

  others(): [string, string][] {
    const text = this.#input.textAt(this.start, MAX_LINE_BYTES);
    if (!isOperations(text)) return [];
    return [...text.matchAll(OPERATION)].map(([, name, operands]) => [
      name,
      operands.trim().replace(/^"([^"]*)"$/, "$1"),
    ]);
  }
}
