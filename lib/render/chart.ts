// Rows as a chart. The kinds of their columns decide what is drawn.
import { Overflow, UsageError } from "../base/errors.ts";
import { grouped, MAX_CHART_VALUES } from "../base/limits.ts";
import { listed, quoted } from "../base/printable.ts";
import { fieldText } from "../formats/record/fields.ts";
import { DAY, readDate } from "../query/dates.ts";
import type { QueryValue } from "../query/program.ts";
import { fieldNumber, isUnknownMark } from "../query/term.ts";
import { drawBars } from "./chart_bars.ts";
import {
  cellText,
  type ChartColumn,
  countKnown,
  namesOf,
  type Plan,
  type Series,
} from "./chart_frame.ts";
import { drawLines } from "./chart_lines.ts";

/** Colours of Okabe and Ito, which differ under each kind of colour blindness. */
const COLORS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#222222"];
const MOST_NUMBER_COLUMNS = 4;
/** The headings that end a tally's row, and their colours. */
const TALLY_ENDS: readonly Readonly<Record<string, string>>[] = [
  { count: "#222222", win: "#0072b2", draw: "#999999", loss: "#d55e00" },
  { count: "#009e73", white: "#e69f00", draw: "#8a8a8a", black: "#0b3c5d" },
];
const LONGEST_TEXT = 100;
/** Sums and spans of greater numbers could overflow. */
const GREATEST = 1e100;
/** A few words such as "unrated" do not turn a column of numbers into text. */
const LEAST_SHARE = 0.8;

type Cell = ChartColumn["cells"][number];

function cellOf(value: QueryValue | undefined): Cell {
  if (typeof value === "number") return Number.isFinite(value) ? value : null;
  if (value === null || value === undefined) return null;
  const isWords = Array.isArray(value) && value.every((item) => typeof item === "string");
  const text = isWords ? value.join(" ") : fieldText(value);
  if (text.length <= LONGEST_TEXT) return text;
  // A slice would keep all of the text alive.
  return [...text.slice(0, LONGEST_TEXT + 1)].slice(0, -1).concat("…").join("");
}

function numberOf(cell: number | string): number {
  const number = fieldNumber(cell) ?? NaN;
  return Math.abs(number) <= GREATEST ? number : NaN;
}

/** A partial date stands at its first moment, as it does in a sort. */
function timeOf(cell: number | string): number {
  const date = readDate(String(cell));
  if (!date?.iso) return NaN;
  return Date.parse(date.iso) + date.first % DAY * 1000;
}

function isGiven(cell: Cell): cell is number | string {
  return typeof cell === "number" || (cell !== null && !isUnknownMark(cell));
}

function measured(cells: Cell[], read: typeof numberOf): Float64Array {
  return new Float64Array(cells.length).map((_, row) => read(cells[row] ?? ""));
}

/** A year alone reads as a number too, so the kind that fits more cells wins. */
function columnOf(heading: string, cells: Cell[]): ChartColumn {
  const given = cells.reduce<number>((count, cell) => count + Number(isGiven(cell)), 0);
  const numbers = measured(cells, numberOf);
  const times = countKnown(numbers) < given ? measured(cells, timeOf) : new Float64Array();
  const values = countKnown(times) > countKnown(numbers) ? times : numbers;
  if (given === 0 || countKnown(values) < LEAST_SHARE * given) {
    return { heading, cells, kind: "text", values: new Float64Array() };
  }
  return { heading, cells, kind: values === times ? "date" : "number", values };
}

function isNumber({ kind }: ChartColumn): boolean {
  return kind === "number";
}

/** The number columns among these. Refuses if there is none. */
function figuresOf(columns: ChartColumn[]): Pick<Plan, "series" | "notes"> {
  const numbers = columns.filter(isNumber);
  if (numbers.length === 0) {
    const names = listed(columns.map(({ heading }) => quoted(heading)), "or");
    throw new UsageError(`a chart needs a column of numbers, and there is none in ${names}`);
  }
  const series = numbers.slice(0, MOST_NUMBER_COLUMNS).map((one, at) => ({
    ...one,
    color: COLORS[at],
  }));
  const note = `Only the first ${series.length} of ${numbers.length} number columns are drawn.`;
  return { series, notes: numbers.length > series.length ? [note] : [] };
}

/** The columns that name the rows, where nobody has said: the first, and all that are not numbers. */
function labelsOf(columns: ChartColumn[]): ChartColumn[] {
  return columns.filter((column, at) => at === 0 || !isNumber(column));
}

/** The column that lines run along: the first, or a date, if all the other labels are text. */
function placeAmong(labels: readonly ChartColumn[]): ChartColumn | undefined {
  const [place, second] = labels.filter(({ kind }) => kind !== "text");
  return place === labels[0] || (place?.kind === "date" && !second) ? place : undefined;
}

