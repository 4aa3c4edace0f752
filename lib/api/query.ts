import { requireText, requireWhole } from "../base/arguments.ts";
import { resolveNames } from "../formats/read_settings.ts";
import { useAllNames } from "../query/names/all_names.ts";
import { Program, type QueryValue } from "../query/program.ts";
import { QueryContext } from "../query/context.ts";
import { optionsOf } from "./call_options.ts";
import { type Game, playing } from "./game.ts";
import type { ChessOptions, DraughtsOptions } from "./options.ts";
import type { Position } from "./position.ts";
import { type GameTree, recordOfAny } from "./tree.ts";

/** What a query is for, where that is known, so that a name of the other game is refused at once. */
export interface QueryOptions {
  /** A chess or draughts rule set. */
  readonly rules?: ChessOptions["rules"] | DraughtsOptions["rules"];
}

/** A compiled query. A position counts as a game with no moves, and a tree as its main line. */
export interface Query {
  /** Whether some position passes, as in `find --where`. */
  test(subject: Position | Game<Position> | GameTree<Position, object>): boolean;
  /** The plies of all the positions that pass. */
  plies(subject: Position | Game<Position> | GameTree<Position, object>): number[];
  /** Its value after so many plies, or by default at the end, as in a cell of `table`. */
  evaluate(
    subject: Position | Game<Position> | GameTree<Position, object>,
    ply?: number,
  ): QueryValue;
}

/**
 * Compiles an expression of the query language. A broken one is a `QueryError`, and so is asking
 * one game's names of the other.
 *
 * @example
 * ```ts
 * import { compileQuery, parseChess } from "@kibitz/kibitz";
 *
 * const position = parseChess("1. f3 e5 2. g4 Qh4#");
 * compileQuery("mate and checkers & q").test(position); // true
 * compileQuery("checkers").evaluate(position); // ["h4"]
 * ```
 */
export function compileQuery(
  text: string,
  options: QueryOptions = {},
  array?: readonly unknown[],
): Query {
  const given = optionsOf(options, array);
  const names = resolveNames(undefined, given.text("rules"), undefined);
  given.refuseUnknown();
  const context = new QueryContext();
  useAllNames();
  const program = new Program([requireText(text)], "test", context, names);
  /** Turns the query to a position, game or tree, and asks a question that takes its last ply. */
  function ask<Result>(
    of: Parameters<Query["test"]>[0],
    question: (last: number) => Result,
  ): Result {
    return playing(() => {
      context.turnTo(recordOfAny(of));
      return question(context.record.replay.plies);
    });
  }
  function passingPlies(last: number): number[] {
    const plies: number[] = [];
    for (let ply = program.find(0, last); ply >= 0; ply = program.find(ply + 1, last)) {
      plies.push(ply);
    }
    return plies;
  }
  return {
    test: (of) => ask(of, (last) => program.find(0, last) >= 0),
    plies: (of) => ask(of, passingPlies),
    evaluate(of, ply): QueryValue {
      const most = ply === undefined ? Infinity : requireWhole("ply", ply);
      return ask(of, (last) => program.values(Math.min(most, last))[0]);
    },
  };
}
