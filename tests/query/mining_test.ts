// Samples, splits, lists, and the names of when and how a game ended.
import { table } from "../../mod.ts";
import { assert, assertEquals, assertNotEquals } from "../support/assert.ts";
import { kibitz } from "../support/cli.ts";
import { game, rows } from "../support/tagged.ts";

const NUMBERED = Array.from(
  { length: 20 },
  (_, at) => game({ Event: `${at % 10}`, Round: `${at}` }),
).join("");

Deno.test("a sample keeps the input's order, and takes each game about as often", async () => {
  const seen = new Array(21).fill(0);
  for (let seed = 0; seed < 400; seed++) {
    const sample = (await Array.fromAsync(table(NUMBERED, "index", { sample: 5, seed }))).map((
      { index },
    ) => index);
    assertEquals([new Set(sample).size, sample], [5, sample.toSorted((a, b) => a - b)]);
    for (const index of sample) seen[index]++;
  }
  // Each is expected 100 times, with a deviation of 8.7.
  assert(seen.slice(1).every((count) => count > 65 && count < 135), String(seen));
});

Deno.test("a sample is sorted, and is drawn from what is left of repeats", async () => {
  const drawn = (...flags) => rows(NUMBERED, "index", ["--sample", "6", ...flags]);
  assertEquals(await drawn("--sort", "index desc"), (await drawn()).toReversed());
  assertNotEquals(await drawn("--seed", "2"), await drawn());
  const { out } = await kibitz([
    "find",
    "--sample",
    "6",
    "--unique-by",
    ".Event",
    "--sort",
    "index desc",
  ], NUMBERED);
  assertEquals((await rows(out, ".Round >= 10")).flat(), new Array(6).fill(true));
});

Deno.test("hash never changes", async () => {
  // Worked out in Python from the definitions of FNV-1a and MurmurHash3's finalizer.
  assertEquals(
    await rows(game({ A: "Réti", B: "12" }), 'hash(""), hash(.A), hash(.B), hash(12), hash(.C)'),
    [[2872998923, 3500796725, 205589462, 205589462, null]],
  );
});

Deno.test("each counts a row once under each of its words", async () => {
  const input = game({ T: "fork pin pin" }) + game({ T: "pin,skewer" }) + game({ U: "x" });
  assertEquals((await kibitz("tally each(.T)", input)).out.match(/^[^,]*,\d/gm), [
    "pin,2",
    "fork,1",
    "skewer,1",
    ",1",
  ]);
  assertEquals((await kibitz("table each(.T)", input)).status, 2);
});

Deno.test("* is every field, of any record", async () => {
  assertEquals(
    (await kibitz("table *,plies", game({ A: "1", plies: "x" }) + game({ B: "2", A: "3" }))).out,
    "A,B,plies\n1,,1\n3,2,1\n",
  );
  const row = { id: 7, fen: "k7/8/8/8/8/8/8/7K w - -" };
  assertEquals(await Array.fromAsync(table(JSON.stringify(row), "*")), [row]);
});

Deno.test("every site's words for an ending come out alike", async () => {
  const tagged = (Termination, Result = "1-0") => game({ Termination, Result }, `1. e4 ${Result}`);
  const listed = (keys) => `${JSON.stringify({ moves: "e4", ...keys })}\n`;
  const cases = [
    [tagged("Time forfeit"), "time"],
    [tagged("flag-time won by resignation"), "resignation"],
    [tagged("Game drawn by timeout vs insufficient material", "1/2-1/2"), "time"],
    [tagged("Game drawn by insufficient material", "1/2-1/2"), "insufficient material"],
    [tagged("Normal", "1/2-1/2"), "agreement"],
    [tagged("Ann won - game abandoned"), "abandoned"],
    [game({ Result: "1-0" }, "1. e4 1-0"), null],
    [game({ Result: "+/-" }, "+/-"), "unplayed"],
    [listed({ status: "outoftime", winner: "white" }), "time"],
    [listed({ status: "timeout", winner: "white" }), "abandoned"],
    [listed({ white: { result: "win" }, black: { result: "timeout" } }), "time"],
    [listed({ victory_status: "resign", winner: "black" }), "resignation"],
  ];
  for (const [input, wanted] of cases) {
    assertEquals(await rows(input, "termination"), [wanted], input);
  }
});

Deno.test("a weekday and an hour come from tags or from a site's time", async () => {
  assertEquals(await rows(game({ Date: "2000.02.29", StartTime: "9:05:00" }), "weekday, hour"), [[
    "Tuesday",
    9,
  ]]);
  assertEquals(await rows('{"moves":"e4","createdAt":1700000000000}\n', "weekday, hour"), [[
    "Tuesday",
    22,
  ]]);
});

Deno.test("a chart has a line for each value of a text column", async () => {
  const input = ["01", "02"].flatMap((day) =>
    [["a", "5"], ["b", "15"]].map(([K, N]) => game({ Date: `2024.01.${day}`, K, N }))
  ).join("");
  for (
    const words of [["table", "date, .K, .N"], ["table", ".K, date, .N"], [
      "tally",
      "date, .K, avg(.N)",
    ]]
  ) {
    const { out } = await kibitz([...words, "--chart"], input);
    assertEquals(out.match(/(?<=: )[ab] \d+/g), ["a 5", "a 5", "b 15", "b 15"]);
  }
});
