// An option's row gives the module its type and its check, and the module's messages name no flags.
import * as tables from "../../lib/base/option_table.ts";
import { rowsFor } from "../../lib/base/options.ts";
import * as kibitz from "../../mod.ts";
import {
  assert,
  assertEquals,
  assertMatch,
  assertRejects,
  assertThrows,
} from "../support/assert.ts";
import { engineHost } from "../support/engine.ts";
import { inTemporaryFolder, ROOT, shell } from "../support/process.ts";

const GAME = '[White "Ann"]\n\n1. e4 (1. d4) e5 1-0\n';
const engine = () => engineHost(() => "info score cp 5\nbestmove h2h3").spawn();
const { ANY_READING, CHESS_READING, PLIES, STREAM } = tables;

/** Each function, with its table and the arguments before its options. */
const FUNCTIONS = {
  readChess: [[CHESS_READING, STREAM, PLIES], GAME],
  readDraughts: [[ANY_READING, STREAM, PLIES], GAME],
  readChessGames: [[CHESS_READING, STREAM], GAME],
  readDraughtsGames: [[ANY_READING, STREAM], GAME],
  table: [tables.TABLE, GAME, "plies"],
  tally: [tables.TALLY, GAME, "plies"],
  merge: [tables.MERGE, GAME],
  buildIndex: [tables.INDEX, "none.pgn"],
  generateTests: [tables.GENERATE, "check"],
};

Deno.test("a function takes just the options that have a row", async () => {
  const { ANNOTATE, JUDGE, FEWER } = tables;
  const others = {
    annotate: [ANNOTATE, GAME, engine()],
    puzzles: [[FEWER, ANNOTATE, tables.PUZZLES[0]], GAME, engine()],
    judge: [JUDGE, "jumps", () => 0],
  };
  for (const [name, [table, ...before]] of Object.entries({ ...FUNCTIONS, ...others })) {
    const call = async () => await kibitz[name](...before, { json: true });
    const { message } = await assertRejects(call, TypeError, 'unknown option "json"');
    const taken = message.split("there are ")[1].split(/, | and /);
    assertEquals(taken, Object.keys(rowsFor("module", table)).sort(), name);
  }
});

Deno.test("a whole number is held to its row's range", async () => {
  for (const [name, [table, ...before]] of Object.entries(FUNCTIONS)) {
    for (const [option, row] of Object.entries(rowsFor("module", table))) {
      if (row.kind !== "whole") continue;
      for (const value of [(row.least ?? 0) - 1, (row.most ?? 0.5) + 1]) {
        const call = async () => await kibitz[name](...before, { [option]: value });
        await assertRejects(call, RangeError, `the ${option} option must be a whole number`);
      }
    }
  }
});

Deno.test("every option that runs has its type, and others have none", async () => {
  const samples = {
    switch: "true",
    whole: "1",
    text: '""',
    texts: '[""]',
    ply: '"last"',
    rules: "undefined",
    source: '{ path: "" }',
    signal: "AbortSignal.abort()",
    "warning callback": "(message, line) => message.slice(line)",
    "error callback": "(error) => error.line",
  };
  const calls = Object.entries(FUNCTIONS).flatMap(([name, [table, ...before]]) =>
    Object.entries(rowsFor("module", table)).map(([option, { kind, choices }]) => {
      const value = choices ? `"${choices[0]}"` : samples[kind];
      return `k.${name}(${before.map((one) => JSON.stringify(one))}, { ${option}: ${value} });`;
    })
  );
  const wrong = [
    'table("", "", { minCount: 2 })',
    'tally("", "", { minCount: "2" })',
    'tally("", "", { json: true })',
    'readChess("", { from: "pdn" })',
    'readDraughts("", { rules: "chess" })',
  ].map((call) => `// @ts-expect-error\nk.${call};`);
  await inTemporaryFolder(async (folder) => {
    const head = `import * as k from "${new URL("../../mod.ts", import.meta.url)}";`;
    Deno.writeTextFileSync(`${folder}/mine.ts`, [head, ...calls, ...wrong].join("\n"));
    const { status, err } = await shell(`deno check "${folder}/mine.ts"`, { cwd: ROOT });
    assertEquals(status, 0, err);
  });
});

