import { assert, assertEquals, assertStringIncludes } from "../support/assert.ts";
import { kibitz } from "../support/cli.ts";
import { rows } from "../support/tagged.ts";

const RULES = ["--rules", "international"];
const MOVES = "32-28 19-23 28x19 14x23 37-32 10-14";

Deno.test("Black's moves may stand in brackets, or behind commas", async () => {
  for (
    const text of [
      "32-28 (19-23) 28x19 (14x23) 37-32 (10-14)",
      "1. 32-28 (19-23) 2. 28x19 ( 14x23! ) 3. 37-32 (10-14) *",
      "1. 32-28 (33-28) (19-23) 2. 28x19 14x23 3. 37-32 (10-14) *",
      "32-28, 19-23, 28x19, 14x23,37-32, 10-14.",
    ]
  ) {
    const { out, err } = await kibitz(["table", "moves", ...RULES], text);
    assertEquals([out, err], [`moves\n${MOVES}\n`, ""], text);
  }
});

Deno.test("a variation and a comment keep their moves among brackets", async () => {
  const text = "1. 32-28 (33-28) {a} (19-23) {b} 2. 28x19 *";
  const { out } = await kibitz(["convert", "--to", "pdn", ...RULES], text);
  assertStringIncludes(out, "1. 32-28 (1. 33-28) {a} 1... 19-23 {b} 2. 28x19 *");
});

Deno.test("a position may be given in words", async () => {
  const text = "White: 27, 28, K32. Black: 19, 23.\nBlack to play. Black: 19 23; White: K 32\n";
  assertEquals(await rows(text, "fen", RULES), ["W:W27,28,K32:B19,23", "B:WK32:B19,23"]);
  assertStringIncludes(
    (await kibitz(["moves", ...RULES], "White: 57. Black: 1.")).err,
    "no square",
  );
});

Deno.test("a pattern needs no side to move", async () => {
  const tests = 'pattern("W28:B19"), position("W28:B19"), position("White: 28. Black: 19.")';
  assertEquals(await rows("B:W28:B19", tests, RULES), [[true, true, true]]);
});

Deno.test("victims are the captured squares, and tempo counts men's rows", async () => {
  const columns = "victims, either(victims & [28]), tempo";
  assertEquals((await rows(MOVES, columns, [...RULES, "--ply", "3"]))[0].slice(1), [true, 6]);
  assertEquals(await rows(MOVES, "count(victims & [19 23])", [...RULES, "--every-move"]), [
    0,
    0,
    1,
    1,
    0,
    0,
  ]);
});

Deno.test("the classical position and the wing locks hold for either side", async () => {
  const fens = "W:W27,28,32:B19,23,24\nW:W30,35:B19,25\nW:W25,35:B20\nW:W31:B21,26\n";
  assertEquals(await rows(fens, "classical, short_wing_lock, long_wing_lock", RULES), [
    [true, false, false],
    [false, true, false],
    [false, false, true],
    [false, false, true],
  ]);
});

Deno.test("a picture of a quiet position says only whose move it is", async () => {
  const { out } = await kibitz(["show", "--svg", ...RULES], "startpos");
  assert(out.includes("White to move") && !out.includes("no capture"));
});
