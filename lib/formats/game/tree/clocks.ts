// A game's time control, and the clocks and times in its comments.
import { WHITE } from "../../../base/color.ts";
import type { Family } from "../../../base/family.ts";
import { EVENT_TAG, FieldName } from "../scan/field_name.ts";
import { matchSecondsIn } from "./scores.ts";

/** A game's tag or field as text, which is empty if it has none. */
export type FieldReader = (name: FieldName) => string;

/** A stage of a time control, as in "40/5400+30". One without a number of moves has infinitely many. */
export interface Period {
  readonly moves: number;
  readonly base: number;
  readonly increment: number;
}

export interface TimeControl {
  readonly periods: readonly Period[];
  /** False if the bases are bare numbers, which are seconds by the standard and minutes by habit. */
  readonly hasUnits: boolean;
}

export const TIME_CONTROL_TAG: FieldName = /* @__PURE__ */ new FieldName("TimeControl");
const SITE_TAG = /* @__PURE__ */ new FieldName("Site");
const CREATED_AT = /* @__PURE__ */ new FieldName("createdAt");
const SOURCE = /* @__PURE__ */ new FieldName("source");
const WHITE_BERSERK_TAG = /* @__PURE__ */ new FieldName("WhiteBerserk");
const BLACK_BERSERK_TAG = /* @__PURE__ */ new FieldName("BlackBerserk");
const WHITE_BERSERK_KEY = /* @__PURE__ */ new FieldName("players.white.berserk");
const BLACK_BERSERK_KEY = /* @__PURE__ */ new FieldName("players.black.berserk");

/** ChessBase may wrap a line behind a colon. */
const CLK = /\[%cl(?:oc)?k\s+(?:(\d+):\s*)?(\d+):\s*(\d+(?:\.\d+)?)\s*\]/;
const EMT = /\[%emt\s+(?:(?:(\d+):\s*)?(\d+):\s*)?(\d+(?:\.\d+)?)\s*\]/;
const BOTH_CLOCKS = /\[%cl(?:oc)?k\s*([wb][^[\]]*)\]/i;
const WHITE_CLOCK = /w(?:(\d+):)?(\d+):(\d+(?:\.\d+)?)(?![^\sb])/i;
const BLACK_CLOCK = /b(?:(\d+):)?(\d+):(\d+(?:\.\d+)?)(?![^\sw])/i;

function secondsOf(time: RegExpExecArray | null): number | undefined {
  if (time === null) return undefined;
  return 3600 * Number(time[1] ?? 0) + 60 * Number(time[2] ?? 0) + Number(time[3]);
}

/**
 * The mover's seconds, from a `%clk` or `%clock` command. A function that gives the mover is
 * called only where PDN's command names the sides.
 */
export function clockIn(comment: string, mover: number | (() => number)): number | undefined {
  const time = CLK.exec(comment);
  const both = time ? null : BOTH_CLOCKS.exec(comment);
  if (both === null) return secondsOf(time);
  const side = typeof mover === "function" ? mover() : mover;
  return secondsOf((side === WHITE ? WHITE_CLOCK : BLACK_CLOCK).exec(both[1]));
}

/** The seconds that a move took, from an `%emt` command or an engine match's comment. */
export function elapsedIn(comment: string): number | undefined {
  return secondsOf(EMT.exec(comment)) ?? matchSecondsIn(comment);
}

