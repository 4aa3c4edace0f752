// What a tally's rows are, and which tallies have no one right reading.

import { optionText } from "../../base/options.ts";
import { isEveryPly } from "../../formats/game/replay/plies.ts";
import { errorAt } from "../../query/lexer.ts";
import type { Program, Traits } from "../../query/program.ts";
import { rewriting } from "../../query/slips.ts";
import type { Queries } from "./queries.ts";
import { refuseEmptyRows, type RowRule, rowRule, type RowsSpec } from "./rows.ts";

/** The figures that sum up all of a game's moves. */
const OF_ALL_MOVES = ["acpl", "accuracy", "total", "average", "highest", "lowest"];

export interface TallyRule extends RowRule {
  /** Whether a game may give several rows. */
  readonly isOfMoves: boolean;
  /** The columns that make the groups. */
  readonly groups: readonly Traits[];
}

function refuseTwoReadings(
  { aggregates }: Program,
  test: Program | undefined,
  spec: RowsSpec,
): void {
  const ofPosition = aggregates.find(({ term }) => term.measures === "position");
  if (!ofPosition || test?.whole.measures !== "position" || test.whole.isOnce) return;
  const [first, all] = ["first", "all"].map((ply) => optionText(spec.settings, { ply }));
  throw errorAt(
    ofPosition.site,
    `this may mean one position a game, or many; add ${first} for the first that passes, or ${all} for each`,
  );
}

function refuseFigureOfGame({ aggregates }: Program): void {
  const found = aggregates.find(({ term, names }) =>
    term.measures === "game" && names.some((name) => OF_ALL_MOVES.includes(name))
  );
  if (found === undefined) return;
  const name = found.names.find((name) => OF_ALL_MOVES.includes(name));
  const advice = name === "acpl" || name === "accuracy"
    ? rewriting(found.site, "avg(centipawn_loss)")
    : `leave ${name} out, and add up the moves themselves`;
  throw errorAt(
    found.site,
    `${name} is a figure of the whole game; for one of this part of it, ${advice}`,
  );
}

export function tallyRule(spec: RowsSpec, queries: Queries, columns: Program): TallyRule {
  const { test } = queries;
  const groups = columns.columns.filter(({ measures }) => measures !== "group");
  const summands = columns.aggregates.map(({ term }) => term);
  const isChosen = spec.plies === undefined && test?.choosesPositions === true;
  // A move that a test of its position has chosen is a group of one row a game, as in an opening tree.
  const deciders = isChosen ? summands : [...summands, ...groups];
  const rule = rowRule(spec, test?.whole, deciders, groups);
  const isOfMoves = rule.plies !== undefined && isEveryPly(rule.plies);
  const splitsGames = groups.some(({ measures }) => measures !== "game");
  const namesPhase = (isChosen && test.needs.names.has("phase")) ||
    (spec.plies === undefined && splitsGames && columns.needs.names.has("phase"));
  if ((isOfMoves && splitsGames) || namesPhase) refuseFigureOfGame(columns);
  if (spec.plies === undefined) refuseTwoReadings(columns, test, spec);
  refuseEmptyRows(queries, spec, [...groups, ...summands]);
  return { ...rule, isOfMoves, groups };
}
