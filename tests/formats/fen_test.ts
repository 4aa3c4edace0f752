import { formatFen, parseChess, parseDraughts, ParseError, RuleError } from "../../mod.ts";
import { assertEquals, assertMatch, assertThrows } from "../support/assert.ts";
import { fc, holds } from "../support/property.ts";
import { chessOutcome, chunked, draughtsOutcome } from "../support/reading.ts";

const BOARD = "4k3/8/8/8/8/8/8/4K2R";
const FEN = `${BOARD} b K - 0 1`;

const FILES = {
  "FEN lines": `${FEN}\n\n# a comment\n  ${FEN}`,
  "EPD": `${BOARD} b K - bm Kd7; id "a/b";\n${BOARD} b K - ;D1 5\n`,
  "FEN tags": `[FEN "${FEN}"]\n[FEN “${FEN}”]\n`,
  "CSV": `Puzzles,,\n,,,,,,,,\nId,FEN,Url\n1,${FEN},https://a.b/c/d/e/f\n"x/y","${FEN}",\n`,
  "CSV with line breaks in a cell": `Note,FEN\n"one\ntwo",${FEN}\n"",${FEN},"three\n\n""four"""\n`,
  "CSV with rows that start like comments": `#,fen\n#A1,${FEN}\n#N/A,"{""a"":1}",${FEN}\n`,
  "CSV with a field in each cell": `${FEN.replaceAll(" ", ", ")}\n"${
    FEN.replaceAll(" ", '","')
  }"\n`,
  "a numbered title on each": `Puzzle 1\n${FEN}\nPuzzle 2\n${FEN}\n`,
  "two CSV files joined": `fen;n\n${FEN};1\nfen;n\n${FEN};2\n`,
  "TSV": `fen\tdepth\n${BOARD} b K -\t7\t9\n${FEN.replaceAll(" ", "\t")}\n`,
  "JSON Lines": `{"id":1,"fen":"${FEN}"}\n{"fen": "${FEN.replaceAll("/", "\\/")}"}\n`,
  "text from a word processor": `${FEN.replaceAll(" ", "\u00a0")}\n${FEN.replace("-", "–")}\n`,
};

for (const [name, text] of Object.entries(FILES)) {
  Deno.test(`positions in ${name}`, async () => {
    for (const size of [1, 4096]) {
      const { positions, errors } = await chessOutcome(chunked(text, size));
      assertEquals([positions.map(formatFen), errors], [[FEN, FEN], []]);
    }
  });
}

const BAD_FENS = {
  "4k3/8/8/8/8/8/4K2R b": "1 the FEN has 7 ranks",
  "4k3/8/9/8/8/8/8/4K2R b": '7 "9" is not',
  "4k3/8/7/8/8/8/8/4K2R b": "7 rank 6 of the FEN has 7 squares",
  "4k3/8/8/8/8/8/8/4K2R[Q] b": '21 "[" is not',
  [`${BOARD} x`]: "22 the side to move",
  [`${BOARD} b KZ -`]: "24 castling rights",
  [`${BOARD} b K e9`]: "26 the en passant field",
  [`${FEN} moves e8d8`]: '32 "moves e8d8" would change',
  [FEN + FEN]: "30 a second FEN",
  "rnbqkbnr/pp": "1 the FEN has 2 ranks",
  "8/8/8/8": "1 the FEN has 4 ranks",
  "rnbqkbnr pppppppp 8 8 8 8 PPPPPPPP RNBQKBNR": "1 this is no chess FEN",
  "startpos e2e4": '10 "e2e4"',
  "startpos moves e2e4": '10 "moves e2e4"',
  "4k3 8 8 8 8 8 8 4K2R b K -": "1 this is no chess FEN",
};

for (const [bad, message] of Object.entries(BAD_FENS)) {
  Deno.test(`${bad} is an error, even on the first line`, async () => {
    const { positions, errors } = await chessOutcome(`${bad}\n${FEN}\n`);
    assertEquals([positions.length, errors.length], [1, 1]);
    assertEquals(errors[0].slice(0, 4 + message.length), `1 1:${message}`);
  });
}

Deno.test("a row without its FEN is an error", async () => {
  assertMatch((await chessOutcome(`id,fen\n1,${FEN}\n2,\n`)).errors[0], /^2 3:1 no FEN/);
  assertMatch((await chessOutcome(`id,fen\n1,N/A\n2,${FEN}\n`)).errors[0], /^1 2:1 no FEN/);
});

Deno.test("a FEN may be typed with underscores, or with an empty castling field", () => {
  assertEquals(formatFen(parseChess(FEN.replaceAll(" ", "_"))), FEN);
  assertEquals(formatFen(parseChess(`${BOARD} b  - 3 9`)), `${BOARD} b - - 3 9`);
});

Deno.test("X-FEN's letters name the outermost rooks, for both sides", () => {
  const rights = (fen) => formatFen(parseChess(fen, { rules: "chess960" })).split(" ")[2];
  assertEquals(rights("rk4rr/8/8/8/8/8/8/RK5R w KQgq -"), "HAga");
  assertEquals(rights("1rr1k1rr/8/8/8/8/8/8/RR2KRR1 w KQkq -"), "GAhb");
  assertEquals(formatFen(parseChess("rk4rr/8/8/8/8/8/8/RK5R w KQgq -")).split(" ")[2], "HAga");
});

