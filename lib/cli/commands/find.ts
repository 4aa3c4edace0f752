import { type FindSpec, job, type Match, writeMatch } from "../../jobs/find.ts";
import { Sorter } from "../../jobs/sorter.ts";
import { NEGATIVE, SUCCESS, UsageFailure } from "../failure.ts";
import { querySpec } from "../query_flags.ts";
import type { Run } from "../run.ts";
import { runJob } from "../run_job.ts";
import { orderingOf, pliesOf, requirePairs, settingsOf } from "../settings.ts";
import { SplitFiles } from "../split_files.ts";

/** The flags that stand for a query. */
const CHESS_TESTS = {
  check: "check",
  "double-check": "checks >= 2",
  mate: "mate",
  stalemate: "stalemate",
};

/** The flags with which `find` has work to do even with no test. */
const CHORES = ["player", "unique", "unique-by", "sort", "split", "max-count"];

export async function run(run: Run): Promise<number> {
  const { args } = run, query = querySpec(run), minCaptures = args.integer("min-captures", 0, 999);
  const chessTests = Object.entries(CHESS_TESTS).flatMap(([flag, test]) =>
    args.has(flag) ? [test] : []
  );
  const draughtsTests = minCaptures === undefined ? [] : [`captures >= ${minCaptures}`];
  if (chessTests.length > 0 && draughtsTests.length > 0) {
    throw new UsageFailure("give tests for chess or for draughts, not both");
  }
  const spec: FindSpec = {
    ...query,
    ...orderingOf(args),
    tests: [...query.tests, ...chessTests, ...draughtsTests],
    plies: pliesOf(args),
    playsAll: query.tests.length === 0,
    inverts: args.has("invert"),
    onlyCounts: args.has("count"),
    takesPositions: args.has("positions"),
    isUnique: args.has("unique"),
    uniqueBy: args.text("unique-by"),
    split: args.text("split"),
  };
  requirePairs(args, [["split", "out"], ["out", "split"]]);
  if (spec.onlyCounts && args.has("split")) {
    throw new UsageFailure("give --count or --split, not both");
  }
  if (spec.tests.length === 0 && !CHORES.some((flag) => args.has(flag))) {
    throw new UsageFailure("give tests: --where with a query, or a flag such as --mate");
  }
  const family = chessTests.length > 0
    ? "chess"
    : draughtsTests.length > 0
    ? "draughts"
    : undefined;
  const settings = settingsOf(
    args,
    family,
    family && `the tests that were given are for ${family}`,
  );
  const parts = args.has("split") ? new SplitFiles(run, args.text("out")!) : undefined;
  let sorter: Sorter<Match> | undefined;
  const matches = await runJob(run, job, spec, {
    settings,
    usesIndex: true,
    collect(candidate, ledger) {
      sorter ??= new Sorter(
        spec,
        (match) => parts ? parts.write(match) : writeMatch(match.text, ledger.records, ledger.out),
      );
      sorter.add(candidate, ledger);
    },
    onEnd: (ledger) => ledger.matches += sorter?.finish() ?? 0,
  }).finally(() => parts?.close());
  if (spec.onlyCounts) run.output.text(`${matches}\n`);
  return matches > 0 ? SUCCESS : NEGATIVE;
}
