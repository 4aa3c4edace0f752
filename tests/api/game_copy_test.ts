import * as kibitz from "../../mod.ts";
import { assert, assertEquals, assertThrows } from "../support/assert.ts";

const { compileQuery, formatPdn, formatPgn, gameTree, outcome, parseChessGame } = kibitz;

const TEXT = `[White "Ann"] [Annotator "A"] [Annotator "B"] [TimeControl "60+0"] [Result "0-1"]

{Intro} 1. f3 {[%clk 0:00:59]} 1... e5 $1 {Fine} (1... c5 {Other}) 2. g4 $4 Qh4# {Mate} 0-1`;
const game = parseChessGame(TEXT);
const movetext = (subject) => formatPgn(subject).split("\n\n")[1].replaceAll("\n", " ");
const valueOf = (query, subject) => compileQuery(query).evaluate(subject);

Deno.test("a copy of a game is the game", () => {
  const parts = { tags: { ...game.tags }, moves: [...game.moves], positions: [...game.positions] };
  const copy = { ...game, ...parts };
  assertEquals(formatPgn(copy), formatPgn(game));
  assertEquals(gameTree(copy).moves[1].comments, ["Fine"]);
  assertEquals(gameTree(copy).tags.filter(([name]) => name === "Annotator").length, 2);
  assertEquals(
    Object.keys(JSON.parse(JSON.stringify(copy))),
    ["index", "line", "tags", "moves", "positions", "result"],
  );
  assertThrows(() => formatPgn({ ...game, original: {} }), TypeError, "original");
  assertThrows(() => gameTree({ ...game, start: game.positions[2] }), TypeError, "positions[0]");
});

Deno.test("notes stay up to the first move that differs", () => {
  const opening = "{Intro} 1. f3 {[%clk 0:00:59]} 1...";
  const kept = `${opening} e5 $1 {Fine} (1... c5 {Other})`;
  for (
    const [moves, expected] of [
      ["f3 e5", `${kept} *`],
      ["f2f3 e7e5 e4 Qh4+", `${kept} 2. e4 Qh4+ *`],
      ["f3 e6 g4 Qh4#", `${opening} e6 2. g4 Qh4# 0-1`],
      ["g4 e5 f3 Qh4#", "{Intro} 1. g4 e5 2. f3 Qh4# 0-1"],
    ]
  ) {
    assertEquals(movetext({ ...game, moves: moves.split(" "), result: null }), expected);
  }
  const later = { ...game, moves: game.moves.slice(2), positions: game.positions.slice(2) };
  assertEquals(movetext(later), "2. g4 Qh4# 0-1");
});

Deno.test("moves that are changed in place count everywhere", () => {
  const mine = parseChessGame(TEXT);
  mine.moves.splice(3, 1, "Nc6");
  assertEquals(gameTree(mine).moves[3], { move: "Nc6" });
  assertEquals([outcome(mine), valueOf("mate", mine)], [null, false]);
  assertEquals(kibitz.renderSvg(mine), kibitz.renderSvg(parseChessGame("1. f3 e5 2. g4 Nc6 *")));
  mine.moves[3] = "Ke5";
  for (const use of [formatPgn, gameTree, outcome, kibitz.renderText, compileQuery("true").test]) {
    assertThrows(() => use(mine), kibitz.RuleError, "Ke5");
  }
});

Deno.test("queries and trees see a changed game as they see what is written of it", () => {
  const start = kibitz.parseChess("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/1NBQKBNR w Kkq - 0 1");
  const setUp = parseChessGame('[FEN "7k/8/7K/8/8/8/8/R7 w - - 0 1"]\n\n1. Ra2 {Slow} *');
  const queries = ["result", "plies", "mate", "fen", ".Annotator", ".TimeControl", "clock"];
  for (
    const [changed, query, expected] of [
      [{ ...game, result: "1-0" }, "result", "1-0"],
      [{ ...game, result: "1/2-0" }, ".Result", "1/2-0"],
      [{ ...game, tags: { ...game.tags, Result: "1/2-1/2" } }, "result", "1/2-1/2"],
      [{ ...game, tags: { ...game.tags, Result: "*" }, moves: ["f3"] }, "result", null],
      [{ ...game, tags: { White: "Bo" } }, ".Annotator", null],
      [{ ...game, tags: { ...game.tags, White: undefined } }, ".White", null],
      [{ ...game, moves: ["f3"] }, "plies", 1],
      [{ ...setUp, positions: [start], moves: ["e4"] }, ".FEN", kibitz.formatFen(start)],
      [{ ...setUp, tags: { FEN: "other" } }, ".FEN", setUp.tags.FEN],
      [{ ...parseChessGame("1. e4 *"), result: "0-1/2" }, "result", "0-1/2"],
    ]
  ) {
    assertEquals(valueOf(query, changed), expected, query);
    const written = formatPgn(changed, { onWarning: (message) => assert(false, message) });
    const values = (subject) => queries.map((query) => valueOf(query, subject));
    assertEquals(values(changed), values(parseChessGame(written)), written);
    assertEquals(values(gameTree(changed)), values(changed), written);
  }
});

Deno.test("a changed game keeps the notes that were read by its own conventions", () => {
  const german = parseChessGame("1. Sf3 (1. Sc3) d5 *", { letters: "KDTLS" });
  assertEquals(movetext({ ...german, moves: ["Nf3", "c5"] }), "1. Nf3 (1. Nc3) 1... c5 *");
  const draughts = kibitz.parseDraughtsGame(
    '[GameType "20"] [Result "2-0"]\n\n1. 32-28 {Centre} 19-23 {Swap} 2-0',
  );
  const changed = { ...draughts, moves: ["32-28", "18-23"], result: "0-2" };
  assertEquals(
    formatPdn(changed),
    '[GameType "20"]\n[Result "0-2"]\n\n1. 32-28 {Centre} 1... 18-23 0-2\n\n',
  );
  assertEquals(valueOf("result", changed), "0-1");
});

Deno.test("a listener for warnings may use the module", () => {
  const flawed = parseChessGame("1. e4 (1. Ke2) e5 (1... c7c5) *");
  const heard = [];
  const text = formatPgn(flawed, { onWarning: () => heard.push(formatPgn(game)) });
  assertEquals([text, heard], [formatPgn(flawed), [formatPgn(game)]]);
});
