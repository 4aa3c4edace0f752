import { Ledger } from "../../lib/run/jobs/ledger.ts";
import { PackedKeys } from "../../lib/base/text/packed_keys.ts";
import { PackedRows, PackedValues } from "../../lib/base/text/packed_values.ts";
import { compareRanks } from "../../lib/run/jobs/ordering.ts";
import { Sorter } from "../../lib/run/jobs/sorter.ts";
import { ByteBuffer } from "../../lib/base/text/byte_buffer.ts";
import { table, tally } from "../../mod.ts";
import { assert, assertEquals, assertThrows } from "../support/assert.ts";
import { fc, holds } from "../support/property.ts";

const text = fc.string({
  unit: fc.constantFrom(...'abAB_"\0é\uffff\ufeff😀', "\ud800", "abcd"),
  maxLength: 5,
});
const rank = fc.oneof(
  text,
  fc.constantFrom(null, 0, -0, 1, -1.5, Infinity, -Infinity, 2 ** 60, 2n ** 60n, 2n ** 60n + 1n),
);

Deno.test("packed rows come back as they went in", () => {
  const value = fc.oneof(rank, fc.double(), fc.boolean(), fc.array(text), fc.constant({ a: [1] }));
  return holds(200, fc.array(fc.tuple(value, value, text)), (rows) => {
    const packed = new PackedRows(3), lender = new PackedRows(3);
    // Of every five rows, three come in a parcel from another thread.
    for (const [at, row] of rows.entries()) {
      (at % 5 < 2 ? packed : lender).push(row);
      if (at % 5 === 4 || at === rows.length - 1) packed.append(structuredClone(lender.take()));
    }
    assertEquals(rows.map((_, at) => packed.at(at)), rows);
  });
});

Deno.test("packed texts fill many pages, and may be longer than one", () => {
  const texts = Array.from({ length: 40_000 }, (_, at) => `${at}é`.repeat(at % 30));
  texts[20_000] = "€".repeat(1_500_000);
  const packed = new PackedValues();
  for (const one of texts) packed.push(one);
  assert(texts.every((one, at) => packed.at(at) === one));
  const copy = new PackedValues();
  copy.push("first");
  copy.append(packed.take());
  assert(texts.every((one, at) => copy.at(at + 1) === one));
});

Deno.test("packed keys are numbered as by a Map, also where hashes collide", async () => {
  const packed = new PackedKeys(), plain = new Map();
  // So many keys have about ten pairs of equal hashes.
  const many = Array.from({ length: 400_000 }, (_, at) => `${(at % 300_000) ** 2} key`);
  for (const key of [...await fc.sample(text, { seed: 1, numRuns: 3000 }), ...many]) {
    if (!plain.has(key)) plain.set(key, plain.size);
    assert(packed.enter(key) === plain.get(key), key);
  }
  assert([...plain].every(([key, number]) => packed.at(number) === key));
});

/** A rank shares the text of a cell whose lower case it is. */
const upper = (value) => typeof value === "string" ? value.toUpperCase() : value;

function sorterOf(ordering, write) {
  const ledger = new Ledger(new ByteBuffer(0), () => {}, () => {});
  return new Sorter(ordering, ledger, write, 2);
}

Deno.test("the sorter agrees with a stable sort of objects", () =>
  holds(
    25,
    fc.integer(),
    fc.tuple(fc.boolean(), fc.boolean()),
    fc.constantFrom(1, 7, 300, Infinity),
    fc.constantFrom(0, 5, 900),
    async (seed, descending, mostMatches, keys) => {
      const candidates = (await fc.sample(fc.tuple(rank, rank), { seed, numRuns: 3000 })).map((
        ranks,
        at,
      ) => ({
        ranks,
        content: [at, at % 3 > 0 ? upper(ranks[0]) : ranks[1]],
        key: keys && at % 50 ? `${at % keys}` : undefined,
      }));
      const written = [], seen = new Set();
      const sorter = sorterOf({ descending, mostMatches }, (row) => written.push(row));
      for (const candidate of candidates) sorter.add(candidate);
      sorter.finish();
      const expected = candidates.toSorted((one, other) =>
        compareRanks(one.ranks[0], other.ranks[0], descending[0]) ||
        compareRanks(one.ranks[1], other.ranks[1], descending[1])
      ).filter(({ key }) => key === undefined || (!seen.has(key) && seen.add(key)));
      assertEquals(written, expected.slice(0, mostMatches).map(({ content }) => content));
    },
  ));

Deno.test("the sorter's limit counts the sizes of those that it kept", () => {
  const sorter = sorterOf({ descending: [false], mostMatches: 1 }, () => {});
  const size = 300 << 20;
  sorter.add({ content: [0, 0], ranks: [0], size });
  for (let at = 1; at < 2000; at++) sorter.add({ content: [at, 0], ranks: [at] });
  assertThrows(() => sorter.add({ content: [0, 0], ranks: [-1], size }), Error, "too much to sort");
});

Deno.test("a tally and a sorted table of many chunks agree with plain arrays, on any threads", async () => {
  const games = Array.from({ length: 12_000 }, (_, at) => ({
    name: `Ø${at * at % 7001}😀`,
    // Some sums of billionths are too large for a number.
    size: at % 11 === 0 ? undefined : (at % 2) * 1e10 + at / 4,
    site: `s${at * 31 % 97}`,
    result: ["1-0", "1/2-1/2", "0-1", "*"][at % 7 % 4],
  }));
  const pgn = games.map(({ name, size, site, result }) =>
    `[White "${name}"]\n[Site "${site}"]\n[Size "${size ?? "?"}"]\n\n1. e4 ${result}\n\n`
  ).join("");
  const expected = [...Map.groupBy(games, ({ name }) => name)].map(([White, group]) => {
    const sizes = group.flatMap(({ size }) => size ?? []);
    const ending = (wanted) => group.filter(({ result }) => result === wanted).length;
    return {
      White,
      bytes: sizes.length > 0 ? sizes.reduce((sum, size) => sum + size) : null,
      last: group.map(({ site }) => site).sort().at(-1),
      count: group.length,
      white: ending("1-0"),
      draw: ending("1/2-1/2"),
      black: ending("0-1"),
    };
  }).sort((one, other) => other.count - one.count);
  const columns = ".White, sum(.Size) as bytes, max(.Site) as last";
  const sorted = games.map(({ name, site }) => ({ White: name, Site: site }))
    .sort((one, other) => Number(one.Site < other.Site) - Number(one.Site > other.Site));
  for (const jobs of [1, 2]) {
    assertEquals(await tally(pgn, columns, { jobs }), expected);
    assertEquals(
      await tally(pgn, columns, { jobs, sort: "draw" }),
      expected.toSorted((one, other) => one.draw - other.draw),
    );
    const rows = table(pgn, ".White, .Site", { jobs, sort: ".Site desc" });
    assertEquals(await Array.fromAsync(rows), sorted);
  }
});
