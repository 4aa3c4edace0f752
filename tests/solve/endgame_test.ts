import { legalMoves, parseDraughts, play, solveEndgame } from "../../mod.ts";
import { RULE_SET_NAMES } from "../../lib/draughts/rule_sets.ts";
import { MoveList } from "../../lib/draughts/move_list.ts";
import { findLegalMoves } from "../../lib/draughts/legal_moves.ts";
import { DraughtsState } from "../../lib/draughts/state.ts";
import { variantOf } from "../../lib/draughts/variant.ts";
import { kingRunLength, runningKing } from "../../lib/draughts/king_runs.ts";
import { pliesToEnd } from "../../lib/solve/endgame.ts";
import { assert, assertEquals, assertStringIncludes, assertThrows } from "../support/assert.ts";
import { kibitz } from "../support/cli.ts";
import { game, rows } from "../support/tagged.ts";

/** Every position that can follow, with its plies to the end, by sweeps over the plain graph of moves. */
function slowSolution(start) {
  const keyOf = (state) => {
    const pairs = Array.from({ length: state.variant.pairs }, (_, pair) => [
      state.pieces(pair, 0),
      state.pieces(pair, 1),
      state.kings(pair),
    ]);
    const counts = (side) =>
      state.hasMen(side) ? [kingRunLength(state, side), runningKing(state, side)] : "";
    return `${state.turn} ${pairs} ${counts(0)} ${counts(1)}`;
  };
  const nodes = new Map([[keyOf(start), { state: start, plies: null }]]);
  for (const node of nodes.values()) {
    const moves = findLegalMoves(node.state, new MoveList());
    node.next = Array.from({ length: moves.count }, (_, move) => {
      const state = node.state.clone();
      moves.apply(move, state);
      const key = keyOf(state);
      if (!nodes.has(key)) nodes.set(key, { state, plies: null });
      return nodes.get(key);
    });
  }
  let open = [...nodes.values()];
  for (let plies = 0;; plies++) {
    const isSettled = ({ next }) =>
      plies % 2 === 1
        ? next.some((one) => one.plies === plies - 1)
        : next.every((one) => one.plies % 2 === 1);
    const settled = open.filter(isSettled);
    if (settled.length === 0) return [...nodes.values()];
    for (const node of settled) node.plies = plies;
    open = open.filter((node) => node.plies === null);
  }
}

for (const rules of RULE_SET_NAMES.filter((name) => name !== "contest")) {
  Deno.test(`${rules} endgames agree with a plain search of every line`, () => {
    const variant = variantOf(rules);
    const onRank = (rank) => variant.squares.filter((square) => square >> 4 === rank);
    const start = new DraughtsState(variant);
    // Large boards start from less, to stay quick. Frisian needs a king beside a man.
    const isLarge = variant.squares.length > 32 && rules !== "frisian";
    if (!isLarge) start.put(onRank(variant.size - 2).at(-1), 0, false);
    start.put(onRank(0)[0], 0, !isLarge);
    start.put(onRank(rules === "frisian" ? 3 : variant.size - 1)[2], 1, false);
    const nodes = slowSolution(start);
    assert(nodes.some(({ plies }) => plies > 0) && nodes.length > 1000, `${nodes.length}`);
    assertEquals(nodes.filter(({ state, plies }) => pliesToEnd(state) !== plies).length, 0);
  });
}

Deno.test("king against king has the published counts of English draughts", async () => {
  const squares = Array.from({ length: 32 }, (_, at) => at + 1);
  const fens = squares.flatMap((white) =>
    squares.filter((black) => black !== white).map((black) => `W:WK${white}:BK${black}\n`)
  );
  const counts = await rows(fens.join(""), "verdict", ["--rules", "english"], { command: "tally" });
  assertEquals(counts.map((row) => row.slice(0, 2)), [["draw", 654], ["win", 230], ["loss", 108]]);
});

const LONG_WIN = "W:WK23,K27:B12,K28";

Deno.test("a best line is legal, and ends with no move", () => {
  let position = parseDraughts(LONG_WIN, { rules: "english" });
  const { verdict, plies, keys, slower, variation } = solveEndgame(position);
  assertEquals([verdict, plies, variation.length, variation[0]], ["win", 57, 57, keys[0]]);
  assert(slower.includes("23-18"));
  for (const move of variation) position = play(position, move);
  assertEquals([legalMoves(position).length, position.turn], [0, "black"]);
});

Deno.test("threw_away marks a worse verdict, and better keeps it", async () => {
  const moves = ["27-32", "23-18", "27-31", "27-24"];
  const text = moves.map((move) => game({ GameType: "21", FEN: LONG_WIN }, `${move} *`)).join("");
  assertEquals(await rows(text, "threw_away, verdict, better"), [
    [false, "loss", null],
    [false, "loss", null],
    [true, "draw", "1... 27-32"],
    [true, "win", "1... 27-32"],
  ]);
});

Deno.test("more pieces have no verdict, and --exact refuses them", async () => {
  assertEquals(await rows("startpos", "verdict, verdict_plies", ["--rules", "russian"]), [[
    null,
    null,
  ]]);
  const { status, err } = await kibitz("solve --exact --rules russian", "startpos");
  assertEquals(status, 2);
  assertStringIncludes(err, "24 pieces, and the limit is 5");
  const uncrowned = parseDraughts("W:W1:B10", { rules: "english" });
  assertThrows(() => solveEndgame(uncrowned), Error, "last row");
});

Deno.test("solve points to --exact, which names a limit that the line passes", async () => {
  const fen = "W:WK1,K2:BK46";
  assertStringIncludes((await kibitz("solve --rules international", fen)).err, "--exact");
  assertStringIncludes((await kibitz("solve --exact --rules international", fen)).out, "draw");
  const { out } = await kibitz("solve --exact --rules frisian", "W:WK2,K47:BK23");
  assertStringIncludes(out, "a move limit draws this line at ply 14");
});

Deno.test("a sheet prints an endgame's exact answer", async () => {
  const { out } = await kibitz("show --sheet --answers --rules english", LONG_WIN);
  assertStringIncludes(out, "win in 57 plies: 27-32");
});

Deno.test("a combination may end in a won endgame, and solution lists what stands", async () => {
  const fens = "W:W12,13,21,24,25,27:B16,28,37,38,39\nW:W9,10,20,34,43:B12,22,32,39,41\n";
  assertEquals(await rows(fens, "solution", ["--rules", "international"]), ["27-22", "34-30"]);
  const { out } = await kibitz("solve --rules international", fens);
  assertEquals(out, "wins: 27-22 (the only key)\nwins: 34-30 (the only key)\n");
});
