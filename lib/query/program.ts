import { QueryError } from "../base/errors.ts";
import { RULE_SET_NAMES } from "../draughts/rule_sets.ts";
import { type Variant, variantOf } from "../draughts/variant.ts";
import type { FieldValue } from "../formats/record/fields.ts";
import type { Settings } from "../formats/settings.ts";
import { type Aggregate, Compiler, type Needs, noNeeds } from "./compiler.ts";
import { junction } from "./operators.ts";
import { type Definition, type ParsedQuery, parseQuery } from "./parser.ts";
import {
  BEFORE_MOVES,
  searcher,
  squareNames,
  type Squares,
  type Term,
  viabilityOf,
  type Writable,
} from "./term.ts";
import type { QueryContext } from "./context.ts";
import { type AnyView, ChessView, DraughtsView } from "./view.ts";

/** A value as it leaves a query. A set is the names of its squares, and missing is `null`. */
export type QueryValue = number | string | boolean | object | readonly string[] | null;

/** What is known of a term without a record. */
export type Traits = Omit<Term, "at" | "viable">;

interface Compiled {
  readonly whole: Term;
  readonly view: AnyView;
  readonly terms: readonly Term[];
  /** Those that have a value for each row. */
  readonly rowTerms: readonly Term[];
  /** For each column, its way to write itself, if it has one. */
  readonly writers: readonly Writable["write"][];
  readonly aggregates: readonly Aggregate[];
  readonly search: ReturnType<typeof searcher>;
  readonly viable: Term["viable"];
}

/** "sums" are columns, of which some may add up their values. */
type ProgramKind = "test" | "columns" | "sums";

/** What is known of the input before any has been read. */
type Expectation = Pick<Settings, "family" | "draughtsRules">;

/**
 * A test, or a list of columns. It is parsed and checked at once, and compiled for each rule set
 * that it meets, since a square's name means something else in each.
 */
export class Program {
  readonly needs: Needs = noNeeds();
  readonly headings: readonly string[];
  /** Whether it reads any position or move. */
  readonly readsPositions: boolean;
  /** Whether, as a test, it tells a game's positions apart. */
  readonly choosesPositions: boolean;
  /** What each column and aggregate is, whatever the rule set. */
  readonly columns: readonly Traits[];
  /** The same for the test that all of its parts make. */
  readonly whole: Traits;
  readonly parts: readonly ParsedQuery[];
  readonly aggregates: readonly Aggregate[];
  #totals: readonly QueryValue[] = [];
  readonly #context: QueryContext;

  readonly #kind: ProgramKind;
  readonly #outer: Program | undefined;
  readonly #compiled = new Map<Variant | "chess", Compiled>();
  #lastKey: Variant | "chess" | undefined;
  #last: Compiled;

  /** Several tests must all hold. Throws a `QueryError` unless it makes sense for some input that may come. */
  constructor(
    texts: readonly string[],
    kind: ProgramKind,
    context: QueryContext,
    expected: Expectation,
    outer?: Program,
  ) {
    this.#context = context;
    this.#kind = kind;
    this.#outer = outer;
    this.parts = texts.map((text) => parseQuery(text, kind !== "test"));
    this.headings = this.parts.flatMap(({ columns }) => columns.map(({ heading }) => heading));
    this.#last = this.#compileForAny(expected);
    this.columns = this.#last.terms;
    this.whole = this.#last.whole;
    this.aggregates = this.#last.aggregates;
    this.choosesPositions = this.columns.some(({ measures }) => measures !== "game");
    this.readsPositions = this.#last.terms.some(({ reads }) => reads === "position");
  }

