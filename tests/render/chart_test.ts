import { LimitError, renderChart, table, tally } from "../../mod.ts";
import { assert, assertEquals, assertStringIncludes, assertThrows } from "../support/assert.ts";
import { kibitz } from "../support/cli.ts";
import { ROOT } from "../support/process.ts";
import { fc, holds } from "../support/property.ts";

const OPEN = Deno.readTextFileSync(`${ROOT}tests/samples/open.pgn`);

const all = (svg, pattern) => [...svg.matchAll(pattern)].map(([, text]) => text);
const titles = (svg) => all(svg, /<g><title>([^<]*)/g);
const ticks = (svg) =>
  [...svg.matchAll(/<text x="([\d.]+)" y="\d+" text-anchor="middle">([^<]*)/g)]
    .map(([, x, text]) => ({ x: Number(x), text }));
const bars = (svg) =>
  [...svg.matchAll(/<rect x="([\d.]+)" y="\d+" width="([\d.]+)"/g)]
    .map(([, x, width]) => [Number(x), Number(x) + Number(width)]);
const chartOf = (...rows) => renderChart(rows.map(([x, y]) => ({ x, y })));
const command = (name, ...words) => kibitz([name, "--chart", ...words], OPEN);

/** Where the bars start and end, as a reader would take it from the ticks. */
function readOff(svg) {
  const [first, last] = [ticks(svg)[0], ticks(svg).at(-1)];
  const scale = (last.text - first.text) / (last.x - first.x);
  const valueAt = (x) => Math.round(10 * (Number(first.text) + (x - first.x) * scale)) / 10 + 0;
  return bars(svg).map((ends) => ends.map(valueAt));
}

Deno.test("docs/chart.svg is what its command prints", async () => {
  const { out } = await command("tally", "--player", "", "player", "--sort", "win desc");
  assertEquals(out, Deno.readTextFileSync(`${ROOT}docs/chart.svg`));
});

Deno.test("bars reach their values on the axis, and results are stacked", () => {
  assertEquals(readOff(chartOf(["a", 7], ["b", -2.5], ["c", null])), [[0, 7], [-2.5, 0]]);
  const stacked = renderChart([{ move: "e4", count: 10, white: 4, draw: 3, black: 2 }]);
  assertEquals(readOff(stacked), [[0, 4], [4, 7], [7, 9], [9, 10]]);
  assertEquals(titles(stacked), ["e4: count 10, white 4, draw 3, black 2, no result 1"]);
});

/** The values at these heights, as a reader would take them from the ruled lines and their labels. */
function valuesAt(svg, heights) {
  const rules = [...svg.matchAll(/L[\d.]+ ([\d.]+)"[^>]*>\n<text[^>]*"end">([^<]*)/g)]
    .map(([, y, text]) => ({ y: Number(y), value: Number(text) }));
  const [bottom, top] = [rules[0], rules.at(-1)];
  assert(top.y < bottom.y && top.value > bottom.value);
  const scale = (top.value - bottom.value) / (top.y - bottom.y);
  return heights.map((y) => Math.round(10 * (bottom.value + (y - bottom.y) * scale)) / 10 + 0);
}

Deno.test("a point is as high as its value, or as the mean of its rows within their range", () => {
  const svg = chartOf([1, 12], [2, 1], [2, 19], [2, 4], [3, -3.5]);
  const corners = all(svg, /<polyline points="([^"]*)/g)[0].split(" ");
  assertEquals(valuesAt(svg, all(svg, / cy="([^"]*)/g)), [12, 8, -3.5]);
  assertEquals(valuesAt(svg, corners.map((point) => point.split(",")[1])), [12, 8, -3.5]);
  assertEquals(valuesAt(svg, /"M[\d.]+ ([\d.]+)V([\d.]+)"/.exec(svg).slice(1)), [1, 19]);
});

Deno.test("a line runs through unsorted and partial dates in order, and tells what it left out", () => {
  const svg = chartOf(
    ["2021.03.??", "1600?"],
    ["2019", "1500"],
    ["????.??.??", "1"],
    ["2020-07-04", "1540"],
    ["2020-07-04", "1560"],
    ["2022-01-01", "unrated"],
  );
  assertEquals(titles(svg), [
    "2019: y 1500",
    "2020-07-04: y 1550 (mean of 2 rows, 1540 to 1560)",
    "2021.03.??: y 1600",
  ]);
  assertStringIncludes(svg, "2 of 6 rows");
  assertEquals(ticks(svg).slice(0, 3).map(({ text }) => text), ["2019-01", "2019-04", "2019-07"]);
  const years = [2001, 2002, 2003, 2004, 2005, "2005-06-01"].map((year) => [String(year), 1]);
  assertEquals(titles(chartOf(...years)).length, 6);
});

