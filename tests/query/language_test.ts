import {
  compileQuery,
  parseChess,
  parseDraughts,
  QueryError,
  readChessGames,
  readDraughtsGames,
} from "../../mod.ts";
import { assert, assertEquals, assertMatch, assertThrows } from "../support/assert.ts";
import { fc, holds } from "../support/property.ts";

const [GAME] = await Array.fromAsync(readChessGames(`[White "Tal, Mikhail"]
[Black "Other"]
[WhiteElo "900"]
[BlackElo "2100"]
[Round "?"]
[Date "1960.03.15"]
[Result "1-0"]

1. e4 {[%clk 0:01:00] [%eval 0.3] Best} e5 2. Bc4 Nc6 3. Qh5!? Nf6 4. Qxf7# 1-0`));

const VALUES = {
  "1 + 2 * 3 - -4 / 2": 9,
  "not 1 == 2 and 3 in 1..3": true,
  "[a1 b1] | [c1] & [c1 d1] - [d1]": ["a1", "b1", "c1"],
  "def x = 2; def y = x * x; y + x # six": 6,
  ".whiteelo < .BlackElo": true,
  '.WhiteElo < "2100"': true,
  "abs(.WhiteElo - .BlackElo)": 1200,
  ".Round + 1": null,
  ".Nothing != 1": true,
  ".Nothing != .Else": false,
  "2 in (1, 2) and 3 not in (1, 2) and 3 not in 1..2 and 6 in (1 + 2) * 2..7": true,
  '"a" in ("b")': false,
  '.White ~ "TAL" and .White ~ /^Tal, M/ and .Date >= "1960"': true,
  'either(.Black ~ "tal" and result == "0-1")': true,
  'either(.Black ~ "tal" and result == "1-0")': false,
  'played("Qxf7") and taken == 1 and uci == "h5f7"': true,
  'ever(nag(5) and move == "Qh5")': true,
  'ever(clock == 60 and eval == 0.3 and comment ~ "best")': true,
  "either(ever(eval < 0))": true,
  'ever(position("1. e4 e5")) and not ever(position("1. e4 c5"))': true,
  "before(mate_in(1)) and before(keys(1)) == 1": true,
  "plies": 7,
};

for (const [text, value] of Object.entries(VALUES)) {
  Deno.test(`${text} is ${JSON.stringify(value)}`, () =>
    assertEquals(compileQuery(text).evaluate(GAME), value));
}

/** A game that ends in the motif, and a like one that does not. */
const MOTIFS = {
  double_check: ["4k3/8/8/8/4N3/8/8/K3R3 w", "Nf6", "Nc3"],
  discovered_check: ["4k3/8/8/8/4N3/8/8/K3R2Q w", "Nc3", "Qh8"],
  smothered: ["6rk/6pp/8/6N1/8/8/8/K6Q w", "Nf7", "Qxh7"],
  back_rank: ["1r5k/8/8/8/8/6n1/6PP/7K w", "Kg1 Ne2 Kh1 Rb1", "Kg1 Rb1"],
  underpromotion: ["7k/P7/8/8/8/8/8/K7 w", "a8=R", "a8=Q"],
  fork: ["r3k3/8/8/3N4/8/8/8/7K w", "Nc7", "Nf6"],
  pawn_ending: ["7k/p7/8/8/8/8/1r6/K7 w", "Kxb2", ""],
  rook_ending: ["1r5k/8/8/8/8/8/1n6/KR6 w", "Rxb2", "Rc1"],
  opposite_bishops: ["5b1k/8/8/8/8/8/1n6/KB6 w", "Kxb2", "Bc2"],
};

Deno.test("each motif is found, and not in a near miss", async () => {
  for (const [motif, [fen, ...lines]] of Object.entries(MOTIFS)) {
    const games = await Array.fromAsync(
      readChessGames(lines.map((line) => `[FEN "${fen}"]\n${line} *\n`)),
    );
    assertEquals([motif, ...games.map((game) => Boolean(compileQuery(motif).evaluate(game)))], [
      motif,
      true,
      false,
    ]);
  }
});

