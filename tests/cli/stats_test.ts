// One player's side of a game, sums, and the chores of find.
import { assertEquals, assertMatch, assertRejects } from "../support/assert.ts";
import { kibitz } from "../support/cli.ts";
import { fc, holds } from "../support/property.ts";
import { CHECK, sample } from "../support/samples.ts";
import { game, rows } from "../support/tagged.ts";

const CLUB = game(
  { White: "Ann", Black: "bob", WhiteElo: 1500, BlackElo: 950, Date: "2021.05.01" },
  "1. e4 e5 2. Nf3 1-0",
) +
  game(
    { White: "Cy", Black: "Ann", WhiteElo: 1800, BlackElo: "1510?", Date: "2019-03-02" },
    "1. d4 d5 1/2-1/2",
  ) +
  game(
    { White: "bob", Black: "Cy", WhiteElo: "?", BlackElo: 1790, Date: "2020.??.??" },
    "1. e4 e5 0-1",
  );
const tally = (input, columns, ...flags) => rows(input, columns, flags, { command: "tally" });
const whites = (text) => [...text.matchAll(/\[White "(.*)"/g)].map(([, name]) => name);
const found = async (input, ...flags) => whites((await kibitz(["find", ...flags], input)).out);

Deno.test("--player looks at a game from that side", async () => {
  assertEquals(
    await rows(CLUB, "player, color, score, opponent, rating, opponent_rating", [
      "--player",
      "ANN",
    ]),
    [
      ["Ann", "white", 1, "bob", 1500, 950],
      ["Ann", "black", 0.5, "Cy", 1510, 1800],
    ],
  );
  assertEquals(await rows(CLUB, "move", ["--player", "ann", "--ply", "all", "--where", "mine"]), [
    "e4",
    "Nf3",
    "d5",
  ]);
  assertEquals(
    await rows(game({ White: "a", FEN: "k7/8/8/8/8/8/8/K7 b" }, "1... Kb8 2. Kb1 *"), "mine", [
      "--player",
      "a",
      "--ply",
      "all",
    ]),
    [null, false, true],
  );
  assertEquals(
    await rows(game({ Black: "a", GameType: 21 }, "1. 11-15 1-0"), "score", ["--player", "a"]),
    [1],
  );
  await assertRejects(() => rows(CLUB, "score"), Error, "--player");
});

Deno.test("find prints a player's game or position once, and no one else's", async () => {
  assertEquals(await found(CLUB, "--player", ""), ["Ann", "Cy", "bob"]);
  assertEquals(await found(CLUB, "--player", "cy", "--where", 'color == "black"'), ["bob"]);
  assertEquals(await found(CLUB, "--player", "cy", "--where", "score == 1", "--invert"), ["Cy"]);
  assertEquals(
    (await kibitz(["find", "--player", "", "--positions", "--count"], CLUB)).out,
    "10\n",
  );
});

Deno.test("a name that fits several players, or none, gets a warning", async () => {
  const warning = async (name, input) => (await kibitz(["find", "--player", name], input)).err;
  assertEquals(await warning("n", CLUB), "");
  assertMatch(
    await warning("n", CLUB + game({ White: "Ben" })),
    /several players: "Ann" and "Ben"/,
  );
  assertMatch(
    await warning("p", [1, 2, 3, 4, 5, 6].map((n) => game({ White: `p${n}` })).join("")),
    /"p4" and others/,
  );
  assertMatch(await warning("zed", CLUB), /no player's name contains "zed"/);
});

Deno.test("tally adds up columns, and skips what is missing", async () => {
  assertEquals(
    await tally(CLUB, "avg(.WhiteElo), min(date), max(.BlackElo), sum(0.1), avg(plies == 2) "),
    [
      [1650, "2019-03-02", 1790, 0.3, 2 / 3, 3, 1, 1, 1],
    ],
  );
  assertEquals(
    await tally(
      CLUB,
      "sum(score) as points, player, min(rating)",
      "--player",
      "",
      "--sort",
      "points",
      "--max-count",
      "2",
    ),
    [
      [0, "bob", 950, 2, 0, 0, 2],
      [1.5, "Ann", 1500, 2, 1, 1, 0],
    ],
  );
  await assertRejects(() => tally(CLUB, "sum(plies) + ply"), Error, "differs within a group");
  await assertRejects(() => rows(CLUB, "sum(plies)"), Error, "tally");
  await assertRejects(() => tally(CLUB, "move", "--sort", "plies"), Error, "headings");
});

Deno.test("--sort orders by value, with missing last either way", async () => {
  assertEquals(await found(CLUB, "--sort", "date"), ["Cy", "bob", "Ann"]);
  assertEquals(await found(CLUB, "--sort", ".White"), ["Ann", "bob", "Cy"]);
  assertEquals(await found(CLUB, "--sort", ".WhiteElo"), ["Ann", "Cy", "bob"]);
  assertEquals(await found(CLUB, "--sort", ".WhiteElo", "--reverse"), ["Cy", "Ann", "bob"]);
  assertEquals(await rows(CLUB, ".BlackElo + 0 as elo", ["--sort", "elo", "--reverse"]), [
    1790,
    1510,
    950,
  ]);
});

Deno.test("the first of the sorted are those of a whole stable sort", () =>
  holds(
    8,
    fc.array(fc.nat(400), { minLength: 2500, maxLength: 2500 }),
    fc.boolean(),
    async (numbers, isUnique) => {
      const input = `n,k,moves\n${numbers.map((n, at) => `${n >> 3},${at % 50},e4\n`).join("")}`;
      const { out } = await kibitz(
        `find --sort .n --reverse --max-count 20 ${isUnique ? "--unique-by .k" : ""}`,
        input,
      );
      const sorted = input.trim().split("\n").slice(1).map((row) => row.split(",")).sort((
        one,
        other,
      ) => other[0] - one[0]);
      const kept = sorted.filter((row, at) =>
        !isUnique || sorted.findIndex(([, k]) => k === row[1]) === at
      );
      assertEquals(out.trim().split("\n").slice(1), kept.slice(0, 20).map(String));
    },
  ));

Deno.test("--unique-by alone compares values, and with --unique the moves too", async () => {
  const input = CLUB + game({ White: "Ann" }, "1. e4 e5 *") + game({ White: "bob" }, "1. e4 e5 *");
  assertEquals(await found(input, "--unique-by", ".White"), ["Ann", "Cy", "bob"]);
  assertEquals(await found(input, "--unique-by", ".White", "--unique"), [
    "Ann",
    "Cy",
    "bob",
    "Ann",
  ]);
});

Deno.test("--split gives each value a valid file of its own, inside the folder", async () => {
  const split = (input, column, files = {}) =>
    kibitz(["find", "--split", column, "--out", "d"], input, { files });
  const names = [
    "../x",
    "a/b",
    "a_b",
    "Ann",
    "ann",
    "CON",
    "",
    "_missing",
    "é".repeat(200),
    "é".repeat(201),
    "Ann",
  ];
  const { files } = await split(names.map((White) => game({ White })).join(""), ".White");
  assertEquals(
    Object.keys(files).join(" ").replaceAll("é".repeat(90), "é"),
    "d/%2E.%2Fx.pgn d/a%2Fb.pgn d/a_b.pgn d/Ann.pgn d/ann~2.pgn d/%43ON.pgn d/_missing.pgn d/_missing~2.pgn d/é.pgn d/é~2.pgn",
  );
  assertEquals(whites(files["d/Ann.pgn"]), ["Ann", "Ann"]);
  assertEquals((await split(CLUB, "year", { "d/2019.pgn": "mine" })).files["d/2019.pgn"], "mine");
  for (const [input, name] of [[sample("puzzles.csv"), "d/1.csv"], [CHECK, "d/1.txt"]]) {
    assertEquals(
      (await split(input, "index")).files[name],
      (await kibitz(["find", "--where", "index == 1"], input)).out,
    );
  }
});

Deno.test("convert sets and drops tags, and cuts games", async () => {
  const convert = async (input, ...flags) =>
    (await kibitz(["convert", "--to", "pgn", ...flags], input)).out;
  const tagged = await convert(
    CLUB,
    "--set",
    'plies as PlyCount, "x\\"" as white, .None as Black',
    "--drop",
    "whiteelo, Site,Result",
  );
  assertEquals(
    (await rows(tagged, ".PlyCount, .White, .Black, .WhiteElo, .Site, .Result, result"))[0],
    ["3", 'x"', "bob", null, null, null, "1-0"],
  );
  const cut = await convert(
    "1. e4 (1. d4 d5 2. c4) e5 {a} (1... c5 2. Nf3) 2. Nf3 {b} (2. f4) 1-0",
    "--max-plies",
    "2",
  );
  assertMatch(cut, /\n1\. e4 \(1\. d4 d5\) 1\.\.\. e5 \{a\} \(1\.\.\. c5\) 1-0\n/);
  assertMatch(
    (await kibitz(["convert", "--to", "pgn", "--set", "plies + 1"], CLUB)).err,
    /no name for a tag/,
  );
});
