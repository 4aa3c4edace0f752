// Names that come from the TimeControl tag, and from the clocks beside it.
import { quoted } from "../../base/printable.ts";
import { FieldName } from "../../game/scan/field_name.ts";
import { fieldText } from "../../record/fields.ts";
import { isUnknownMark, type Term } from "../term.ts";
import type { AnyView } from "../view.ts";
import { type Call, inBoth, type Name, ofMove } from "./name.ts";

/** A stage of a time control, as in "40/5400+30". The last has no number of moves. */
interface Period {
  readonly moves: number;
  readonly base: number;
  readonly increment: number;
}

const TIME_CONTROL = new FieldName("TimeControl");
const PERIOD = /^(?:(\d{1,4})\/)?(\d{1,9}(?:\.\d{1,3})?)(?:\+(\d{1,9}(?:\.\d{1,3})?))?$/;

function periodsOf(view: AnyView): () => Period[] | undefined {
  const { context } = view;
  return view.remembered(() => {
    const text = fieldText(context.record.field(TIME_CONTROL) ?? "");
    const parts = text.replaceAll(" ", "").split(":", 9).map((part) => PERIOD.exec(part));
    // Only a period with a number of moves can have another behind it, so "0:05:00" is none.
    if (parts.every((part, at) => part && (part[1] || at === parts.length - 1))) {
      return parts.map((part) => ({
        moves: Number(part![1]) || Infinity,
        base: Number(part![2]),
        increment: Number(part![3] ?? 0),
      }));
    }
    if (isUnknownMark(text)) return undefined;
    context.warn(
      "time control",
      () =>
        `the TimeControl ${
          quoted(text)
        } is not in seconds, as "180+2" is, so base, increment and spent are missing`,
    );
  });
}

function ofFirstPeriod(name: "base" | "increment"): (view: AnyView) => Term {
  return (view) => {
    const periods = periodsOf(view);
    return { type: "number", reads: "fields", at: () => periods()?.[0][name] };
  };
}

/** The seconds that a side's clock gains with its move of that number. The last period repeats. */
function secondsGained(periods: Period[], move: number): number {
  for (const [at, { moves, increment }] of periods.entries()) {
    const next = periods[at + 1];
    if (next && move > moves) move -= moves;
    else return increment + (move % moves === 0 ? (next ?? periods[at]).base : 0);
  }
  return 0;
}

function spent(view: AnyView, call: Call): Term {
  const clock = call.expand("clock") as Term<"number">, periods = periodsOf(view);
  return ofMove("number", (ply) => {
    const now = clock.at(ply), earlier = ply > 2 ? clock.at(ply - 2) : undefined;
    if (now === undefined || earlier === undefined) return undefined;
    if (!periods()) {
      view.context.warn(
        "spent",
        () => "spent is missing for a game with clocks, since no TimeControl gives its increment",
      );
      return undefined;
    }
    return Math.round(1000 * (earlier + secondsGained(periods()!, (ply + 1) >> 1) - now)) / 1000 +
      0;
  });
}

export const CLOCK_NAMES: readonly Name[] = [
  inBoth("base", "TimeControl's seconds at the start", ofFirstPeriod("base")),
  inBoth("increment", "its seconds added for each move", ofFirstPeriod("increment")),
  inBoth("spent", "the mover's seconds for this move; missing for each side's first", spent),
];
