// What a row is. The expected figures are added up from chess.js's moves.
import { Chess } from "chess.js";
import { tally } from "../../mod.ts";
import { assert, assertEquals, assertMatch } from "../support/assert.ts";
import { kibitz } from "../support/cli.ts";
import { game } from "../support/tagged.ts";

const RESULTS = ["1-0", "0-1", "1/2-1/2"];
let seed = 7;
const below = (bound) => (seed = seed * 48271 % 2147483647) % bound;

/** Random games in which Zoe has each colour by turns. The first has no moves. */
const GAMES = Array.from({ length: 12 }, (_, at) => {
  const chess = new Chess();
  while (chess.history().length < 9 * at && !chess.isGameOver()) {
    const moves = chess.moves();
    chess.move(moves[below(moves.length)]);
  }
  const color = "wb"[at % 2];
  const result = RESULTS[at % 3];
  const score = result === "1/2-1/2" ? 0.5 : Number((result === "1-0") === (color === "w"));
  const moves = chess.history({ verbose: true }).map((move) => ({
    ...move,
    isMine: move.color === color,
    isCheck: /[+#]/.test(move.san),
  }));
  const tags = { [color === "w" ? "White" : "Black"]: "Zoe", Result: result };
  return { moves, score, text: game(tags, `${chess.history().join(" ")} ${result}`) };
});
const INPUT = GAMES.map(({ text }) => text).join("");
const movesThat = (test) => GAMES.flatMap(({ moves }) => moves.filter(test));
const gamesWith = (test) => GAMES.filter(({ moves }) => moves.some(test));
const points = (games) => games.reduce((sum, { score }) => sum + score, 0);
const takes = ({ captured }) => captured !== undefined;
const iTake = (move) => takes(move) && move.isMine;

async function objects(words, input = INPUT) {
  const run = await kibitz([...words, "--json"], input);
  assertEquals([run.status, run.err], [0, ""]);
  return run.out === "" ? [] : run.objects();
}

const ZOE = ["--player", "zoe"];
for (
  const [words, wanted] of [
    [["sum(check)"], () => movesThat(({ isCheck }) => isCheck).length],
    [[...ZOE, "sum(taken)"], () => movesThat(iTake).length],
    [[...ZOE, "--every-move", "sum(taken)"], () => movesThat(iTake).length],
    [[...ZOE, "sum(total(taken))"], () => movesThat(iTake).length],
    [[...ZOE, "--where", "taken", "count"], () => movesThat(iTake).length],
    [[...ZOE, "--where", "total(taken, mine) > 0", "sum(taken)"], () => movesThat(iTake).length],
    [
      [...ZOE, "--where", "not mine", "sum(taken)"],
      () => movesThat((move) => takes(move) && !move.isMine).length,
    ],
    [[...ZOE, "sum(taken), sum(not mine)"], () => movesThat(iTake).length],
    [[...ZOE, "--where", "taken and mine", "games"], () => gamesWith(iTake).length],
    [[...ZOE, "--where", "taken and mine", "sum(score)"], () => points(gamesWith(iTake))],
    [[...ZOE, "sum(score), sum(taken)"], () => points(GAMES)],
    [["--where", "taken", "--ply", "first", "count"], () => gamesWith(takes).length],
    [
      ["--where", "ply > 20", "sum(taken)"],
      () => GAMES.flatMap(({ moves }) => moves.slice(20).filter(takes)).length,
    ],
    [["--ply", "40", "count"], () => GAMES.filter(({ moves }) => moves.length >= 40).length],
    [
      ["median(plies)"],
      () =>
        GAMES.map(({ moves }) => moves.length).sort((a, b) => a - b).slice(5, 7).reduce((a, b) =>
          a + b
        ) / 2,
    ],
  ]
) {
  Deno.test(`tally ${words.join(" ")}`, async () => {
    const [row] = await objects(["tally", ...words]);
    assert(wanted() > 0);
    assertEquals(Object.values(row)[0], wanted());
  });
}

Deno.test("moves are counted, and games are won", async () => {
  const [row] = await tally(INPUT, "piece", { player: "zoe" });
  const isPawn = (move) => move.isMine && move.piece === "p";
  const won = (score) => gamesWith(isPawn).filter((one) => one.score === score).length;
  const [count, games] = [movesThat(isPawn).length, gamesWith(isPawn).length];
  assertEquals(row, { piece: "pawn", count, games, win: won(1), draw: won(0.5), loss: won(0) });
});

Deno.test("a test or an order of moves makes a row of each", async () => {
  const names = async (...flags) =>
    (await objects(["table", "move", ...flags])).map(({ move }) => move);
  assertEquals(await names("--where", "taken"), movesThat(takes).map(({ san }) => san));
  assertEquals(
    (await names(...ZOE, "--sort", "taken desc")).length,
    movesThat(({ isMine }) => isMine).length,
  );
});

Deno.test("a mate is a figure of its game", async () => {
  const input = game({ White: "Zoe" }, "1. f3 e5 2. g4 Qh4# 0-1") +
    game({ Black: "Zoe" }, "1. f3 e5 2. g4 Qh4# 0-1") +
    game({ White: "Zoe" }, "1. e4 e5 *") + game({ White: "Zoe" }, "1. e4 *");
  const first = async (...words) =>
    Object.values((await objects(["tally", ...words], input))[0])[0];
  assertEquals(await first("avg(mate)"), 0.5);
  assertEquals(await first(...ZOE, "avg(mate)"), 0.25);
  assertEquals(await first(...ZOE, "--where", "mate", "count"), 2);
  assertEquals(await first("--where", "mate", "avg(move_number)"), 2);
});

Deno.test("a set-up position with no moves is a row for a test of checks", async () => {
  const input = game({ FEN: "k7/8/8/8/8/8/8/R6K b - - 0 1" }, "*");
  assertEquals(await objects(["table", "--where", "check", "ply"], input), [{ ply: 0 }]);
});

Deno.test("a tally with two readings, or a game's figure for a phase, is refused", async () => {
  const err = async (...words) => (await kibitz(["tally", ...ZOE, ...words], INPUT)).err;
  assertMatch(await err("--where", "rook_ending", "avg(move_number)"), /--ply first.*--ply all/);
  assertMatch(await err("phase, avg(acpl)"), /write phase, avg\(centipawn_loss\)/);
  assertMatch(await err("--where", 'phase == "endgame"', "avg(accuracy)"), /centipawn_loss/);
  assertEquals(await err("--where", "ply == 9", "avg(balance)"), "");
});

/** Each slip, and a test that says what was meant in other words. */
const SLIPS = {
  'result == "1-0" or "0-1"': 'result ~ "0"',
  'result != "1-0" and "0-1"': 'result ~ "/"',
  'plies > 0 and .White ~ "x" or "zo"': 'color == "white" and plies > 0',
  "black and score == 0": '.Black == "Zoe" and result == "1-0"',
  "winner == player": "winner == color",
  'winner == "draw"': "score == 0.5",
  "color == white": '.White == "Zoe"',
  'outcome == "mate"': "mate",
  "not taken": "total(taken, mine or not mine) == 0",
  "move_number < 20": "plies in 1..38",
};
for (const [slip, meant] of Object.entries(SLIPS)) {
  Deno.test(`${slip} is refused with a line that runs and is right`, async () => {
    const found = (test) => kibitz(["find", ...ZOE, "--where", test], INPUT);
    const { status, out, err } = await found(slip);
    assertEquals([status, out], [2, ""]);
    const suggested = await found(/ write (.*)/.exec(err)[1]);
    assertEquals([suggested.status < 2, suggested.out], [true, (await found(meant)).out]);
  });
}

Deno.test("a search by a player's game says if it has asked the opponent's moves too", async () => {
  const err = async (test) => (await kibitz(["find", ...ZOE, "--where", test], INPUT)).err;
  for (const test of ["check", "ever(check)"]) assertMatch(await err(test), /and mine/);
  for (const test of ["check and mine", "mate", "total(check)"]) assertEquals(await err(test), "");
});

Deno.test("a test that not every game passes at its start is let through", async () => {
  const tests = [
    "check and move_number < 20",
    "ply >= plies - 2 and not check",
    'position("startpos")',
    'piece == "pawn"',
  ];
  for (const test of tests) {
    assertEquals((await kibitz(["find", "--count", "--where", test], INPUT)).err, "");
  }
  assertEquals(
    (await kibitz(["find", "--count", "--where", "not check"], "startpos\n")).out,
    "1\n",
  );
});

Deno.test("fixed values fit in any letter case, and speeds compare in their order", async () => {
  const input = ["60+0", "180+0", "600+0", "1800+0"].map((TimeControl) => game({ TimeControl }))
    .join("");
  const speeds = async (test) =>
    (await objects(["table", "speed", "--where", test], input)).map(({ speed }) => speed);
  assertEquals(await speeds('speed > "BLITZ"'), ["rapid", "classical"]);
  assertEquals(await speeds('speed in "bullet".."blitz" or "Classical" == speed'), [
    "bullet",
    "blitz",
    "classical",
  ]);
  assertEquals((await objects(["tally", "max(speed) as it"], input))[0].it, "classical");
});

Deno.test("every command that reads games chooses them", async () => {
  const input = game({ White: "Ann" }, "1. e4 f6 2. Qh5+ *") + game({ White: "Bob" }, "1. d4 *");
  for (const command of ["check", "moves", "perft 1", "convert --to fen", "convert --to pgn"]) {
    const lastWords = async (flags, text) =>
      (await kibitz(`${command} ${flags}`, text)).out.replace(/^Game .*?: /, "");
    const alone = await lastWords("", input.slice(0, input.lastIndexOf("[White")));
    for (const flags of ["--player ann", "--where check"]) {
      assertEquals(await lastWords(flags, input), alone);
    }
  }
});
