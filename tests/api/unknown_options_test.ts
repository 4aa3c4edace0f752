import * as kibitz from "../../mod.ts";
import { assertEquals, assertThrows } from "../support/assert.ts";

const chess = kibitz.parseFen("startpos");
const draughts = kibitz.parseFen("startpos", { rules: "english" });
const game = kibitz.parseChessGame("1. e4 (1. d4 d5) e5 *");
const draughtsGame = kibitz.parseDraughtsGame("1. 32-28 *", { rules: "international" });

Deno.test("a function refuses an option that it does not know", () => {
  const calls = {
    compileQuery: ["mate"],
    findCombination: [draughts],
    findWin: [chess],
    formatPdn: [draughtsGame],
    formatPgn: [game],
    generateTests: ["check"],
    judge: ["jumps", () => 0],
    parseFen: ["startpos"],
    renderSheet: [[]],
    renderSvg: [chess],
    renderText: [chess],
    validateInput: ["check", ""],
  };
  for (const [name, given] of Object.entries(calls)) {
    const call = () => kibitz[name](...given, { square: "e2" });
    assertThrows(call, TypeError, 'unknown option "square"');
  }
});

Deno.test("options that contradict each other are refused", () => {
  for (const other of [{ count: 0 }, { seed: 2 }]) {
    const call = () => kibitz.generateTests("check", { edges: true, ...other });
    assertThrows(call, RangeError, "not both");
  }
  const both = { flip: true, moverBelow: true };
  assertThrows(() => kibitz.renderSvg(chess, both), RangeError, "not both");
  assertThrows(() => kibitz.renderText(chess, both), RangeError, "not both");
  assertThrows(() => kibitz.renderSheet([], both), RangeError, "not both");
});

Deno.test("what array methods pass to a callback is not taken for options", () => {
  assertEquals([chess, draughts].map(kibitz.legalMoves).map((moves) => moves.length), [20, 7]);
  assertEquals(["e4", "e5"].reduce(kibitz.play, chess).fullmoves, 2);
  assertEquals([game].map(kibitz.formatPgn), [kibitz.formatPgn(game)]);
  assertThrows(() => kibitz.findWin(chess, 2), TypeError, "an object of options");
});

Deno.test("each step of a walk has the position before its move", () => {
  const previousFens = (tree) =>
    [...kibitz.walk(tree)].map((step) => kibitz.formatFen(step.previous));
  const after = (moves) => kibitz.formatFen(moves.reduce(kibitz.play, chess));
  assertEquals(previousFens(kibitz.gameTree(game)), [[], [], ["d4"], ["e4"]].map(after));
  const tree = kibitz.gameTree(draughtsGame);
  tree.moves[0].variations = [{ fen: "W:W28:B1", moves: [{ move: "28-23" }] }];
  assertEquals(previousFens(tree), [kibitz.formatFen(tree.start), "W:W28:B1"]);
});
