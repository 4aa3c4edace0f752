// Compiles a query's syntax tree to nested closures (closure compilation), for one family and rule
// set. No text of a query is ever run as JavaScript.
import { QueryError } from "../base/errors.ts";
import { otherFamily } from "../base/family.ts";
import { grouped, MAX_QUERY_DEPTH, MAX_QUERY_PARTS } from "../base/limits.ts";
import { optionName } from "../base/options.ts";
import { quoted } from "../base/printable.ts";
import type { FieldValue } from "../formats/record/fields.ts";
import { withChoices } from "./choices.ts";
import { COMPARISONS } from "./compare.ts";
import { fieldTerm } from "./field_term.ts";
import { errorAt, type Site } from "./lexer.ts";
import { monthIn, pieceOnSquare, regularExpression, squareList } from "./literals.ts";
import { motifs } from "./names/motifs.ts";
import type { Call, Name } from "./names/name.ts";
import { namesSpelled } from "./names/table.ts";
import { contains, operation } from "./operators.ts";
import { type Definition, parseQuery, type Syntax } from "./parser.ts";
import { refuseLoneValues, refuseSideAsTest } from "./slips.ts";
import {
  coerced,
  constant,
  derived,
  type Fold,
  isSet,
  ofPosition,
  type Term,
  TYPE_NAMES,
} from "./term.ts";
import { guessFor, UnknownName } from "./unknown_name.ts";
import { type AnyView, ChessView, DraughtsView } from "./view.ts";

/** What a query reads, so that its job can skip the rest. */
export interface Needs {
  /** Whether it reads comments or NAGs. */
  notes: boolean;
  /** Whether it reads the numbers of records or lines. */
  numbers: boolean;
  /** Whether one position may take long. */
  time: boolean;
  /** Endgame tables, which each thread would have to work out for itself. */
  tables: boolean;
  /** Whether it has a set of squares, which differs from board to board. */
  board: boolean;
  /** Whether it reads anything that is known from the fields alone. */
  screens: boolean;

  /** Whether it judges a game by the moves of both sides. */
  bothSides: boolean;
  /** Whether it reads any figure of the whole game. */
  game: boolean;
  /** The fields that it names, as they are written. */
  readonly fields: Set<string>;
  /** The names that it uses, with those within its definitions. */
  readonly names: Set<string>;
}

export function noNeeds(): Needs {
  return {
    notes: false,
    numbers: false,
    time: false,
    tables: false,
    board: false,
    screens: false,
    bothSides: false,
    game: false,
    fields: new Set(),
    names: new Set(),
  };
}

export type NameSyntax = Syntax & { kind: "name" };

/** A definition sees those before it. */
type Definitions = readonly Definition[];

/** A value that `tally` adds up over each group. */
export interface Aggregate {
  readonly fold: Fold;
  readonly term: Term;
  readonly site: NameSyntax;
  /** The names that it uses. */
  readonly names: readonly string[];
}

/** What the columns of `tally` add up, and the totals of the group at hand, in the same order. */
export interface Grouping {
  readonly aggregates: Aggregate[];
  totalAt(place: number): FieldValue | undefined;
}

export class Compiler {
  readonly #needs: Needs;
  #grouping: Grouping | undefined;
  /** The first part, outside any aggregate, that differs from row to row. */
  #rowPart: Site | undefined;
  /** Every name that has been compiled, in order. */
  readonly #names: string[] = [];
  #parts = 0;

  #depth = 0;

  constructor(needs: Needs, grouping?: Grouping) {
    this.#grouping = grouping;
    this.#needs = needs;
  }

  /** Compiles something that is to be true or false. */
  test(syntax: Syntax, view: AnyView, definitions: Definitions): Term {
    const term = this.compile(syntax, view, definitions);
    refuseSideAsTest(syntax, term, !view.context.lacks.player);
    return term;
  }

  /** Checks a definition, which may be anything that a column can be. */
  definition(syntax: Syntax, view: AnyView, definitions: Definitions): void {
    this.#nested(syntax, view, definitions);
  }