function isFromLichess(field: FieldReader): boolean {
  const places = `${field(SITE_TAG)} ${field(EVENT_TAG)}`;
  if (/\/(?:broadcast|study)\//.test(places)) return false;
  return /li(?:chess|draughts)\.org/i.test(places) || field(CREATED_AT) !== "";
}

const DAY = 86400;

/** Whether a game is played at days a move. What a site writes as its clocks is then something else. */
export function isDaily(field: FieldReader): boolean {
  const text = field(TIME_CONTROL_TAG).trim();
  // Elsewhere, "-" is also written for a time control that is not known.
  if (text === "-") return isFromLichess(field) || /correspondence/i.test(field(EVENT_TAG));
  // Behind another time, "5d" is a delay.
  const isInDays = /^(?:\d+\/)?\d+ ?d(?![a-z])|\d ?(?:day|week)s?\b/i.test(text);
  return isInDays || Number(/^\d+\/(\d+)/.exec(text)?.[1]) >= DAY;
}

const MOST_PERIODS = 9;
const LONGEST_TIME_CONTROL = 300;
/** No period has more minutes or moves than this. */
const MOST_MINUTES = 200;
const PERIOD = /^(?:(\d{1,9})\/)?(\d{1,9}(?:\.\d{1,3})?)(?:\+(\d{1,9}(?:\.\d{1,3})?))?$/;

function periodOf(text: string): Period | undefined {
  const [, moves, base, increment = "0"] = PERIOD.exec(text) ?? [];
  if (base === undefined) return undefined;
  const first = Number(moves) || Infinity;
  const second = Number(base);
  // Arbiters put the time first, as in "5400/40" and "90/40".
  const isReversed = first < Infinity &&
    (first > MOST_MINUTES ? second < first : first > 60 && second === 40) && second >= 1;
  return {
    moves: isReversed ? second : first,
    base: isReversed ? first : second,
    increment: Number(increment),
  };
}

function standardControl(text: string): TimeControl | undefined {
  const texts = text.replaceAll(" ", "").split(":", MOST_PERIODS);
  const periods = texts.flatMap((part) => periodOf(part) ?? []);
  // Only a period with a number of moves can have another behind it, so "0:05:00" is none.
  const isSound = periods.length === texts.length &&
    texts.slice(0, -1).every((part) => part.includes("/"));
  return isSound ? { periods, hasUnits: false } : undefined;
}

/** A number with the sign before it, its unit, and the sign behind it. */
const QUANTITY =
  /(?:([+|/]|(?<![a-z])(?:g|sd|d|delay|inc[a-z]*))[ /]*)?(\d+(?:\.\d+)?) ?(['"]|(?:h|hours?|hrs?|m|mn|min[a-z]*|moves?|s|se[ckg][a-z]*)(?![a-z]))?(?= ?([+|]|\/ ?\d|d(?:elay)?\b(?! ?\/? ?\d))?)/g;
const FROM_MOVE = /from (?:the )?(?:move )?(\d+)(?:st)?(?: move)?/;

/** Reads `90'+30"`, "90 min/40 moves + 30 min + 30 sec", "40/90, SD/30; +30" and their like. */
function spokenControl(written: string): TimeControl | undefined {
  const text = written.toLowerCase().replace(/[′’´`]/g, "'").replace(/''|[″”“]/g, '"');
  const isInMinutes = /(?<![a-z])(?:g|sd)[ /]*\d|\||\d ?(?:'|h|min)/.test(text);
  const bases: number[] = [];
  const counts: number[] = [];
  let increment = 0;
  let hasUnits = isInMinutes;
  let lastUnit = "";
  for (const found of text.replace(FROM_MOVE, "").matchAll(QUANTITY)) {
    const [, before = "", digits, unit = "", behind = ""] = found;
    const number = Number(digits);
    const isCount = unit === "" && behind.startsWith("/") && number <= 60;
    const isLateCount = unit === "" && before === "/" && counts.length < bases.length;
    // A delay adds nothing to the clock.
    if (before.startsWith("d") || (behind.startsWith("d") && bases.length > 0)) continue;
    if (unit.startsWith("mo") || isCount || isLateCount) counts.push(number);
    else if (lastUnit.startsWith("h") && before === "" && !/^[s"h]/.test(unit)) {
      bases[bases.length - 1] += 60 * number;
    } else if (unit.startsWith("h")) bases.push(3600 * number);
    else if (/^[m']/.test(unit)) bases.push(60 * number);
    else if (bases.length > 0 && (unit !== "" || /^[+|i]/.test(before))) increment = number;
    else if (unit !== "") bases.push(number);
    else if (before === "" && behind === "") return undefined;
    else bases.push(isInMinutes && number <= MOST_MINUTES ? 60 * number : number);
    if (unit !== "" && increment === 0) hasUnits = true;
    lastUnit = unit;
  }
  const uncounted = bases.length - counts.length;
  if (bases.length === 0 || uncounted < 0 || uncounted > 1 || counts.includes(0)) return undefined;
  let movesWithout = Number(FROM_MOVE.exec(text)?.[1] ?? 1) - 1;
  const periods = bases.map((base, at): Period => {
    const moves = counts[at] ?? Infinity;
    movesWithout -= moves;
    return { moves, base, increment: movesWithout < 0 ? increment : 0 };
  });
  return { periods, hasUnits };
}

export function timeControlOf(text: string): TimeControl | undefined {
  if (text.length > LONGEST_TIME_CONTROL) return undefined;
  return standardControl(text) ?? spokenControl(text);
}

/** What a game's comments say of each ply's move. */
export interface Times {
  readonly plies: number;
  clockAt(ply: number): number | undefined;
  elapsedAt(ply: number): number | undefined;
}

/** Whether the first clock, or the time that the first mover used, is far too much for seconds. */
function showsMinutes({ base, increment, moves }: Period, times: Times): boolean {
  if (base === 0 || base > MOST_MINUTES) return false;
  let used = 0;
  for (let ply = 1; ply <= Math.min(times.plies, 2 * moves - 2); ply++) {
    const gained = increment * ((ply + 1) >> 1);
    const clock = times.clockAt(ply);
    if (clock !== undefined) return clock - gained > 10 * base;
    if (ply & 1) used += times.elapsedAt(ply) ?? 0;
    if (used - gained > 10 * base) return true;
  }
  return false;
}

export function periodsInSeconds(control: TimeControl, times: Times): readonly Period[] {
  const { periods, hasUnits } = control;
  if (hasUnits || !showsMinutes(periods[0], times)) return periods;
  return periods.map((period) => ({ ...period, base: 60 * period.base }));
}

/** Lichess and lidraughts reckon with games of this many moves. */
const USUAL_MOVES: Readonly<Record<Family, number>> = { chess: 40, draughts: 50 };

export const SPEEDS = ["ultrabullet", "bullet", "blitz", "rapid", "classical", "correspondence"];
/** The seconds that a game of each speed stays under. */
const SPEED_LIMITS = [30, 180, 480, 1500, 21600, Infinity];

export function speedOf({ base, increment }: Period, family: Family): string {
  const seconds = base + USUAL_MOVES[family] * increment;
  return SPEEDS[SPEED_LIMITS.findIndex((limit) => seconds < limit)];
}

/** With an increment, a fast game's clock rises at least once in this many moves. */
const MOVES_TO_RISE = 10;

function neverRises(times: Times, firstPly: number): boolean {
  let moves = 0;
  for (let ply = firstPly + 2; ply <= times.plies; ply += 2) {
    const earlier = times.clockAt(ply - 2);
    const now = times.clockAt(ply);
    if (earlier === undefined || now === undefined) continue;
    if (now > earlier) return false;
    moves++;
  }
  return moves >= MOVES_TO_RISE;
}

/**
 * Whether a side gave up its increment in a Lichess arena. That halves its first clock too, unless
 * the base is under `USUAL_MOVES` increments. With a base of 0 it is not allowed.
 */
export function isBerserk(
  field: FieldReader,
  { base, increment }: Period,
  times: Times,
  side: number,
  firstPly: number,
  family: Family,
): boolean {
  if (increment === 0 || base === 0) return false;
  const stated = side === WHITE
    ? field(WHITE_BERSERK_TAG) || field(WHITE_BERSERK_KEY)
    : field(BLACK_BERSERK_TAG) || field(BLACK_BERSERK_KEY);
  if (stated !== "") return /^(?:true|yes|1)$/i.test(stated);
  if (base < USUAL_MOVES[family] * increment) {
    const isArena = /tournament|arena/i.test(`${field(EVENT_TAG)} ${field(SOURCE)}`);
    return isArena && isFromLichess(field) && neverRises(times, firstPly);
  }
  const first = firstPly <= times.plies ? times.clockAt(firstPly) : undefined;
  if (first === undefined || Math.abs(first - base / 2) >= 1) return false;
  return isFromLichess(field) || neverRises(times, firstPly);
}

/** Clocks show whole seconds, and some add the increment before the first move too. */
const LEEWAY_SECONDS = 5;

/** Whether a side's first move took longer than its clock ran. An electronic board counts the wait for the start. */
export function includesWait({ base, increment }: Period, times: Times, ply: number): boolean {
  const most = base + 2 * increment - (times.clockAt(ply) ?? 0);
  return (times.elapsedAt(ply) ?? 0) > Math.max(0, most) + LEEWAY_SECONDS;
}

/** The period of a side's move, the next one, and the move's number within its period. The last period repeats. */
function stageOf(periods: readonly Period[], move: number): [Period, Period, number] {
  let at = 0;
  while (at + 1 < periods.length && move > periods[at].moves) move -= periods[at++].moves;
  return [periods[at], periods[at + 1] ?? periods[at], (move - 1) % periods[at].moves + 1];
}

/** The seconds that a move took, by the mover's clock after it and after the move before. */
export function spentByClocks(
  periods: readonly Period[],
  times: Times,
  ply: number,
): number | undefined {
  const [only] = periods;
  if (only.moves === Infinity) {
    const fall = (times.clockAt(ply - 2) ?? NaN) - (times.clockAt(ply) ?? NaN);
    return toThreePlaces(fall + only.increment);
  }
  const fallAt = (at: number): number =>
    (times.clockAt(at - 2) ?? NaN) - (times.clockAt(at) ?? NaN) +
    stageOf(periods, (at + 1) >> 1)[0].increment;
  const move = (ply + 1) >> 1;
  const [period, next, number] = stageOf(periods, move);
  let spent = fallAt(ply);
  if (Number.isNaN(spent)) return undefined;
  // Some clocks add a period's time late: a move after the control, or when the old time has run out.
  const showsPeriod = (fall: number, { base }: Period): boolean =>
    fall < -base / 10 && fall >= -base;
  if (number === period.moves) {
    let isLate = (times.clockAt(ply) ?? 0) < next.base;
    const end = Math.min(times.plies, ply + 2 * (next.moves - 1));
    for (let at = ply + 2; at <= end && !isLate; at += 2) isLate = showsPeriod(fallAt(at), next);
    if (spent < 0 || !isLate) spent += next.base;
  } else if (number < move && showsPeriod(spent, period)) spent += period.base;
  return toThreePlaces(spent);
}

/** Adding 0 turns -0 into 0. */
function toThreePlaces(seconds: number): number | undefined {
  return Number.isNaN(seconds) ? undefined : Math.round(1000 * seconds) / 1000 + 0;
}
