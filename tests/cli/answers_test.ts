import { assertEquals, assertMatch, assertStringIncludes } from "../support/assert.ts";
import { kibitz } from "../support/cli.ts";
import { CHECK, EMPTY, FIRST, FOOLS_MATE, JUMPS, SECOND, VERDICTS } from "../support/samples.ts";

Deno.test("numbering runs on across files, and a closing board ends only its own", async () => {
  const { out, status } = await kibitz("check a - b", FOOLS_MATE, {
    files: { a: CHECK, b: "kK6/8/8/8/8/8/8/8" },
  });
  assertEquals([out, status], [
    `${VERDICTS}Game #3: white king is in check.\nGame #4: both kings are in check.\n`,
    0,
  ]);
});

Deno.test("numbers are right past a thousand and a million", async () => {
  const lines = (await kibitz("check", "k7/8/8/8/8/8/8/7K\n".repeat(1_000_001))).out.split("\n");
  assertEquals(
    lines.findIndex((line, at) => line !== `Game #${at + 1}: no king is in check.`),
    1_000_001,
  );
});

Deno.test("the JSON fields", async () => {
  const first = async (line, input) => (await kibitz(`${line} --json`, input)).objects()[0];
  assertEquals(await first("check", `\n${FIRST}`), {
    index: 1,
    line: 2,
    check: "black",
    checkers: ["f5"],
    status: "check",
    fen: "2k5/ppp1pppp/8/1R3B2/8/8/PPPPPPPP/K7 b - - 0 1",
  });
  assertEquals(await first("jumps --rules english", "W:W22:B18,11"), {
    index: 1,
    line: 1,
    captures: 2,
    path: ["22", "15", "8"],
    captured: ["18", "11"],
  });
  assertEquals(await first("jumps", EMPTY), {
    index: 1,
    line: 1,
    captures: 0,
    path: [],
    captured: [],
  });
  assertEquals((await first("moves", "startpos")).moves[0], {
    from: "b1",
    to: "a3",
    san: "Na3",
    uci: "b1a3",
    piece: "knight",
  });
  assertEquals((await first("moves --rules russian", "W:Wa1:Bb2")).moves, [
    { from: "a1", to: "c3", path: ["a1", "c3"], captured: ["b2"], pdn: "a1:c3", piece: "man" },
  ]);
  assertEquals(await first("perft 1 --divide --rules pool", "W:W29"), {
    index: 1,
    line: 1,
    depth: 1,
    nodes: 1,
    divide: [{ move: "29-25", nodes: 1 }],
  });
});

Deno.test("--every-move says which move", async () => {
  const { index, ply, move, status } =
    (await kibitz("check --every-move --json", FOOLS_MATE)).objects()[3];
  assertEquals([index, ply, move, status], [1, 4, "Qh4#", "checkmate"]);
  assertMatch(
    (await kibitz("check --every-move", FOOLS_MATE)).out,
    /^Game #1, ply 1 \(f3\): no king is in check\.\n/,
  );
  assertEquals(
    (await kibitz("jumps --every-move --rules pool", "1. 11-15 22-18")).out,
    "Game #1, ply 1 (11-15): 0\nGame #1, ply 2 (22-18): 1\n",
  );
});

Deno.test("moves and perft tell the game from the input", async () => {
  assertEquals((await kibitz("moves", "k7/8/8/8/8/8/8/R6K")).out, "Kb7 Kb8\n");
  assertEquals((await kibitz("moves --uci", "k7/8/8/8/8/8/8/R6K")).out, "a8b7 a8b8\n");
  assertEquals(
    (await kibitz("perft 2 --divide", "k7/8/8/8/8/8/8/R6K")).out,
    "a8b7: 16\na8b8: 16\n32\n",
  );
  assertEquals((await kibitz("perft 1", '[GameType "20"]\n*')).out, "9\n");
  assertMatch((await kibitz("moves", JUMPS)).out, /^a1x/);
  assertStringIncludes((await kibitz("moves", JUMPS.replace("W", "."))).err, "chess or draughts");
});

Deno.test("odd numbers of kings get one warning a run", async () => {
  const { err, status } = await kibitz("check", "8/8/8/8/8/8/8/7K\nkk6/8/8/8/8/8/8/7K\n");
  assertMatch(err, /^kibitz: <stdin>:1: warning: .*Black has no king.*\n$/);
  assertEquals(status, 0);
});

const DAMAGED = [FIRST, SECOND.replace("k", "x"), SECOND].join("\n");

Deno.test("a bad board ends the run, after the answers before it", async () => {
  const { out, err, status } = await kibitz("check a", "", { files: { a: DAMAGED } });
  assertEquals([out, status], ["Game #1: black king is in check.\n", 2]);
  assertMatch(err, /^kibitz: a:10:5: "x" is not/);
});

Deno.test("--keep-going keeps the numbering, over bad boards and bad files", async () => {
  const { objects, status, err } = await kibitz("check --keep-going --json gone a", "", {
    files: { a: DAMAGED },
  });
  assertEquals([objects().map(({ index, error }) => `${index} ${typeof error}`), status], [[
    "1 undefined",
    "2 string",
    "3 undefined",
  ], 2]);
  assertStringIncludes(err, "gone: cannot read: no such file");
});

Deno.test("a position that cannot be played from is an error of its line", async () => {
  const { out, err } = await kibitz(
    "moves --keep-going",
    "k7/8/8/8/8/8/8/R6K w\nk7/8/8/8/8/8/8/R6K b\n",
  );
  assertEquals([out, err], [
    "Kb7 Kb8\n",
    "kibitz: <stdin>:1:1: White is to move, but Black is in check\n",
  ]);
});

Deno.test("line numbers hold however a pipe cuts mixed line breaks", async () => {
  const text = "startpos\rstartpos\r\nstartpos\n".repeat(20_000) + "8/8/8/8\n";
  for (const cuts of [[18, 10], [9, 9, 1, 9], [28 * 4_000 + 18, 10]]) {
    let at = 0, turn = 0;
    const read = (buffer) => {
      const piece = text.slice(at, at + cuts[turn++ % cuts.length]);
      at += piece.length;
      return new TextEncoder().encodeInto(piece, buffer).written;
    };
    const { status, err } = await kibitz("find --mate", "", { stdin: { read, close() {} } });
    assertEquals([status, err.split(" ")[1]], [2, "<stdin>:60001:1:"]);
  }
});

Deno.test("a JSON answer names its file, under a key that is free", async () => {
  const files = { 'a"b': FIRST, c: EMPTY };
  assertEquals((await kibitz('check --json a"b', "", { files })).objects()[0].path, 'a"b');
  const [{ file, path }] = (await kibitz("jumps --json c", "", { files })).objects();
  assertEquals([file, path], ["c", []]);
});

Deno.test("a failed write into a folder leaves no cut file", async () => {
  const files = {},
    append = (path) => {
      files[path] = "cut";
      throw Object.assign(new Error("full"), { code: "ENOSPC" });
    };
  assertEquals([(await kibitz("show --svg --out d", FIRST, { files, append })).status, files], [
    2,
    {},
  ]);
});
