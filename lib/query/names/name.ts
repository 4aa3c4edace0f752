// What a row of the table of names is made of.
import type { QueryError } from "../../base/errors.ts";
import { SquareSet } from "../../chess/square_set.ts";
import { type Fold, ofPosition, type Term, type Type } from "../term.ts";
import { ASKED_NOTE, HAD_NOTE, type QueryContext, type Requirement } from "../context.ts";
import type { AnyView, ChessView, DraughtsView } from "../view.ts";

/** The use of a name: its operand, and what it may tell the compiler. */
export interface Call {
  /** How many operands it has. */
  readonly count: number;
  /** Compiles the operand, in the same view unless another is given. */
  operand(view?: AnyView): Term;
  /** Compiles the operand for the records of another context, and gives the fields that it names. */
  operandFor(context: QueryContext): { term: Term; fields: ReadonlySet<string> };
  /** For a name that takes several. */
  operands(): Term[];
  /** Compiles a text of the language itself, in place of the name. */
  expand(text: string): Term;
  number(): Term<"number">;
  set(): Term<"set">;
  /** For an operand that has to be written out. */
  text(): string;
  integer(least: number, most: number, place?: number): number;
  pattern(place: number): RegExp;
  /** Has `tally` add a term up, and gives the term of each group's total. */
  aggregate(fold: Fold, summand: () => Term): Term;
  refuse(reason: string): QueryError;
  needs(what: "notes" | "numbers" | "time" | "tables" | "bothSides"): void;
}

export interface Name {
  /** The name, with its operand in brackets if it takes one. */
  readonly usage: string;
  readonly help: string;
  readonly requires?: Requirement;
  /** All the values that it can have, and whether they compare in this order. */
  readonly values?: readonly string[];
  readonly isOrdered?: boolean;
  readonly chess?: (view: ChessView, call: Call) => Term;
  readonly draughts?: (view: DraughtsView, call: Call) => Term;
}

export function inBoth(
  usage: string,
  help: string,
  build: (view: AnyView, call: Call) => Term,
): Name {
  return { usage, help, chess: build, draughts: build };
}

export function inChess(usage: string, help: string, chess: Name["chess"]): Name {
  return { usage, help, chess };
}

/** A value of the move that led here, which the first position does not have. */
export function ofMove<Of extends Type>(type: Of, at: Term<Of>["at"]): Term<Of> {
  return { ...ofPosition(type, (ply) => ply === 0 ? undefined : at(ply)), measures: "move" };
}

/** A value of the position that a move brings about, such as a check. A first position has it too. */
export function asOfMove(term: Term): Term {
  return { ...term, measures: "move" };
}

/** Whether a term measures moves, and leaves it open whose. A mate is its game's. */
export function takesBothSides({ measures, isOnce, picksSide }: Omit<Term, "at">): boolean {
  return measures === "move" && !isOnce && !picksSide;
}

/** A value that is read off a score or a clock. Where it is missing, nobody has measured it. */
export function asReading(term: Term): Term {
  return { ...term, isMeasured: (ply) => term.at(ply) !== undefined };
}

/** A set that a function of the engine fills. */
export function chessSet(
  fill: (ply: number, out: SquareSet) => SquareSet | undefined,
): Term<"set"> {
  const squares = new SquareSet();
  const result = new Int32Array(2);
  return ofPosition("set", (ply) => {
    if (fill(ply, squares.assign(0, 0)) === undefined) return undefined;
    result[0] = squares.south;
    result[1] = squares.north;
    return result;
  });
}

/** Notes whether the games that are asked for a clock or eval have any, for a warning if none does. */
export function expecting<Of extends Type>(
  note: "a clock" | "an eval",
  term: Term<Of>,
  view: AnyView,
  read: (ply: number) => unknown = term.at,
): Term<Of> {
  const { context } = view;
  const asked = ASKED_NOTE + note;
  const found = HAD_NOTE + note;
  const search = view.remembered(() => {
    context.notice(asked);
    if (context.observations.has(found)) return;
    for (let ply = context.record.replay.firstNewPly; ply <= view.plies; ply++) {
      if (read(ply) !== undefined) return context.notice(found);
    }
  });
  const at: Term<Of>["at"] = (ply) => {
    search();
    return term.at(ply);
  };
  return { ...term, at };
}
