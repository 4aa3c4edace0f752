// Names that look at other positions of the same game.
import { junction } from "../operators.ts";
import {
  amountOf,
  BEFORE_PLAY,
  constant,
  derived,
  ofGame,
  ofPosition,
  searcher,
  type Term,
  truthOf,
  viabilityOf,
} from "../term.ts";
import type { AnyView } from "../view.ts";
import { type Call, inBoth, type Name, takesBothSides } from "./name.ts";

/** X at a neighbouring ply. It measures what X does, and at least a position. */
function shifted(operand: Term, view: AnyView, step: number): Term {
  const { type, at, isMeasured, choices, picksSide } = operand;
  const exists = (ply: number): boolean => ply + step >= 0 && (step < 0 || ply < view.plies);
  return {
    ...ofPosition(type, (ply) => exists(ply) ? at(ply + step) : undefined),
    measures: operand.measures === "move" ? "move" : "position",
    choices,
    picksSide,
    isMeasured: isMeasured && ((ply) => exists(ply) && isMeasured(ply + step)),
  };
}

function before(view: AnyView, call: Call): Term {
  const operand = call.operand();
  const viable = viabilityOf(operand);
  return {
    ...shifted(operand, view, -1),
    viable: viable && ((ply) => view.plies > 0 && viable(ply <= BEFORE_PLAY ? ply : ply - 1)),
  };
}

function atEnd(view: AnyView, call: Call): Term {
  const operand = call.operand();
  if (takesBothSides(operand)) call.needs("bothSides");
  const at = view.remembered(() => operand.at(view.plies));
  return { ...ofGame(operand.type, at), choices: operand.choices };
}

/** Whether a game has any of the scores or clocks that a term rests on. */
function everMeasured({ isMeasured }: Term, view: AnyView): Term["isMeasured"] {
  return isMeasured && view.remembered(() => {
    for (let ply = 0; ply <= view.plies; ply++) if (isMeasured(ply)) return true;
    return false;
  });
}

function ever(view: AnyView, call: Call): Term {
  const operand = call.operand();

  if (takesBothSides(operand)) call.needs("bothSides");
  const next = searcher(operand);
  const viable = viabilityOf(operand);
  return {
    ...ofGame("boolean", view.remembered(() => next(0, view.plies, view.plies) >= 0)),
    viable: viable && ((ply) => viable(Math.min(ply, BEFORE_PLAY))),

    isMeasured: everMeasured(operand, view),
  };
}

function either(view: AnyView, call: Call): Term {
  return junction("or", [call.operand(), call.operand(view.swapped())]);
}

/** Makes a name that sums up X's known values at the plies where WHEN holds. */
function overMoves(
  summarise: (values: number[]) => number | undefined,
): (view: AnyView, call: Call) => Term {
  return (view, call) => {
    const operands = call.operands();
    const [operand, when = constant("boolean", true)] = operands;
    const amount = amountOf(operand);
    const next = searcher(when);
    const { context } = view;
    const { measures, picksSide } = derived("number", operands, amount.at);
    const isOwn = measures === "move" && !picksSide && !context.lacks.player;
    // No move leads to the first position, so it counts only where positions alone are asked about.
    const first = measures === "position" ? 0 : 1;
    const figure = view.remembered(() => {
      const { plies } = view;
      const values: number[] = [];
      for (let ply = next(first, plies, plies); ply >= 0; ply = next(ply + 1, plies, plies)) {
        if (isOwn && view.moverTo(ply) !== context.side) continue;
        const value = amount.at(ply);
        if (value !== undefined) values.push(value);
      }
      return summarise(values);
    });
    return { ...ofGame("number", figure), isMeasured: everMeasured(operand, view) };
  };
}

/** Rounded to nine places, as the sums of `tally` are, so that tenths add up exactly. */
function sumOf(values: number[]): number {
  return Number(values.reduce((sum, value) => sum + value, 0).toFixed(9));
}

function orMissing(summarise: (values: number[]) => number): ReturnType<typeof overMoves> {
  return overMoves((values) => values.length > 0 ? summarise(values) : undefined);
}

/** Remembers each ply's streak, so that X is asked once a ply in whatever order plies come. */
function streak(view: AnyView, call: Call): Term {
  const operand = call.operand();
  if (operand.measures === "game" && operand.reads !== "nothing") {
    throw call.refuse(
      "streak counts positions in a row within one game, and this is the same in all of them; " +
        "for a run of games, print them with table, sorted by date",
    );
  }
  const passes = truthOf(operand);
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
  inBoth("after(X)", "X one ply later", (view, call) => shifted(call.operand(), view, 1)),
  inBoth("at_end(X)", "X in the last position", atEnd),
  inBoth("ever(X)", "some position passes X", ever),
  inBoth("total(X[, WHEN])", "X added up over the game; a test counts as 1", overMoves(sumOf)),
  inBoth("average(X[, WHEN])", "its mean", orMissing((values) => sumOf(values) / values.length)),
  inBoth("highest(X[, WHEN])", "its greatest value", orMissing((values) => Math.max(...values))),
  inBoth("lowest(X[, WHEN])", "its least", orMissing((values) => Math.min(...values))),
  inBoth("streak(X)", "how many in a row pass X, ending here", streak),
  inBoth("either(X)", "X, or X with the colours swapped", either),
];
