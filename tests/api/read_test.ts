import {
  ChessGameStream,
  ChessPositionStream,
  DraughtsGameStream,
  DraughtsPositionStream,
  parseChess,
  parseDraughts,
  ParseError,
  readChess,
  readDraughts,
} from "../../mod.ts";
import {
  assertEquals,
  assertRejects,
  assertStringIncludes,
  assertThrows,
} from "../support/assert.ts";
import { bytes } from "../support/reading.ts";
import { CHECK, FIRST, JUMPS, sample, SECOND } from "../support/samples.ts";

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
  for (
    const source of [
      CHECK,
      bytes(CHECK),
      [...CHECK],
      ReadableStream.from([bytes(CHECK)]),
      new Blob([CHECK]),
      new Response(CHECK),
      await Deno.open(new URL("../samples/check.txt", import.meta.url)),
    ]
  ) {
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

Deno.test("return() releases a source that is idle, or has not been read", async () => {
  const unread = openStream(FIRST), idle = openStream(""), reader = readChess(idle.stream);
  await readChess(unread.stream).return();
  const waiting = reader.next();
  await new Promise((resolve) => setTimeout(resolve));
  await reader.return();
  assertEquals([unread.cancelled, idle.cancelled, (await waiting).done], [true, true, true]);
});

Deno.test("the transform streams give what the readers give", async () => {
  const through = (text, stream) => Array.fromAsync(new Blob([text]).stream().pipeThrough(stream));
  assertEquals((await through(CHECK, new ChessPositionStream())).map(String), [FIRST, SECOND]);
  assertEquals((await through(JUMPS, new DraughtsPositionStream())).map(String), [JUMPS]);
  assertEquals(
    (await through(sample("games.pgn"), new ChessGameStream())).map(({ result }) => result),
    ["0-1", "*", "1-0"],
  );
  assertEquals((await through(sample("game.pdn"), new DraughtsGameStream()))[0].moves[0], "32-28");
});

Deno.test("a transform stream gives the games before an error first", async () => {
  const results = [];
  await assertRejects(
    async () => {
      const games = new Blob(["1. e4 1-0\n1. d4 0-1\n1. e5 *\n"]).stream().pipeThrough(
        new ChessGameStream(),
      );
      for await (const { result } of games) results.push(result);
    },
    ParseError,
    "line 3",
  );
  assertEquals(results, ["1-0", "0-1"]);
});
