// Comparisons with a name that has fixed values. A value that it never has is refused, and not false.

import { listed, quoted } from "../base/printable.ts";
import { errorAt } from "./lexer.ts";
import { type Syntax, textOfSpan } from "./parser.ts";
import { refusePerson, rewriting } from "./slips.ts";
import { nearestWord } from "./spelling.ts";
import { type Choices, constant, derived, type Term } from "./term.ts";

/** Words that users reach for, and the values that mean them. */
const SYNONYMS: Readonly<Record<string, string>> = {
  "draw": "1/2-1/2",
  "1/2": "1/2-1/2",
  "mate": "checkmate",
  "resign": "resignation",
  "timeout": "time",
  "time forfeit": "time",
  "daily": "correspondence",
};

function adviceOn(literal: Syntax, word: string, test: Syntax, choices: Choices): string {
  const { name, values } = choices;
  const sign = test.kind === "operator" ? test.value : "";
  if (name === "winner" && word === "draw" && /^\S+\s*[=!]=/.test(textOfSpan(test))) {
    return `; ${rewriting(test, `result ${sign} "1/2-1/2"`)}`;
  }
  const synonym = values.find((value) => value === SYNONYMS[word]);
  const nearest = nearestWord(word, values.map((value) => value.toLowerCase()));
  // Results differ by a digit, so a near one is no guess.
  const meant = synonym ??
    values.find((value) => name !== "result" && value.toLowerCase() === nearest);
  return meant === undefined ? "" : `; ${rewriting(literal, `"${meant}"`)}`;
}

/** A literal as the name spells it. */
function chosen(literal: Syntax & { value: string }, test: Syntax, choices: Choices): Term {
  const word = literal.value.trim().toLowerCase();
  const value = choices.values.find((known) => known.toLowerCase() === word);
  if (value !== undefined) return { ...constant("text", value), choices };
  const allowed = listed(choices.values.map(quoted), "or");
  const problem = `${choices.name} is ${allowed}, and never ${quoted(literal.value)}`;
  throw errorAt(literal, problem + adviceOn(literal, word, test, choices));
}

/** The operands of a comparison or a range, made ready to compare if one has fixed values. */
export function withChoices(test: Syntax & { kind: "operator" }, terms: Term[]): Term[] {
  const choices = terms.find(({ choices }) => choices)?.choices;
  if (choices === undefined) return terms;
  const checked = test.operands.map((operand, at) => {
    if (terms[at].type === "field") refusePerson(test, operand, choices);
    if (
      terms[at].type === "set" && operand.kind === "name" && choices.values.includes(operand.value)
    ) {
      throw errorAt(operand, `text goes in quotes; ${rewriting(operand, `"${operand.value}"`)}`);
    }
    return operand.kind === "text" ? chosen(operand, test, choices) : terms[at];
  });
  const isOrdering = test.value !== "==" && test.value !== "!=";
  const areAlike = checked.every((term) => term.choices?.values === choices.values);
  if (!isOrdering || !choices.isOrdered || !areAlike) return checked;
  return checked.map((term) =>
    derived("number", [term], (ply) => {
      const value = term.at(ply);
      return value === undefined ? undefined : choices.values.indexOf(value as string);
    })
  );
}
