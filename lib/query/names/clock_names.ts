// Names that come from the TimeControl tag, and from the clocks beside it.
import { quoted } from "../../base/printable.ts";
import { FieldName } from "../../game/scan/field_name.ts";
import { fieldText } from "../../record/fields.ts";
import { isUnknownMark, ofFields, type Term } from "../term.ts";
import type { AnyView } from "../view.ts";
import { type Call, inBoth, type Name, ofMove } from "./name.ts";

/** A stage of a time control, as in "40/5400+30". The last has no number of moves. */
interface Period {
  readonly moves: number;
  readonly base: number;
  readonly increment: number;
}

const TIME_CONTROL = /* @__PURE__ */ new FieldName("TimeControl");
const PERIOD = /^(?:(\d{1,4})\/)?(\d{1,9}(?:\.\d{1,3})?)(?:\+(\d{1,9}(?:\.\d{1,3})?))?$/;

function periodOf(text: string): Period | undefined {
  const [, moves, base, increment = "0"] = PERIOD.exec(text) ?? [];
  if (base === undefined) return undefined;
  return { moves: Number(moves) || Infinity, base: Number(base), increment: Number(increment) };
}

function periodsOf(view: AnyView): () => Period[] | undefined {
  const { context } = view;
  return view.remembered(() => {
    const text = fieldText(context.record.field(TIME_CONTROL) ?? "");
    const texts = text.replaceAll(" ", "").split(":", 9);
    const periods = texts.flatMap((part) => periodOf(part) ?? []);
    // Only a period with a number of moves can have another behind it, so "0:05:00" is none.
    const isSound = periods.length === texts.length &&
      texts.slice(0, -1).every((part) => part.includes("/"));
    if (isSound) return periods;
    if (isUnknownMark(text)) return undefined;
    const problem = 'is not in seconds, as "180+2" is, so base, increment and spent are missing';
    context.warn("time control", () => `the TimeControl ${quoted(text)} ${problem}`);
  });
}

function ofFirstPeriod(name: "base" | "increment"): (view: AnyView) => Term {
  return (view) => {
    const periods = periodsOf(view);
    return ofFields("number", () => periods()?.[0][name]);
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
  const clock = call.expand("clock") as Term<"number">;
  const periods = periodsOf(view);
  return ofMove("number", (ply) => {
    const now = clock.at(ply);
    const earlier = ply > 2 ? clock.at(ply - 2) : undefined;
    if (now === undefined || earlier === undefined) return undefined;
    const known = periods();
    if (known === undefined) {
      const cause = "no TimeControl gives its increment";
      view.context.warn("spent", () => `spent is missing for a game with clocks, since ${cause}`);
      return undefined;
    }
    // Adding 0 turns -0 into 0.
    return Math.round(1000 * (earlier + secondsGained(known, (ply + 1) >> 1) - now)) / 1000 + 0;
  });
}

export const clockNames = (): Name[] => [
  inBoth("base", "TimeControl's seconds at the start", ofFirstPeriod("base")),
  inBoth("increment", "its seconds added for each move", ofFirstPeriod("increment")),
  inBoth("spent", "the mover's seconds for this move; missing for each side's first", spent),
];
