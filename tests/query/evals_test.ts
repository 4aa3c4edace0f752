import { assertEquals } from "../support/assert.ts";
import { game, rows } from "../support/tagged.ts";

const ALL = ["--ply", "all"];
const scored = (moves, ...scores) =>
  game(
    { A: "b" },
    `${
      moves.split(" ").map((move, at) =>
        scores[at] === undefined ? move : `${move} {[%eval ${scores[at]}]}`
      ).join(" ")
    } *`,
  );

Deno.test("chances follow Lichess's curve, and a game's end needs no score", async () => {
  assertEquals(
    await rows(scored("f3 e5 g4 Qh4", -1, 50, "#-1"), "eval, mate_score, round(10 * chances)", ALL),
    [
      [null, null, null],
      [-1, null, 409],
      [50, null, 975],
      [null, -1, 25],
      [null, null, 0],
    ],
  );
  assertEquals(
    await rows(
      game({ FEN: "7k/8/8/6Q1/8/8/8/K7 w" }, "{[%eval #3]} 1. Qg6 *"),
      "round(chances), blunder",
      ALL,
    ),
    [[98, null], [50, true]],
  );
});

Deno.test("only the worst fault that a loss reaches holds, for either side", async () => {
  // 0.54, 0.55, 1.11 and 1.69 pawns are 4.95, 5.05, 10.08 and 15.07 points from even chances.
  const input = [0.54, 0.55, 1.1, 1.11, 1.68, 1.69, -3].flatMap((
    pawns,
  ) => [scored("e4 e5", 0, pawns), scored("e4 e5 d4", 0, 0, -pawns)]).join("");
  assertEquals(
    await rows(
      input,
      'if(blunder, "b", "") as b, if(mistake, "m", "") as m, if(inaccuracy, "i", "") as i, if(loss == 0, "0", "") as z',
    ).then((all) => all.map((row) => row.join(""))),
    ["", "i", "i", "m", "m", "b", "0"].flatMap((name) => [name, name]),
  );
  assertEquals(await rows(scored("e4 e5", 0, 3), "either(blunder and eval < 0 and chances < 50)"), [
    true,
  ]);
});

Deno.test("better is the first variation, with the game's own numbers", async () => {
  assertEquals(
    await rows(
      "1. e4 e5 (1... c5!? {a} 2. Ng1f3 (2. c3) d6) (1... e6) 2. Ba6 () (2. Nf3 Ke5) *",
      "better",
      ALL,
    ),
    [null, null, "1... c5 2. Nf3 d6", "2. Nf3"],
  );
  assertEquals(
    await rows(
      game({ GameType: 21 }, "1. 11-15 23-19 2. 8-11 22-17 (2... 22-18 3. 15x22) *"),
      "better",
    ),
    ["2... 22-18 3. 15x22"],
  );
});

const draughts = (moves, tags = {}) => game({ GameType: "20", ...tags }, `${moves} *`);

Deno.test("draughts has lidraughts' curve and limits", async () => {
  // On that curve, 0.38, 0.76 and 1.55 men are 3.79, 7.54 and 15.02 points from even chances.
  const pairs = [0.37, 0.38, 0.75, 0.76, 1.54, 1.55].map((men) => [0, men]);
  pairs.push([-30, -10], [6, "#3"], [6.01, "#3"], ["#-3", -6.01], ["#-3", "#-9"]);
  const input = pairs.map(([one, two]) =>
    draughts(`32-28 {[%eval ${one}]} 19-23 {[%eval ${two}]}`)
  );
  const found = await rows(
    input.join(""),
    "total(inaccuracy, ply == 2) + 2 * total(mistake, ply == 2) + 3 * total(blunder, ply == 2)",
  );
  assertEquals(found.flat(), [0, 1, 1, 2, 2, 3, 0, 3, 2, 2, 0]);
  assertEquals(await rows(input[5], "round(100 * chances), round(100 * loss)"), [[6502, 1502]]);
});

Deno.test("a draughts side with no move has no chances, and the winning move is sound", async () => {
  const won = draughts("{[%eval #1]} 28x19", { FEN: "W:W28:B23" });
  assertEquals(await rows(won, "chances, blunder, outcome"), [[100, false, "no move"]]);
});

Deno.test("a draughts game's first move is held against 0.15", async () => {
  const input = draughts("32-28 {[%eval -1]} (31-27) 19-23 {[%eval -1]}", { White: "Ann" });
  assertEquals(await rows(input, "mistake, better, acpl", ["--ply", "1", "--player", "Ann"]), [
    [true, "1. 31-27", 115],
  ]);
});
