// Rows as a picture.
import { wrongType } from "../base/arguments.ts";
import { UsageError } from "../base/errors.ts";
import { quoted } from "../base/printable.ts";
import type { QueryValue } from "../query/program.ts";
import { Chart } from "../render/chart.ts";
import { optionsOf } from "./call_options.ts";

/**
 * Draws the rows of `table` or `tally` as the SVG that `--chart` prints. The first row's keys are
 * the columns. Throws a `RangeError` if there is no number to draw, and a `LimitError` past five
 * million values.
 *
 * @example
 * ```ts
 * import { renderChart, tally } from "@kibitz/kibitz";
 *
 * const svg = renderChart(await tally("1. e4 e5 1-0\n1. e4 c5 0-1\n", "move", { ply: 1 }));
 * svg.includes("<title>e4: count 2, white 1, draw 0, black 1</title>"); // true
 * ```
 */
export function renderChart(
  rows: Iterable<Readonly<Record<string, QueryValue>>>,
  options?: {
    /**
     * The headings that make a tally's groups, which its rows do not tell. By default they are the
     * first and all that hold no numbers. Name them for `"player, year"`, or none for `"avg(plies)"`.
     */
    readonly groups?: readonly string[];
  },
): string;
export function renderChart(
  rows: Iterable<Readonly<Record<string, QueryValue>>>,
  options: object = {},
  next?: unknown,
): string {
  const given = optionsOf(options, next);
  const groups = given.value("groups") === undefined ? undefined : given.texts("groups");
  given.refuseUnknown();
  if (typeof rows?.[Symbol.iterator] !== "function") throw wrongType("a list of rows", rows);
  let headings: string[] = [];
  let chart: Chart | undefined;
  for (const row of rows) {
    if (typeof row !== "object" || row === null) throw wrongType("an object for each row", row);
    if (chart === undefined) {
      headings = Object.keys(row);
      chart = new Chart(headings, groups?.map((heading) => placeOf(heading, headings)));
    }
    chart.add(headings.map((heading) => row[heading]));
  }
  return (chart ?? new Chart([])).draw();
}

function placeOf(heading: string, headings: readonly string[]): number {
  if (headings.includes(heading)) return headings.indexOf(heading);
  throw new UsageError(`no column is headed ${quoted(heading)}`);
}
