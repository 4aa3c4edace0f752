import { COLORS } from "../../base/color.ts";
import { startTimeOf } from "../../formats/decode/rows/sites.ts";
import { FieldName } from "../../formats/game/scan/field_name.ts";
import { POINTS } from "../../formats/game/scan/game_end.ts";
import { fieldText } from "../../formats/record/fields.ts";
import { DAY, readDate } from "../dates.ts";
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

const WEEKDAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];

function weekday(view: AnyView): string | undefined {
  const date = dateOf(view);
  return date?.length === 10 ? WEEKDAYS[(new Date(date).getUTCDay() + 6) % 7] : undefined;
}

/** A date may have its time behind it. */
const TIME_FIELDS = /* @__PURE__ */ ["UTCTime", "StartTime", "Time", "Date"].map((name) =>
  new FieldName(name)
);

function hour({ context: { record } }: AnyView): number | undefined {
  for (const name of TIME_FIELDS) {
    const text = fieldText(record.field(name) ?? "").trim();
    const date = readDate(name.lowerCase === "date" ? text : `2000-01-01 ${text}`);
    if (date?.hasTime) return Math.floor(date.first % DAY / 3600);
  }
  return record.fields && startTimeOf(record.fields)?.getUTCHours();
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
  return ofRecord("text", at);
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
  {
    ...inBoth(
      "result",
      "missing for an unfinished game, or else",
      (view) => ofRecord("text", view.remembered(() => result(view))),
    ),
    values: Object.keys(POINTS),
  },
  { ...inBoth("winner", "missing for a draw, or else", winner), values: COLORS },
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
  {
    ...inBoth(
      "weekday",
      "its day",
      (view) => ofFields("text", view.remembered(() => weekday(view))),
    ),
    values: WEEKDAYS,
    isOrdered: true,
  },
  inBoth(
    "hour",
    "when it began, from 0 to 23; in UTC on Lichess and Chess.com",
    (view) => ofFields("number", view.remembered(() => hour(view))),
  ),
];
