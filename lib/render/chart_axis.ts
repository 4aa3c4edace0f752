// Round ticks for numbers and dates, spaced so that their labels stay apart.
import { widthOf } from "./chart_frame.ts";

export interface Axis {
  readonly ticks: readonly { readonly value: number; readonly text: string }[];
  /** How far along the axis a value lies, from 0 to 1. */
  share(value: number): number;
}

const GAP = 16;
const MOST_STEPS = 8;
const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;
const MONTH = 30.4 * DAY;
/** Weeks start on a Monday. */
const FIRST_MONDAY = 4 * DAY;
/** From fine to coarse: a unit, how much of an ISO date names it, and its round multiples. */
const TIME_UNITS: readonly (readonly [unit: number, length: number, steps: number[]])[] = [
  [MINUTE, 16, [1, 2, 5, 15, 30, 60, 180, 360, 720]],
  [DAY, 10, [1, 2, 7, 14]],
  [MONTH, 7, [1, 2, 3, 6]],
  [MONTH, 4, [12, 24, 60, 120, 240, 600, 1200, 2400, 6000, 12_000, 24_000]],
];

/** The least and greatest of values, of which NaN is none. */
export function rangeOf(values: Iterable<number>): [number, number] {
  let low = Infinity;
  let high = -Infinity;
  for (const value of values) {
    if (value < low) low = value;
    if (value > high) high = value;
  }
  return [low, high];
}

function wholesFrom(first: number, last: number): number[] {
  return Array.from({ length: last - first + 1 }, (_, at) => first + at);
}

function axisOf(ticks: Axis["ticks"], low: number, high: number): Axis {
  return { ticks, share: (value) => high > low ? (value - low) / (high - low) : 0.5 };
}

/** An axis from one round number to another. Give its `width` if the labels stand side by side. */
export function numberAxis(values: readonly number[], width: number = Infinity): Axis {
  let [low, high] = rangeOf(values);
  const size = Math.max(-low, high);
  if (high - low <= Math.max(size * 1e-12, 1e-100)) {
    const room = Math.max(1, size * 1e-6);
    if (low !== 0) low -= room;
    high += room;
  }
  const least = Math.max((high - low) / MOST_STEPS, values.every(Number.isInteger) ? 1 : 0);
  for (let power = Math.floor(Math.log10(least));; power++) {
    for (const digit of [1, 2, 5]) {
      const step = Number(`${digit}e${power}`);
      if (step < least) continue;
      const ticks = wholesFrom(Math.floor(low / step), Math.ceil(high / step)).map((times) => {
        const value = Number(`${times * digit}e${power}`);
        return { value, text: Math.abs(value) < 1e9 ? String(value) : value.toExponential() };
      });
      const room = width / (ticks.length - 1) - GAP;
      if (ticks.length > 3 && ticks.some(({ text }) => widthOf(text) > room)) continue;
      return axisOf(ticks, ticks[0].value, ticks[ticks.length - 1].value);
    }
  }
}

function isoOf(time: number): string {
  return new Date(time).toISOString().replace("T", " ");
}

function monthOf(time: number): number {
  const date = new Date(time);
  return date.getUTCFullYear() * 12 + date.getUTCMonth();
}

/** The multiples of a step, from the last that is not after `low`. */
function timesOf(low: number, high: number, unit: number, step: number): number[] {
  if (unit === MONTH) {
    return wholesFrom(Math.floor(monthOf(low) / step), Math.floor(monthOf(high) / step))
      .map((times) => new Date(0).setUTCFullYear(0, times * step));
  }
  const [first, last] = [low, high].map((time) => Math.floor((time - FIRST_MONDAY) / unit / step));
  return wholesFrom(first, last).map((times) => FIRST_MONDAY + times * unit * step);
}

/** An axis from the first time to the last. Its ticks are no finer than the times are. */
export function dateAxis(times: readonly number[], width: number): Axis {
  const [low, high] = rangeOf(times);
  const isEnough = (length: number): boolean =>
    times.every((time) => "0000-01-01 00:00:00.000Z".endsWith(isoOf(time).slice(length)));
  const finest = Math.max(0, TIME_UNITS.findLastIndex(([, length]) => isEnough(length)));
  for (const [unit, length, steps] of TIME_UNITS.slice(finest)) {
    const room = Math.max(widthOf(isoOf(low).slice(0, length)) + GAP, width / 12);
    const step = steps.find((step) => (high - low) / (unit * step) * room <= width);
    if (step === undefined) continue;
    const round = timesOf(low, high, unit, step).filter((time) => time >= low);
    const ticks = (round.length > 0 ? round : [low]).map((value) => ({
      value,
      text: isoOf(value).slice(0, length),
    }));
    return axisOf(ticks, low, high);
  }
  throw new RangeError("a date's year has four digits");
}
