// A chart of bars. They lie on their sides, so that each label has a line of its own.
import { grouped } from "../base/limits.ts";
import { numberAxis } from "./chart_axis.ts";
import {
  axisName,
  cellText,
  drawCard,
  fitted,
  isKnown,
  type Key,
  MARGIN,
  mark,
  namesOf,
  numberText,
  pixel,
  type Plan,
  rule,
  type Series,
  TOP,
  WIDTH,
  widthOf,
} from "./chart_frame.ts";
import { label } from "./svg.ts";

const MOST_ROWS = 30;
const LABEL_WIDTH = 300;
const BAR = 16;
const GAP = 8;

function isSorted(values: Float64Array): boolean {
  const known = values.filter(isKnown);
  return [1, -1].some((sign) => known.every((one, at) => !(sign * one < sign * known[at - 1])));
}

/** Rows that are in some order are cut at its end. Of others, the greatest are kept. */
function chosenRows({ series, isRanked }: Plan): { rows: number[]; notes: string[] } {
  const { values } = series[0];
  const all = [...values.keys()];
  if (all.length <= MOST_ROWS) return { rows: all, notes: [] };
  const known = all.filter((row) => series.some(({ values }) => isKnown(values[row])));
  const keepsOrder = isRanked || series.some(({ values }) => isSorted(values));
  const sizeOf = (row: number): number => isKnown(values[row]) ? values[row] : -Number.MAX_VALUE;
  if (!keepsOrder) known.sort((one, other) => sizeOf(other) - sizeOf(one));
  const rows = known.slice(0, MOST_ROWS);
  const cut = `Cut to the top ${rows.length} of ${grouped(all.length)} rows`;
  const notes = [`${cut}, ${keepsOrder ? "in their own order" : "by size"}.`];
  return { rows, notes };
}

/** The rest of each count, which are the games that have no result. */
function restOf(count: Series, parts: readonly Series[]): Series {
  const values = count.values.map((all, row) =>
    parts.reduce((rest, { values }) => rest - values[row], all)
  );
  return { ...count, heading: "no result", color: "#d4d4d4", values };
}

function valueText(value: number): string {
  return isKnown(value) ? numberText(value) : "none";
}

export function drawBars(plan: Plan): string {
  const { labels, series, parts } = plan;
  const { rows, notes } = chosenRows(plan);
  const rest = parts ? [restOf(series[0], parts)] : [];
  const stack = parts?.concat(rest.filter(({ values }) => rows.some((row) => values[row] > 0)));
  const names = rows.map((row) => labels.map((one) => cellText(one, row)).join(", ") || "all");
  const shown = names.map((name) => fitted(name, LABEL_WIDTH));
  const labelsName = fitted(namesOf(labels), LABEL_WIDTH);
  const figures = series.flatMap(({ values }) => rows.map((row) => values[row]));
  const left = MARGIN + GAP + Math.ceil(Math.max(40, ...[labelsName, ...shown].map(widthOf)));
  const right = WIDTH - MARGIN - GAP - Math.ceil(Math.max(...figures.map(valueText).map(widthOf)));
  const axis = numberAxis([0, ...figures.filter(isKnown)], right - left);
  const xOf = (value: number): number => pixel(left + axis.share(value) * (right - left));
  const top = TOP + GAP;
  const rowHeight = series.length * BAR + GAP;
  const bottom = top + rows.length * rowHeight;

  function drawBar(figure: Series, row: number, name: string, y: number): string {
    const value = figure.values[row];
    const words = [figure, ...stack ?? []].map(({ heading, values }) =>
      `${fitted(heading, 200)} ${valueText(values[row])}`
    );
    let sum = 0;
    const pieces = (stack ?? [figure]).flatMap(({ values, color }) => {
      if (!values[row]) return [];
      const [from, to] = [xOf(sum), xOf(sum + values[row])].sort((one, other) => one - other);
      sum += values[row];
      const width = Math.max(1, pixel(to - from));
      return `<rect x="${from}" y="${y}" width="${width}" height="${BAR - 1}" fill="${color}"/>`;
    });
    const end = label(pixel(xOf(value > 0 ? value : 0) + 5), y + 12, valueText(value));
    return mark(`${fitted(name, 900)}: ${words.join(", ")}`, pieces.join("") + end);
  }

  const plot = [
    ...axis.ticks.flatMap(({ value, text }) => [
      rule(xOf(value), top, xOf(value), bottom, value === 0),
      label(xOf(value), bottom + 16, text, 'text-anchor="middle"'),
    ]),
    label(left - GAP, TOP + 2, labelsName, 'text-anchor="end" font-style="italic"'),
    axisName((left + right) / 2, bottom + 36, fitted(namesOf(series), right - left)),
    ...rows.flatMap((row, at) => {
      const y = top + at * rowHeight;
      return [
        label(left - GAP, y + rowHeight / 2 + 4, shown[at], 'text-anchor="end"'),
        ...series.map((one, place) => drawBar(one, row, names[at], y + GAP / 2 + place * BAR)),
      ];
    }),
  ];
  const keys = (stack ?? series).map(({ heading, color }): Key => [
    heading,
    `<rect x="-12" y="-6" width="24" height="12" fill="${color}"/>`,
  ]);
  const title = namesOf(series) + (labels.length > 0 ? ` by ${namesOf(labels)}` : "");
  return drawCard(title, keys, plot, bottom + 40, [...notes, ...plan.notes]);
}
