import { formatFen } from "../../mod.ts";
import { assert, assertEquals, assertMatch } from "../support/assert.ts";
import { fc, holds } from "../support/property.ts";
import { bytes, chessOutcome, chunked, draughtsOutcome } from "../support/reading.ts";
import { CHECK, FIRST, JUMPS, KIWIPETE, sample } from "../support/samples.ts";

Deno.test("empty input has no boards, and mere text is an error", async () => {
  assertEquals((await chessOutcome(" \n\n")).errors, []);
  assertMatch(
    (await chessOutcome("Dear reader,\nhello.\n")).errors[0],
    /^- 1:1 this is text with no board/,
  );
});

Deno.test("compressed data is named, with what to do", async () => {
  const signatures = {
    "gzip.*zcat": [0x1f, 0x8b, 8, 0],
    "zstd.*zstdcat": [0x28, 0xb5, 0x2f, 0xfd],
    "zip.*unzip": [0x50, 0x4b, 3, 4],
  };
  for (const [message, start] of Object.entries(signatures)) {
    assertMatch(
      (await chessOutcome(chunked(Uint8Array.of(...start, 0), 1))).errors[0],
      new RegExp(message),
    );
  }
});

function* endless(start, repeated) {
  yield start;
  for (;;) yield repeated.repeat(4096);
}

Deno.test("an endless line is refused, after the boards before it", async () => {
  const { boards, errors } = await chessOutcome(endless(FIRST, "."));
  assertEquals([boards, errors], [[FIRST], ["- 9:1 this line is longer than the limit of 4 MiB"]]);
});

Deno.test("an endless game is refused at the line where it starts", async () => {
  const { errors } = await chessOutcome(
    endless('1. e4 *\n\n[Event "a"]\n1. d4 {', "and so on, and on\n"),
  );
  assertMatch(errors[0], /^- 3:1 no board or game ends within 8 MiB/);
});

const FILES = [
  [chessOutcome, CHECK],
  [chessOutcome, `id,fen\n1,${KIWIPETE}\r\n2,"${KIWIPETE}"\n`],
  [chessOutcome, sample("games.pgn")],
  [draughtsOutcome, `${JUMPS}\n${JUMPS}`],
  [(source) => draughtsOutcome(source, { rules: "english" }), "W:W21-23,K5:B1\nB:WK22:B18,11.\n"],
  [draughtsOutcome, sample("game.pdn")],
];

const byte = fc.oneof(fc.nat(255), fc.constantFrom(...bytes('\n\r {}()[]".:x-/1Kk*…')));
const edits = fc.noBias(
  fc.array(fc.tuple(fc.nat(9999), fc.nat(2), fc.array(byte, { maxLength: 2 })), { maxLength: 4 }),
);

function assertLocated({ errors }) {
  for (const error of errors) assert(/^\S+ [1-9]\d*:[1-9]\d* [^\p{Cc}]+$/u.test(error), error);
}

Deno.test("mutated files give answers or located errors, and the same ones in any chunks", () =>
  holds(
    1200,
    fc.constantFrom(...FILES),
    edits,
    fc.integer({ min: 1, max: 90 }),
    async ([read, text], changes, size) => {
      const data = [...bytes(text)];
      for (const [at, removed, added] of changes) data.splice(at % data.length, removed, ...added);
      const whole = await read(Uint8Array.from(data)),
        split = await read(chunked(Uint8Array.from(data), size));
      assertLocated(whole);
      assertEquals([split.positions.map(formatFen), split.errors], [
        whole.positions.map(formatFen),
        whole.errors,
      ]);
    },
  ));

Deno.test("arbitrary bytes never crash a reader", () =>
  holds(300, fc.array(byte, { maxLength: 200, size: "max" }), async (values) => {
    const data = Uint8Array.from(values);
    for (const from of [undefined, "grid", "fen", "pgn"]) {
      assertLocated(await chessOutcome(data, { from }));
    }
    for (const from of [undefined, "grid", "fen", "pdn"]) {
      assertLocated(await draughtsOutcome(data, { from, rules: "pool" }));
    }
  }));

Deno.test("a CRLF that a chunk cuts is one line break, even among lone CRs", async () => {
  const chunks = ["Title\rmore\r", `\n\n${FIRST.replace("k", "x")}`];
  assertMatch((await chessOutcome(chunks)).errors[0], /^1 4:3 /);
  assertMatch((await chessOutcome(["startpos\rstartpos\r", "\n\n8/8/8/8\n"])).errors[0], /^3 4:1 /);
});
