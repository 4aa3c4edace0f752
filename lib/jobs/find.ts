import { MAX_GAME_PLIES } from "../base/limits.ts";
import { ChessState } from "../chess/state.ts";
import { firstPly, lastPly, type Plies } from "../game/replay/plies.ts";
import { chessFen, draughtsFen, ruledKey } from "../notation/write_fen.ts";
import { errorAt } from "../query/lexer.ts";
import type { AnyReplay, InputRecord } from "../record/record.ts";
import type { Task } from "../record/task.ts";
import type { Settings } from "../settings/settings.ts";
import type { ByteBuffer } from "../text/byte_buffer.ts";
import { Queries, type QuerySpec } from "./queries.ts";
import type { Job } from "./job.ts";
import type { Ledger } from "./ledger.ts";
import type { Copy, RecordWriter } from "./record_writer.ts";
import { cellText } from "./row_text.ts";
import { type Candidate, type Ordering, rankOf } from "./sorter.ts";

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

/** The start, and each move as its engine has it, in two characters that are cheap to store. */
function gameKey(replay: AnyReplay): string {
  const units: number[] = [];
  for (let ply = 1; ply <= replay.plies; ply++) {
    units.push(replay.moveTo(ply) & 0xff, replay.moveTo(ply) >> 8);
  }
  return `${ruledKey(replay.at(0))}\n${String.fromCharCode(...units)}`;
}

function start(spec: FindSpec, ledger: Ledger<Candidate<Match>>, settings: Settings): Task {
  const { inverts, onlyCounts, isUnique } = spec, { records, out } = ledger;
  const queries = new Queries(spec, ledger, settings);
  const [order, distinct, split] = [spec.sort, spec.uniqueBy, spec.split]
    .map((text) => text === undefined ? undefined : queries.columns(text));
  if (split && split.headings.length > 1) {
    throw errorAt({ source: spec.split!, start: 0 }, "a file is split by one column");
  }
  const isSubmitted = isUnique || spec.mostMatches < Infinity ||
    Boolean(order ?? distinct ?? split);
  const plies = spec.plies ?? (spec.takesPositions ? "all" : queries.defaultPlies);
  /** The positions of the record at hand that the other side has taken. */
  const taken = new Set<number>();
  /** With variations, a game's key is made beforehand, while its main line is at hand. */
  let mainKey: string | undefined;

  function take(text: Match["text"], key: string | undefined, ply: number): void {
    if (!isSubmitted) return (writeMatch(text, records, out), void ledger.matches++);
    const size = typeof text === "object" ? text.source.length : text?.length;
    ledger.submit({
      content: {
        text: typeof text === "object" ? { ...text, source: text.source.slice() } : text,
        part: split && cellText(split.values(ply)[0]),
      },
      key: distinct ? JSON.stringify(distinct.values(ply)) + (key ?? "") : key,
      ranks: order?.values(ply).map(rankOf),
      size,
    });
  }

  function takePosition(replay: AnyReplay, ply: number): void {
    if (
      spec.player !== undefined &&
      taken.size === taken.add(replay.variation * (MAX_GAME_PLIES + 1) + ply).size
    ) return;
    const state = replay.at(ply), isChess = state instanceof ChessState;
    if (!onlyCounts) records.requireKind(isChess ? "chess" : state.variant.name);
    const fen = onlyCounts ? undefined : `${isChess ? chessFen(state) : draughtsFen(state)}\n`;
    take(fen, isUnique ? ruledKey(state) : undefined, ply);
  }

  function takePositions({ replay }: InputRecord): boolean {
    const last = lastPly(plies, replay);
    for (let ply = firstPly(plies, replay); ply <= last; ply++) {
      const found = queries.find(ply, inverts ? ply : last);
      if (!inverts && found < 0) break;
      if (!inverts || found < 0) takePosition(replay, ply = Math.max(ply, found));
    }
    if (spec.playsAll) replay.at(last);
    return false;
  }

  function passingPly({ replay }: InputRecord): number {
    const last = lastPly(plies, replay), ply = queries.find(firstPly(plies, replay), last);
    if (spec.playsAll) replay.at(last);
    return ply;
  }

  function takeRecord(record: InputRecord, ply: number): true {
    const key = isUnique ? mainKey ?? gameKey(record.replay) : undefined;
    take(onlyCounts ? undefined : records.admit(record), key, ply);
    return true;
  }

  function takeIfPassing(record: InputRecord): boolean {
    const ply = passingPly(record);
    return ply >= 0 && takeRecord(record, ply);
  }

  function answer(record: InputRecord): void {
    if (taken.size > 0) taken.clear();
    if (isUnique && settings.variations) mainKey = gameKey(record.replay);
    if (spec.takesPositions) queries.some(record, takePositions);
    else if (!inverts) queries.some(record, takeIfPassing);
    else if (!queries.some(record, (seen) => passingPly(seen) >= 0)) {
      queries.some(record, (seen) => takeRecord(seen, lastPly(plies, seen.replay)));
    }
  }

  return queries.task(answer, !inverts);
}

export function writeMatch(text: Match["text"], records: RecordWriter, out: ByteBuffer): void {
  if (typeof text === "string") out.text(text);
  else if (text !== undefined) records.copy(text);
}

export const job: Job<FindSpec, Candidate<Match>> = { url: import.meta.url, start };
