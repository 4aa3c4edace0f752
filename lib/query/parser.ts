// Parses a query's tokens into a syntax tree, by precedence climbing.
import type { QueryError } from "../base/errors.ts";
import { MAX_QUERY_DEPTH } from "../base/limits.ts";
import { quoted } from "../base/printable.ts";
import { errorAt, type Site, type Token, tokenize } from "./lexer.ts";

/** A square in a list, or the numbered squares from one to another. */
export interface SquareRange {
  readonly first: Token;
  readonly last?: Token;
}

/** A part of a query's text. Its `start` is where a message points, and these two are its ends. */
export interface Span extends Site {
  readonly from: number;
  readonly to: number;
}

export type Syntax =
  & Span
  & (
    | { readonly kind: "number" | "text" | "field" | "pattern"; readonly value: string }
    | {
      readonly kind: "name";
      readonly value: string;
      readonly operands?: readonly Syntax[];
    }
    | { readonly kind: "operator"; readonly value: string; readonly operands: readonly Syntax[] }
    | { readonly kind: "squares"; readonly squares: readonly SquareRange[] }
  );

export interface Definition extends Site {
  readonly name: string;
  readonly body: Syntax;
}

export interface Column {
  readonly heading: string;
  /** Whether "as" gave the heading. */
  readonly isNamed?: boolean;
  readonly body: Syntax;
}

export interface ParsedQuery {
  readonly definitions: readonly Definition[];
  readonly columns: readonly Column[];
}

/** The operators that stand between two values, from the loosest to the tightest. */
const LEVELS = [
  [],
  ["or"],
  ["and"],
  [],
  ["==", "!=", "<", "<=", ">", ">=", "~", "in"],
  ["|"],
  ["&"],
  ["+", "-"],
  ["*", "/", "%"],
];
const NOT = 3;
const COMPARISON = 4;
const NEGATION = 9;
const KEYWORDS = ["or", "and", "not", "in", "as", "def"];

/** The column that stands for every field. */
export const EVERY_FIELD = "*";

class Parser {
  /** The word "asc" or "desc" behind each column of an order, where it has one. */
  readonly directions: (Token | undefined)[] = [];
  readonly #isOrder: boolean;
  readonly #tokens: Token[];
  #at = 0;
  #depth = 0;

  constructor(source: string, isOrder: boolean = false) {
    this.#isOrder = isOrder;
    this.#tokens = tokenize(source);
  }