Deno.test("a guessed turn is not written where it would claim stalemate", () => {
  assertEquals(formatFen(parseChess("K7/2q5/8/8/8/8/8/7k")), "K7/2q5/8/8/8/8/8/7k");
  assertEquals(formatFen(parseChess("k7/8/8/8/8/8/8/R6K")), "k7/8/8/8/8/8/8/R6K b - - 0 1");
});

const draughtsFen = (text, rules = "english") => formatFen(parseDraughts(text, { rules }));

Deno.test("a PDN FEN may be written in many ways", () => {
  const spellings = [
    "B:W21-23,K5:B1",
    "b:b1:wk5,21,22,23.",
    '[FEN "B:WKA7,a3,C3,e3:Bb8"]',
    "B : W K5, 21-23 : B 01",
    "B:WK5,21-23:B1:H0:F3",
  ];
  for (const text of spellings) assertEquals(draughtsFen(text), "B:WK5,21,22,23:B1", text);
  assertEquals(draughtsFen("?:BK1-2"), "W:W:BK1,K2");
  assertEquals(draughtsFen("W:W29:B1", "russian"), "W:Wa1:Bb8");
  assertEquals(draughtsFen("W:Wk1,Kk3:Bb12", "canadian"), "W:WK60,72:B1");
  assertEquals(draughtsFen("W:Wk1", "canadian"), "W:WK1:B");
});

Deno.test("a bad PDN FEN is located", async () => {
  const bad = {
    "W:W33:B1": "4 .*no square",
    "W:Wb1": "4 .*not played",
    "W:W5:B1-6": "7 .*used twice",
    "X:W21:B1": "1 the side",
    "W:W22;B18": '6 a ","',
    "W:W22:B18,\t11": "11 a square follows",
    "W:W22:W18": "7 White's squares are listed twice",
    "W:Wc3:Bd4:h8": "11 a list of squares",
    "W:KW15:B7,16": "1 this is no",
    "W:W9-5": "4 a range",
    "W:W5 6": '6 a ","',
    "W21,22:B1": "1 this is no",
  };
  for (const [text, message] of Object.entries(bad)) {
    const { errors, positions } = await draughtsOutcome(`${text}\nW:W21:B1\n`, {
      rules: "english",
    });
    assertMatch(`${positions.length} ${errors}`, new RegExp(`^1 1 1:${message}`));
  }
});

Deno.test("a label or the next cell is no part of a PDN FEN", () => {
  assertEquals(draughtsFen("Diagram B: White wins\nProblem B: W:W22:B18 {easy}"), "W:W22:B18");
  assertEquals(draughtsFen('fen,score\n"W:W22:B18",8'), "W:W22:B18");
  assertThrows(() => draughtsFen("fen,score\nW:W22:B18,8"), ParseError, "needs quotes");
});

Deno.test("draughts rules are never guessed", () => {
  assertThrows(() => parseDraughts("W:W21:B1"), ParseError, "the rules option");
  assertThrows(
    () => parseDraughts("startpos", { rules: "contest" }),
    ParseError,
    "no opening position",
  );
});

Deno.test("the other game's FEN is named", () => {
  assertThrows(() => parseChess("W:W21:B1"), ParseError, "this is draughts");
  assertThrows(() => parseDraughts(FEN), ParseError, "this is chess");
});

Deno.test("a FEN cannot hold a large contest board", () => {
  assertThrows(() => formatFen(parseDraughts("W.........\n".repeat(10))), RuleError, "10x10");
});

Deno.test("wrong widths of ranks never make up for each other", () => {
  const width = fc.constantFrom(8, 8, 8, 8, 8, 8, 0, 1, 7, 9, 15, 16, 32, 40);
  const rankOf = (squares) => "8".repeat(squares >> 3) + "p".repeat(squares & 7);
  const cases = [[40, 8, 8, 8, 8, 8, 8], [7, 9, 8, 8, 8, 8, 8, 8], Array(8).fill(8)];
  const check = (widths) => {
    const read = () => parseChess(`${widths.map(rankOf).join("/")} w`, { from: "fen" });
    if (String(widths) !== "8,8,8,8,8,8,8,8") assertThrows(read, ParseError);
    else assertEquals(formatFen(read()), "8/8/8/8/8/8/8/8 w - - 0 1");
  };
  cases.forEach(check);
  return holds(300, fc.array(width, { minLength: 6, maxLength: 9 }), check);
});

Deno.test("slashes in an EPD operation are no second FEN", async () => {
  const line = `${BOARD} b K - bm #2; 00:00 @ C1/R0/K3/P2/X4;`;
  const { positions, errors } = await chessOutcome(`${line}\n${line}${FEN}\n`);
  assertEquals([positions.map(formatFen), errors.length], [[FEN], 1]);
  assertMatch(errors[0], /^2 2:.*a second FEN/);
});

Deno.test("EPD's hmvc and fmvn are the counters that a FEN lacks", async () => {
  const { positions, errors } = await chessOutcome(
    ["hmvc 98; fmvn 80;", 'c0 "a; hmvc 5"; fmvn 7;', "3 4 hmvc 9;", "bm Kd7;", "hmvc x;"]
      .map((rest) => `${BOARD} b K - ${rest}\n`).join(""),
  );
  assertEquals(
    positions.map((position) => formatFen(position).split(" - ")[1]),
    ["98 80", "0 7", "3 4", "0 1"],
  );
  assertMatch(errors.join(), /^5 5:.*hmvc is a whole number, not "x"$/);
});