Deno.test("draughts has patterns, numbered sets and a turned board", async () => {
  const [game] = await Array.fromAsync(
    readDraughtsGames('[GameType "20"]\n1. 32-28 19-23 2. 28x19 14x23 *'),
  );
  const plies = (text) => compileQuery(text).plies(game);
  assertEquals(plies('pattern("W:W28:B23") and empty & [32]'), [2]);
  assertEquals([plies("white & [28]"), plies("either(white & [28])")], [[1, 2], [1, 2, 4]]);
  assertEquals([plies("captures"), plies("taken == 1"), plies("balance > 0")], [[2, 3], [3, 4], [
    3,
  ]]);
  const shot = parseDraughts("W:W26,31,32,43:B9,17,19,38", { rules: "international" });
  assertEquals(compileQuery("shot and gain == 100").test(shot), true);
});

const MISTAKES = {
  "mat": /^1:1 .*mate/,
  'White ~ "x"': /^1:1 .*unknown name "White"/,
  "ply = 3": /^1:5 .*==/,
  'mate > "x"': /^1:6 .*text/,
  "check and\n  (mate": /^2:\d+ .*\)/,
  '.White ~ "tal': /^1:10 /,
  'position("1. e5")': /^1:10 .*illegal/,
  [`${"(".repeat(101)}1${")".repeat(101)}`]: /100/,
  [
    `def a = 1; ${
      [..."bcdefghijlmostuvw"].map((name, at, all) =>
        `def ${name}_ = ${at ? `${all[at - 1]}_ + ${all[at - 1]}_` : "a"}; `
      ).join("")
    }w_`
  ]: /20,000/,
};

for (const [text, message] of Object.entries(MISTAKES)) {
  Deno.test(`${JSON.stringify(text.slice(0, 30))} is a located error`, () => {
    const { line, column, message: words } = assertThrows(
      () => compileQuery(text, { rules: "chess" }),
      QueryError,
    );
    assertMatch(`${line}:${column} ${words}`, message);
  });
}

Deno.test("a name of the other game says so", () => {
  assertThrows(() => compileQuery("captures", { rules: "chess" }), QueryError, "draughts");
  assertThrows(() => compileQuery("men").test(parseChess("startpos")), QueryError, "draughts");
});

Deno.test("any text gives a query that runs, or a located error", () => {
  const words =
    `( ) ( ) [ ] , ; = == < ~ in .. | & + - * / and or not def as x 1 2.5 33 e4 Nf3 K "a" "" /a/ /(/ " . .White ."a b" # \n é 💥
    mate white to move clock count( before( either( streak( ever( rank( file( material( pattern( played( nag( around( abs( constructor __proto__`
      .split(/ +/);
  const soup = fc.array(fc.constantFrom(...words), { maxLength: 6 }).map((some) => some.join(" "));
  const { term } = fc.letrec((tie) => ({
    term: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(
        "1",
        '"a"',
        "e4",
        "mate",
        "to",
        "move",
        ".White",
        ".WhiteElo",
        "clock",
        "/a/",
      ),
      fc.tuple(tie("term"), fc.constantFrom(..."and or == < ~ | & + - /".split(" ")), tie("term"))
        .map((parts) => `(${parts.join(" ")})`),
      fc.tuple(
        fc.constantFrom(
          ..."not count before after at_end either streak total rank nag attacks".split(" "),
        ),
        tie("term"),
      ).map(([name, inner]) => `${name}(${inner})`),
    ),
  }));
  return holds(4000, fc.oneof(soup, term, fc.string({ unit: "binary" })), (text) => {
    try {
      compileQuery(text).evaluate(GAME, 1);
    } catch (error) {
      if (!(error instanceof QueryError)) throw error;
      const lines = text.split(/\r\n?|\n/);
      assert(
        error.column >= 1 && error.column <= [...lines[error.line - 1]].length + 1,
        error.message,
      );
    }
  });
});
