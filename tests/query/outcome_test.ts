import { assertEquals, assertMatch } from "../support/assert.ts";
import { kibitz } from "../support/cli.ts";
import { game, rows } from "../support/tagged.ts";

Deno.test("outcome is the rules' reason for the whole game, at any ply", async () => {
  const input = ["f3 e5 g4 Qh4#", "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8", "e4 1-0"]
    .map((moves) => game({ A: "b" }, moves)).join("");
  assertEquals(await rows(input, "outcome", ["--ply", "1"]), [
    "checkmate",
    "threefold repetition",
    null,
  ]);
  assertEquals(await rows("7k/8/6Q1/8/8/8/8/K7 b\n", "outcome"), ["stalemate"]);
  const kings = game({ GameType: "40", FEN: "W:WK47:BK5" }, "47-42 5-10 42-48 10-4 *");
  assertEquals(await rows(kings, "outcome"), ["move limit"]);
});

Deno.test("a range has the numbered squares from one end to the other", async () => {
  const input = game({ GameType: "20" }, "32-28 *");
  const columns = "[26-30] == [26 27 28 29 30], [30..26] == rank(5), count([1-5, 8 46-50])";
  assertEquals(await rows(input, columns), [[true, true, 11]]);
  assertEquals(await rows(game({ GameType: "25" }, "c3-d4 *"), "[1-4] == rank(8)"), [true]);
  assertMatch((await kibitz(["table", "[46-51]"], input)).err, /no square "51"/);
  assertMatch((await kibitz(["table", "[a1-h1]"], "1. e4 *")).err, /range is of numbered squares/);
});
