import { UsageError } from "../../base/errors.ts";
import type { Family } from "../../base/family.ts";
import { MAX_GAME_PLIES } from "../../base/limits.ts";
import type { Options } from "../../base/options.ts";
import type { ByteBuffer } from "../../base/text/byte_buffer.ts";
import { ChessState } from "../../chess/state.ts";
import { firstPly, lastPly, type Plies } from "../../formats/game/replay/plies.ts";
import { chessFen, draughtsFen, ruledKey } from "../../formats/notation/write_fen.ts";
import type { AnyReplay, InputRecord } from "../../formats/record/record.ts";
import { resultOf, tagsOfRecord } from "../../formats/record/summary.ts";
import type { Task } from "../../formats/record/task.ts";
import { errorAt } from "../../query/lexer.ts";
import type { QueryValue } from "../../query/program.ts";
import { isUnknownMark } from "../../query/term.ts";
import { type Job, pliesOf, type QuerySpec, querySpecOf } from "./job.ts";
import type { Ledger } from "./ledger.ts";
import { Queries } from "./queries.ts";
import type { Copy, RecordWriter } from "./record_writer.ts";
import { cellText } from "./row_text.ts";
import { type Ordering, orderingOf, ranksOf, takesFewer } from "./ordering.ts";
import { type Candidate, Sorter } from "./sorter.ts";

export interface FindSpec extends QuerySpec, Ordering {
  readonly plies: Plies | undefined;
  /** Whether each game is played to its end, so that any illegal move is reported. */
  readonly playsAll: boolean;
  readonly inverts: boolean;
  readonly onlyCounts: boolean;
  readonly takesPositions: boolean;
  readonly isUnique: boolean;
  /** Columns whose values, with the moves if `isUnique`, tell repeats. */
  readonly uniqueBy?: string;
  /** A column whose value names the file that a match goes to. */
  readonly split?: string;
}

export interface Match {
  /** The record, or a position's FEN. A count needs neither. */
  readonly text: Copy | string | undefined;
  readonly part?: string;
}

/** The flags that stand for a query. */
const CHESS_TESTS = {
  check: "check",
  doubleCheck: "checks >= 2",
  mate: "mate",
  stalemate: "stalemate",
};

/** The flags with which `find` has work to do even with no test. */
const CHORES = ["player", "unique", "uniqueBy", "sort", "split", "maxCount", "sample"];

function specOf(options: Options): FindSpec {
  const minCaptures = options.whole("minCaptures");
  const tests = Object.entries(CHESS_TESTS).flatMap(([flag, test]) =>
    options.isOn(flag) ? test : []
  );
  let family: Family | undefined = tests.length > 0 ? "chess" : undefined;
  if (minCaptures !== undefined) {
    if (family) throw new UsageError("give tests for chess or for draughts, not both");
    tests.push(`captures >= ${minCaptures}`);
    family = "draughts";
  }
  const query = querySpecOf(
    options,
    family,
    family && `the tests that were given are for ${family}`,
  );
  options.requireWith("split", "out");
  options.requireWith("out", "split");
  options.refuseBoth("count", "split");
  const ordering = orderingOf(options);
  if (!family && query.tests.length === 0 && !CHORES.some((flag) => options.has(flag))) {
    throw new UsageError("give tests: --where with a query, or a flag such as --mate");
  }
  return {
    ...query,
    ...ordering,
    tests: [...query.tests, ...tests],
    plies: pliesOf(options),
    playsAll: query.tests.length === 0,
    inverts: options.isOn("invert"),
    onlyCounts: options.isOn("count"),
    takesPositions: options.isOn("positions"),
    isUnique: options.isOn("unique"),
    uniqueBy: options.text("uniqueBy"),
    split: options.text("split"),
  };
}

/** The start, and each move in two characters. Games without moves, such as forfeits, differ by their tags. */
function gameKey(record: InputRecord): string {
  const { replay } = record;
  const start = ruledKey(replay.at(0));
  if (record.game && replay.countPlies() === 0) {
    const tags = tagsOfRecord(record).map(([name, value]) => [name.toLowerCase(), value]);
    return `${start}\t${JSON.stringify([resultOf(record), ...tags.sort()])}`;
  }
  const units: number[] = [];
  for (let ply = 1; ply <= replay.plies; ply++) {
    units.push(replay.moveTo(ply) & 0xff, replay.moveTo(ply) >> 8);
  }
  return `${start}\n${String.fromCharCode(...units)}`;
}

/** A record that lacks one of the values is not known to repeat another, and so has no key. */
function keyOf(values: QueryValue[], moves: string = ""): string | undefined {
  const isMissing = (value: QueryValue): boolean =>
    value === null || (typeof value === "string" && isUnknownMark(value));
  return values.some(isMissing) ? undefined : JSON.stringify(values) + moves;
}

