// Tests that parse, but are surely not what was meant. Each is refused with what probably was.

import { printable } from "../base/printable.ts";
import { COMPARISONS } from "./compare.ts";
import { errorAt } from "./lexer.ts";
import { type Span, type Syntax, textOfSpan } from "./parser.ts";
import type { Choices, Term } from "./term.ts";

const LONGEST_SHOWN_QUERY = 160;

/** Advice to write another text in the place of a part of a query. */
export function rewriting({ source, from, to }: Span, text: string): string {
  const whole = (source.slice(0, from) + text + source.slice(to)).trim();
  const isShort = whole.length <= LONGEST_SHOWN_QUERY && printable(whole) === whole;
  return isShort ? `write ${whole}` : `here, write ${printable(text)}`;
}

function isLiteral({ kind }: Syntax): boolean {
  return kind === "text" || kind === "number";
}

/** The comparison that a test ends in. */
function lastComparison(test: Syntax): (Syntax & { kind: "operator" }) | undefined {
  if (test.kind !== "operator") return undefined;
  if (test.value in COMPARISONS || test.value === "~") return test;
  const last = test.operands[test.operands.length - 1];
  return last.to === test.to ? lastComparison(last) : undefined;
}

/** Refuses `speed == "blitz" or "rapid"`, whose second part always holds. */
export function refuseLoneValues(junction: Syntax & { kind: "operator" }): void {
  const { operands, value: word } = junction;
  const first = operands.findIndex((operand, at) => at > 0 && isLiteral(operand));
  const compared = first > 0 ? lastComparison(operands[first - 1]) : undefined;
  if (compared === undefined) return;
  const end = operands.findIndex((operand, at) => at > first && !isLiteral(operand));
  const lone = operands.slice(first, end < 0 ? undefined : end);
  const sign = compared.value;
  const [left, ...values] = [...compared.operands, ...lone].map(textOfSpan);
  const text = sign === "==" || sign === "!="
    ? `${left} ${sign === "==" ? "in" : "not in"} (${values.join(", ")})`
    : `(${values.map((value) => `${left} ${sign} ${value}`).join(` ${word} `)})`;
  const span = { ...compared, to: lone[lone.length - 1].to };
  throw errorAt(lone[0], `this value is compared with nothing; ${rewriting(span, text)}`);
}

/** Refuses `black` as a test, since a side always has pieces. */
export function refuseSideAsTest(test: Syntax, term: Term, hasPlayer: boolean): void {
  if (test.kind !== "name" || term.type !== "set") return;
  if (test.value !== "white" && test.value !== "black") return;
  const meant = `${hasPlayer ? "color" : "winner"} == "${test.value}"`;
  const purpose = hasPlayer ? "the player's colour" : "its wins";
  const advice = `for ${purpose}, ${rewriting(test, meant)}`;
  throw errorAt(test, `${test.value} is the set of that side's pieces; ${advice}`);
}

/** For each name of a person, the test that this person has won. */
const WINS_OF: Readonly<Record<string, string>> = {
  "name player": "score == 1",
  "name opponent": "score == 0",
  "field white": 'winner == "white"',
  "field black": 'winner == "black"',
};

/** Refuses to compare a colour with a person. */
export function refusePerson(comparison: Syntax, other: Syntax, { name }: Choices): void {
  const win = "value" in other ? WINS_OF[`${other.kind} ${other.value.toLowerCase()}`] : undefined;
  if (win === undefined || !["winner", "color", "turn"].includes(name)) return;
  const isNegated = comparison.kind === "operator" && comparison.value === "!=";
  const meant = isNegated ? win.replace("==", "!=") : win;
  const advice = name === "winner" ? `; ${rewriting(comparison, meant)}` : "";
  throw errorAt(other, `${name} is "white" or "black", and never a player's name${advice}`);
}
