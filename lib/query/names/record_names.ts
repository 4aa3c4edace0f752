import { COLORS } from "../../base/color.ts";
import { FieldName } from "../../formats/game/scan/field_name.ts";
import { fieldText } from "../../formats/record/fields.ts";
import { readDate } from "../dates.ts";
import { sourceNamed, swappedResult } from "../field_term.ts";
import { isUnknownMark, ofFields, ofRecord, type Term } from "../term.ts";
import type { AnyView } from "../view.ts";
import { inBoth, type Name } from "./name.ts";

const DATE_FIELDS = [
  /* @__PURE__ */ new FieldName("Date"),
  /* @__PURE__ */ new FieldName("UTCDate"),
];

function dateOf({ context }: AnyView): string | undefined {
  for (const name of DATE_FIELDS) {
    const text = fieldText(context.record.field(name) ?? "");
    const date = readDate(text);
    if (date?.iso) return date.iso;
    if (!date && !isUnknownMark(text)) sourceNamed("date", context).onMisfit(text, "date");
  }
}

function numbered(usage: "index" | "line", help: string): Name {
  return inBoth(usage, help, ({ context }, call) => {
    call.needs("numbers");
    return ofRecord("number", () => context.record[usage]);
  });
}

function result({ context, isSwapped }: AnyView): string | undefined {
  const result = context.result();
  return result && isSwapped ? swappedResult(result) : result;
}

function winner(view: AnyView): Term {
  const at = view.remembered(() => {
    const side = view.context.winner();
    return side === undefined ? undefined : COLORS[side ^ Number(view.isSwapped)];
  });
  return { ...ofRecord("text", at), source: sourceNamed("winner", view.context) };
}

export const recordNames = (): Name[] => [
  numbered("index", "its number, from 1"),
  numbered("line", "the line where it starts"),
  inBoth(
    "path",
    "its file, unless it was piped in",
    ({ context }) => ofRecord("text", () => context.path),
  ),
  inBoth(
    "variation",
    "0 in the main line, and then counting up",
    ({ context }) => ofRecord("number", () => context.record.replay.variation),
  ),
  inBoth(
    "plies",
    "how many half-moves its main line has",
    (view) => ofRecord("number", view.remembered(() => view.context.record.replay.countPlies())),
  ),
  inBoth(
    "result",
    '"1-0", "0-1", "1/2-1/2", after a forfeit "1/2-0", "0-1/2" or "0-0", or missing',
    (view) => ofRecord("text", view.remembered(() => result(view))),
  ),
  inBoth("winner", '"white", "black" or missing', winner),
  inBoth("date", 'Date or else UTCDate, as "2020-03-04" or as far as it is known', (view) => ({
    ...ofFields("field", view.remembered(() => dateOf(view))),
    source: sourceNamed("date", view.context),
  })),
  inBoth("month", 'its year and month, as "2020-03"', (view) => ({
    ...ofFields("field", view.remembered(() => /^\d+-\d+/.exec(dateOf(view) ?? "")?.[0])),
    source: sourceNamed("month", view.context),
  })),
  inBoth(
    "year",
    "the year of that date",
    (view) => ofFields("number", view.remembered(() => parseInt(dateOf(view) ?? "") || undefined)),
  ),
];
