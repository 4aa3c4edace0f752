// The operators, each from its compiled operands.
import type { QueryError } from "../base/errors.ts";
import { compareFields, COMPARISONS, type Sign } from "./compare.ts";
import { errorAt, type Site } from "./lexer.ts";
import {
  coerced,
  constant,
  derived,
  type Evaluate,
  isSet,
  type Term,
  truthOf,
  TYPE_NAMES,
  viabilityOf,
} from "./term.ts";

const ARITHMETIC: Readonly<Record<string, (left: number, right: number) => number | undefined>> = {
  "+": (left, right) => left + right,
  "-": (left, right) => left - right,
  "*": (left, right) => left * right,
  "/": (left, right) => right === 0 ? undefined : left / right,
  // As in Python, the remainder has the divisor's sign.
  "%": (left, right) => right === 0 ? undefined : (left % right + right) % right,
};

const SET_OPERATIONS: Readonly<Record<string, (left: number, right: number) => number>> = {
  "|": (left, right) => left | right,
  "&": (left, right) => left & right,
  "-": (left, right) => left & ~right,
};

function mismatch(site: Site, sign: string, operands: readonly Term[]): QueryError {
  const types = operands.map(({ type }) => type);
  const names = types.map((type) => TYPE_NAMES[type]).join(" beside ");
  let reason = `"${sign}" does not work on ${names}`;
  if (types.includes("set") && types.includes("number")) {
    reason += "; count(S) is the size of a set";
  }
  if ("|&".includes(sign) && !types.includes("set")) {
    reason += `; to join tests, write "${sign === "&" ? "and" : "or"}"`;
  }
  return errorAt(site, reason);
}

function joined<Input>(
  tests: ((input: Input) => boolean)[],
  isAnd: boolean,
): (input: Input) => boolean {
  return (input) => {
    for (let at = 0; at < tests.length; at++) if (tests[at](input) !== isAnd) return !isAnd;
    return isAnd;
  };
}

function negation(operand: Term): Term<"boolean"> {
  const passes = truthOf(operand);
  return derived("boolean", [operand], (ply) => !passes(ply));
}

export function junction(sign: string, operands: readonly Term[]): Term<"boolean"> {
  const isAnd = sign === "and";
  const viables = operands.flatMap((operand) => viabilityOf(operand) ?? []);
  // Any one operand can rule out an "and", but it takes all of them to rule out an "or".
  const needed = isAnd ? 1 : operands.length;
  const holds = joined(operands.map(truthOf), isAnd);
  const term = derived("boolean", operands, holds);
  const { isMeasured } = term;
  return {
    ...term,
    isMeasured: isAnd ? isMeasured : isMeasured && ((ply) => isMeasured(ply) || holds(ply)),
    viable: viables.length >= needed ? joined(viables, isAnd) : undefined,
    isFinal: operands.filter(({ isFinal }) => isFinal).length >= needed,
    isOnce: isAnd
      ? operands.some(({ isOnce }) => isOnce)
      : operands.every(({ isOnce, measures }) => isOnce && measures === "move"),
  };
}

function compareSets(left: Term<"set">, right: Term<"set">, isEqual: boolean): Evaluate<boolean> {
  return (ply) => {
    const one = left.at(ply);
    const other = right.at(ply);
    if (one === undefined || other === undefined) return false;
    for (let word = 0; word < one.length; word++) if (one[word] !== other[word]) return !isEqual;
    return isEqual;
  };
}

/**
 * A game that lacks a field differs from any value. A move that lacks a `promotion`, or a position
 * that lacks a score, has nothing to compare.
 */
function comparison(site: Site, sign: Sign, left: Term, right: Term): Term<"boolean"> {
  const term = comparisonOfKnown(site, sign, left, right);
  const isOfGame = ({ measures, reads, isMeasured }: Term): boolean =>
    measures === "game" && reads !== "nothing" && isMeasured === undefined;
  if (sign !== "!=" || !(isOfGame(left) || isOfGame(right))) return term;
  const at = (ply: number): boolean => {
    const isLeftMissing = left.at(ply) === undefined;
    const isRightMissing = right.at(ply) === undefined;
    if (isLeftMissing === isRightMissing) return term.at(ply) === true;
    return isOfGame(isLeftMissing ? left : right);
  };
  return { ...term, at };
}

