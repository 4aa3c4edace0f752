import { formatFen, parseChess, parseDraughts, ParseError, parseFen } from "../../mod.ts";
import { assertEquals, assertThrows } from "../support/assert.ts";

function outcomeOf(parse, text, options) {
  try {
    return parse(text, options).toJSON();
  } catch (error) {
    return [error.name, error.message];
  }
}

Deno.test("parseFen reads and refuses a chess FEN as parseChess does", () => {
  const board = "r3k2r/8/8/3pP3/8/8/8/R3K2R";
  const texts = [
    "",
    "startpos",
    board,
    `${board} w KQkq d6 3 12`,
    `\ufeff\r\n  ${board} b Kq – 0 1 \r\n\r\n`,
    `"${board} w - -"`,
    `${board}_b_KQkq_-_0_1`,
    `${board} w - - hmvc 7; fmvn 9;`,
    `${board} w HAha - 0 1`,
    `${board} x`,
    `\n\n\u00a0${board} w KQxq - 0 1`,
    `${board} w - e9`,
    `${board} w - - 0 1 moves e1g1`,
    `${board} w - - 0 1 ${board}`,
    `${board}R w`,
    `${board}/8 w`,
    `${board.replace("P", "X")} w`,
  ];
  for (const options of [{}, { rules: "chess960" }, { turn: "black" }]) {
    for (const text of texts) {
      assertEquals(outcomeOf(parseFen, text, options), outcomeOf(parseChess, text, options), text);
    }
  }
});

Deno.test("parseFen reads and refuses a PDN FEN as parseDraughts does", () => {
  const texts = ["startpos", "B:W21-24,K5:B1", "?:W22:B18", "W:W22:B22", "W:W51:B1", "W:W22:W1"];
  for (const options of [{ rules: "english" }, { rules: "frisian", turn: "black" }]) {
    for (const text of texts) {
      assertEquals(outcomeOf(parseFen, text, options), outcomeOf(parseDraughts, text, options));
    }
  }
  assertEquals(formatFen(parseFen("W:W22:B18", { rules: "english" })), "W:W22:B18");
});

Deno.test("parseFen refuses whatever is more than one FEN", () => {
  const fen = "k7/8/8/8/8/8/8/1R5K w - - 0 1";
  for (const text of ["1. e4 e5", `[FEN "${fen}"] 1. Ra1+`, `${fen}\n${fen}`, `${fen}\n1. Ra1+`]) {
    assertThrows(() => parseFen(text), ParseError);
  }
  assertThrows(() => parseFen("W:W22:B18"), ParseError, "rules are not named");
  assertThrows(() => parseFen(fen, { rules: "english" }), ParseError, "no draughts FEN");
  assertThrows(() => parseFen(fen, { ply: 1 }), TypeError, 'unknown option "ply"');
});

Deno.test("a FEN's fields may be parted by the spaces that typesetting leaves", () => {
  const fen = "k7/8/8/8/8/8/8/R6K b - - 3 9";
  for (const space of "\u00a0\u2002\u2009\u202f\u3000") {
    assertEquals(formatFen(parseFen(fen.replaceAll(" ", space))), fen);
  }
});
