import { longestCapture, parseDraughts } from "../../mod.ts";
import { assertEquals } from "../support/assert.ts";
import { kibitz } from "../support/cli.ts";
import { boards, fc, holds } from "../support/property.ts";
import { referenceJumps } from "../support/reference_jumps.ts";
import { EMPTY, JUMPS } from "../support/samples.ts";

const longest = (rows) => longestCapture(parseDraughts(rows.join("\n")));
const under = (...rows) => [...Array(8 - rows.length).fill("........"), ...rows];

Deno.test("the statement's board", () => {
  assertEquals(longestCapture(parseDraughts(JUMPS)), {
    captures: 6,
    path: ["a1", "c3", "a5", "c7", "e5", "c3", "e1"],
    captured: ["b2", "b4", "b6", "d6", "d4", "d2"],
  });
  assertEquals(longestCapture(parseDraughts(EMPTY)), { captures: 0, path: [], captured: [] });
});

Deno.test("the start square is empty during the move", () => {
  assertEquals(longest(under(".B.B....", "........", ".B.B....", "..W.....")).captures, 4);
});

Deno.test("a man jumps backward, but not over its own side or onto a man", () => {
  assertEquals(longest(under("W.......", ".B......", "........")).captures, 1);
  assertEquals(longest(under("........", ".W......", "W.......")).captures, 0);
  assertEquals(longest(under("..B.....", ".B......", "W.......")).captures, 0);
});

// Black men on every other rank make for long captures.
const anyBoard = fc.constantFrom(8, 10, 12).chain((size) =>
  fc.tuple(
    boards(size, "....BBW"),
    boards(size, "..BBB"),
    boards(size, "..........W"),
    fc.boolean(),
  )
).map(([mixed, blacks, whites, isLattice]) =>
  isLattice ? blacks.map((row, at) => at % 2 ? row : whites[at]) : mixed
);

Deno.test("the longest capture agrees with a backtracker, and with the board turned", () =>
  holds(500, anyBoard, (rows) => {
    const { captures, path, captured } = longest(rows);
    assertEquals(captures, referenceJumps(rows));
    assertEquals([new Set(captured).size, path.length], [captures, captures && captures + 1]);
    assertEquals(longest(rows.toReversed()).captures, captures);
    assertEquals(longest(rows.map((row) => [...row].reverse().join(""))).captures, captures);
  }));

Deno.test("a full lattice, where routes are remembered, agrees with the backtracker", () => {
  const rows = Array.from({ length: 12 }, (_, row) => row % 2 ? ".B".repeat(6) : ".".repeat(12));
  rows[0] = "W...........";
  assertEquals(longest(rows).captures, referenceJumps(rows));
});

Deno.test("the bare counts, for which patterns are remembered, agree with the backtracker", async () => {
  const many = [
    ...await fc.sample(anyBoard, { seed: 2, numRuns: 3000 }),
    ...await fc.sample(boards(8, ".....BBBW"), { seed: 3, numRuns: 3000 }),
  ];
  const { out } = await kibitz("jumps", many.map((rows) => rows.join("\n")).join("\n\n"));
  assertEquals(out, many.map((rows) => `${referenceJumps(rows)}\n`).join(""));
});
