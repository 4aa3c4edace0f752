import { Chess } from "chess.js";
import { assert, assertEquals, assertStringIncludes } from "../support/assert.ts";
import { kibitz } from "../support/cli.ts";

const PIECES = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR";

Deno.test("a FEN tag is written if any one field differs from the opening position", async () => {
  // The input is a bare FEN, since a game that came with a FEN tag would keep it in any case.
  const rests = ["w Qkq - 0 1", "w KQk - 0 1", "w - - 0 1", "b KQkq - 0 1", "w KQkq - 4 1"];
  for (const rest of [...rests, "w KQkq - 0 3"]) {
    const fen = `${PIECES} ${rest}`;
    assertStringIncludes((await kibitz("convert --to pgn", fen)).out, `[FEN "${fen}"]`);
  }
  const { out } = await kibitz("convert --to pgn", `${PIECES} w KQkq - 0 1`);
  assert(out.includes("[Event") && !out.includes("[FEN"));
});

Deno.test("lines of movetext fill 79 columns, and never 80", async () => {
  // A comment that grows by one letter brings every later word and bracket to the margin in turn.
  const games = Array.from(
    { length: 70 },
    (_, length) =>
      `1. e4 {${"x".repeat(length + 1)}} (1. d4 d5 (1... Nf6 {a b c})) e5 ${
        "Nf3 Nf6 Ng1 Ng8 ".repeat(4)
      }*\n\n`,
  );
  const { out, err } = await kibitz("convert --to pgn", games.join(""));
  assertEquals([err, Math.max(...out.split("\n").map((line) => line.length))], ["", 79]);
});

Deno.test("wrapping breaks a comment only at its spaces", async () => {
  for (let words = 10; words < 18; words++) {
    const comment = `${"word ".repeat(words)}[%clk 0:03:00][%eval 0.17], a % b [c] [%clk 0:01]`;
    const { out } = await kibitz("convert --to pgn", `1. e4 {${comment}} *`);
    assertStringIncludes(out.replaceAll("\n", " "), `{${comment}}`);
  }
});

Deno.test("no C1 control character is written, except in a copy of the input", async () => {
  const game = '[White "a\x9bb"]\n\n1. e4 {c\x85d} (1. \x9bx) *\n\n1. e\x9b4 *\n';
  const commands = [
    "convert --to pgn",
    "table .White,comment",
    "tally .White",
    "show",
    "check --json",
    "tally --json .White",
  ];
  for (const command of commands) {
    const { out, err } = await kibitz(`${command} --keep-going`, game);
    assert(out !== "" && !/[\x80-\x9f]/.test(out + err), command);
  }
  assertStringIncludes((await kibitz("table --json .White", game)).out, '"a\\u009bb"');
});

Deno.test("a row's variation becomes a comment from its illegal move on", async () => {
  const game = "1. e4 {a} (1. Ke2 {[%eval 9]} e5) (1. d4 d5 2. Ke3 e5 (2... e6)) e5 *";
  const { out } = await kibitz("convert --to pgn", JSON.stringify({ pgn: game }));
  assertStringIncludes(
    out.replaceAll("\n", " "),
    "1. e4 {a (1. Ke2 [ %eval 9] e5)} (1. d4 d5 {2. Ke3 e5 (2... e6)}) 1... e5 *",
  );
  const again = await kibitz("convert --to pgn", out);
  assertEquals([again.out, again.err], [out, ""]);
});

Deno.test("a site's row is written so that chess.js loads it, with its long values whole", async () => {
  const long = "é word ".repeat(100);
  const row = {
    pgn: "1. e4 {a} {b} (1. d4) {c} e5 *",
    white_id: 'a "b"',
    players: { white: { rating: 1 } },
    game_type: "20",
    eval_1: 2,
    long,
  };
  const { out, err } = await kibitz("convert --to pgn", JSON.stringify(row));
  const peer = new Chess();
  peer.loadPgn(out);
  const tags = peer.getHeaders();
  assertEquals([tags.WhiteId, tags.PlayersWhiteRating, tags.GameTypeTwo, tags.EvalOne], [
    "a 'b'",
    "1",
    "20",
    "2",
  ]);
  const parts = [...out.matchAll(/^\[(long\w*) "(.*)"\]$/gm)];
  assertEquals(parts.map((part) => part[2]).join(""), long);
  assert(parts.every(([, name, value]) => new TextEncoder().encode(name + value).length <= 240));
  assert(err.includes("longPartTwo") && err.includes("White"));
  assertEquals((await kibitz("convert --to pgn", out)).out, out);
});

Deno.test("a long value is split by its bytes, in characters of any width", async () => {
  for (const sign of ["a", "é", "棋", "😀"]) {
    const long = sign.repeat(300);
    const { out } = await kibitz("convert --to pgn", JSON.stringify({ moves: "e4", long }));
    const parts = [...out.matchAll(/^\[(long\w*) "(.*)"\]$/gm)];
    assertEquals(parts.map((part) => part[2]).join(""), long);
    assert(parts.every(([, name, value]) => new TextEncoder().encode(name + value).length <= 240));
  }
});
