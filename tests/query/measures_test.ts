// Whether a figure is of games or of moves, and the names that coaches ask for.
import { assertEquals, assertMatch, assertRejects } from "../support/assert.ts";
import { kibitz } from "../support/cli.ts";
import { sample } from "../support/samples.ts";
import { game, rows } from "../support/tagged.ts";

const OPEN = sample("open.pgn");
const tallied = async (input, columns, flags = []) =>
  (await rows(input, columns, flags, { command: "tally" })).map((row) => row.slice(0, -4));
const SCORED = "1. e4 {[%eval 0]} e5 {[%eval 0]} 2. Ke2 {[%eval -9]} *\n\n1. e4 e5 2. d4 d5 *\n";

Deno.test("only a tally adds up a group", async () => {
  await assertRejects(() => rows(OPEN, "max(plies)"), Error, "tally");
});

Deno.test("a game's totals agree with the rows of its moves", async () => {
  const player = ["--player", "delta"];
  const moves = await rows(OPEN, "index, spent", [...player, "--every-move", "--where", "mine"]);
  const figures =
    "index, total(spent, mine), average(spent, mine), highest(spent, mine), lowest(spent, mine)";
  for (const [index, ...got] of await rows(OPEN, figures, player)) {
    const times = moves.flatMap(([of, time]) => of === index && time !== null ? [time] : []);
    const sum = times.reduce((one, other) => one + other, 0);
    const others = [sum / times.length, Math.max(...times), Math.min(...times)];
    assertEquals(got, [sum, ...others.map((value) => times.length > 0 ? value : null)]);
  }
  assertEquals(
    await rows(
      game({}, "1. e4 d5 2. exd5 *"),
      "total(1), total(not mine), total(captured), total(ply < 9)",
      ["--player", ""],
    ),
    [[3, 1, 1, 4], [3, 2, 0, 4]],
  );
});

Deno.test("what was not analysed is no answer", async () => {
  const flags = ["--every-move", "--where", "ply > 1"];
  assertEquals(
    await tallied(
      SCORED,
      "avg(blunder), avg(not blunder), avg(blunder and ply > 0), avg(eval < -1), avg(known(eval))",
      flags,
    ),
    [[0.5, 0.5, 0.5, 0.5, 0.4, 5]],
  );
  assertEquals(await tallied(SCORED, "avg(total(blunder)), avg(ever(blunder))"), [[1, 1]]);
  assertEquals(await tallied(OPEN, 'sum(winner == "black") / count'), [[2 / 6]]);
});

Deno.test("a test of the whole game chooses no position", async () => {
  const files = { book: sample("openings.tsv") };
  for (const test of ['ever(played("c5"))', 'opening ~ "sicilian"', 'book(.name) ~ "sicilian"']) {
    assertEquals(
      await rows("1. e4 c5 2. c3 d5 *", "ply, opening", ["--book", "book", "--where", test], {
        files,
      }),
      [[4, "Sicilian, 2. c3"]],
    );
  }
  const sheet = await kibitz(
    [
      "show",
      "--sheet",
      "--book",
      "book",
      "--where",
      'book(.eco) == "B22"',
      "--caption",
      'text("at ", ply)',
    ],
    "1. e4 c5 2. c3 d5 *",
    { files },
  );
  assertMatch(sheet.out, /at 0/);
});

Deno.test("totals take arithmetic, but no value of a single row", async () => {
  assertEquals(
    await tallied(OPEN, "def n = sum(plies); round(n / count, 1), max(plies) - min(plies)"),
    [[9.8, 18]],
  );
  for (const columns of ["sum(plies) + plies", "ever(sum(plies))", "sum(sum(plies))"]) {
    await assertRejects(() => tallied(OPEN, columns), Error, "group");
  }
});

Deno.test("performance follows FIDE's table, without forfeits", async () => {
  // Alpha has 2.5 of 3 (83%, +273) against 1937, and Bravo 0 of 2 against 2025.
  assertEquals(
    await tallied(OPEN, "player, performance", ["--player", "alpha", "--player", "bravo"]),
    [["Alpha", 2210], ["Bravo", 1225]],
  );
});

Deno.test("each column of an order has its direction, and small groups can be left out", async () => {
  const order = ["--sort", "n DESC, month asc"];
  assertEquals(await tallied(OPEN, "month, sum(plies > 8) as n", order), [["2024-12", 2], [
    "2024-11",
    1,
  ]]);
  assertEquals(await tallied(OPEN, "month", ["--min-count", "3"]), [["2024-12"]]);
  assertEquals(await rows(OPEN, "index", ["--sort", "date desc, .White", "--reverse"]), [
    2,
    1,
    4,
    3,
    6,
    5,
  ]);
  const shown = await kibitz([
    "show",
    "--sort",
    "plies desc",
    "--max-count",
    "2",
    "--caption",
    "plies",
  ], OPEN);
  assertEquals(shown.out.match(/^\d+$/gm), ["18", "14"]);
});

Deno.test("either swaps a forfeit's result", async () => {
  const games = ["1/2-0", "+/-", "1/2"].map((Result) => game({ Result }, "*")).join("");
  const tests = 'either(result == "0-1/2"), either(.Result == "-/+"), either(.Result == "2/1")';
  assertEquals(await rows(games, tests), [[true, false, false], [false, true, false], [
    false,
    false,
    false,
  ]]);
});

Deno.test("rounds are parts", async () => {
  const games = ["3.10", "3.2", "10.1", "3", "3.1", "?", "2.9.1"].map((Round) => game({ Round }))
    .join("");
  const passing = (test) => rows(games, ".Round", ["--where", test, "--sort", ".Round"]);
  assertEquals(await passing(".Round <= 3"), ["2.9.1", "3", "3.1", "3.2", "3.10"]);
  assertEquals(await passing(".Round > 3.2"), ["3.10", "10.1"]);
  assertEquals(await passing(".Round == 3.10"), ["3.10"]);
  assertEquals(await tallied(games, "max(.Round)", ["--where", ".Round in 1..3"]), [["3.10"]]);
});

Deno.test("a date needs no quotes", async () => {
  for (
    const test of [
      "date >= 2024-12",
      "month == 2024.12",
      ".Date in 2024-12-01..2025-01",
      "2024-11 < date",
    ]
  ) {
    assertEquals(await rows(OPEN, "index", ["--where", test]), [3, 4, 5, 6], test);
  }
  assertEquals(await rows(game({}), "2024-12"), [2012]);
});

Deno.test("text is joined and picked, and numbers are rounded as written", async () => {
  const tags = { ECOUrl: "https://www.chess.com/openings/Caro-Kann-Defense-2.d4", Time: "21:04" };
  assertEquals(
    await rows(
      game(tags),
      'opening, text(ply, ": ", to, .None), extract(.Time, /^(\\d+):/) + 1, extract(.Time, /x/), round(1.005, 2), round(1250, -2)',
    ),
    [["Caro Kann Defense", "1: e4", 22, null, 1.01, 1300]],
  );
});

Deno.test("a move's number is as it is written", async () => {
  const numbers = (tags, moves) => rows(game(tags, moves), "move_number", ["--ply", "all"]);
  assertEquals(await numbers({ FEN: "7k/8/8/8/8/8/8/KR6 b - - 0 12" }, "Kg7 Rb6 *"), [
    null,
    12,
    13,
  ]);
  assertEquals(await numbers({ GameType: 21 }, "11-15 23-19 8-11 *"), [null, 1, 1, 2]);
});
