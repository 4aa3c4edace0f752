import { parseChess, parseDraughts, ParseError, readChess, readDraughts } from "../../mod.ts";
import {
  assertEquals,
  assertRejects,
  assertStringIncludes,
  assertThrows,
} from "../support/assert.ts";
import { bytes } from "../support/reading.ts";
import { CHECK, FIRST, JUMPS, SECOND } from "../support/samples.ts";

const boardsOf = async (positions) => (await Array.fromAsync(positions)).map(String);

function openStream(text) {
  const state = { cancelled: false };
  state.stream = new ReadableStream({
    start: (controller) => controller.enqueue(bytes(text)),
    cancel: () => void (state.cancelled = true),
  });
  return state;
}

Deno.test("any kind of source gives boards that are safe to keep", async () => {
  for (const source of [CHECK, bytes(CHECK), [...CHECK], ReadableStream.from([bytes(CHECK)])]) {
    assertEquals(await boardsOf(readChess(source)), [FIRST, SECOND]);
  }
  assertEquals(
    await boardsOf(readDraughts(ReadableStream.from(JUMPS.split("\n")), { lines: true })),
    [JUMPS],
  );
  await assertRejects(() => boardsOf(readChess([1])), TypeError);
});

Deno.test("a character that two text chunks share stays whole", async () => {
  await assertRejects(
    () => boardsOf(readChess(FIRST.replace("k", "😀").split(""))),
    ParseError,
    '"😀"',
  );
});

Deno.test("the source is released on an early exit, a closing board or an error", async () => {
  const early = openStream(FIRST),
    closed = openStream(CHECK),
    broken = openStream(FIRST.replace("k", "x"));
  for await (const _ of readChess(early.stream)) break;
  await boardsOf(readChess(closed.stream));
  await assertRejects(() => boardsOf(readChess(broken.stream)), ParseError);
  assertEquals([early.cancelled, closed.cancelled, broken.cancelled], [true, true, true]);
});

Deno.test("boards and errors come in the order of the input", async () => {
  const text = [FIRST, SECOND.replace("k", "x"), SECOND].join("\n"), events = [];
  const error = await assertRejects(async () => {
    for await (const board of readChess(text)) events.push(`${board}`);
  }, ParseError);
  assertEquals([events, error.index, error.line, error.column], [[FIRST], 2, 10, 5]);
  for await (const board of readChess(text, { onError: ({ index }) => events.push(index) })) {
    events.push(`${board}`);
  }
  assertEquals(events, [FIRST, FIRST, 2, SECOND]);
});

Deno.test("boards that are asked for at once still come one each", async () => {
  const reader = readChess([FIRST, SECOND]);
  const results = await Promise.all([reader.next(), reader.next(), reader.next()]);
  assertEquals(results.map(({ value }) => value?.toString()), [FIRST, SECOND, undefined]);
});

Deno.test("parsing takes exactly one position", () => {
  assertThrows(() => parseChess(CHECK), ParseError, "line 10, column 1: a second position");
  assertThrows(() => parseDraughts(""), ParseError, "no position");
});

Deno.test("a position can be inspected and printed", () => {
  const chess = parseChess(FIRST), draughts = parseDraughts(JUMPS);
  assertEquals([chess.pieceAt("F5"), chess.pieceAt("a8")], [{
    square: "f5",
    color: "white",
    role: "bishop",
  }, null]);
  assertEquals([chess.pieces().length, draughts.pieces().length, draughts.size], [19, 8, 8]);
  assertEquals(draughts.pieceAt("a1"), { square: "a1", color: "white", role: "man" });
  assertThrows(() => draughts.pieceAt("j1"), RangeError);
  assertStringIncludes(Deno.inspect(chess), ".R...B..");
  assertEquals(JSON.parse(JSON.stringify(draughts)).rows[7], "W.......");
});
