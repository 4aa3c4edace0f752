// A chart of lines along numbers or dates. Rows that fall together make one mark, at their mean.
import { UsageError } from "../base/errors.ts";
import { grouped } from "../base/limits.ts";
import { quoted } from "../base/printable.ts";
import { dateAxis, numberAxis, rangeOf } from "./chart_axis.ts";
import {
  axisName,
  cellText,
  type ChartColumn,
  countKnown,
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

/** Of all lines together. With the longest titles, so many stay under 300 kB. */
const MOST_MARKS = 400;
const HEIGHT = 300;
const BOTTOM = TOP + HEIGHT;
/** Lines differ in more than their colour. */
const DASHES = ["none", "7 3", "2 3", "9 3 2 3", "12 4", "4 4", "1 5"];

/** The rows that make one mark. `first` and `last` are those at its two ends. */
interface Spot {
  first: number;
  last: number;
  count: number;
  sum: number;
  low: number;
  high: number;
}

function hasMoreThan(most: number, places: Float64Array): boolean {
  const seen = new Set<number>();
  return places.some((place) => isKnown(place) && seen.add(place).size > most);
}

/** A line's marks from the left. Rows share one if `keyOf` gives their places the same key. */
function spotsOf(places: Float64Array, { values }: Series, keyOf: (at: number) => number): Spot[] {
  const spots = new Map<number, Spot>();
  values.forEach((value, row) => {
    if (!isKnown(value) || !isKnown(places[row])) return;
    const key = keyOf(places[row]);
    const spot = spots.get(key) ??
      { first: row, last: row, count: 0, sum: 0, low: value, high: value };
    spots.set(key, spot);
    spot.count++;
    spot.sum += value;
    spot.low = Math.min(spot.low, value);
    spot.high = Math.max(spot.high, value);
    if (places[row] < places[spot.first]) spot.first = row;
    if (places[row] > places[spot.last]) spot.last = row;
  });
  return [...spots.values()].sort((one, other) => places[one.first] - places[other.first]);
}

function titleOf({ labels }: Plan, place: ChartColumn, { heading }: Series, spot: Spot): string {
  const { first, last, count, sum, low, high } = spot;
  const ends = [...new Set([first, last].map((row) => cellText(place, row)))].join(" to ");
  const others = count > 1 ? [] : labels.filter((column) => column !== place);
  const name = [ends, ...others.map((column) => cellText(column, first))].join(", ");
  const range = ` (mean of ${grouped(count)} rows, ${numberText(low)} to ${numberText(high)})`;
  const value = numberText(sum / count) + (count > 1 ? range : "");
  // The length is counted as well as the width, since narrow signs may take many bytes.
  return `${fitted(name, 400, 50)}: ${fitted(heading, 200, 24)} ${value}`;
}

function strokeOf({ color }: Series, at: number): string {
  return `fill="none" stroke="${color}" stroke-width="2" stroke-dasharray="${DASHES[at]}"`;
}

export function drawLines(plan: Plan, place: ChartColumn): string {
  const { series, figures = namesOf(series) } = plan;
  const places = place.values.map((value, row) =>
    series.some(({ values }) => isKnown(values[row])) ? value : NaN
  );
  const [start, end] = rangeOf(places);
  if (start > end) {
    throw new UsageError(`no row has both ${quoted(place.heading)} and a number to chart`);
  }
  const most = Math.floor(MOST_MARKS / series.length);
  const isThinned = hasMoreThan(most, places);
  const keyOf = (at: number): number =>
    isThinned ? Math.round((at - start) / (end - start) * (most - 1)) : at;
  const lines = series.map((one) => spotsOf(places, one, keyOf));
  const spots = lines.flat();

  const heights = spots.flatMap(({ low, high }) => [low, high]);
  const yAxis = numberAxis(/^count\b/.test(figures) ? [0, ...heights] : heights);
  const left = MARGIN + 28 + Math.ceil(Math.max(...yAxis.ticks.map(({ text }) => widthOf(text))));
  const width = WIDTH - 64 - left;
  const ends = spots.flatMap(({ first, last }) => [places[first], places[last]]);
  const xAxis = (place.kind === "date" ? dateAxis : numberAxis)(ends, width);
  const xOf = (value: number): number => pixel(left + xAxis.share(value) * width);
  const yOf = (value: number): number => pixel(BOTTOM - yAxis.share(value) * HEIGHT);
  const middleOf = ({ first, last }: Spot): number => xOf((places[first] + places[last]) / 2);

  function drawRanges({ color }: Series, at: number): string[] {
    const strokes = lines[at].filter(({ low, high }) => low < high)
      .map((spot) => `M${middleOf(spot)} ${yOf(spot.low)}V${yOf(spot.high)}`);
    if (strokes.length === 0) return [];
    return [`<path d="${strokes.join("")}" stroke="${color}" stroke-width="3" opacity=".25"/>`];
  }

  function drawLine(one: Series, at: number): string[] {
    const points = lines[at].map((spot) => [middleOf(spot), yOf(spot.sum / spot.count)]);
    const radius = points.length > 60 ? 1.5 : 3.5;
    return [
      `<polyline points="${points.join(" ")}" ${strokeOf(one, at)} stroke-linejoin="round"/>`,
      // The unseen edge makes a small mark easy to point at.
      `<g fill="${one.color}" stroke="#fff" stroke-opacity="0" stroke-width="8">`,
      ...points.map(([x, y], spot) =>
        mark(
          titleOf(plan, place, one, lines[at][spot]),
          `<circle cx="${x}" cy="${y}" r="${radius}"/>`,
        )
      ),
      "</g>",
    ];
  }

  const plot = [
    ...yAxis.ticks.flatMap(({ value, text }, at) => [
      rule(left, yOf(value), left + width, yOf(value), value === 0 || at === 0),
      label(left - 8, pixel(yOf(value) + 4), text, 'text-anchor="end"'),
    ]),
    ...xAxis.ticks.flatMap(({ value, text }) => [
      rule(xOf(value), BOTTOM, xOf(value), BOTTOM + 5, true),
      label(xOf(value), BOTTOM + 22, text, 'text-anchor="middle"'),
    ]),
    axisName(left + width / 2, BOTTOM + 42, fitted(place.heading, width)),
    axisName(-TOP - HEIGHT / 2, 26, fitted(figures, HEIGHT), ' transform="rotate(-90)"'),
    ...series.flatMap(drawRanges),
    ...series.flatMap(drawLine),
  ];
  const keys = series.map((one, at): Key => [
    one.heading,
    `<path d="M-12 0h24" ${strokeOf(one, at)}/>`,
  ]);
  const drawn = countKnown(places);
  const all = grouped(places.length);
  const notes = [...plan.notes];
  if (spots.some(({ count }) => count > 1)) {
    notes.push(
      `Thinned from ${grouped(drawn)} rows: ` +
        "a mark is the mean of those that fall together, and shading is their range.",
    );
  }
  if (drawn < places.length) {
    notes.push(`Left out for a missing value: ${grouped(places.length - drawn)} of ${all} rows.`);
  }
  return drawCard(`${figures} by ${place.heading}`, keys, plot, BOTTOM + 46, notes);
}
