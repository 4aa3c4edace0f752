// Names that work on values, whatever game they come from.
import type { FieldValue } from "../../record/fields.ts";
import { constant, derived, fieldNumber, isUnknownMark, type Term, truthOf } from "../term.ts";
import type { AnyView } from "../view.ts";
import { type Call, inBoth, type Name } from "./name.ts";

function ofNumber(usage: string, help: string, compute: (number: number) => number): Name {
  return inBoth(usage, help, (_, call) => {
    const operand = call.number();
    return derived("number", [operand], (ply) => {
      const number = operand.at(ply);
      // Adding 0 turns -0 into 0.
      return number === undefined ? undefined : compute(number) + 0;
    });
  });
}

function rounded(number: number): number {
  return Math.sign(number) * Math.round(Math.abs(number));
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
  return derived(type, operands, (ply) => (passes(ply) ? one : other).at(ply));
}

export const valueNames = (): Name[] => [
  inBoth("true", "to compare a field with", () => constant("boolean", true)),
  inBoth("false", "likewise", () => constant("boolean", false)),
  inBoth("known(X)", "X is not missing", (_, call) => {
    const operand = call.operand();
    return derived("boolean", [operand], (ply) => {
      const value = operand.at(ply);
      return value !== undefined &&
        !(operand.type === "field" && typeof value === "string" && isUnknownMark(value));
    });
  }),
  inBoth("if(TEST, A, B)", "A where the test passes, or else B", choose),
  ofNumber("abs(X)", "the absolute value", Math.abs),
  ofNumber("floor(X)", "the whole number at or below it", Math.floor),
  ofNumber("round(X)", "the nearest whole number; a half goes away from 0", rounded),
];

/** The least and greatest may also be dates or text, but a field that is a number is one. */
function extreme(call: Call): Term {
  const operand = call.operand();
  if (operand.type === "set") return call.number();
  if (operand.type !== "field" || operand.source?.isDate) return operand;
  return derived("field", [operand], (ply) => {
    const value = operand.at(ply) as FieldValue | undefined;
    return fieldNumber(value) ?? value;
  });
}

/** A test counts as 1 or 0, so that its mean is a share. */
function summand(call: Call): Term {
  const operand = call.operand();
  const passes = truthOf(operand);
  return operand.type === "boolean"
    ? derived("number", [operand], (ply) => Number(passes(ply)))
    : call.number();
}

export const sumNames = (): Name[] => [
  inBoth("sum(X)", "the total of X in the group", (_, call) => ({ ...summand(call), fold: "sum" })),
  inBoth("avg(X)", "its mean", (_, call) => ({ ...summand(call), fold: "avg" })),
  inBoth("min(X)", "its least value", (_, call) => ({ ...extreme(call), fold: "min" })),
  inBoth("max(X)", "its greatest", (_, call) => ({ ...extreme(call), fold: "max" })),
];