Deno.test("a tally draws the user's own figure, and a number that makes groups is a label", async () => {
  const drawn = async (columns) => titles((await command("tally", "--player=alpha", columns)).out);
  assertEquals(await drawn("month, avg(score)"), [
    "2024-11: avg(score) 1",
    "2024-12: avg(score) 0.75",
  ]);
  assertEquals(await drawn("player, year"), ["Alpha, 2024: count 3, win 2, draw 1, loss 0"]);
  assertEquals(await drawn("sum(score)"), ["all: sum(score) 2.5"]);
});

Deno.test("the module draws what the commands do", async () => {
  const player = "alpha";
  const printed = async (name, columns) => (await command(name, "--player", player, columns)).out;
  const rows = await Array.fromAsync(table(OPEN, "date, rating", { player }));
  assertEquals(renderChart(rows), await printed("table", "date, rating"));
  for (const [columns, groups] of [["month, avg(accuracy)"], ["color, year", ["color", "year"]]]) {
    const svg = renderChart(await tally(OPEN, columns, { player }), { groups });
    assertEquals(svg, await printed("tally", columns));
  }
});

Deno.test("many rows are cut or thinned with a word, and the file stays small", () => {
  const many = (rowOf) => renderChart(Array.from({ length: 1000 }, (_, at) => rowOf(at)));
  const unsorted = many((at) => ({ name: `n${at}`, size: at * 7 % 1000 }));
  assertStringIncludes(unsorted, "top 30 of 1,000 rows");
  assertEquals(titles(unsorted)[0], "n857: size 999");
  assertEquals(titles(many((at) => ({ name: `n${at}`, size: at })))[0], "n0: size 0");
  const long = "'".repeat(500);
  const thinned = many((at) => ({ at, [long]: at === 500 ? 9999 : 1 }));
  assertStringIncludes(thinned, "Thinned from 1,000 rows");
  assertStringIncludes(thinned, "1 to 9999)");
  const wordy = renderChart(Array.from({ length: 400 }, (_, at) => ({ at, [long]: at, b: long })));
  for (const svg of [thinned, wordy]) assert(new TextEncoder().encode(svg).length < 300_000);
});

Deno.test("rows with no number are refused, and so are too many", async () => {
  const refused = [[".White, .Black"], ["ply, .Nothing"], ["plies", "--where", "plies > 999"]];
  for (const words of refused) {
    const { status, out, err } = await command("table", ...words);
    assertEquals([status, out], [2, ""]);
    assertStringIncludes(err, "number");
  }
  assertThrows(() => chartOf([1, null], [null, 2]), RangeError, "no row has both");
  assertThrows(() => renderChart([]), RangeError, "no rows");
  assertThrows(() => renderChart([{ a: 1 }], { groups: ["b"] }), RangeError, '"b"');
  assertThrows(() => renderChart(table(OPEN, "ply")), TypeError);
  const wide = Object.fromEntries(Array.from({ length: 100 }, (_, at) => [at, 1]));
  assertThrows(() => renderChart(Array(50_001).fill(wide)), LimitError);
});

Deno.test("any rows give finite places, ticks that stay apart, and text that stays text", () => {
  const number = fc.oneof(fc.integer(), fc.double({ min: -1e99, max: 1e99, noNaN: true }));
  const date = fc.tuple(fc.integer({ min: 5, max: 14 }), fc.double({ min: 0, max: 1, noNaN: true }))
    .map(([power, share]) => new Date(1e12 + 10 ** power * share).toISOString());
  const sly = fc.string({ unit: "binary" }).map((text) => `<script>\x1b&${text}`);
  const rowsOf = (x) => fc.array(fc.tuple(x, number), { minLength: 1, maxLength: 5 });
  return holds(600, fc.oneof(rowsOf(number), rowsOf(date), rowsOf(sly)), (rows) => {
    const svg = chartOf(...rows);
    assert(!/NaN|Infinity|<script|&(?!#\d+;)|[^\P{Cc}\n]|\p{Cs}/u.test(svg));
    for (const x of all(svg, / cx="([^"]*)/g)) assert(x > 0 && x < 800);
    for (const y of all(svg, / cy="([^"]*)/g)) assert(y > 0 && y < 400);
    const along = ticks(svg);
    assert(along.length > 0);
    along.slice(1).forEach(({ x, text }, at) => {
      assert(x - along[at].x > 3.3 * (text.length + along[at].text.length));
    });
  });
});
