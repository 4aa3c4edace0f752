import { withoutReadings } from "../../lib/formats/game/tree/scores.ts";
import { gameTree, readChessGames, walk } from "../../mod.ts";
import { assertEquals } from "../support/assert.ts";
import { kibitz } from "../support/cli.ts";

const MOVES = ["Nf3", "Nf6", "Ng1", "Ng8"];

function game(tags, comments) {
  const head = Object.entries(tags).map(([name, value]) => `[${name} ${JSON.stringify(value)}]\n`);
  const moves = comments.map((comment, at) => `${MOVES[at % 4]} {${comment}}`);
  return `[Round "1"]\n${head.join("")}\n1. ${moves.join(" ")} *\n\n`;
}

async function column(text, name, flags = ["--every-move"]) {
  const { out } = await kibitz(["table", "--json", ...flags, `${name} as x`], text);
  return out.trim().split("\n").map((line) => JSON.parse(line).x ?? null);
}

async function walked(text, name) {
  const [read] = await Array.fromAsync(readChessGames(text));
  return [...walk(gameTree(read))].map((step) => step[name]);
}

const clocks = (...seconds) => seconds.map((all) => `[%clk ${Math.floor(all / 60)}:${all % 60}]`);
const forMover = (scores) => scores.map((score, at) => at % 2 ? 0 - score : score);
const SPELLINGS = {
  plain: (score) => `[%eval ${score}]`,
  centipawns: (score) => `[%eval ${Math.round(100 * score)},20]`,
  match: (score) => `${score > 0 ? "+" : ""}${score.toFixed(2)}/20 5s`,
};

async function assertScores(written, spell, expected) {
  const text = game({}, written.map(spell));
  assertEquals(await column(text, "eval"), expected, text);
  assertEquals(await walked(text, "eval"), expected, text);
}

Deno.test("a game's scores are White's, whichever side they were written for", async () => {
  for (const sign of [1, -1]) {
    const lead = Array.from({ length: 30 }, (_, at) => sign * (100 + 10 * at) / 100);
    const scores = [0.2, 0.3, 0.2, 0.1, ...lead];
    for (const spell of Object.values(SPELLINGS)) {
      await assertScores(scores, spell, scores);
      await assertScores(forMover(scores), spell, scores);
    }
    const slow = [...Array(10).fill(0.3), ...lead.slice(0, 6)];
    await assertScores(forMover(slow), SPELLINGS.plain, slow);
    const sudden = [...Array(14).fill(0.3), 5 * sign, 5 * sign];
    await assertScores(sudden, SPELLINGS.match, sudden);
    const short = lead.slice(10, 16);
    await assertScores(short, SPELLINGS.match, short);
    await assertScores(forMover(short), SPELLINGS.centipawns, short);
  }
});

Deno.test("mutual blunders and two hopeful engines are read as they are", async () => {
  const blunders = [-5, 5.2, -5.1, 5.3, -5, 5, -5.5, 5];
  for (const start of [[0.3, 0.3], [0, 0], [0.3, -0.1]]) {
    const scores = [...start, ...blunders];
    await assertScores(scores, SPELLINGS.plain, scores);
    await assertScores(scores, SPELLINGS.centipawns, scores);
    await assertScores(forMover(scores), SPELLINGS.match, scores);
  }
  await assertScores(blunders, SPELLINGS.plain, blunders);
  const hopes = Array(30).fill(0.4);
  await assertScores(hopes, SPELLINGS.match, forMover(hopes));
});

Deno.test("a list of scores is the main line's, and a move's own score outweighs it", async () => {
  const text =
    "{[%evp 0,4,20,-50,\n32767,-29997,7]} 1. f3 e5 2. g4 (2. e4 d5) a6 {[%eval -1]} 3. a3 *";
  assertEquals(await column(text, "eval", ["--ply", "all"]), [0.2, -0.5, null, null, -1, null]);
  assertEquals(await column(text, "mate_score", ["--every-move", "--variations"]), [
    ...[null, null, -2, null, null],
    ...[null, null],
  ]);
  assertEquals(await walked(text, "eval"), [-0.5, null, null, null, null, -1, null]);
});

Deno.test("a judgement is missing without scores", async () => {
  const text = game({}, ["[%eval 0]", "[%eval 0]", "[%eval -9]", "fine"]);
  assertEquals(await column(text, "blunder"), [false, false, true, null]);
});