  /** A column has either a value for each row or one for each group. */
  column(syntax: Syntax, view: AnyView, definitions: Definitions): Term {
    const known = this.#grouping?.aggregates.length;
    this.#rowPart = undefined;
    const term = this.#nested(syntax, view, definitions);
    if (term.isList && this.#grouping === undefined) throw misplacedList(syntax);
    if (this.#rowPart === undefined || known === this.#grouping?.aggregates.length) return term;
    throw errorAt(
      this.#rowPart,
      "this differs within a group, so it cannot stand beside a total; put it inside sum, avg, min or max",
    );
  }

  compile(syntax: Syntax, view: AnyView, definitions: Definitions): Term {
    const term = this.#nested(syntax, view, definitions);
    if (term.isList) throw misplacedList(syntax);
    return term;
  }

  #nested(syntax: Syntax, view: AnyView, definitions: Definitions): Term {
    if (++this.#parts > MAX_QUERY_PARTS || ++this.#depth > 5 * MAX_QUERY_DEPTH) {
      const limit = `the limit is ${grouped(MAX_QUERY_PARTS)} parts, ${5 * MAX_QUERY_DEPTH} deep`;
      throw errorAt(syntax, `with its definitions written out, this query is too large: ${limit}`);
    }
    const term = this.#term(syntax, view, definitions);
    this.#depth--;
    if (term.reads !== "nothing" && term.measures !== "group") this.#rowPart ??= syntax;
    if (term.reads === "fields") this.#needs.screens = true;
    if (term.reads !== "nothing" && term.measures === "game") this.#needs.game = true;
    if (term.type === "set") this.#needs.board = true;
    const isWorthKeeping = (term.reads === "record" || term.reads === "fields") &&
      (syntax.kind === "operator" || syntax.kind === "field");
    if (!isWorthKeeping) return term;
    return { ...term, at: view.remembered(() => term.at(0)) };
  }

  #term(syntax: Syntax, view: AnyView, definitions: Definitions): Term {
    switch (syntax.kind) {
      case "number":
        return { ...constant("number", Number(syntax.value)), digits: syntax.value };
      case "text":
        return constant("text", syntax.value);
      case "field":
        if (!view.isSwapped) this.#needs.fields.add(syntax.value);
        return fieldTerm(syntax.value, view);
      case "pattern":
        throw errorAt(syntax, 'a regular expression stands alone behind "~", or in extract');
      case "squares":
        return squareList(syntax.squares, view);
      case "name":
        return this.#name(syntax, view, definitions);
    }
    const compile = (operand: Syntax): Term => this.compile(operand, view, definitions);
    const [left, right] = syntax.operands;
    if (right?.kind === "pattern") return contains(syntax, compile(left), regularExpression(right));
    const isJunction = syntax.value === "and" || syntax.value === "or";
    if (isJunction) refuseLoneValues(syntax);
    // In draughts a side can lose its last piece, so `not black` means something there.
    const takesTests = isJunction || (syntax.value === "not" && view.family === "chess");
    let operands = syntax.operands.map((operand) =>
      takesTests ? this.test(operand, view, definitions) : compile(operand)
    );
    if (syntax.value in COMPARISONS || syntax.value === "in") {
      operands = operands.some(({ source }) => source?.isDate)
        ? operands.map((term, at) => monthIn(syntax.operands[at]) ?? term)
        : withChoices(syntax, operands);
    }
    return operation(syntax, syntax.value, operands, view.words);
  }

