import { assert, assertEquals, assertStringIncludes } from "../support/assert.ts";
import { kibitz } from "../support/cli.ts";

const ROOK = "7k/8/7K/8/8/8/8/R7 w - - 0 1";

Deno.test("convert writes no game with more tags than can be read back", async () => {
  const convert = (count) => {
    const names = Array.from({ length: count }, (_, at) => `c${at}`).join();
    return kibitz("convert --to pgn", `fen,${names}\n${ROOK},${names}\n`);
  };
  // The seven-tag roster, SetUp and FEN are added to the row's own.
  const fitting = await convert(991);
  assertEquals((await kibitz("convert --to fen", fitting.out)).out, `${ROOK}\n`);
  for (const count of [992, 9000]) {
    const { out, err } = await convert(count);
    assertEquals(out, "");
    assertStringIncludes(err, "at most 1,000 tags");
  }
});

Deno.test("a sheet says so when it was cut at its limit, and only then", async () => {
  const sheet = (count) => kibitz("show --sheet", `${ROOK}\n`.repeat(count));
  const cut = await sheet(6001), whole = await sheet(6000);
  assertStringIncludes(cut.out.slice(-400), "cut at the limit of 6,000 diagrams");
  assert(whole.out.endsWith("</html>\n") && !whole.out.includes("cut at the limit"));
});
