import type { FieldName } from "../game/scan/field_name.ts";

/** A tag's or cell's text, or any value of JSON. */
export type FieldValue = string | number | boolean | object;

/** What came with a position besides itself: columns, keys or EPD operations. */
export interface Fields {
  value(name: FieldName): FieldValue | undefined;
  /** Those that gave the record neither its position nor its moves, in their order. */
  others(): [name: string, value: string][];
}

export function fieldText(value: FieldValue): string {
  return typeof value === "object" ? JSON.stringify(value) : String(value);
}
