import {
  divide,
  formatPdn,
  formatPgn,
  legalMoves,
  outcome,
  parseChess,
  parseDraughts,
  parseMove,
  play,
  positionKey,
  readChessGames,
  renderText,
  RuleError,
} from "../../mod.ts";
import {
  assertEquals,
  assertNotEquals,
  assertStringIncludes,
  assertThrows,
} from "../support/assert.ts";
import { FOOLS_MATE, KIWIPETE } from "../support/samples.ts";

const from = (fen, moves) => `[FEN "${fen}"]\n${moves} *`;
const draw = (reason) => ({ winner: null, reason });

const OUTCOMES = [
  [FOOLS_MATE, { winner: "black", reason: "checkmate" }],
  [from("7k/8/5K2/8/8/8/8/6Q1 w - - 0 1", "Qg6"), draw("stalemate")],
  [from("7k/8/8/8/8/8/1r6/KB6 w - - 0 1", "Kxb2"), draw("insufficient material")],
  ["Nf3 Nf6 Ng1 Ng8 ".repeat(2), draw("threefold repetition")],
  // The first position had castling rights, so it is not the same.
  [from("4k3/8/8/8/8/8/8/4K2R w K - 0 1", "Rh2 Kd8 Rh1 Ke8 ".repeat(2)), null],
  [from("7k/8/8/8/8/8/8/KR6 w - - 99 80", "Rb2"), draw("fifty moves")],
  [from("7k/8/7K/8/8/8/8/R7 w - - 99 80", "Ra8"), { winner: "white", reason: "checkmate" }],
  ["1. e4 1-0", null],
];

for (const [text, expected] of OUTCOMES) {
  Deno.test(`the outcome of ${JSON.stringify(text)}`, async () => {
    assertEquals(outcome((await Array.fromAsync(readChessGames(text)))[0]), expected);
  });
}

Deno.test("a draughts side with no move has lost", () => {
  const position = parseDraughts("B:W22:B", { rules: "english" });
  assertEquals(outcome(position), { winner: "white", reason: "no move" });
  assertStringIncludes(renderText(position), "lost");
});

Deno.test("a key is equal for transpositions, and tells rights apart, as JSON does", () => {
  const key = (text) => positionKey(parseChess(text)),
    json = (text) => JSON.stringify(parseChess(text));
  assertEquals(key("1. Nf3 Nf6 2. d4"), key("1. d4 Nf6 2. Nf3"));
  for (const describe of [key, json]) {
    assertNotEquals(describe(KIWIPETE), describe(KIWIPETE.replace("KQkq", "Kkq")));
  }
  const { castling, enPassant, halfmoves, fullmoves } = parseChess("1. e4 a6 2. e5 Ra7 3. a3 d5");
  assertEquals([castling, enPassant, halfmoves, fullmoves], ["KQk", "d6", 0, 4]);
});

Deno.test("a move tells its piece, capture and promotion, and may be given by its squares", () => {
  const position = parseChess("1n5k/P7/8/8/8/8/8/K7 w - - 0 1");
  const { piece, captured, promotion } = parseMove(position, "axb8=R");
  assertEquals([piece, captured, promotion], ["pawn", "knight", "rook"]);
  assertEquals(play(position, { from: "a7", to: "b8", promotion }).pieceAt("b8").role, "rook");
  assertThrows(() => play(position, { from: "a7", to: "a8" }), RuleError, "promote");
});

Deno.test("a move of another position is refused", () => {
  const e4 = legalMoves(parseChess("startpos")).find(({ san }) => san === "e4");
  assertThrows(
    () => play(parseChess("7k/8/8/8/8/8/4Q3/K7 w - -"), e4),
    RuleError,
    "another position",
  );
});

Deno.test("divide splits a published count", () => {
  const branches = divide(parseChess(KIWIPETE), 2);
  assertEquals([branches.length, branches.reduce((sum, { nodes }) => sum + nodes, 0)], [48, 2039]);
});

Deno.test("a wrong argument's error names what was expected", () => {
  assertThrows(() => parseChess(7), TypeError, "string");
  assertThrows(() => legalMoves(KIWIPETE), TypeError, "position");
  assertThrows(() => readChessGames(7), TypeError, "stream");
  assertThrows(() => outcome({}), TypeError, "a game");
});

Deno.test("a promotion may be a letter, for parseMove as for play", () => {
  const position = parseChess("8/P6k/8/8/8/8/8/K7 w");
  const dragged = (promotion) => parseMove(position, { from: "a7", to: "a8", promotion }).san;
  assertEquals(["q", "R", "b", "n", "knight"].map(dragged), [
    "a8=Q",
    "a8=R",
    "a8=B",
    "a8=N",
    "a8=N",
  ]);
  assertThrows(() => dragged("x"), RangeError, "a promotion");
  assertEquals(parseMove(position, { from: "a1", to: "a2", promotion: "q" }).san, "Ka2");
});

Deno.test("squares may be numbers in draughts only", () => {
  const position = parseDraughts("startpos", { rules: "international" });
  assertEquals(parseMove(position, { from: 32, to: 28 }).pdn, "32-28");
  assertEquals(play(position, { from: 32, to: "28" }).pieceAt(28).color, "white");
  assertThrows(() => play(position, { from: 32, to: 51 }), RuleError, "no square 51");
  assertThrows(() => play(position, { from: 32.5, to: 28 }), TypeError, "from and to");
  assertThrows(() => play(parseChess("startpos"), { from: 12, to: 28 }), TypeError, '"e4"');
});

Deno.test("a game that the rules have ended is written with its result", () => {
  const ending = (text) => /\[Result "(.*)"\][^]* (\S+)\n\n$/.exec(text).slice(1).join(" ");
  const tree = (start, moves, more) => ({
    tags: {},
    start,
    moves: moves.split(" ").map((move) => ({ move })),
    result: null,
    ...more,
  });
  const chess = (fen, moves, more) => ending(formatPgn(tree(parseChess(fen), moves, more)));
  assertEquals(chess("startpos", "f3 e5 g4 Qh4"), "0-1 0-1");
  assertEquals(
    chess("startpos", "f3 e5 g4 Qh4", { tags: { Result: "*" }, result: "*" }),
    "0-1 0-1",
  );
  assertEquals(chess("startpos", "f3 e5 g4 Qh4", { result: "1-0" }), "1-0 1-0");
  assertEquals(chess("k7/8/8/8/8/8/8/KQ6 w - -", "Qb6"), "1/2-1/2 1/2-1/2");
  assertEquals(chess("startpos", "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8"), "* *");
  const draughts = (rules, fen, moves) =>
    ending(formatPdn(tree(parseDraughts(fen, { rules }), moves)));
  assertEquals(draughts("international", "W:W28:B23", "28x19"), "2-0 2-0");
  assertEquals(draughts("english", "W:W22:B18", "22x15"), "0-1 0-1");
});
