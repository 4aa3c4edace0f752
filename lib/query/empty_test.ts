// Finds the tests that every game passes at its start, such as `not castling`. A search takes a game if
// any one position passes, so these would take them all.

import { BLACK, WHITE } from "../base/color.ts";
import type { QueryError } from "../base/errors.ts";
import { printable } from "../base/printable.ts";
import { bytesOf } from "../base/text/bytes.ts";
import { ChessState } from "../chess/state.ts";
import { Rereader } from "../formats/decode/rereader.ts";
import {
  type AnyState,
  listMoves,
  nameOfMove,
  playMove,
} from "../formats/notation/packed_state.ts";
import { Compiler, noNeeds } from "./compiler.ts";
import { errorAt } from "./lexer.ts";
import { junction } from "./operators.ts";
import { type ParsedQuery, partsOfAnd, type Syntax, textOfSpan } from "./parser.ts";
import { rewriting } from "./slips.ts";
import { searcher } from "./term.ts";
import { QueryContext } from "./context.ts";
import { ChessView, DraughtsView } from "./view.ts";

/** With these, a test may well be meant to tell games from the usual start from the others. */
const START_NAMES = ["position", "pattern", "fen", "key"];
/** The trial games are longer than the plies that are asked, so that no test sees their ends. */
const TRIAL_PLIES = 4;

/** A short game for each first move. */
function* trialGames(start: AnyState): Generator<Uint8Array> {
  for (const at of listMoves(start).keys()) {
    const state = start.clone();
    const names: string[] = [];
    while (names.length < TRIAL_PLIES && listMoves(state).length > 0) {
      const moves = listMoves(state);
      names.push(nameOfMove(state, moves[at % moves.length]));
      playMove(state, moves[at % moves.length]);
    }
    yield bytesOf(`1. ${names.join(" ")} *`);
  }
}

function refusal(parts: readonly Syntax[]): QueryError {
  const [first] = parts;
  const whole = parts.map(textOfSpan).join(" and ");
  const isNegation = first.kind === "operator" && first.value === "not";
  const problem = `every game passes ${printable(whole)} at its start`;
  const meant = (text: string): string =>
    parts.length === 1 ? rewriting(first, text) : `write ${printable(text)} for it`;
  if (parts.length === 1 && isNegation) {
    const never = `not ever(${textOfSpan(first.operands[0])})`;
    return errorAt(first, `${problem}; for the games in which it never happens, ${meant(never)}`);
  }
  return errorAt(
    first,
    `${problem}; for the games that pass it at their end, ${meant(`at_end(${whole})`)}`,
  );
}

/**
 * Throws if the parts of a test that choose a position all hold at once, however the game at hand
 * might have begun. `isSuspect` says which parts may be to blame.
 */
export function refuseEmptyTest(
  queries: readonly ParsedQuery[],
  { record, book, lacks }: QueryContext,
  isSuspect: (part: Syntax) => boolean,
): void {
  const start = record.replay.at(0).clone();
  const context = Object.assign(new QueryContext(), { book, lacks });
  const view = start instanceof ChessState
    ? new ChessView(context, false)
    : new DraughtsView(context, false, start.variant);
  const parts = queries.flatMap(({ definitions, columns }) =>
    partsOfAnd(columns[0].body).map((syntax) => {
      const needs = noNeeds();
      return { syntax, needs, term: new Compiler(needs).compile(syntax, view, definitions) };
    })
  ).filter(({ term }) => term.measures !== "game");
  const cannotTell = parts.some(({ syntax, needs, term }) =>
    needs.game || needs.time || term.isOnce || !isSuspect(syntax) ||
    START_NAMES.some((name) => needs.names.has(name))
  );
  if (parts.length === 0 || cannotTell) return;
  const test = junction("and", parts.map(({ term }) => term));
  const search = searcher(test);
  const rereader = new Rereader({
    draughtsRules: view.family === "chess" ? undefined : view.variant.name,
  });
  for (const text of trialGames(start)) {
    const trial = rereader.read(start, text, true, []);
    for (const side of [WHITE, BLACK]) {
      context.side = side;
      context.turnTo(trial);
      const { plies } = trial.replay;
      if (search(0, Math.min(plies, test.picksSide ? 2 : 1), plies) < 0) return;
    }
  }
  throw refusal(parts.map(({ syntax }) => syntax));
}
