// The module goes through the commands' runner, with the same checks, index and threads.
import * as kibitz from "../../mod.ts";
import { assertEquals, assertRejects, assertThrows } from "../support/assert.ts";
import { engineHost } from "../support/engine.ts";
import { inTemporaryFolder } from "../support/process.ts";
import { sample } from "../support/samples.ts";

const CLUB = sample("club.pgn");
const all = (items) => Array.fromAsync(items);
const level = () => "info score cp 5\nbestmove h2h3";

Deno.test("an option is checked as its flag is", async () => {
  const engine = engineHost(level).spawn();
  await assertRejects(() => kibitz.tally(CLUB, "plies", { reverse: true }), RangeError, "sort");
  await assertRejects(() => kibitz.merge(CLUB, { minGames: 0 }), RangeError, "from 1");
  assertThrows(
    () => kibitz.annotate(CLUB, engine, { timeLimit: Infinity }),
    RangeError,
    "timeLimit",
  );
  assertEquals(
    await kibitz.tally(CLUB, "ply", { where: "ply > 1", ply: "last" }),
    await kibitz.tally(CLUB, "ply", { where: "plies > 1" }),
  );
});

Deno.test("an unknown option is refused", async () => {
  await assertRejects(() => kibitz.tally(CLUB, "plies", { limit: 1 }), TypeError, '"limit"');
  await assertRejects(() => kibitz.merge(CLUB, { sort: "plies" }), TypeError, '"sort"');
  assertThrows(() => kibitz.readChess(CLUB, { where: "mate" }), TypeError, '"where"');
  assertThrows(() => kibitz.parseChess("startpos", { variations: true }), TypeError, "variations");
});

Deno.test("annotate goes on past a bad game, and an engine that is left early can be used again", async () => {
  const engine = engineHost(level).spawn();
  const errors = [];
  const onError = ({ index }) => errors.push(index);
  const trees = await all(
    kibitz.annotate("P6k/8/8/8/8/8/7P/K7 w\nstartpos\n", engine, { onError }),
  );
  assertEquals([errors, trees.length], [[1], 1]);
  for await (const _ of kibitz.annotate(CLUB, engine)) break;
  assertEquals((await all(kibitz.annotate("1. e4 *", engine))).length, 1);
});

Deno.test("a file by its path is read on threads, and from its index", () =>
  inTemporaryFolder(async (folder) => {
    const path = `${folder}/games.pgn`;
    const games = `${CLUB}\n`.repeat(400);
    Deno.writeTextFileSync(path, games);
    const ask = (source, options) => kibitz.tally(source, ".White, avg(plies)", options);
    const rows = await ask(games);
    assertEquals(await ask({ path }, { jobs: 2 }), rows);
    await kibitz.buildIndex(path);
    const warnings = [];
    const onWarning = (message) => warnings.push(message);
    assertEquals([await ask({ path }, { onWarning }), warnings], [rows, []]);
    Deno.truncateSync(`${path}.kbi`, 100);
    await ask({ path }, { onWarning, noIndex: true });
    assertEquals([await ask({ path }, { onWarning }), warnings.length], [rows, 1]);
    await assertRejects(() => ask({ path: `${path}.none` }), Error, "no such file");
  }));

Deno.test("a signal ends a run, whether its source is idle or endless", async () => {
  function* endless() {
    for (;;) yield "1. e4 *\n\n";
  }
  for (const source of [new ReadableStream(), endless()]) {
    const controller = new AbortController();
    setTimeout(() => controller.abort(new EvalError()), 10);
    await assertRejects(
      () => kibitz.tally(source, "plies", { signal: controller.signal }),
      EvalError,
    );
  }
});
