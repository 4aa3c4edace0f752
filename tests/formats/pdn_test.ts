import { formatFen, parseChess, parseDraughts, ParseError, readDraughtsGames } from "../../mod.ts";
import { LoneGameScanner } from "../../lib/formats/game/scan/lone_game.ts";
import { assertEquals, assertMatch, assertThrows } from "../support/assert.ts";
import { bytes, chunked, draughtsOutcome } from "../support/reading.ts";
import { FOOLS_MATE, sample } from "../support/samples.ts";

/** Rules, a text, and the moves and result of each game in it. */
const GAMES = {
  "a GameType that has White start, in chess names": [
    undefined,
    '[GameType "23,W,8,8,A0,0"]\n1. a3-b4 h6-g5 *',
    "21-17 12-16 *",
  ],
  "lidraughts' game from a position": [
    undefined,
    '[GameType "99"]\n[FEN "W:W32:B27,1"]\n1. 32x21 *',
    "32x21 *",
  ],
  "lidraughts' Frysk": [undefined, '[GameType "97"]\n1. 48-43 3-8 *', "48-43 3-8 *"],
  "a count of king moves": ["frisian", '[FEN "W:W33,K48:B2:H0:F1:+0+0"]\n1. 48-42 *', "48-42 *"],
  "a turn that only the move shows": ["international", '[FEN "?:W45:B6"]\n1... 6-11 *', "6-11 *"],
  "English moves in chess names": ["english", "1. c3-d4 f6-e5 *", "11-15 22-18 *"],
  "a set-up in a variation": [
    "international",
    '1. 33-29 (/FEN "B:W50:B5"/ 5-10) 17-21 *',
    "33-29 17-21 *",
  ],
  "a result in points": ["international", '[Result "6-4"]\n1. 33-29 17-21 6-4', "33-29 17-21 6-4"],
  "a GameType with wrong details": [
    undefined,
    '[GameType "21,W,10,10,A0"]\n1. 11-15 22-18 2. 15x22 1-0',
    "11-15 22-18 15x22 1-0",
  ],
  "draughts results": [
    "international",
    "1. 32-28 2-0\n1. 31-26 1-1\n1. 33-28 0-2",
    "32-28 2-0",
    "31-26 1-1",
    "33-28 0-2",
  ],
  "results with spaces or decimals": [
    "english",
    "1. 11-15 1 - 0\n1. 9-13 0 - 2\n1. 9-14 0.5 - 0.5\n1. 10-14 1/2 - 1/2",
    "11-15 1-0",
    "9-13 0-2",
    "9-14 1/2-1/2",
    "10-14 1/2-1/2",
  ],
  "padded columns": [
    "english",
    "1.  9-13 22 - 18 2. 6- 9 18-15! 3. 10 x 19* (3. 11x18) 24x15 *",
    "9-13 22-18 6-9 18-15 10x19 24x15 *",
  ],
  "a numeric FEN over algebraic moves": [
    "russian",
    '[Белые "a"]\n[FEN "W:W29:B25,18."]\n1. a1:c3:e5 1-0',
    "a1:e5 1-0",
  ],
  "moves without separators": ["brazilian", "1.a3b4 b6a5 % a remark\n*", "a3-b4 b6-a5 *"],
  "short Russian moves": ["russian", "1. cd4 fe5 2. d:f6 *", "c3-d4 f6-e5 d4:f6 *"],
  "Black first": ["international", '[FEN "B:W32:B19"]\n1. ... 19-23 *', "19-23 *"],
  "problems with no moves": [
    "english",
    '[FEN "B:W21:B1"]\n1-0\n\n[FEN "W:W21:B1"]\n[FEN "W:W22:B1"]',
    "1-0",
    "",
    "",
  ],
};

for (const [name, [rules, text, ...expected]] of Object.entries(GAMES)) {
  Deno.test(`PDN with ${name}`, async () => {
    const games = await Array.fromAsync(readDraughtsGames(chunked(text, 3), { rules }));
    assertEquals(games.map(({ moves, result }) => [...moves, result ?? ""].join(" ")), expected);
  });
}