const STREAMS = {
  readChess: (source, options) => kibitz.readChess(source, options),
  table: (source, options) => kibitz.table(source, "plies", options),
  annotate: (source, options) => kibitz.annotate(source, engine(), options),
  puzzles: (source, options) => kibitz.puzzles(source, null, options),
};

function endless(text) {
  const source = { cancels: 0 };
  source.readable = new ReadableStream({
    pull: (controller) => controller.enqueue(text),
    cancel: () => void source.cancels++,
  });
  return source;
}

for (const [name, open] of Object.entries(STREAMS)) {
  Deno.test(`${name} checks its options at the call, and releases a source that it never read`, async () => {
    assertThrows(() => open(GAME, { limit: 1 }), TypeError, '"limit"');
    assertThrows(() => open(GAME, { rules: "go" }), RangeError, '"go"');
    assertThrows(() => open(7), TypeError, "a stream");
    const source = endless(GAME);
    await open(source).return();
    assertEquals([source.cancels, source.readable.locked], [1, false]);
  });
}

Deno.test("tally and merge release their source and their book when they fail", async () => {
  const tally = (source, options) => kibitz.tally(source, "plies", options);
  for (const call of [tally, kibitz.merge]) {
    const [source, book] = [endless(GAME), endless("1. e5 *\n")];
    await assertRejects(() => call(source, { book }), kibitz.ParseError, "e5");
    assertEquals([source.cancels, book.cancels], [1, 1]);
  }
});

/** The warnings and errors of `table` and `tally`. */
async function messagesOf(source, columns, options) {
  const messages = [];
  const onWarning = (message) => messages.push(message);
  for (const call of [kibitz.table, kibitz.tally]) {
    try {
      await Array.fromAsync(await call(source, columns, { ...options, onWarning }));
    } catch (error) {
      messages.push(error.message);
    }
  }
  return messages.join("\n");
}

Deno.test("the module's warnings and errors name its options, and no flags", async () => {
  await inTemporaryFolder(async (folder) => {
    const path = `${folder}/a.pgn`;
    Deno.writeTextFileSync(path, GAME);
    await kibitz.buildIndex(path);
    const cases = [
      [GAME, "avg(ply)", { where: "queens" }, /\{ ply: "first" \}.*\{ ply: "all" \}/],
      [GAME, "plies", { where: "mate" }, /the variations option/],
      [GAME, "score", {}, /the player option/],
      [GAME, "in_book", {}, /the book option/],
      [GAME, "plies", { ply: 1, everyMove: true }, /the ply option or the everyMove option/],
      [{ path }, "plies", { letters: "KDTLS" }, /the letters option.*buildIndex/],
      ["1. 11-15 1-0\n", "plies", {}, /the rules option/],
      ["W:W22:B18", "fen", {}, /the rules option/],
      ["1. Sf3 *", "fen", {}, /the letters option/],
      [`[Variant "Atomic"]\n${GAME}`, "fen", {}, /the onError option/],
      ["a,b\n1,2\n", "fen", { from: "csv" }, /the fenColumn option/],
      ["W:W22:B18", "fen", { rules: "chess" }, /readDraughts/],
    ];
    for (const [source, columns, options, wanted] of cases) {
      const messages = await messagesOf(source, columns, options);
      assertMatch(messages, wanted);
      assert(!/--[a-z]/.test(messages), messages);
    }
  });
});

Deno.test("a position in a query is refused with no advice about options", async () => {
  assertMatch(await messagesOf(GAME, 'position("1. Sf3")'), /^[^;]*Sf3[^;]*$/);
});
