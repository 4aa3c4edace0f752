// Names that work on values, whatever game they come from.
import { scrambled } from "../../base/random.ts";
import { bytesOf } from "../../base/text/bytes.ts";
import { fieldNamed } from "../../formats/game/scan/field_name.ts";
import { fieldText, type FieldValue } from "../../formats/record/fields.ts";
import { EVERY_FIELD } from "../parser.ts";
import {
  constant,
  derived,
  isUnknownMark,
  ofRecord,
  squareNames,
  type Squares,
  type Term,
  truthOf,
} from "../term.ts";
import type { AnyView } from "../view.ts";
import { type Call, inBoth, type Name } from "./name.ts";

function ofNumber(call: Call, compute: (number: number) => number): Term {
  const operand = call.number();
  return derived("number", [operand], (ply) => {
    const number = operand.at(ply);
    // Adding 0 turns -0 into 0.
    return number === undefined ? undefined : compute(number) + 0;
  });
}

function known(_: AnyView, call: Call): Term {
  const operand = call.operand();
  const term = derived("boolean", [operand], (ply) => {
    const value = operand.at(ply);
    return value !== undefined &&
      !(operand.type === "field" && typeof value === "string" && isUnknownMark(value));
  });
  return { ...term, isMeasured: undefined };
}

/** Fifteen digits hide the error of binary fractions, so that 1.005 rounds as it is written. */
function round(_: AnyView, call: Call): Term {
  const scale = 10 ** (call.count > 1 ? call.integer(-9, 9, 1) : 0);
  return ofNumber(call, (number) => {
    const scaled = Math.abs(number) * scale;
    const whole = Math.round(scale === 1 ? scaled : Number(scaled.toPrecision(15)));
    return Math.sign(number) * (scale < 1 ? whole * Math.round(1 / scale) : whole / scale);
  });
}

function joinedText(view: AnyView, call: Call): Term {
  const operands = call.operands();
  const textAt = ({ type, at }: Term, ply: number): string => {
    const value = at(ply) ?? "";
    return type === "set" && value
      ? squareNames(value as Squares, view).join(" ")
      : fieldText(value);
  };
  return derived("text", operands, (ply) => operands.map((term) => textAt(term, ply)).join(""));
}

/** The part is a field, so that it is a number where it looks like one. */
function extract(_: AnyView, call: Call): Term {
  const operand = call.operand();
  const pattern = call.pattern(1);
  if (operand.type === "set") throw call.refuse("extract takes text, not a set of squares");
  return derived("field", [operand], (ply) => {
    const value = operand.at(ply);
    const match = value === undefined ? null : pattern.exec(fieldText(value));
    return match?.slice(1).find((group) => group !== undefined) ?? match?.[0];
  });
}

/** FNV-1a of the value's text in UTF-8, and then MurmurHash3's finalizer. Users' splits rest on it, so it never changes. */
function hash(view: AnyView, call: Call): Term {
  const operand = call.operand();
  const text = joinedText(view, call) as Term<"text">;
  return derived("number", [operand], (ply) => {
    if (operand.at(ply) === undefined) return undefined;
    let word = 0x811c9dc5;
    for (const byte of bytesOf(text.at(ply) ?? "")) word = Math.imul(word ^ byte, 0x01000193);
    return scrambled(word) >>> 0;
  });
}

/** Each field by its name, the first of any repeats. */
function everyField({ context }: AnyView): Term {
  return ofRecord("field", () => {
    const { record } = context;
    const fields = new Map<string, FieldValue>();
    const pairs = [...record.game?.allTags() ?? [], ...record.fields?.others(true) ?? []];
    for (const [name, text] of pairs) {
      if (!fields.has(name)) fields.set(name, record.field(fieldNamed(name)) ?? text);
    }
    return [...fields];
  });
}

/** Two branches of different types give a field, whose type depends on its value. */
function choose(_: AnyView, call: Call): Term {
  const operands = call.operands();
  const [test, one, other] = operands;
  const passes = truthOf(test);
  if ((one.type === "set") !== (other.type === "set")) {
    throw call.refuse("if gives a set of squares in both cases or in neither");
  }
  const type = one.type === other.type ? one.type : "field";
  const term = derived(type, operands, (ply) => (passes(ply) ? one : other).at(ply));
  return { ...term, isMeasured: undefined };
}

export const valueNames = (): Name[] => [
  inBoth("true", "to compare a field with", () => constant("boolean", true)),
  inBoth("false", "likewise", () => constant("boolean", false)),
  inBoth("known(X)", "X is not missing", known),
  inBoth("if(TEST, A, B)", "A where the test passes, or else B", choose),
  inBoth("abs(X)", "the absolute value", (_, call) => ofNumber(call, Math.abs)),
  inBoth("floor(X)", "the whole number at or below it", (_, call) => ofNumber(call, Math.floor)),
  inBoth("round(X[, DIGITS])", "the nearest number; a half goes away from 0", round),
  inBoth("hash(X)", "a number below 2^32 that X's text decides, the same in every release", hash),
  inBoth(EVERY_FIELD, "as a column of table, every field", everyField),
  inBoth("text(X, ...)", "the values joined into one text", joinedText),
  inBoth(
    "extract(TEXT, /regex/)",
    "the pattern's first group, or else all that it matches",
    extract,
  ),
];
