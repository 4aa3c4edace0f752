// Names that come from the TimeControl tag, and from the clocks beside it.
import { quoted } from "../../base/printable.ts";
import { cachedByName } from "../../formats/game/scan/field_name.ts";
import type { GameText } from "../../formats/game/scan/game_text.ts";
import {
  clockIn,
  elapsedIn,
  type FieldReader,
  includesWait,
  isBerserk,
  isDaily,
  type Period,
  periodsInSeconds,
  speedOf,
  SPEEDS,
  spentByClocks,
  TIME_CONTROL_TAG,
  timeControlOf,
  type Times,
} from "../../formats/game/tree/clocks.ts";
import { commentAt } from "../../formats/game/tree/notes.ts";
import { type PlainCommands, plainCommandsOf } from "../../formats/game/tree/plain_commands.ts";
import { fieldText } from "../../formats/record/fields.ts";
import { isUnknownMark, ofRecord, type Term } from "../term.ts";
import type { AnyView } from "../view.ts";
import { asReading, type Call, expecting, inBoth, type Name, ofMove } from "./name.ts";

const NO_COMMANDS: PlainCommands = { clocks: [], scores: [] };

/** A file has few time controls, and each is met again and again. */
const controlOf = /* @__PURE__ */ cachedByName(timeControlOf);

function fieldsOf({ context }: AnyView): FieldReader {
  return (name) => fieldText(context.record.field(name) ?? "");
}

/** The times of the record at hand. A daily game has none. */
function timesOf(view: AnyView, call: Call): Times {
  call.needs("notes");
  const { context } = view;
  const field = fieldsOf(view);
  const daily = view.shared(() => isDaily(field));
  const decoded = view.shared((): string[] => []);
  const plain = view.shared(() => {
    const { game } = context.record;
    return !game || game.notes.count === 0 || daily() ? NO_COMMANDS : plainCommandsOf(game);
  });

  function commentOf(ply: number): string {
    const comments = decoded();
    comments[ply] ??= commentAt(context.record.game as GameText, ply) ?? "";
    return comments[ply];
  }

  return {
    get plies(): number {
      return context.record.game?.moves.count ?? 0;
    },
    clockAt(ply): number | undefined {
      const known = plain();
      return known ? known.clocks[ply] : clockIn(commentOf(ply), () => view.moverTo(ply));
    },
    elapsedAt: (ply) => plain() ? undefined : elapsedIn(commentOf(ply)),
  };
}

function periodsOf(view: AnyView, times: Times): () => readonly Period[] | undefined {
  const field = fieldsOf(view);
  return view.shared(() => {
    const text = field(TIME_CONTROL_TAG);
    if (isUnknownMark(text) || isDaily(field)) return undefined;
    const control = controlOf(text);
    if (control) return periodsInSeconds(control, times);
    const problem = 'is not like "180+2" or "90 min + 30 sec", ' +
      "so base, increment, speed and spent are missing";
    view.context.warn("time control", () => `the TimeControl ${quoted(text)} ${problem}`);
  });
}

function ofFirstPeriod(name: "base" | "increment"): (view: AnyView, call: Call) => Term {
  return (view, call) => {
    const periods = periodsOf(view, timesOf(view, call));
    return ofRecord("number", () => periods()?.[0][name]);
  };
}

function speed(view: AnyView, call: Call): Term {
  const field = fieldsOf(view);
  const periods = periodsOf(view, timesOf(view, call));
  return ofRecord("text", () => {
    const first = periods()?.[0];
    if (first) return speedOf(first, view.context.record.family);
    return isDaily(field) || field(TIME_CONTROL_TAG).trim() === "-" ? "correspondence" : undefined;
  });
}

function clock(view: AnyView, call: Call): Term {
  return expecting("a clock", ofMove("number", timesOf(view, call).clockAt), view);
}

function spent(view: AnyView, call: Call): Term {
  const field = fieldsOf(view);
  const times = timesOf(view, call);
  const periods = periodsOf(view, times);
  const periodsBySide = [1, 2].map((firstPly) =>
    view.shared(() => {
      const all = periods();
      if (all?.length !== 1) return all;
      const { family } = view.context.record;
      const side = view.moverTo(firstPly);
      const lacksIncrement = isBerserk(field, all[0], times, side, firstPly, family);
      return lacksIncrement ? [{ ...all[0], increment: 0 }] : all;
    })
  );
  const term = ofMove("number", (ply) => {
    const elapsed = times.elapsedAt(ply);
    const first = elapsed !== undefined && ply <= 2 ? periods()?.[0] : undefined;
    if (first && includesWait(first, times, ply)) return undefined;
    if (elapsed !== undefined || ply <= 2) return elapsed;
    const own = periodsBySide[(ply - 1) & 1]();
    if (own) return spentByClocks(own, times, ply);
    if (times.clockAt(ply) !== undefined) {
      const cause = "no TimeControl gives its increment";
      view.context.warn("spent", () => `spent is missing for a game with clocks, since ${cause}`);
    }
  });
  return expecting("a clock", term, view, (ply) => times.clockAt(ply) ?? times.elapsedAt(ply));
}

export const clockNames = (): Name[] => [
  inBoth("clock", "the mover's clock, in seconds", (view, call) => asReading(clock(view, call))),
  inBoth(
    "spent",
    "the mover's seconds for this move; by clocks, missing for its first",
    (view, call) => asReading(spent(view, call)),
  ),
  inBoth("base", "TimeControl's seconds at the start", ofFirstPeriod("base")),
  inBoth("increment", "its seconds added for each move", ofFirstPeriod("increment")),
  {
    ...inBoth("speed", "its class on Lichess or lidraughts", speed),
    values: SPEEDS,
    isOrdered: true,
  },
];
