import { DIGIT_0 } from "../../../base/text/ascii.ts";
import { lineOf } from "../../../base/text/bytes.ts";

/** The stamp of every name that does not start with three ASCII letters, digits or the like. */
export const FOREIGN_STAMP = 0;

/** A case-insensitive hash of a name's start. A look-up compares only names whose stamps are equal. */
export function nameStamp(bytes: Uint8Array, at: number): number {
  const first = bytes[at];
  const second = bytes[at + 1];
  const third = bytes[at + 2];
  if ((first | second | third) > 0x7f || Math.min(first, second, third) < DIGIT_0) {
    return FOREIGN_STAMP;
  }
  return first | (second << 8) | (third << 16) | 0x202020;
}

/** The name of a tag, column or key, made ready to be looked up in many records. */
export class FieldName {
  readonly lowerCase: string;
  readonly stamp: number;

  constructor(name: string) {
    this.lowerCase = name.toLowerCase();
    this.stamp = nameStamp(lineOf(`${this.lowerCase}  `), 0);
  }
}

const MOST_CACHED_NAMES = 1000;
const LONGEST_CACHED_NAME = 100;

/** Remembers a function's answers, since the records of a file repeat the same few names. */
export function cachedByName<Value>(compute: (name: string) => Value): (name: string) => Value {
  const cache = new Map<string, Value>();
  return (name) => {
    const known = cache.get(name);
    if (known !== undefined) return known;
    const value = compute(name);
    if (cache.size < MOST_CACHED_NAMES && name.length <= LONGEST_CACHED_NAME) {
      cache.set(name, value);
    }
    return value;
  };
}

export const fieldNamed: (name: string) => FieldName = /* @__PURE__ */ cachedByName((name) =>
  new FieldName(name)
);

export const EVENT_TAG: FieldName = /* @__PURE__ */ new FieldName("Event");
export const FEN_TAG: FieldName = /* @__PURE__ */ new FieldName("FEN");
export const GAME_TYPE_TAG: FieldName = /* @__PURE__ */ new FieldName("GameType");
export const RESULT_TAG: FieldName = /* @__PURE__ */ new FieldName("Result");
export const SET_UP_TAG: FieldName = /* @__PURE__ */ new FieldName("SetUp");
export const VARIANT_TAG: FieldName = /* @__PURE__ */ new FieldName("Variant");
