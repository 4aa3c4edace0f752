import {
  formatFen,
  legalMoves,
  longestCapture,
  parseDraughts,
  parseMove,
  play,
  RuleError,
} from "../../mod.ts";
import { assertEquals, assertThrows } from "../support/assert.ts";

const moves = (rules, fen) =>
  legalMoves(parseDraughts(fen, { rules })).map(({ pdn }) => pdn).join(" ");

/** For each rule: a position, and its legal moves in games that have the rule and that lack it. */
const RULES = {
  "men capture backward": ["W:W14:B18", { pool: "14x23", english: "14-9 14-10" }],
  "kings fly": ["W:WK29:B18", { pool: "29x4 29x8 29x11 29x15", english: "29-25" }],
  "a flying king lands directly behind": ["W:WKa1:Bd4", {
    thai: "4x18",
    czech: "a1xh8 a1xg7 a1xf6 a1xe5",
  }],
  "a flying king lands where it can capture again": ["W:WKa1:Bc3,g5", { brazilian: "a1xh4" }],
  "a man is crowned in the middle of a capture": ["W:Wb6:Bc7,g5", {
    russian: "b6:h4",
    brazilian: "b6xd8",
  }],
  "a man passes the last row as a man": ["W:Wb6:Bc7,e7", { brazilian: "b6xf6", czech: "b6xd8" }],
  "the most pieces must be taken": ["W:Wa1,h2:Bb2,d4,g3", {
    brazilian: "a1xe5",
    russian: "h2:f4 a1:e5",
  }],
  "men never take kings": ["W:Wb1:BKc2", { italian: "29-25", spanish: "4x11" }],
  "of equal captures, the king's": ["W:Wb1,Kh1:Bc2,g2", {
    italian: "32x23",
    spanish: "1x10 1x14 1x19 1x23 1x28 1x32 4x11",
  }],
  "of equal captures, the most kings": ["W:Wb1,h1:BKc2,g2", { spanish: "4x11" }],
  "of equal captures, the kings met earliest": ["W:WKd1:BKc2,c4,e2,Ke4", { italian: "30x30" }],
  "a king must capture before a man, however few": ["W:Wa1,Kh6:Bb2,d4,g7", {
    czech: "h6xf8",
    brazilian: "a1xe5",
  }],
  "victims leave at once, and a king turns straight back": ["W:WKd4:Bc3,e5", {
    thai: "15x8 15x22",
    czech: "d4xh8 d4xg7 d4xf6 d4xb2 d4xa1",
  }],
  "a king may not turn straight back": ["W:WKa2:Ba1,a7", { turkish: "a2xa8" }],
  "men move and capture sideways": ["W:Wd4:Be4,d3", { turkish: "d4xf4" }],
  "men capture along ranks and files": ["W:W33:B23", {
    frisian: "33x13",
    international: "33-28 33-29",
  }],
  "two men outweigh a king": ["W:W46,50:B41,32,K44", { frisian: "46x28" }],
};

for (const [rule, [fen, expected]] of Object.entries(RULES)) {
  Deno.test(rule, () => {
    for (const [rules, list] of Object.entries(expected)) {
      assertEquals(`${rules}: ${moves(rules, fen)}`, `${rules}: ${list}`);
    }
  });
}

Deno.test("the longest legal capture may be shorter than the longest run of jumps", () => {
  const fen = "W:Wa1,j2:Bb2,d4,d6,Kj4,Kj8";
  assertEquals(longestCapture(parseDraughts(fen, { rules: "frisian" })).captures, 2);
  assertEquals(longestCapture(parseDraughts(fen, { rules: "international" })).captures, 3);
});

Deno.test("a man is crowned where its move ends", () => {
  const after = (rules, fen, move) => formatFen(play(parseDraughts(fen, { rules }), move));
  assertEquals(after("brazilian", "W:Wb6:Bc7,e7", "b6xf6"), "B:Wf6:B");
  assertEquals(after("russian", "W:Wb6:Bc7,e7", "b6:f6"), "B:WKf6:B");
  assertEquals(after("turkish", "W:Wd6:Bd7,e8", "d6xf8"), "B:WKf8:B");
  assertEquals(after("contest", "W:Wb7", "b7-a8"), "B:Wa8:B");
});

Deno.test("a Frisian king rests after three quiet moves, while its side has men", () => {
  const afterThree = (fen) =>
    ["47-42", "2-7", "42-47", "7-11", "47-42", "11-16"].reduce(
      play,
      parseDraughts(fen, { rules: "frisian" }),
    );
  const kingMoves = (fen) => legalMoves(afterThree(fen)).filter(({ from }) => from === "42").length;
  assertEquals(kingMoves("W:WK47,35:B2"), 0);
  assertEquals(kingMoves("W:WK47,K49:B2"), 11);
});

Deno.test("moves with the same ends are written in full, and a short form is ambiguous", () => {
  const position = parseDraughts("W:WKd2:Bf6,c5,e5,e3", { rules: "russian" });
  assertEquals(legalMoves(position).map(({ pdn }) => pdn).sort(), [
    "d2:f4:d6:a3",
    "d2:f4:d6:b4",
    "d2:g5:e7:a3",
    "d2:g5:e7:b4",
  ]);
  assertThrows(() => parseMove(position, "d2:a3"), RuleError, "ambiguous");
  assertEquals(parseMove(position, "d2xg5xa3").captured, ["e3", "f6", "c5"]);
  assertThrows(() => parseMove(position, "d2-c3"), RuleError, "must capture");
});

Deno.test("either way round a ring is the same move", () => {
  const position = parseDraughts("W:Wc1:Bb2,d2,b4,d4", { rules: "russian" });
  assertEquals(legalMoves(position).length, 1);
  assertEquals(parseMove(position, "c1:a3:c5:e3:c1"), parseMove(position, "c1:e3:c5:a3:c1"));
});

Deno.test("rule sets are named in any case, and an unknown name gets the list", () => {
  assertEquals(parseDraughts("startpos", { rules: "American" }).rules, "english");
  assertThrows(
    () => parseDraughts("startpos", { rules: "russain" }),
    RangeError,
    "russian, brazilian",
  );
});