/** Gives each value of the text columns lines of its own. Text that only names its row makes none. */
function splitByText(plan: Plan, place: ChartColumn): Plan {
  const texts = plan.labels.filter(({ kind }) => kind === "text");
  if (texts.length === 0) return plan;
  const names = place.cells.map((_, row) => texts.map((one) => cellText(one, row)).join(", "));
  const counts = new Map<string, number>();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  const most = Math.floor(COLORS.length / plan.series.length);
  const sharesPlaces = new Set(place.values).size < names.length;
  const isLabel = counts.size > most
    ? 3 * counts.size > names.length
    : counts.size === names.length && !sharesPlaces;
  if (isLabel || counts.size === 1) return plan;
  const kept = [...counts].sort((one, other) => other[1] - one[1]).slice(0, most);
  const series = kept.flatMap(([name]) =>
    plan.series.map((one) => ({
      ...one,
      heading: plan.series.length > 1 ? `${name} ${one.heading}` : name,
      values: one.values.map((value, row) => names[row] === name ? value : NaN),
    }))
  ).map((one, at) => ({ ...one, color: COLORS[at] }));
  const note = `Only the ${most} commonest of ${grouped(counts.size)} values of ${
    namesOf(texts)
  } are drawn.`;
  const notes = counts.size > most ? [...plan.notes, note] : plan.notes;
  return { ...plan, series, notes, labels: [place], figures: namesOf(plan.series) };
}

function tablePlan(columns: ChartColumn[]): Plan {
  const [first, ...others] = columns;
  // A column with no values at all was most likely meant to hold the numbers.
  if (others.some((column) => isNumber(column) || !column.cells.some(isGiven))) {
    const labels = labelsOf(columns);
    return { ...figuresOf(others), labels, place: placeAmong(labels) };
  }
  const figures = figuresOf(columns);
  if (others.length > 0) {
    return { ...figures, labels: others, place: others[0].kind === "date" ? others[0] : undefined };
  }
  const place = columnOf("row", first.cells.map((_, row) => row + 1));
  return { ...figures, labels: [place], place };
}

function tallyPlan(own: ChartColumn[], counts: Series[], groups?: readonly number[]): Plan {
  const labels = groups ? own.filter((_, at) => groups.includes(at)) : labelsOf(own);
  const figures = own.filter((column) => !labels.includes(column));
  const hasOnePlace = labels.filter(({ kind }) => kind !== "text").length === 1;
  const place = hasOnePlace ? placeAmong(labels) : undefined;
  const common = { labels, place, isRanked: true };
  if (figures.length > 0) return { ...common, ...figuresOf(figures) };
  const [count] = counts;
  const results = counts.slice(-3);
  const hasResults = results.some(({ values }) => values.some((value) => value > 0));
  // Where moves are counted, the results are no parts of the count.
  if (!hasResults || counts.length > 4 || (place && labels.length > 1)) {
    return { ...common, ...figuresOf([count]) };
  }
  return { ...common, series: place ? counts : [count], parts: results, notes: [] };
}

/** Takes rows one by one, and draws them. The same rows always give the same picture. */
export class Chart {
  readonly #headings: readonly string[];
  readonly #groups: readonly number[] | undefined;
  readonly #cells: Cell[][];
  #rows = 0;

  /** `groups` are the places of the columns that make a tally's groups. */
  constructor(headings: readonly string[], groups?: readonly number[]) {
    this.#headings = headings;
    this.#groups = groups;
    this.#cells = headings.map(() => []);
  }

  add(row: readonly QueryValue[]): void {
    this.#rows++;
    if (this.#rows * this.#cells.length > MAX_CHART_VALUES) {
      throw new Overflow(
        `a chart takes at most ${grouped(MAX_CHART_VALUES)} values; ` +
          "choose fewer rows, or group them with tally",
      );
    }
    this.#cells.forEach((cells, at) => cells.push(cellOf(row[at])));
  }

  draw(): string {
    if (this.#rows === 0 || this.#cells.length === 0) {
      throw new UsageError("there are no rows, so there is no number to chart");
    }
    const plan = this.#plan();
    return plan.place ? drawLines(splitByText(plan, plan.place), plan.place) : drawBars(plan);
  }

  #plan(): Plan {
    const columns = this.#headings.map((heading, at) => columnOf(heading, this.#cells[at]));
    const hasGames = this.#headings.slice(-5, -3).join() === "count,games";
    const last = columns.slice(hasGames ? -5 : -4);
    const end = last.filter(isNumber).map(({ heading }) => heading).filter((name) =>
      name !== "games"
    ).join();
    const colors = TALLY_ENDS.find((colors) => Object.keys(colors).join() === end);
    if (colors === undefined) return tablePlan(columns);
    const counts = last.map((column) => ({ ...column, color: colors[column.heading] }));
    return tallyPlan(columns.slice(0, -last.length), counts, this.#groups);
  }
}