Deno.test("only an author's words are left of a comment", () => {
  const left = {
    "(c5) -0.25/20 5s": "",
    "(1.e4 e5 2.Ng1-f3 O-O) +0.25/14 3": "",
    "0.25/14 5 (Sf3)": "",
    "+0.3/21 2424 1511177": "",
    "[%kibitz $4] +0.30/20 5s, tl=9.5s, n=512": "[%kibitz $4]",
    "(only move) +0.30/20 5s (a bad one)": "(only move) (a bad one)",
    "(c5) is better": "(c5) is better",
    "6.50/9 was enough": "6.50/9 was enough",
  };
  for (const [text, words] of Object.entries(left)) assertEquals(withoutReadings(text), words);
});

Deno.test("time controls are read as people write them", async () => {
  const controls = {
    "5400/40+30:1800+30": "5400 30 classical",
    "90'+30\"": "5400 30 classical",
    "90′ + 30''": "5400 30 classical",
    "90'/40+30'+30\"": "5400 30 classical",
    "90min+30sec": "5400 30 classical",
    "1h30m + 30s": "5400 30 classical",
    "90 minutes for 40 moves, then 30 minutes, with 30 seconds a move from move 1":
      "5400 30 classical",
    "120 min/40 moves + 30 min + 30 sec from move 41": "7200 0 classical",
    "40/80, SD30; +30": "4800 30 classical",
    "G/15 d5": "900 0 rapid",
    "G/5 inc 2": "300 2 blitz",
    "3|2": "180 2 blitz",
    "120s+1s": "120 1 bullet",
    "40/20": "20 0 ultrabullet",
    "1/604800:0": "  correspondence",
    "3 days per move": "  correspondence",
    "-": "  correspondence",
    "Blitz 2024": "  ",
  };
  const text = Object.keys(controls).map((TimeControl) => game({ TimeControl }, ["a"])).join("");
  const columns = await Promise.all(["base", "increment", "speed"].map((x) => column(text, x, [])));
  const found = columns[0].map((_, at) => columns.map((values) => values[at]).join(" "));
  assertEquals(found, Object.values(controls));
});

Deno.test("a bare base is minutes only if the times say so", async () => {
  const text = [clocks(5430), clocks(90), ["[%emt 0:20:00]"], ["[%emt 20]"]]
    .map((comments) => game({ TimeControl: "90+30" }, comments)).join("");
  assertEquals(await column(text, "base", []), [5400, 90, 5400, 90]);
});

Deno.test("a daily game has no clocks", async () => {
  for (const tags of [{ TimeControl: "1/86400" }, { TimeControl: "-", Site: "lichess.org/x" }]) {
    const text = game(tags, clocks(20, 1800, 7200));
    assertEquals(await column(text, "known(clock) or known(spent)"), [false, false, false]);
    assertEquals(await walked(text, "clock"), [null, null, null]);
  }
  assertEquals(await column(game({ TimeControl: "-" }, clocks(20)), "clock"), [20]);
});

Deno.test("a berserk player has no increment", async () => {
  const arena = { Event: "Hourly Arena", Site: "https://lichess.org/x" };
  const halved = clocks(90, 180, 89, 181);
  const spent = async (tags, comments) => (await column(game(tags, comments), "spent")).slice(2, 4);
  assertEquals(await spent({ ...arena, TimeControl: "180+2" }, halved), [1, 1]);
  assertEquals(await spent({ TimeControl: "180+2" }, halved), [3, 1]);
  const whole = clocks(...Array.from({ length: 24 }, (_, at) => 60 + (at % 2 || -1) * (at >> 1)));
  assertEquals(await spent({ ...arena, TimeControl: "60+2" }, whole), [1, 1]);
  assertEquals(await spent({ TimeControl: "60+2" }, whole), [3, 1]);
  const row = JSON.stringify({
    createdAt: 1514505150384,
    players: { white: {}, black: { berserk: true } },
    moves: "e4 e5 Nf3 Nc6",
    clock: { initial: 60, increment: 2 },
    clocks: [6003, 6003, 5903, 5903],
  });
  assertEquals(await column(row, "spent"), [null, null, 3, 1]);
});

Deno.test("a new period counts where the clock shows it, and a stated time comes first", async () => {
  const late = game({ TimeControl: "2/600:300" }, clocks(600, 600, 590, 880, 885, 870));
  assertEquals(await column(late, "spent"), [null, null, 10, 20, 5, 10]);
  const stated = game({}, ["[%emt 0:01:\n45]", "+0.10/9 0.5s", "[%clk 1:00] [%emt 3.2]"]);
  assertEquals(await column(stated, "spent"), [105, 0.5, 3.2]);
});