  #compileForAny({ family, draughtsRules }: Expectation): Compiled {
    const anyRules = family === "chess" ? [] : ["international" as const, ...RULE_SET_NAMES];
    const rules = draughtsRules ? [draughtsRules] : anyRules;
    // The error furthest into the query comes from the rules that fit it best.
    let furthest: QueryError | undefined;
    for (const name of [...family === "draughts" ? [] : ["chess" as const], ...rules]) {
      try {
        return this.#compile(name === "chess" ? name : variantOf(name));
      } catch (error) {
        if (!(error instanceof QueryError)) throw error;
        if (!furthest || (error.line - furthest.line || error.column - furthest.column) > 0) {
          furthest = error;
        }
      }
    }
    throw furthest;
  }

  #compile(key: Variant | "chess"): Compiled {
    const view = key === "chess"
      ? new ChessView(this.#context, false)
      : new DraughtsView(this.#context, false, key);
    const aggregates: Aggregate[] = [];
    const totalAt = (place: number): FieldValue | undefined => this.#totals[place] ?? undefined;
    const isTally = this.#kind === "sums";
    const compiler = new Compiler(this.needs, isTally ? { aggregates, totalAt } : undefined);
    const terms = this.parts.flatMap(({ definitions: own, columns }) => {
      const definitions = [...this.#outer ? this.#outer.#definitions() : [], ...own];
      // A definition that is never used is checked all the same, but asks for nothing.
      const checker = new Compiler(
        { ...this.needs, fields: new Set(), names: new Set() },
        isTally ? { aggregates: [], totalAt } : undefined,
      );
      definitions.forEach(({ body }, at) =>
        checker.definition(body, view, definitions.slice(0, at))
      );
      const method = this.#kind === "test" ? "test" : "column";
      return columns.map(({ body }) => compiler[method](body, view, definitions));
    });
    const test = terms.length === 1 || this.#kind !== "test" ? terms[0] : junction("and", terms);

    const compiled = {
      whole: test,
      view,
      terms,
      rowTerms: terms.filter(({ measures }) => measures !== "group"),
      writers: terms.map(({ at }) => (at as Writable).write),
      aggregates,
      search: searcher(test),
      viable: viabilityOf(test),
    };
    this.#compiled.set(key, compiled);
    return compiled;
  }

  /** What it defines, with each column that "as" has named. */
  #definitions(): Definition[] {
    return this.parts.flatMap(({ definitions, columns }) => [
      ...definitions,
      ...columns.flatMap(({ heading, body, isNamed }) =>
        isNamed ? [{ ...body, name: heading, body }] : []
      ),
    ]);
  }

  #forRecord(): Compiled {
    const { record } = this.#context;
    if (!this.readsPositions && !this.needs.board) return this.#last;
    const key = record.family === "chess" ? "chess" : record.draughts.at(0).variant;
    if (key === this.#lastKey) return this.#last;
    this.#last = this.#compiled.get(key) ?? this.#compile(key);
    this.#lastKey = key;
    return this.#last;
  }

  /** False if the record's fields fail the test, whatever its moves are. */
  fieldsMayPass(): boolean {
    return this.#forRecord().viable?.(BEFORE_MOVES) !== false;
  }

  /** The first ply from one to another at which the record passes the test, or -1. */
  find(first: number, last: number): number {
    return this.#forRecord().search(first, last, this.#context.record.replay.plies);
  }

  /** Each column's value at a ply of the record. In `tally`, it gives those that make the groups. */
  values(ply: number): QueryValue[] {
    const { view, rowTerms } = this.#forRecord();
    const values = new Array<QueryValue>(rowTerms.length);
    for (let at = 0; at < values.length; at++) values[at] = valueOf(rowTerms[at], ply, view);
    return values;
  }

  /**
   * Puts each column's value into `values`, except for those that can write themselves, whose
   * writers it gives. Any fault of the record is thrown now, before a part of a row is written.
   */
  prepareRow(ply: number, values: QueryValue[]): Compiled["writers"] {
    const { view, terms, writers } = this.#forRecord();
    for (let at = 0; at < terms.length; at++) {
      if (writers[at] === undefined) values[at] = valueOf(terms[at], ply, view);
      else view.at(ply);
    }
    return writers;
  }

  /** What one of the aggregates is to add at a ply. */
  summand(place: number, ply: number): QueryValue {
    const { view, aggregates } = this.#forRecord();
    return valueOf(aggregates[place].term, ply, view);
  }

  /** A whole row of `tally`, from the values that make its group and the total of each aggregate. */
  rowOf(values: readonly QueryValue[], totals: readonly QueryValue[]): QueryValue[] {
    const { view, terms } = this.#last;
    let next = 0;
    this.#totals = totals;
    return terms.map((term) => term.measures === "group" ? valueOf(term, 0, view) : values[next++]);
  }
}

function valueOf({ type, at }: Term, ply: number, view: AnyView): QueryValue {
  const value = at(ply);
  if (value === undefined || (type === "number" && !Number.isFinite(value))) return null;
  return type === "set" ? squareNames(value as Squares, view) : value;
}