function start(spec: FindSpec, ledger: Ledger<Candidate<Match>>): Task {
  const { inverts, onlyCounts, isUnique, settings } = spec;
  const { records, out } = ledger;
  const queries = new Queries(spec, ledger);
  const [order, distinct, split] = [spec.sort, spec.uniqueBy, spec.split]
    .map((text) => text === undefined ? undefined : queries.columns(text));
  if (split && split.headings.length > 1) {
    throw errorAt({ source: spec.split ?? "", start: 0 }, "a file is split by one column");
  }
  /** Matches go to the gatherer if what becomes of them depends on other records. */
  const isSubmitted = isUnique || takesFewer(spec) || Boolean(order ?? distinct ?? split);
  const plies = spec.plies ?? (spec.takesPositions ? "all" : queries.defaultPlies);
  if (spec.plies === undefined && !spec.takesPositions) queries.chooseGames();
  /** Where both players of a game are wanted, a split may put it in two files. */
  const splitsSides = split !== undefined && spec.player !== undefined;
  /** What has been taken of the record at hand: its positions, or else the sides for which it matched. */
  const taken = new Set<number>();
  /** The file and key that each match of the record at hand has got in a split, by its position. */
  const given = new Map<number, { part?: string; key?: string }>();
  /** With variations, a game's key is made beforehand, while its main line is at hand. */
  let mainKey: string | undefined;

  function take(
    text: Match["text"],
    key: string | undefined,
    ply: number,
    place: number = 0,
  ): void {
    if (!isSubmitted) {
      writeMatch(text, records, out);
      ledger.matches++;
      return;
    }
    const part = split && cellText(split.values(ply)[0]);
    if (distinct) key = keyOf(distinct.values(ply), key);
    if (splitsSides) {
      const other = given.get(place);
      if (other !== undefined && other.part === part) return;
      given.set(place, { part, key });
      // The same game in a second file must not be dropped as a duplicate.
      if (key !== undefined && key === other?.key) key = `again ${key}`;
    }
    const size = typeof text === "object" ? text.source.length : text?.length;
    ledger.submit({
      content: {
        text: typeof text === "object" ? { ...text, source: text.source.slice() } : text,
        part,
      },
      key,
      ranks: order && ranksOf(order, ply),
      size,
    });
  }

  function takePosition(replay: AnyReplay, ply: number): void {
    const place = replay.variation * (MAX_GAME_PLIES + 1) + ply;
    if (taken.has(place)) return;
    if (spec.player !== undefined && !splitsSides) taken.add(place);
    const state = replay.at(ply);
    const isChess = state instanceof ChessState;
    if (!onlyCounts) records.requireKind(isChess ? "chess" : state.variant.name);
    const fen = onlyCounts ? undefined : `${isChess ? chessFen(state) : draughtsFen(state)}\n`;
    take(fen, isUnique ? ruledKey(state) : undefined, ply, place);
  }

  function takePositions({ replay }: InputRecord): boolean {
    const last = lastPly(plies, replay);
    for (let ply = firstPly(plies, replay); ply <= last; ply++) {
      const found = queries.find(ply, inverts ? ply : last);
      if (!inverts && found < 0) break;
      if (!inverts) ply = found;
      if (inverts && found >= 0) continue;
      takePosition(replay, ply);
      if (plies === "first") break;
    }
    if (spec.playsAll) replay.at(last);
    return false;
  }

  function passingPly({ replay }: InputRecord): number {
    const last = lastPly(plies, replay);
    const ply = queries.find(firstPly(plies, replay), last);
    if (spec.playsAll) replay.at(last);
    return ply;
  }

  /** Takes the whole record as a match. Says false if the other player's side is still to be looked at. */
  function takeRecord(record: InputRecord, ply: number): boolean {
    const { side } = queries.context;
    if (taken.has(side)) return false;
    const key = isUnique ? mainKey ?? gameKey(record) : undefined;
    take(onlyCounts ? undefined : records.admit(record), key, ply);
    return !splitsSides || taken.add(side).size === 2;
  }

  function takeIfPassing(record: InputRecord): boolean {
    const ply = passingPly(record);
    return ply >= 0 && takeRecord(record, ply);
  }

  function answer(record: InputRecord): void {
    if (taken.size > 0) taken.clear();
    if (given.size > 0) given.clear();
    if (isUnique && settings.variations) mainKey = gameKey(record);
    if (spec.takesPositions) queries.some(record, takePositions);
    else if (!inverts) queries.some(record, takeIfPassing);
    else if (!queries.some(record, (seen) => passingPly(seen) >= 0)) {
      queries.some(record, (seen) => takeRecord(seen, lastPly(plies, seen.replay)));
    }
  }

  function answerTimes(record: InputRecord, times: number): void {
    const before = ledger.matches;
    answer(record);
    ledger.matches += (times - 1) * (ledger.matches - before);
  }

  const task = queries.task(answer, { screens: !inverts });
  return {
    ...task,
    answerTimes: onlyCounts && !isSubmitted ? answerTimes : undefined,
    writesAtEnd: onlyCounts,
  };
}

export function writeMatch(text: Match["text"], records: RecordWriter, out: ByteBuffer): void {
  if (typeof text === "string") out.text(text);
  else if (text !== undefined) records.copy(text);
}

/** Only the matches of a split are results. The others are written. */
export const job: Job<FindSpec, Candidate<Match>, Match> = {
  url: () => import.meta.url,
  usesIndex: true,
  specOf,
  start,
  gather(spec, ledger, give) {
    const write = ({ text }: Match): void => writeMatch(text, ledger.records, ledger.out);
    const hasKeys = spec.isUnique || spec.uniqueBy !== undefined;
    return new Sorter(spec, ledger, spec.split === undefined ? write : give, { hasKeys });
  },
};
