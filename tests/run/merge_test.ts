import { parsePgn } from "chessops/pgn";
import { assert, assertEquals, assertMatch } from "../support/assert.ts";
import { kibitz } from "../support/cli.ts";
import { peerGame } from "../support/games.ts";
import { fc, holds } from "../support/property.ts";
import { game, rows } from "../support/tagged.ts";

const START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
const merge = async (input, flags = "") => (await kibitz(`merge ${flags}`, input)).out;
const movetext = (text) =>
  text.split("\n\n").filter((_, at) => at % 2).join(" | ").replaceAll("\n", " ");

Deno.test("the tree has each move of enough games once, the most played first", () =>
  holds(
    40,
    fc.array(fc.array(fc.nat(2), { maxLength: 5 }), { minLength: 5, maxLength: 30 }),
    fc.integer({ min: 1, max: 3 }),
    async (picks, least) => {
      const games = picks.map((some) => peerGame(START, some).sans);
      const expected = (prefix) => {
        const next = games.filter((sans) => prefix.every((san, at) => sans[at] === san)).map((
          sans,
        ) => sans[prefix.length]);
        return [...Map.groupBy(next.filter(Boolean), String)].filter(([, all]) =>
          all.length >= least && prefix.length < 4
        )
          .sort(([, one], [, other]) => other.length - one.length).map((
            [san],
          ) => [san, expected([...prefix, san])]);
      };
      const treeOf = ({ children }) => children.map((child) => [child.data.san, treeOf(child)]);
      const input = games.map((sans) => game({ A: "b" }, `${sans.join(" ")} *`)).join("");
      assertEquals(
        parsePgn(await merge(input, `--max-plies 4 --min-games ${least}`)).map(({ moves }) =>
          treeOf(moves)
        ),
        [expected([])],
      );
    },
  ));

Deno.test("variations are merged, and notes kept once without their clocks", async () => {
  const input =
    "1. d4 *\n1. e4! {Best [%clk 0:01:00]} e5 (1... c5 {Sharp} 2. Nf3 (2. c3)) (1... c5) 2. f4 (2. Nc3) *\n" +
    "1. e4 $1 {Best} {[%eval 0.3]} {Open} c5 {+0.31/18 0.52s} *\n";
  assertEquals(
    movetext(await merge(input)),
    "1. e4 $1 {Best} {Open} (1. d4) 1... c5 {Sharp} (1... e5 2. f4 (2. Nc3)) 2. Nf3 (2. c3) *",
  );
});

Deno.test("--stats gives the mover's score, and --player picks the games", async () => {
  const input = game({ White: "a" }, "1. e4 e5 1-0") +
    game({ White: "a" }, "1. e4 e5 (1... c5) 1/2-1/2") + game({ White: "b" }, "1. d4 0-1");
  assertEquals(
    movetext(await merge(input, "--stats --player a")),
    "1. e4 {2 games, 75% for White} 1... e5 {2 games, 25% for Black} (1... c5 {1 game}) *",
  );
  assertEquals(
    movetext(await merge(game({ GameType: 21 }, "1. 11-15 1-0"), "--stats")),
    "1. 11-15 {1 game, 100% for Black} *",
  );
});

Deno.test("each start and rule set has a game of its own", async () => {
  const input = [20, 21, 20].map((GameType, at) =>
    game({ GameType }, `1. ${["32-28", "11-15", "33-28"][at]} *`)
  ).join("");
  assertEquals(movetext(await merge(input)), "1. 32-28 (1. 33-28) * | 1. 11-15 *");
});

Deno.test("a tree too large for one game goes on in the next, and can be read", async () => {
  const firsts = "a3 b3 c3 d3 e3 f3 g3 h3 a4 b4".split(" ");
  const { out, err } = await kibitz(
    "merge",
    firsts.map((move) => `1. ${move} {${"x".repeat(1e6)}} *\n`).join(""),
  );
  assertMatch(err, /too large for one game/);
  assert(out.length > 1e7);
  assertEquals(await rows(out, "move", ["--variations"]), firsts);
});

Deno.test("only the engine's part of a comment is dropped", async () => {
  const kept = {
    "+0.30/20 5s my main idea": "my main idea",
    "-M4/9 0.5s, Black resigns": "Black resigns",
    "+0.30/20 2 bishops": "2 bishops",
    "[%clk 0:01:00] +0.30/20 12, sharp": "sharp",
    "d=20, pv=e4 e5 O-O, wv=0.31, n=5, then e8=Q wins": "then e8=Q wins",
    "wv=0.31 pv=Nf3 a fine move": "a fine move",
  };
  for (const [comment, words] of Object.entries(kept)) {
    assertEquals(movetext(await merge(`1. e4 {${comment}} *`)), `1. e4 {${words}} *`);
  }
});

Deno.test("a game merged alone keeps each comment in its place", async () => {
  const moves = "{A} 1. e4 {B} 1... e5 {C} ({D} 1... c5 {E} 2. Nf3 ({F} 2. c3) {G}) {H} " +
    "({I} 1... c6) {J} 2. Nf3 {K} *";
  assertEquals(movetext(await merge(moves + "\n" + moves)), moves);
  assertEquals(
    movetext(await merge(moves, "--max-plies 2")),
    "{A} 1. e4 {B} 1... e5 {C} ({D} 1... c5 {E}) {H} ({I} 1... c6) {J} *",
  );
});

Deno.test("words outlive a variation that is promoted, empty or unplayable", async () => {
  const merged = {
    "1. e4 e5 ({A} 1... c5) *\n1. e4 c5 *": "1. e4 {A} 1... c5 (1... e5) *",
    "1. e4 ({A} 1. d4) *\n{B} 1. d4 *": "{B} {A} 1. d4 (1. e4) *",
    "1. e4 ({A}) ({B} (1. d4 {C})) *": "1. e4 {A} {B} (1. d4 {C}) *",
    "1. e4 (1. Ke2 {A}) (1. d4 Ke7 {B}) *": "1. e4 {Ke2: A} (1. d4 {Ke7: B}) *",
  };
  for (const [input, moves] of Object.entries(merged)) {
    assertEquals(movetext(await merge(input)), moves);
  }
});
