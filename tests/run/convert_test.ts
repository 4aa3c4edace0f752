import { assertEquals, assertMatch } from "../support/assert.ts";
import { kibitz } from "../support/cli.ts";
import { game } from "../support/tagged.ts";

const START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
const CHESS = game({ Result: "1-0" }, "1. e4 1-0");
const DRAUGHTS = game({ GameType: 20, Result: "2-0" }, "1. 32-28 2-0");
const convert = (input, ...flags) =>
  kibitz(["convert", "--to", input === DRAUGHTS ? "pdn" : "pgn", ...flags], input);

Deno.test("a Result is set in the tag and behind the moves", async () => {
  for (const input of [CHESS, DRAUGHTS, '{"moves":"e4","result":"1-0"}']) {
    for (const result of ["*", "0-1", "1/2-1/2"]) {
      const { out, err } = await convert(input, "--set", `"${result}" as Result`);
      const written = [/Result "(.*)"/.exec(out)[1], out.trim().split(" ").at(-1), err];
      assertEquals(written, [result, result, ""]);
    }
  }
});

Deno.test("a tag that would be untrue of the game is refused", async () => {
  const orders = [
    [CHESS, "fen as FEN"],
    [CHESS, '"won" as Result'],
    [CHESS, '"Chess960" as variant'],
    [game({ FEN: START }), "0 as SetUp"],
    [DRAUGHTS, "21 as GameType"],
    [DRAUGHTS, "fen as FEN"],
  ];
  for (const [input, order] of orders) {
    const { out, err, status } = await convert(input, "--set", order);
    assertEquals([out, status > 0], ["", true], order);
    assertMatch(err, /cannot be set/);
  }
  const { out } = await convert(CHESS, "--set", `"${START}" as FEN, "Standard" as Variant`);
  assertMatch(out, /FEN "rnb.*Variant "Standard"/s);
});

Deno.test("a dropped tag goes, or a warning says that the game needs it", async () => {
  const usual = game({ SetUp: 1, FEN: START });
  for (const name of ["FEN", "SetUp"]) {
    const { out, err } = await convert(usual, "--drop", name);
    assertEquals([out.includes(name), err], [false, ""]);
  }
  const needed = await convert(game({ FEN: START.replace("KQkq", "-") }), "--drop", "FEN");
  assertMatch(needed.out, /SetUp.*FEN/s);
  assertMatch(needed.err, /FEN tag is kept/);
  assertMatch((await convert(DRAUGHTS, "--drop", "GameType")).err, /GameType tag is kept/);
});

Deno.test("words stay when clocks are stripped, and before the move that they lead to", async () => {
  const stripped = await convert("1. e4 {[%clk my idea [%clk 1:00] [% won]} *", "--strip=clocks");
  assertMatch(stripped.out, /e4 \{\[%clk my idea \[% won\]\}/);
  const lines = await convert("1. e4 e5 ({A} 1... c5 {B}) *", "--variations");
  assertMatch(lines.out, /e4 \{A\} 1\.\.\. c5 \{B\}/);
});
