// Names that look at other positions of the same game.
import { junction } from "../operators.ts";
import { BEFORE_PLAY, ofPosition, searcher, type Term, truthOf, viabilityOf } from "../term.ts";
import type { AnyView } from "../view.ts";
import { type Call, inBoth, type Name } from "./name.ts";

function after(view: AnyView, call: Call): Term {
  const { type, at, mayHold } = call.operand();
  return { ...ofPosition(type, (ply) => ply < view.plies ? at(ply + 1) : undefined), mayHold };
}

function before(view: AnyView, call: Call): Term {
  const operand = call.operand();
  const { type, at } = operand;
  const viable = viabilityOf(operand);
  return {
    ...ofPosition(type, (ply) => ply === 0 ? undefined : at(ply - 1)),
    viable: viable && ((ply) => view.plies > 0 && viable(ply <= BEFORE_PLAY ? ply : ply - 1)),
    mayHold: operand.mayHold,
  };
}

function atEnd(view: AnyView, call: Call): Term {
  const { type, at, mayHold } = call.operand();
  return { ...ofPosition(type, view.remembered(() => at(view.plies))), mayHold };
}

function ever(view: AnyView, call: Call): Term {
  const operand = call.operand();
  const next = searcher(operand);
  const viable = viabilityOf(operand);
  return {
    ...ofPosition("boolean", view.remembered(() => next(0, view.plies, view.plies) >= 0)),
    viable: viable && ((ply) => viable(Math.min(ply, BEFORE_PLAY))),
    mayHold: operand.mayHold,
  };
}

function either(view: AnyView, call: Call): Term {
  return junction("or", [call.operand(), call.operand(view.swapped())]);
}

function total(view: AnyView, call: Call): Term {
  const next = searcher(call.operand());
  const countAll = view.remembered(() => {
    const { plies } = view;
    let count = 0;
    for (let ply = next(0, plies, plies); ply >= 0; ply = next(ply + 1, plies, plies)) count++;
    return count;
  });
  return ofPosition("number", countAll);
}

/** Remembers each ply's streak, so that X is asked once a ply in whatever order plies come. */
function streak(view: AnyView, call: Call): Term {
  const passes = truthOf(call.operand());
  const remembered = view.remembered((): number[] => []);
  return ofPosition("number", (ply) => {
    const lengths = remembered();
    let known = ply;
    while (known >= 0 && lengths[known] === undefined && passes(known)) known--;
    if (known >= 0) lengths[known] ??= 0;
    for (let next = known + 1; next <= ply; next++) {
      lengths[next] = next === 0 ? 1 : lengths[next - 1] + 1;
    }
    return lengths[ply];
  });
}

/** Each ply's text is built on the last one's, so that each move is named once. */
function movesSoFar(name: "move" | "uci"): (view: AnyView, call: Call) => Term {
  return (view, call) => {
    const move = call.expand(name);
    const known = view.remembered(() => [""]);
    return ofPosition("text", (ply) => {
      const texts = known();
      for (let next = texts.length; next <= ply; next++) {
        texts.push(`${texts[next - 1]}${next > 1 ? " " : ""}${move.at(next)}`);
      }
      return texts[ply];
    });
  };
}

export const gameNames = (): Name[] => [
  inBoth("moves", "the moves so far, separated by spaces", movesSoFar("move")),
  { usage: "uci_moves", help: "the same in UCI", chess: movesSoFar("uci") },
  inBoth("before(X)", "X one ply earlier", before),
  inBoth("after(X)", "X one ply later", after),
  inBoth("at_end(X)", "X in the last position", atEnd),
  inBoth("ever(X)", "some position passes X", ever),
  inBoth("total(X)", "how many positions pass X", total),
  inBoth("streak(X)", "how many in a row pass X, ending here", streak),
  inBoth("either(X)", "X, or X with the colours swapped", either),
];
