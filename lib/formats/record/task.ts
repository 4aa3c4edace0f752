import type { InputRecord } from "./record.ts";

/** What a function returns that must be done when it returns. An async one does not fit it. */
export type Finished = void | null;

/** What a run has noticed, by topic, each with the first example of it. */
export type Observations = Map<string, string>;

/**
 * What is done with each record. It knows nothing of earlier ones, so several may share an input.
 * Each switch is a promise that makes a run faster, and leaving it out is always safe.
 */
export interface Task {
  /**
   * The record is lent, and is overwritten when this returns. A fault, `RuleError` or `LimitError`
   * that this throws counts as an error of the record.
   */
  answer(record: InputRecord): Finished;
  /** May be asked of a game when only its tags have been read. If it says so, `answer` is not called. */
  readonly rulesOut?: (record: InputRecord) => boolean;
  /** For a task that only counts or adds up: does at once what so many calls of `answer` would. */
  answerTimes?(record: InputRecord, times: number): Finished;
  /** It reads no comments, NAGs or variations. */
  readonly skipsNotes?: boolean;
  /** Its answers do not depend on the numbers of records or lines. */
  readonly ignoresNumbers?: boolean;
  /** Its output holds nothing that could be read back as a record. */
  readonly writesProse?: boolean;
  /** Nothing is written until all has been read. */
  readonly writesAtEnd?: boolean;
  /** One record may take long, so each answer is written at once. */
  readonly isSlow?: boolean;
  /** It builds large tables, so it gets no threads that were not asked for. */
  readonly buildsTables?: boolean;
  /** It does better with batches that are as large as they can be. */
  readonly gathersBlocks?: boolean;
  /** The records that come next follow a clean end of one, which lies after these bytes. */
  resume?(offset: number, before: { records: number; lines: number }): void;
  /** Submits what it has gathered, between records. It may wait for more only if this same task will get them. */
  flush?(mayWait: boolean): Finished;
  /** The warnings that are due at the end of a run, which may have stopped at enough matches. */
  review?(observations: Observations, hasReadAll: boolean): string[];
}