  #name(syntax: NameSyntax, view: AnyView, definitions: Definitions): Term {
    const { value: word, operands } = syntax;
    const isCall = operands !== undefined;
    const defined = definitions.findLastIndex(({ name }) => name === word);
    if (defined >= 0 && !isCall) {
      return this.#nested(definitions[defined].body, view, definitions.slice(0, defined));
    }
    const rows = namesSpelled(word);
    const row = rows.find(({ usage }) => usage.includes("(") === isCall);
    if (row) return this.#tableName(row, syntax, view, definitions);
    const motif = motifs().find(({ name }) => name === word);
    const [, letter, square] = /^([KQRBNPkqrbnp])?([a-h][1-8])?$/.exec(word) ?? [];
    const isPlainWord = motif || letter || square || defined >= 0;
    if (rows.length === 0 && !isPlainWord) {
      throw new UnknownName(syntax, word, guessFor(word, definitions.map(({ name }) => name)));
    }
    if (rows.length > 0 || isCall) {
      const usage = rows[0]?.usage ?? word;
      throw errorAt(syntax, `this is written ${usage}${isCall ? ", with no brackets" : ""}`);
    }
    if (motif?.family === view.family) return this.#expand(motif.text, syntax, view);
    if (!motif && view.family === "chess") return pieceOnSquare(letter, square, view);
    throw wrongFamily(syntax, view);
  }

  #tableName(row: Name, syntax: NameSyntax, view: AnyView, definitions: Definitions): Term {
    const build = view.family === "chess"
      ? row.chess?.bind(row, view)
      : row.draughts?.bind(row, view);
    if (build === undefined) throw wrongFamily(syntax, view);
    const lack = row.requires && view.context.lacks[row.requires];
    if (lack) throw errorAt(syntax, `${syntax.value} ${lack}`);
    if (syntax.operands) requireArity(syntax, syntax.operands.length, row);
    this.#names.push(syntax.value);
    this.#needs.names.add(syntax.value);
    const term = build(this.#call(syntax, row, view, definitions));
    const { values, isOrdered } = row;
    return values ? { ...term, choices: { name: syntax.value, values, isOrdered } } : term;
  }

  /** `summand` is compiled outside the grouping, so that no aggregate stands in another. */
  #aggregate(site: NameSyntax, view: AnyView, fold: Fold, summand: () => Term): Term {
    const grouping = this.#grouping;
    const rowPart = this.#rowPart;
    if (grouping === undefined) {
      const advice = site.value === "count" || site.value === "games"
        ? `to leave out small groups, use ${optionName(view.context, "minCount")}`
        : "over one game's moves, use total, average, highest or lowest";
      throw errorAt(
        site,
        `${site.value} adds up a group, which only a column of tally can; ${advice}`,
      );
    }
    this.#grouping = undefined;
    const known = this.#names.length;
    const term = summand();
    this.#grouping = grouping;
    this.#rowPart = rowPart;
    const place = grouping.aggregates.push({ fold, term, site, names: this.#names.slice(known) }) -
      1;
    const total = ofPosition(term.type, () => grouping.totalAt(place));
    return { ...total, measures: "group", source: term.source, choices: term.choices };
  }

  /** What fails within a built-in definition is shown where that is used. */
  #expand(text: string, site: Site, view: AnyView): Term {
    try {
      return this.compile(parseQuery(text, false).columns[0].body, view, []);
    } catch (error) {
      throw error instanceof QueryError ? errorAt(site, error.reason) : error;
    }
  }

  #call(syntax: NameSyntax, { usage }: Name, view: AnyView, definitions: Definitions): Call {
    const { operands = [] } = syntax;
    const [argument] = operands;
    const operand = (seen: AnyView = view): Term => this.compile(argument, seen, definitions);
    const refuse = (reason: string): QueryError => errorAt(argument ?? syntax, reason);
    const literal = (place: number = 0): unknown => {
      const { reads, at } = this.compile(operands[place], view, definitions);
      return reads === "nothing" ? at(0) : undefined;
    };
    return {
      count: operands.length,
      operand,
      refuse,
      aggregate: (fold, summand) => this.#aggregate(syntax, view, fold, summand),
      pattern(place) {
        const pattern = operands[place];
        if (pattern.kind === "pattern") return regularExpression(pattern);
        throw errorAt(pattern, `this takes a regular expression, as in ${usage}`);
      },
      needs: (what) => {
        this.#needs[what] = true;
      },
      operandFor: (context) => {
        const needs = { ...this.#needs, fields: new Set<string>() };
        const seen = view.family === "chess"
          ? new ChessView(context, false)
          : new DraughtsView(context, false, view.variant);
        const term = new Compiler(needs).compile(argument, seen, definitions);
        return { term, fields: needs.fields };
      },
      operands: () => operands.map((operand) => this.compile(operand, view, definitions)),
      expand: (text) => this.#expand(text, syntax, view),
      number() {
        const term = operand();
        const at = coerced(term, "number");
        if (at) return derived("number", [term], at);
        throw refuse(`${syntax.value} takes a number, not ${TYPE_NAMES[term.type]}`);
      },
      set() {
        const term = operand();
        if (isSet(term)) return term;
        throw refuse(`${usage} takes a set of squares, not ${TYPE_NAMES[term.type]}`);
      },
      text() {
        const text = literal();
        if (typeof text === "string") return text;
        throw refuse(`this takes text in quotes, as in ${usage}`);
      },
      integer(least, most, place) {
        const number = literal(place) as number;
        if (Number.isInteger(number) && number >= least && number <= most) return number;
        throw refuse(`${usage} takes a whole number from ${least} to ${most}`);
      },
    };
  }
}

/** A row's usage says how many values it takes: some may be in square brackets, or "...". */
function requireArity(site: NameSyntax, count: number, { usage }: Name): void {
  const least = usage.split(/\[|, \.\.\./)[0].split(",").length;
  const most = usage.includes("...") ? Infinity : usage.split(",").length;
  if (count >= least && count <= most) return;
  let values = least === 1 ? "one value" : `${least} values`;
  if (most > least) values += most === Infinity ? " or more" : ` or ${most}`;
  throw errorAt(site, `${site.value} takes ${values}, as in ${usage}`);
}

function misplacedList(site: Site): QueryError {
  return errorAt(site, "each makes the groups of tally, and is a whole column there");
}

function wrongFamily(syntax: NameSyntax, { family }: AnyView): QueryError {
  const word = quoted(syntax.value);
  return errorAt(syntax, `${word} is a name for ${otherFamily(family)}, and this is ${family}`);
}
