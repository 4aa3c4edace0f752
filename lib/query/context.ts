// The state that a query keeps while it runs.
import { BLACK, WHITE } from "../base/color.ts";
import { type FrontEnd, optionName } from "../base/options.ts";
import { POINTS, sharesIn } from "../formats/game/scan/game_end.ts";
import type { InputRecord } from "../formats/record/record.ts";
import {
  hasTwoResults,
  resultOf,
  unreadResultOf,
  writtenResultOf,
} from "../formats/record/summary.ts";
import type { Observations } from "../formats/record/task.ts";
import type { SearchListener } from "../solve/budget.ts";
import type { Book } from "./book.ts";

/** What the topics of a context's observations start with. */
export const WARNING = "warning: ";
export const HAD_FIELD = "field: ";
export const ASKED_NOTE = "asked for ";
export const HAD_NOTE = "had ";
export const UNREAD_RESULT = "result: ";
/** A warning names this many of its examples. */
export const MOST_EXAMPLES = 4;

function unnamedRulesWarning(frontEnd: FrontEnd): string {
  return "the draughts rules are not named, so 1-0 counts as a win for White; " +
    "in English draughts it is one for Black, " +
    `so name them with ${optionName(frontEnd, "rules")} or a GameType tag`;
}

function twoResultsWarning(result: string): string {
  return "a row's result is not that of the game in it; the final position decides, " +
    `or else the row, so the first such game counts as ${result}`;
}

export type Requirement = "player" | "book";

/** What all of a query's terms share: the record at hand, the player's side, the book and warnings. */
export class QueryContext {
  record!: InputRecord;
  path: string | undefined;
  /** Whether warnings name flags, and not the module's options. */
  areFlags: boolean | undefined;
  /** Changes with each record, so that terms know when what they remember is stale. */
  serial = 0;
  /** The same, but it stays while one line is looked at for each side. */
  lineSerial = 0;
  onSearch: SearchListener | undefined;
  /** The side that the record is being looked at for, if a player was named. */
  side: number = WHITE;
  /** For each requirement that is not met, why a name that has it is refused. */
  lacks: Partial<Record<Requirement, string>> = {
    player: "needs a player; name one with the player option",
    book: "needs a book; name one with the book option",
  };
  book: Book | undefined;

  readonly observations: Observations;

  constructor(observations: Observations = new Map()) {
    this.observations = observations;
  }

  notice(topic: string, example: string = ""): void {
    if (!this.observations.has(topic)) this.observations.set(topic, example);
  }

  /** Keeps a warning for the end of the run. The words are made only the first time. */
  warn(topic: string, words: () => string): void {
    if (!this.observations.has(WARNING + topic)) this.observations.set(WARNING + topic, words());
  }

  /** The examples of the topics that start alike. */
  examples(prefix: string, observations: Observations = this.observations): string[] {
    return [...observations].flatMap(([topic, text]) => topic.startsWith(prefix) ? [text] : []);
  }

  /** Keeps one example more than a warning names, so that it can tell that there are others. */
  noticeExample(prefix: string, key: string, example: string): void {
    if (this.observations.has(prefix + key) || this.examples(prefix).length > MOST_EXAMPLES) return;
    this.observations.set(prefix + key, example);
  }

  /** The record's standard result. One that cannot be read is kept for a warning. */
  result(): string | undefined {
    const result = resultOf(this.record);
    if (result !== undefined && hasTwoResults(this.record)) {
      this.warn("two results", () => twoResultsWarning(result));
    }
    const unread = result === undefined ? unreadResultOf(this.record) : undefined;
    if (unread !== undefined) this.noticeExample(UNREAD_RESULT, unread, unread);
    return result;
  }

  /** A side's share of the point, by its rule set's way of writing results. After a forfeit the two may not add up to 1. */
  pointsOf(side: number): number | undefined {
    const { record } = this;
    const result = this.result();
    if (result === undefined) return undefined;
    const written = result === "1/2-1/2" ? writtenResultOf(record) ?? result : result;
    const points = written !== result && sharesIn(written) || POINTS[result];
    if (record.family === "chess" || points[0] === points[1]) return points[side];
    const first = record.draughts.firstSideOfResults();
    if (first === undefined) this.warn("results", () => unnamedRulesWarning(this));
    return points[side ^ (first ?? WHITE)];
  }

  /** The side that got the whole point. */
  winner(): number | undefined {
    const whites = this.pointsOf(WHITE);
    if (whites === 1) return WHITE;
    return whites === 0 && this.pointsOf(BLACK) === 1 ? BLACK : undefined;
  }

  /** The side that made the move to a ply. */
  moverTo(ply: number): number {
    return this.record.replay.at(0).turn ^ ((ply - 1) & 1);
  }

  turnTo(record: InputRecord): void {
    this.record = record;
    this.serial++;
    this.lineSerial++;
  }

  turnToSide(side: number): void {
    this.side = side;
    this.serial++;
  }
}
