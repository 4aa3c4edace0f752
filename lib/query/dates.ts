// Dates as files and queries spell them. Each stands for a span, since parts may be unknown.

export interface DateSpan {
  /** The first and last moment that it may be, as YYYYMMDD * `DAY` + seconds. */
  readonly first: number;
  readonly last: number;
  /** ISO 8601, as far as it is known. It is empty where the year is not. */
  readonly iso: string;
  readonly hasTime: boolean;
  /** Whether its day and month could be either way round, as in 03/04/2020. */
  readonly isAmbiguous: boolean;
}

export const DAY = 100_000;

/** A date, and what follows it. */
const YEAR_FIRST = /^([\d?]{4})(?:[-./]([\d?]{1,2})(?:[-./]([\d?]{1,2})([T, ].*?)?)?)?\.?$/;
const YEAR_LAST = /^([\d?]{1,2})[-./]([\d?]{1,2})[-./]([\d?]{4})([T, ].*)?$/;
/** Fractions of a second and the time zone are passed over. */
const TIME = /^(?:(?:T|,? +)(\d\d?):(\d\d)(?::(\d\d))?[\d.:+\-Z UTCGM]{0,20}([AP]M)?)?$/;

/** A month or day, or 0 where it is unknown. */
function part(text: string | undefined): number {
  return Number(text) || 0;
}

function spanOf(
  year: string,
  month: number,
  day: number,
  timeText: string = "",
): DateSpan | undefined {
  const time = TIME.exec(timeText);
  if (time === null) return undefined;
  if (year === "0000") year = "????";
  const firstYear = Number(year.replaceAll("?", "0"));
  const lastYear = Number(year.replaceAll("?", "9"));
  const lastDay = day || new Date(Date.UTC(lastYear, month || 12, 0)).getUTCDate();
  const [, hour, minute, second, half] = time;
  const hasTime = hour !== undefined;
  const hours = half ? Number(hour) % 12 + (half === "PM" ? 12 : 0) : part(hour);
  const seconds = 3600 * hours + 60 * part(minute) + part(second);
  const parts = [firstYear, month, day].slice(0, month === 0 ? 1 : day === 0 ? 2 : 3);
  const known = firstYear === lastYear ? parts : [];
  return {
    first: (firstYear * 10_000 + (month || 1) * 100 + (day || 1)) * DAY + seconds,
    last: (lastYear * 10_000 + (month || 12) * 100 + lastDay) * DAY +
      (!hasTime ? DAY - 1 : second === undefined ? seconds + 59 : seconds),
    iso: known.map((number, at) => String(number).padStart(at === 0 ? 4 : 2, "0")).join("-"),
    hasTime,
    isAmbiguous: false,
  };
}

/** A year, a year and month, or a date, with dots, dashes or slashes, and perhaps a time. */
export function readDate(text: string): DateSpan | undefined {
  if (text.length > 60) return undefined;
  const iso = YEAR_FIRST.exec(text.trim());
  if (iso) return spanOf(iso[1], part(iso[2]), part(iso[3]), iso[4]);
  const local = YEAR_LAST.exec(text.trim());
  if (!local || !TIME.test(local[4] ?? "")) return undefined;
  // The day and month may stand either way round, so only a day over 12 tells which is which.
  const [month, day] = [part(local[1]), part(local[2])].sort((one, other) => one - other);
  if (month === day || (day > 12 && month > 0)) return spanOf(local[3], month, day, local[4]);
  const year = spanOf(local[3], 0, 0);
  return year && { ...year, isAmbiguous: true };
}

/** Whether nothing at all is known of it, as of PGN's "????.??.??". */
export function isBlankDate({ first, last }: DateSpan): boolean {
  return last - first > 9999 * 10_000 * DAY;
}
