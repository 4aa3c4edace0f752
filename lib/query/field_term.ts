// A field in a query: how it is looked up, and what is said of the values that did not fit.
import { quoted } from "../base/printable.ts";
import { FieldName } from "../formats/game/scan/field_name.ts";
import type { FieldValue } from "../formats/record/fields.ts";
import type { InputRecord } from "../formats/record/record.ts";
import { readDate } from "./dates.ts";
import { type FieldSource, ofFields, type Term } from "./term.ts";
import type { QueryContext } from "./context.ts";
import type { AnyView } from "./view.ts";

function otherColor(word: string): string {
  const other = word.toLowerCase() === "white" ? "black" : "white";
  return word[0] === word[0].toLowerCase() ? other : other[0].toUpperCase() + other.slice(1);
}

function swappedColors(text: string): string {
  return text.replace(/white|black/gi, otherColor);
}

export function swappedResult(result: string): string {
  if (result === "1/2") return result;
  return result.replace(/^(1\/2|\d+|[-+])( ?[-:/] ?)(1\/2|\d+|[-+])$/, "$3$2$1");
}

/** The names that a field is looked up by. Tags have no separators, so `white_id` also finds `WhiteId`. */
export function spellingsOf(written: string): FieldName[] {
  const name = new FieldName(written);
  const joined = new FieldName(written.replace(/[^\p{L}\p{N}]/gu, ""));
  return joined.lowerCase === name.lowerCase || joined.lowerCase === "" ? [name] : [name, joined];
}

export function fieldReader(written: string): (record: InputRecord) => FieldValue | undefined {
  const [name, joined] = spellingsOf(written);
  if (joined === undefined) return (record) => record.field(name);
  return (record) => record.field(name) ?? record.field(joined);
}

const WANTED = { number: "a number", date: "a date", text: "text", boolean: "true or false" };

function remedy(label: string, text: string, wanted: keyof typeof WANTED): string {
  if (wanted === "date") return 'dates are read with the year first, as in "2020-03-04"';
  if (wanted === "text") return "it is a number, so compare it with one";
  if (readDate(text)) return `compare a date with one in quotes, as in ${label} >= "2020-03"`;
  return `test it as text, as in ${label} == ${quoted(text)}`;
}

function misfitWarning(label: string, text: string, wanted: keyof typeof WANTED): string {
  const problem = `${label} is used as ${WANTED[wanted]}, but met ${quoted(text)}`;
  return `${problem}, which fails every test; ${remedy(label, text, wanted)}`;
}

/** `label` is the field as a query spells it. */
export function sourceNamed(label: string, context: QueryContext): FieldSource {
  return {
    isDate: /date|^month$/i.test(label),
    isRound: /^\.round$/i.test(label),
    onMisfit: (text, wanted) =>
      context.warn(`${label} as ${wanted}`, () => misfitWarning(label, text, wanted)),
  };
}

export function fieldTerm(written: string, { context, isSwapped }: AnyView): Term {
  const name = isSwapped ? swappedColors(written) : written;
  const read = fieldReader(name);
  const swap = isSwapped &&
    (/^result$/i.test(name) ? swappedResult : /(?:^|\.)winner$/i.test(name) && swappedColors);
  const term = ofFields("field", () => {
    const value = read(context.record);
    return swap && typeof value === "string" ? swap(value) : value;
  });
  const label = /^[\w.]{1,40}$/.test(name) ? `.${name}` : `.${quoted(name)}`;
  return { ...term, source: sourceNamed(label, context) };
}