function comparisonOfKnown(site: Site, sign: Sign, left: Term, right: Term): Term<"boolean"> {
  const operands = [left, right];
  const holds = COMPARISONS[sign];
  const type = left.type === "field" ? right.type : left.type;
  const hasField = left.type === "field" || right.type === "field";
  if (hasField && type !== "set" && type !== "boolean") {
    return derived("boolean", operands, compareFields(sign, left, right));
  }
  const one = coerced(left, type);
  const other = coerced(right, type);
  const isOrdered = type === "number" || type === "text";
  if (!one || !other || (!isOrdered && sign !== "==" && sign !== "!=")) {
    throw mismatch(site, sign, operands);
  }
  if (isSet(left) && isSet(right)) {
    return derived("boolean", operands, compareSets(left, right, sign === "=="));
  }
  const term = derived("boolean", operands, (ply) => {
    const first = one(ply);
    const second = first === undefined ? undefined : other(ply);
    return second !== undefined && holds(first as number, second as number);
  });
  const isBound = left.isPly && right.reads === "nothing" && ["<", "<=", "=="].includes(sign);
  const last = isBound ? other(0) as number : 0;
  return isBound ? { ...term, viable: (ply) => ply <= last, isOnce: sign === "==" } : term;
}

export function contains(site: Site, left: Term, right: Term | RegExp): Term<"boolean"> {
  const operands = right instanceof RegExp ? [left] : [left, right];
  const whole = coerced(left, "text");
  const part = right instanceof RegExp ? () => "" : coerced(right, "text");
  if (!whole || !part) throw mismatch(site, "~", operands);
  return derived("boolean", operands, (ply) => {
    const text = whole(ply);
    const wanted = part(ply);
    if (text === undefined || wanted === undefined) return false;
    return right instanceof RegExp
      ? right.test(text)
      : text.toLowerCase().includes(wanted.toLowerCase());
  });
}

export function setOperation(
  sign: string,
  left: Term<"set">,
  right: Term<"set">,
  words: number,
): Term<"set"> {
  const combine = SET_OPERATIONS[sign];
  const result = new Int32Array(words);
  const first = left.at;
  const second = right.at;
  return derived("set", [left, right], (ply) => {
    const one = first(ply);
    const other = one && second(ply);
    if (one === undefined || other === undefined) return undefined;
    for (let word = 0; word < words; word++) result[word] = combine(one[word], other[word]);
    return result;
  });
}

function arithmetic(site: Site, sign: string, left: Term, right: Term): Term<"number"> {
  const compute = ARITHMETIC[sign];
  const first = coerced(left, "number");
  const second = coerced(right, "number");
  if (!compute || !first || !second) throw mismatch(site, sign, [left, right]);
  return derived("number", [left, right], (ply) => {
    const one = first(ply);
    if (one === undefined) return undefined;
    const other = second(ply);
    return other === undefined ? undefined : compute(one, other);
  });
}

/** `words` is the length of a set. */
export function operation(
  site: Site,
  sign: string,
  operands: readonly Term[],
  words: number,
): Term {
  const [left, right, upper] = operands;
  if (sign === "and" || sign === "or") return junction(sign, operands);
  if (sign === "not") return negation(left);
  if (sign === "negate") {
    if (!coerced(left, "number")) throw mismatch(site, "-", operands);
    return arithmetic(site, "-", constant("number", 0), left);
  }
  if (sign === "in") {
    const bounds = [comparison(site, ">=", left, right), comparison(site, "<=", left, upper)];
    return junction("and", bounds);
  }
  if (sign === "~") return contains(site, left, right);
  if (sign in COMPARISONS) return comparison(site, sign as Sign, left, right);
  const areSets = isSet(left) && isSet(right) && sign in SET_OPERATIONS;
  return areSets ? setOperation(sign, left, right, words) : arithmetic(site, sign, left, right);
}