Deno.test("a game's answer is for its last position, or for each", async () => {
  assertEquals(parseDraughts(sample("game.pdn")).pieces().length, 33);
  assertEquals(
    (await draughtsOutcome(sample("game.pdn"), { everyMove: true })).positions.length,
    10,
  );
});

Deno.test("an ambiguous capture is settled by the rest of the game, or warned of", async () => {
  const read = (rest) =>
    draughtsOutcome(`[FEN "W:WKd2:Bf6,c5,e5,e3,h8"]\n1. d2:a3 ${rest} *`, { rules: "russian" });
  for (const [reply, fen] of [["f6-g5", "W:WKa3:Bh8,g5"], ["e5-f4", "W:WKa3:Bh8,f4"]]) {
    const { positions, warnings } = await read(reply);
    assertEquals([positions.map(formatFen), warnings], [[fen], []]);
  }
  assertMatch((await read("h8-g7")).warnings[0], /"d2:a3" at ply 1 may be d2:\S+ or d2:/);
  assertMatch((await read("h8-g7 2. a3-a5")).errors[0], /"a3-a5" at ply 3/);
});

Deno.test("a game's faults are named", () => {
  const read = (text, rules) => () => parseDraughts(text, { rules });
  assertThrows(read("1. 32-28 *"), ParseError, "the rules option");
  assertThrows(read('[GameType "41"]\n1. c3-d4 *'), ParseError, 'GameType "41"');
  assertThrows(
    read("1. 32-28 19-23 2. 31-26 *", "international"),
    ParseError,
    "must capture: 28x19",
  );
  assertThrows(read("1. 32-28 19 23 *", "international"), ParseError, '"19" at ply 2');
  assertThrows(read("1. 32-28 17-21 2. - - 3. 31-27 *", "international"), ParseError, "at ply 3");
  assertThrows(read("1. 42-38 *", "english"), ParseError, "no square 42");
  assertThrows(read(FOOLS_MATE), ParseError, "this is chess");
  assertThrows(() => parseChess(sample("game.pdn")), ParseError, "this is draughts");
});

Deno.test("named rules outweigh a GameType tag, with a warning", async () => {
  const { positions, warnings } = await draughtsOutcome('[GameType "20"]\n*', { rules: "frisian" });
  assertEquals([positions[0].rules, warnings.length], ["frisian", 1]);
});

Deno.test("a capture written hop by hop is one move, however it is numbered", async () => {
  const tags = '[GameType "20"]\n[FEN "W:W46,50:B41,32,23,1"]\n';
  const read = (moves) => draughtsOutcome(chunked(tags + moves, 3), { everyMove: true });
  const whole = await read("1. 46x19 1-6 2. 50-45 6-11 *");
  assertEquals(whole.boards.length, 4);
  for (
    const moves of [
      "1. 46x37 37x28 28x19 1-6 2. 50-45 6-11 *",
      "1. 46x37 {a} 37x28\n2. 28x19! 1-6 3. 50-45 6-11 *",
    ]
  ) {
    const { boards, errors, warnings } = await read(moves);
    assertEquals([boards, errors, warnings], [whole.boards, [], []]);
  }
  assertMatch((await read("1. 46x37 37x28 28x19 1-6 7. 50-45 *")).warnings.join(), /jump to 7/);
  assertMatch((await read("1. 46x37 37x28 1-6 *")).errors.join(), /"46x37x28" at ply 1 is illegal/);
});

Deno.test("hops are joined within a variation, but not across its brackets", () => {
  const game = new LoneGameScanner("draughts", true).scan(bytes("1. 22x15 (15x6 6x13) 15x8 *"));
  assertEquals([game.moves.count, game.moveText(0), game.noteText(1)], [1, "22x15x8", "15x6x13"]);
});
