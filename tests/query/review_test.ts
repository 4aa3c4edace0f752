import { assertEquals } from "../support/assert.ts";
import { game, rows } from "../support/tagged.ts";

const FAULT = 'if(blunder, "??", if(mistake, "?", if(inaccuracy, "?!", "")))';
const ALL = ["--ply", "all"];
const plain = (moves) => game({ A: "b" }, `${moves} *`);
const opposite = (score) =>
  score.includes("-") ? score.replace("-", "") : score.replace(/\d/, "-$&");

Deno.test("mates and large leads are judged as on Lichess, for either side", async () => {
  const swings = Object.entries({
    "#4 10": "?!",
    "#4 9.99": "?",
    "#4 7.01": "?",
    "#4 7": "??",
    "#3 #9": "",
    "#2 #-1": "??",
    "-7 #-2": "??",
    "-8 #-2": "?",
    "-10 #-2": "?!",
    "#-5 #-1": "",
    "#-5 -3": "",
    "2 #5": "",
    "20 7.5": "?!",
  });
  const input = swings.map(([swing]) => {
    const [from, to] = swing.split(" ");
    return plain(`1. e4 e5 {[%eval ${from}]} 2. a3 {[%eval ${to}]}`) +
      plain(`1. e4 {[%eval ${opposite(from)}]} a6 {[%eval ${opposite(to)}]}`);
  }).join("");
  assertEquals(await rows(input, FAULT), swings.flatMap(([, mark]) => [mark, mark]));
});

Deno.test("a first move is held against the start's own score, or the usual start's 0.15", async () => {
  const input = plain("1. g4 {[%eval -1]}") + plain("{[%eval 1]} 1. g4 {[%eval -1]}") +
    game({ FEN: "7k/7r/8/8/8/8/8/K7 w" }, "1. Kb1 {[%eval -9]} *");
  assertEquals(await rows(input, "mistake, blunder, known(loss)"), [
    [true, false, false],
    [false, true, true],
    [null, null, false],
  ]);
});

Deno.test("an only legal move and a checkmate are no faults", async () => {
  const input = plain("1. e4 f5 2. Qh5+ {[%eval 0]} g6 {[%eval 5]}") +
    plain("1. f3 e5 2. g4 {[%eval #-1]} Qh4# {[%eval 0]}");
  assertEquals(await rows(input, "blunder"), [false, false]);
});

Deno.test("acpl and accuracy are the player's, and leave out a checkmate", async () => {
  const input = game(
    { White: "a", Black: "b" },
    "1. f3 {[%eval -0.5]} e5 {[%eval -0.6]} 2. g4 {[%eval #-1]} Qh4# 0-1",
  ) + game({ White: "a", Black: "b" }, "1. e4 e5 *");
  // White's moves have accuracies of 77.4 and 14.3, and weights of 2.99 and 12.
  assertEquals(await rows(input, "acpl, round(accuracy)", ["--player", ""]), [
    [502.5, 26],
    [0, 100],
    [null, null],
    [null, null],
  ]);
});

Deno.test("a phase never goes back", async () => {
  const input = game({ FEN: "rnbqkbnr/8/8/8/8/8/8/RNB1K3 w" }, "1. Kf2 Nc6 *") +
    game({ FEN: "rnbqkbnr/pppppppp/8/8/8/5N2/PPPPPPPP/RN1QK3 w" }, "1. Nc3 Nc6 2. Nb1 *") +
    game({ FEN: "rnb1k3/7P/8/8/8/8/8/RNB1K3 w" }, "1. h8=Q+ *");
  assertEquals((await rows(input, "phase", ALL)).map((phase) => phase[0]).join(""), "mmmommmee");
});

Deno.test("better passes over variations that a mark or a score speaks against", async () => {
  const input = [
    "(1... f6?) (1... g5 $4) (1... a5?!) (1... c5)",
    "($143 1... f6) (1... e5 2. f4) (1... c5)",
    "(1... f6? (1... c5))",
    "(1... g5 {[%eval 3]}) (1... c5 {[%eval 0.3]})",
    "(1... c5 2. Nf3 g5?? 3. Nxg5)",
    "(1... f6?)",
  ].map((lines) => plain(`1. e4 {[%eval 0.3]} e5 ${lines}`)).join("");
  assertEquals(await rows(input, "better"), [...Array(5).fill("1... c5"), null]);
});

Deno.test("Lichess's JSON gives better its lines, and nothing but moves", async () => {
  const analysis = [
    { eval: 20 },
    { eval: 200, best: "e7e5", variation: "e5 Nf3" },
    { eval: 0, best: "d2d4", variation: "d4) 1-0 {" },
  ];
  const texts = [
    { moves: "e4 g5 a3" },
    { pgn: "1. e4 {[%eval 0.2]} g5 $4 { [%eval 2] } 2. a3 {[%eval 0]} *" },
  ];
  for (const text of texts) {
    assertEquals(await rows(`${JSON.stringify({ ...text, analysis })}\n`, "better, eval", ALL), [
      [null, null],
      [null, 0.2],
      ["1... e5 2. Nf3", 2],
      ["2. d4", 0],
    ]);
  }
});
