// Names that look at other positions of the same game.
import { junction } from "../operators.ts";
import { BEFORE_PLAY, ofPosition, searcher, type Term, truthOf, viabilityOf } from "../term.ts";
import type { AnyView } from "../view.ts";
import { type Call, inBoth, type Name } from "./name.ts";

function after(view: AnyView, call: Call): Term {
  const { type, at } = call.operand();
  return ofPosition(type, (ply) => ply < view.plies ? at(ply + 1) : undefined);
}

function before(view: AnyView, call: Call): Term {
  const operand = call.operand(), { type, at } = operand, viable = viabilityOf(operand);
  return {
    ...ofPosition(type, (ply) => ply === 0 ? undefined : at(ply - 1)),
    viable: viable && ((ply) => view.plies > 0 && viable(ply <= BEFORE_PLAY ? ply : ply - 1)),
  };
}

function atEnd(view: AnyView, call: Call): Term {
  const { type, at } = call.operand();
  return ofPosition(type, view.remembered(() => at(view.plies)));
}

function ever(view: AnyView, call: Call): Term {
  const operand = call.operand(), next = searcher(operand), viable = viabilityOf(operand);
  return {
    ...ofPosition("boolean", view.remembered(() => next(0, view.plies, view.plies) >= 0)),
    viable: viable && ((ply) => viable(Math.min(ply, BEFORE_PLAY))),
  };
}

function total(view: AnyView, call: Call): Term {
  const next = searcher(call.operand());
  return ofPosition(
    "number",
    view.remembered(() => {
      const { plies } = view;
      let count = 0;
      for (let ply = next(0, plies, plies); ply >= 0; ply = next(ply + 1, plies, plies)) count++;
      return count;
    }),
  );
}

function streak(view: AnyView, call: Call): Term {
  const passes = truthOf(call.operand());
  let serial = -1, lastPly = 0, lastStreak = 0;
  return ofPosition("number", (ply) => {
    const known = serial === view.subject.serial && lastPly <= ply ? lastPly : -1;
    let first = ply;
    while (first > known && passes(first)) first--;
    lastStreak = ply - first + (first === known && known >= 0 ? lastStreak : 0);
    serial = view.subject.serial;
    lastPly = ply;
    return lastStreak;
  });
}

export const GAME_NAMES: readonly Name[] = [
  inBoth("before(X)", "X one ply earlier", before),
  inBoth("after(X)", "X one ply later", after),
  inBoth("at_end(X)", "X in the last position", atEnd),
  inBoth("ever(X)", "some position passes X", ever),
  inBoth("total(X)", "how many positions pass X", total),
  inBoth("streak(X)", "how many in a row pass X, ending here", streak),
  inBoth(
    "either(X)",
    "X, or X with the colours swapped",
    (view, call) => junction("or", [call.operand(), call.operand(view.swapped())]),
  ),
];
