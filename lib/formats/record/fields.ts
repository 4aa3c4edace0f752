import type { FieldName } from "../game/scan/field_name.ts";

/** A tag's or cell's text, or any value of JSON. */
export type FieldValue = string | number | boolean | object;

/** What came with a position besides itself: columns, keys or EPD operations. */
export interface Fields {
  value(name: FieldName): FieldValue | undefined;
  /** In their order, without those that gave the record its position or moves, unless asked. */
  others(withRecord?: boolean): [name: string, value: string][];
}

export function fieldText(value: FieldValue): string {
  return typeof value === "object" ? JSON.stringify(value) : String(value);
}
