import { readChessGames, readDraughtsGames, renderSvg, renderText } from "../../mod.ts";
import { assertEquals, assertStringIncludes } from "../support/assert.ts";
import { kibitz } from "../support/cli.ts";

async function answers(input, ...flags) {
  const { out } = await kibitz(["show", "--sheet", ...flags], input);
  return [...out.matchAll(/<li value="\d+">(.*)<\/li>/g)].map(([, text]) => text);
}

const LADDER = '[FEN "7k/8/8/8/8/8/R7/1R4K1 w - - 0 30"]\n\n';
const BLUNDERS = '[White "Ann"]\n[Black "Bob"]\n\n1. e4 {[%eval 0]} e5 {[%eval 0]} ' +
  "2. Ba6 {[%eval -4]} (2. Nf3 Nc6) Nc6 {[%eval 0]} (2... bxa6) 3. Qg4 {[%eval -4]} (3. Bc4) *\n";

Deno.test("each of a player's blunders is a diagram, answered by a query", async () => {
  const flags = ["--ply", "all", "--where", "after(blunder and mine)", "--answer", "after(better)"];
  assertEquals(await answers(BLUNDERS, "--player", "ann", ...flags), ["2. Nf3 Nc6", "3. Bc4"]);
});

Deno.test("a position that both sides ask for is drawn once", async () => {
  const flags = ["--player", "", "--ply", "all", "--where", "after(blunder)", "--answer", "ply"];
  assertEquals(await answers(BLUNDERS, ...flags), ["2", "3", "4"]);
});

Deno.test("an answer without a value is not passed over in silence", async () => {
  const { out, err } = await kibitz("show --sheet --answer after(better)", "1. e4 *");
  assertStringIncludes(out, ">no answer<");
  assertStringIncludes(err, "--answer has no value");
});

Deno.test("one combination makes one diagram, whether it is played or missed twice", async () => {
  const flags = ["--ply", "all", "--where", "mate_in(2)", "--answer", "ply"];
  assertEquals(await answers(`${LADDER}30. Ra7 Kg8 31. Rb8# 1-0\n\n`.repeat(2), ...flags), [
    "0",
    "0",
  ]);
  const missed = '[FEN "6k1/5ppp/8/8/8/8/8/R5K1 w - - 0 1"]\n\n1. Kf1 Kh8 2. Ke1 h6 *';
  assertEquals(await answers(missed, ...flags), ["0"]);
});

Deno.test("a win that the game missed is answered by the solver", async () => {
  const [answer] = await answers(`${LADDER}30. Kf1 *`, "--answers", "--where", "mate_in(2)");
  assertStringIncludes(answer, "mate in 2: ");
});

Deno.test("answers are EPD's best moves, a few of a game's, or all of a puzzle's", async () => {
  const epd = '7k/8/8/8/8/8/R7/1R4K1 w - - bm Ra7 Rb7; id "a";\n';
  assertEquals(await answers(epd, "--answers"), ["Ra7 or Rb7"]);
  const game = "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 5. O-O *";
  assertEquals(await answers(game, "--answers", "--ply", "3"), ["2... Nc6 3. Bb5 a6 4. Ba4 Nf6 …"]);
  const solution = "30. Kf1 Kg8 31. Ke1 Kh8 32. Ra7 Kg8 33. Rb8#";
  assertEquals(await answers(`${LADDER}${solution} 1-0`, "--answers"), [solution]);
  const draughts = '[GameType "20"]\n\n1. 32-28 19-23 2. 28x19 14x23 *';
  assertEquals(await answers(draughts, "--answers", "--ply", "2"), ["2. 28x19 14x23"]);
});

Deno.test("show takes a title and turns the board for the side to move", async () => {
  const draw = async (flag) =>
    (await kibitz(`show --sheet --title Pins --ply 1 ${flag}`, "1. e4 *")).out;
  assertEquals(await draw("--mover-below"), await draw("--flip"));
  assertStringIncludes(await draw(""), "<h1>Pins</h1>");
});

Deno.test("no move of the solver's that is marked or scored as bad is an answer", async () => {
  const answerTo = async (moves) => (await answers(`${moves} *`, "--answers"))[0];
  assertEquals(await answerTo("1. g4? (1. f3?) (1. e4 e5) e5"), "1. e4 e5");
  assertEquals(await answerTo("1. e4 e5?? 2. Ba6 $4 (2. Nf3) Nxa6"), "1. e4 e5 2. Nf3");
  assertEquals(await answerTo("1. e4 e5 {[%eval 0]} 2. Ba6 {[%eval -4]} Nxa6"), "1. e4");
  assertEquals(await answerTo("1. g4?? e5"), "no answer");
  assertStringIncludes(await answerTo(`${LADDER}30. Kf1??`), "mate in 2");
});

Deno.test("a game's picture tints its last move as the module's does", async () => {
  const tints = (text) => text.match(/<rect [^>]*"#(?:cfd67e|a3a84e)"/g) ?? [];
  const drawn = async (input, ...flags) => tints((await kibitz(["show", ...flags], input)).out);
  const castles = "1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5 4. O-O *";
  for (const text of [castles, '[GameType "20"]\n\n1. 32-28 *']) {
    const read = text === castles ? readChessGames : readDraughtsGames;
    const [game] = await Array.fromAsync(read(new Blob([text]).stream()));
    const expected = tints(renderSvg(game));
    assertEquals(expected.length, 2);
    assertEquals(await drawn(text, "--svg"), expected);
    assertEquals(await drawn(text, "--sheet", "--ply", "last"), expected);
    assertEquals(await drawn(text, "--svg", "--plain"), []);
    assertEquals(await drawn(text, "--sheet", "--ply", "last", "--answer", "move"), []);
    assertEquals(renderText(game, { color: true }).match(/48;5;(?:149|106)m/g).length, 2);
  }
});

Deno.test("a game in a row is captioned with the row's players", async () => {
  const row = '{"white":{"username":"Ann"},"black":{"username":"Bob"},"moves":"e4 e5"}\n';
  assertStringIncludes((await kibitz("show --sheet", row)).out, "<small>Ann - Bob</small>");
});