  get #next(): Token {
    return this.#tokens[this.#at];
  }

  /** The sign or word that comes next, if one does. */
  get #sign(): string {
    return this.#next.kind === "sign" || this.#next.kind === "word" ? this.#next.value : "";
  }

  /** The level of the operator that comes next, or -1. */
  get #level(): number {
    if (this.#sign === "not" && this.#tokens[this.#at + 1].value === "in") return COMPARISON;
    return LEVELS.findIndex((signs) => signs.includes(this.#sign));
  }

  /** The span from an offset to the last token that was taken. */
  #span({ source, start }: Site, from: number = start): Span {
    return { source, start, from, to: this.#tokens[this.#at - 1].end };
  }

  #accept(sign: string): boolean {
    if (this.#sign !== sign) return false;
    this.#at++;
    return true;
  }

  #refuse(expected: string): QueryError {
    const token = this.#next;
    if (this.#sign === "=") return errorAt(token, 'to compare, write "==", not "="');
    const found = token.kind === "end"
      ? "the end"
      : quoted(token.source.slice(token.start, token.end));
    return errorAt(token, `expected ${expected}, not ${found}`);
  }

  #expect(sign: string): void {
    if (!this.#accept(sign)) throw this.#refuse(`"${sign}"`);
  }

  #name(): string {
    if (this.#next.kind !== "word" || KEYWORDS.includes(this.#sign)) throw this.#refuse("a name");
    return this.#tokens[this.#at++].value;
  }

  query(takesColumns: boolean): ParsedQuery {
    const definitions: Definition[] = [];
    const columns: Column[] = [];
    while (this.#accept("def")) {
      const { source, start } = this.#next;
      const name = this.#name();
      this.#expect("=");
      definitions.push({ source, start, name, body: this.#expression(1) });
      this.#expect(";");
    }
    do columns.push(this.#column(takesColumns)); while (takesColumns && this.#accept(","));
    this.#accept(";");
    if (this.#next.kind !== "end") {
      throw this.#refuse(takesColumns ? 'an operator or ","' : 'an operator such as "and"');
    }
    return { definitions, columns };
  }

  #column(mayBeNamed: boolean): Column {
    const first = this.#at;
    const { source, start } = this.#next;
    const body: Syntax = mayBeNamed && this.#accept(EVERY_FIELD)
      ? { ...this.#span({ source, start }), kind: "name", value: EVERY_FIELD }
      : this.#expression(1);
    const isPlainField = body.kind === "field" && this.#at === first + 1;
    const heading = isPlainField ? body.value : source.slice(start, this.#tokens[this.#at - 1].end);
    if (this.#isOrder) {
      this.directions.push(
        /^(?:asc|desc)$/i.test(this.#sign) ? this.#tokens[this.#at++] : undefined,
      );
    }
    if (!mayBeNamed || !this.#accept("as")) return { heading, body };
    const name = this.#next.kind === "text" ? this.#tokens[this.#at++].value : this.#name();
    return { heading: name, isNamed: true, body };
  }

  #expression(level: number): Syntax {
    if (++this.#depth > MAX_QUERY_DEPTH) {
      throw errorAt(this.#next, `a query may nest at most ${MAX_QUERY_DEPTH} deep`);
    }
    let left = this.#prefixed(level);
    for (let found = this.#level; found >= level; found = this.#level) {
      const sign = this.#tokens[this.#at++];
      left = sign.value === "in" || sign.value === "not"
        ? this.#membership(left, sign)
        : this.#operation(left, sign, found);
      if (found === COMPARISON && this.#level === COMPARISON) {
        throw errorAt(
          this.#next,
          'comparisons do not chain; write "x in 1..9", or join them with "and"',
        );
      }
    }
    this.#depth--;
    return left;
  }

  #operation(left: Syntax, sign: Token, level: number): Syntax {
    const { value } = sign;
    const operands = [left, this.#expression(level + 1)];
    // A long list of alternatives is one part, and not a deep tree.
    while (level < NOT && this.#accept(value)) operands.push(this.#expression(level + 1));
    return { ...this.#span(sign, left.from), kind: "operator", value, operands };
  }

  /** Reads a range or a list behind "in". A list becomes a comparison with each of its values. */
  #membership(left: Syntax, sign: Token): Syntax {
    const isNegated = sign.value === "not" && this.#accept("in");
    const node = (value: string, operands: Syntax[]): Syntax => ({
      ...this.#span(sign, left.from),
      kind: "operator",
      value,
      operands,
    });
    if (this.#sign === "[") {
      throw errorAt(this.#next, 'a list is written x in ("a", "b"), and squares as to & [e4 d4]');
    }
    if (this.#startsList()) {
      const tests = this.#list().map((value) => node(isNegated ? "!=" : "==", [left, value]));
      return node(isNegated ? "and" : "or", tests);
    }
    const least = this.#expression(COMPARISON + 1);
    this.#expect("..");
    const range = node("in", [left, least, this.#expression(COMPARISON + 1)]);
    return isNegated ? node("not", [range]) : range;
  }

  /** A bracket may also start a range's first end, as in `(1 + 2) * 3..20`. */
  #startsList(): boolean {
    const signAt = (at: number): string =>
      this.#tokens[at]?.kind === "sign" ? this.#tokens[at].value : "";
    if (this.#sign !== "(") return false;
    let at = this.#at + 1;
    for (let depth = 1; depth > 0 && at < this.#tokens.length; at++) {
      depth += Number(signAt(at) === "(") - Number(signAt(at) === ")");
    }
    return !["..", "+", "-", "*", "/", "%"].includes(signAt(at));
  }

  /** Values in brackets, separated by commas. */
  #list(mayBeEmpty: boolean = false): Syntax[] {
    const values: Syntax[] = [];
    this.#expect("(");
    if (mayBeEmpty && this.#accept(")")) return values;
    do values.push(this.#expression(1)); while (this.#accept(","));
    this.#expect(")");
    return values;
  }

  #prefixed(level: number): Syntax {
    const sign = this.#next;
    const isNot = level <= NOT && this.#accept("not");
    if (!isNot && !this.#accept("-")) return this.#primary();
    const operands = [this.#expression(isNot ? NOT : NEGATION)];
    return { ...this.#span(sign), kind: "operator", value: isNot ? "not" : "negate", operands };
  }

  #primary(): Syntax {
    const token = this.#next;
    const { kind, value } = token;
    if (kind === "number" || kind === "text" || kind === "field" || kind === "pattern") {
      this.#at++;
      return { ...this.#span(token), kind, value };
    }
    if (this.#accept("(")) {
      const inner = this.#expression(1);
      this.#expect(")");
      return { ...inner, ...this.#span(inner, token.start) };
    }
    if (this.#accept("[")) {
      const squares = this.#squares();
      return { ...this.#span(token), kind: "squares", squares };
    }
    if (kind !== "word" || KEYWORDS.includes(value)) throw this.#refuse("a value");
    this.#at++;
    const operands = this.#sign === "(" ? this.#list(true) : undefined;
    return { ...this.#span(token), kind: "name", value, operands };
  }

  #square(expected: string): Token {
    if (this.#next.kind !== "word" && this.#next.kind !== "number") throw this.#refuse(expected);
    return this.#tokens[this.#at++];
  }

  #squares(): SquareRange[] {
    const squares: SquareRange[] = [];
    while (!this.#accept("]")) {
      const first = this.#square('a square or "]"');
      const isRange = this.#accept("-") || this.#accept("..");
      squares.push({ first, last: isRange ? this.#square("a square") : undefined });
      this.#accept(",");
    }
    return squares;
  }
}

export function textOfSpan({ source, from, to }: Span): string {
  return source.slice(from, to);
}

export function operandsOf(syntax: Syntax): readonly Syntax[] {
  return "operands" in syntax ? syntax.operands ?? [] : [];
}

/** The tests that a test joins with "and", or else itself. */
export function partsOfAnd(syntax: Syntax): Syntax[] {
  const isAnd = syntax.kind === "operator" && syntax.value === "and";
  return isAnd ? syntax.operands.flatMap(partsOfAnd) : [syntax];
}

export function parseQuery(source: string, takesColumns: boolean): ParsedQuery {
  return new Parser(source).query(takesColumns);
}

/** Parts an order such as "points desc, player" into its columns and their directions. */
export function parseOrder(source: string): { columns: string; descending: boolean[] } {
  const parser = new Parser(source, true);
  parser.query(true);
  let columns = source;
  for (const word of parser.directions) {
    // Spaces keep the rest in its place, for messages.
    if (word) columns = columns.slice(0, word.start).padEnd(word.end) + columns.slice(word.end);
  }
  const descending = parser.directions.map((word) => word?.value.toLowerCase() === "desc");
  return { columns, descending };
}
