// Inputs so large that a quadratic algorithm would take minutes or hours over them. Nothing is
// timed: each test asserts the right answer, or counts calls.
import { roleOfColumn } from "../lib/formats/columns.ts";
import { clockIn, elapsedIn } from "../lib/formats/game/tree/clocks.ts";
import { splitSuffixes } from "../lib/formats/game/tree/notes.ts";
import { scoreReader, withoutReadings } from "../lib/formats/game/tree/scores.ts";
import { stripNotes } from "../lib/formats/game/tree/tree.ts";
import { gameNames } from "../lib/query/names/game_names.ts";
import { looksLikeNumber } from "../lib/query/term.ts";
import { ChessView } from "../lib/query/view.ts";
import { assertEquals, assertStringIncludes } from "./support/assert.ts";
import { kibitz } from "./support/cli.ts";

const LONG = 1_000_000, ROOK = "7k/8/7K/8/8/8/8/R7 w - - 0 1";
const DIGITS = "1".repeat(LONG), SPACES = " ".repeat(LONG);

Deno.test("long numbers, commands, assessments and column names are read", () => {
  assertEquals([looksLikeNumber(`${DIGITS}x`), looksLikeNumber(`${DIGITS}.`)], [false, true]);
  const scoreIn = scoreReader([`[%evp 0,1,${DIGITS}`], 0);
  assertEquals(scoreIn(`${SPACES}(${DIGITS})${SPACES}${DIGITS}`, 0), undefined);
  assertEquals(withoutReadings(`(${DIGITS}) +0.30/20 ${DIGITS}x`).length, 2 * LONG + 4);
  assertEquals(elapsedIn(`[%emt ${DIGITS}:${SPACES}${DIGITS}x] [%emt 5]`), 5);
  assertEquals(scoreIn(`[%eval ${DIGITS}x] [%eval -1.5]`, 0), { pawns: -1.5 });
  assertEquals(clockIn(`[%clk ${DIGITS}:${DIGITS}x] [%clk 1:05]`, 0), 65);
  assertEquals(splitSuffixes(`e4${"!".repeat(LONG)}(e5?`)[1], ["?"]);
  const name = "a_fen".repeat(LONG / 5);
  assertEquals([`${name}!`, `${name} x y`, `${name} x`].map(roleOfColumn), [
    "other",
    "other",
    "fen",
  ]);
});

Deno.test("unclosed commands stay in a comment whose clocks are stripped", () => {
  const open = "[%".repeat(LONG), line = { moves: [], comments: [`[%clk 1:00] a ${open}`] };
  stripNotes(line, ["clocks"]);
  assertEquals(line.comments, [`a ${open}`]);
});

Deno.test("long runs in JSON, labels, tags, cells and set-ups are passed once", async () => {
  const record = `{"fen":"${ROOK}","a":"${SPACES}"}`;
  assertEquals((await kibitz("find --where ply==0", `[${record}]`)).out, `${record}\n`);
  const labelled = `${ROOK}\n${"x/_".repeat(LONG / 3)} ${ROOK}\n`;
  assertEquals((await kibitz("convert --to fen", labelled)).out, `${ROOK}\n${ROOK}\n`);
  const tags = `[Event "a"]\n${"[a]".repeat(LONG / 5)}\n\n1. e4 *\n`;
  assertStringIncludes((await kibitz("check", tags)).err, "at most 1,000 tags");
  const cell = `id,moves\n1,1. e4 * ${"{".repeat(LONG)}1\n`;
  assertStringIncludes((await kibitz("check", cell)).err, "a second game starts here");
  const setUp = `[GameType "20"]\n\n1. 32-28 (/FEN "W:W31${SPACES}:B1"/ 1. 31-26) *\n`;
  assertStringIncludes((await kibitz("convert --to pdn", setUp)).out, '(/FEN "W:W31:B1"/');
});

Deno.test("repeats are counted through the longest game, and afresh in the next", async () => {
  const games = [
    ['[Event "a"]', "Nf3 Nf6 Ng1 Ng8 "],
    ['[GameType "20"]\n[FEN "W:WK47:BK4"]', "47-42 4-9 42-47 9-4 "],
  ];
  for (const [tags, cycle] of games) {
    const text = [5000, 100].map((count) => `${tags}\n\n${cycle.repeat(count)}*\n\n`).join("");
    const { out } = await kibitz(["table", "total(repeats >= 3), at_end(repeats)"], text);
    assertEquals(out.trim().split("\n").slice(1), ["19993,5001", "393,101"]);
  }
});

Deno.test("a streak asks its operand once a ply, in whatever order plies come", () => {
  const context = { serial: 1 }, { chess } = gameNames().find(({ usage }) => usage === "streak(X)");
  let calls = 0, gap = 100;
  const operand = () => ({ type: "boolean", at: (ply) => (calls++, ply !== gap) });
  const { at } = chess(new ChessView(context, false), { operand });
  for (let ply = 500; ply >= 0; ply--) assertEquals(at(ply), ply < gap ? ply + 1 : ply - gap);
  assertEquals([at(501), calls], [401, 502]);
  context.serial++;
  gap = 499;
  assertEquals(at(500), 1);
});
