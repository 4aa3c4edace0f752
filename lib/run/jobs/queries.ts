import { BLACK, WHITE } from "../../base/color.ts";
import { optionName } from "../../base/options.ts";
import { listed, quoted } from "../../base/printable.ts";
import { ByteBuffer } from "../../base/text/byte_buffer.ts";
import { firstPly, type Plies } from "../../formats/game/replay/plies.ts";
import { type OnFit, type WantedName, WantedPlayers } from "../../formats/record/players.ts";
import type { InputRecord } from "../../formats/record/record.ts";
import { isSetUp } from "../../formats/record/summary.ts";
import type { Observations, Task } from "../../formats/record/task.ts";
import type { Settings } from "../../formats/settings.ts";
import { newBook } from "../../query/book.ts";
import { refuseEmptyTest } from "../../query/empty_test.ts";
import { fieldReader } from "../../query/field_term.ts";
import { takesBothSides } from "../../query/names/name.ts";
import type { Syntax } from "../../query/parser.ts";
import { Program } from "../../query/program.ts";
import {
  ASKED_NOTE,
  HAD_FIELD,
  HAD_NOTE,
  MOST_EXAMPLES,
  QueryContext,
  UNREAD_RESULT,
  WARNING,
} from "../../query/context.ts";
import type { QuerySpec } from "./job.ts";
import { Ledger } from "./ledger.ts";

const PASSED_VARIATIONS = "passed over variations";
/** No name holds a line break. */
const FITS = "\nfits ";
const MATCHED = "matched";

/** A job's queries, asked of one record after another. Each throws a `QueryError` if it is broken. */
export class Queries {
  readonly context: QueryContext;
  readonly test: Program | undefined;
  readonly #ledger: Ledger<never>;
  readonly #settings: Settings;
  readonly #players: WantedPlayers | undefined;
  readonly #programs: Program[] = [];
  /** The fields that the queries name, each with the topic of having been seen. */
  #fields: { written: string; topic: string; isThere(): boolean }[] = [];

  /** Until a game from the usual start has passed, the parts of the test that may prove empty. */
  #isSuspect: ((part: Syntax) => boolean) | undefined;

  constructor({ tests, player, book, settings }: QuerySpec, ledger: Ledger<never>) {
    const context = new QueryContext(ledger.observations);
    this.context = context;
    context.onSearch = ledger.onSearch;
    context.book = book;
    context.areFlags = settings.areFlags;
    context.lacks = {
      player: player === undefined
        ? `needs a player; name one with ${optionName(settings, "player")}`
        : undefined,
      book: book === undefined
        ? `needs a book; name one with ${optionName(settings, "book")}`
        : undefined,
    };
    this.#ledger = ledger;
    this.#settings = settings;
    this.#players = player && new WantedPlayers(player);
    if (tests.length === 0) return;
    this.test = new Program(tests, "test", context, settings);
    this.#programs.push(this.test);
  }

  /** Compiles columns. They may use the definitions and named columns of `outer`. */
  columns(text: string, kind: "columns" | "sums" = "columns", outer?: Program): Program {
    const program = new Program([text], kind, this.context, this.#settings, outer);
    this.#programs.push(program);
    return program;
  }

  /**
   * The task that asks the queries compiled so far. `screens` says that a record which fails the test
   * gives nothing, so that `answer` may be skipped.
   */
  task(answer: Task["answer"], { screens }: { screens: boolean }): Task {
    const needs = this.#programs.map(({ needs }) => needs);
    this.#fields = [...new Set(needs.flatMap(({ fields }) => [...fields]))].map((written) => {
      const read = fieldReader(written);
      const isThere = (): boolean => read(this.context.record) !== undefined;
      return { written, topic: HAD_FIELD + written, isThere };
    });
    const ignoresNumbers = !needs.some(({ numbers }) => numbers);

    const test = screens && this.test?.needs.screens ? this.test : undefined;
    const mayPass = (): boolean => test?.fieldsMayPass() ?? true;
    return {
      answer,
      rulesOut: test || this.#players?.names.length
        ? (record) => !this.#someSide(record, mayPass)
        : undefined,
      skipsNotes: !needs.some(({ notes }) => notes),
      ignoresNumbers,

      isSlow: needs.some(({ time }) => time),
      buildsTables: needs.some(({ tables }) => tables),
      review: (
        observations,
        hasReadAll,
      ) => [
        ...this.#reviewPlayers(observations, hasReadAll),
        ...this.#review(observations, hasReadAll),
      ],
    };
  }

  /** Says that the test is to choose whole games, so that a slip in it is noticed. */
  chooseGames(): void {
    if (this.test && takesBothSides(this.test.whole)) this.test.needs.bothSides = true;
    this.refuseEmptyTest(() => true);
  }

  /** Has a test refused that would take every game. */
  refuseEmptyTest(isSuspect: (part: Syntax) => boolean): void {
    if (this.test?.choosesPositions && !this.test.whole.isOnce) this.#isSuspect = isSuspect;
  }

  /** Whether some line of a record has a position that passes, for one of the players. */
  passes(record: InputRecord): boolean {
    return this.some(
      record,
      ({ replay }) => this.find(firstPly(this.defaultPlies, replay), replay.plies) >= 0,
    );
  }

  /** Makes an `answer` that takes each line of a game once, if it passes for one of the players. */
  eachPassingLine(plies: Plies | undefined, take: (record: InputRecord) => void): Task["answer"] {
    let taken = -1;
    if (plies === undefined) this.chooseGames();
    const visit = (record: InputRecord): boolean => {
      const { replay } = record;
      const first = firstPly(plies ?? this.defaultPlies, replay);
      if (replay.variation === taken || (this.test && this.find(first, replay.plies) < 0)) {
        return false;
      }
      taken = replay.variation;
      take(record);
      return false;
    };
    return (record) => {
      taken = -1;
      this.some(record, visit);
    };
  }

  /** Turns the context to each way of looking at a record, until `visit` says that it is done. */
  some(record: InputRecord, visit: (record: InputRecord) => boolean): boolean {
    if (this.#settings.variations) {
      return record.replay.someLine(() => this.#someSide(record, visit));
    }
    if (record.game?.hasVariations === true) this.context.notice(PASSED_VARIATIONS);
    return this.#someSide(record, visit);
  }

  #someSide(record: InputRecord, visit: (record: InputRecord) => boolean): boolean {
    const { context } = this;
    context.path = this.#ledger.path;
    context.turnTo(record);
    for (const { topic, isThere } of this.#fields) {
      if (!context.observations.has(topic) && isThere()) context.notice(topic);
    }
    if (this.#players === undefined) return visit(record);
    const isWhite = this.#players.has(record, WHITE, this.#onFit);
    const isBlack = this.#players.has(record, BLACK, this.#onFit);
    return (isWhite && this.#visitAs(WHITE, record, visit)) ||
      (isBlack && this.#visitAs(BLACK, record, visit));
  }

  #visitAs(side: number, record: InputRecord, visit: (record: InputRecord) => boolean): boolean {
    this.context.turnToSide(side);
    return visit(record);
  }

  /** A player counts only against the closest name, so that naming "ann" and "ann_2" raises no doubt. */
  readonly #onFit: OnFit = (wanted, isClosest, key, name) => {
    const topic = topicOf(wanted);
    if (isClosest) this.context.noticeExample(topic + FITS, key, name);
    else this.context.notice(topic);
  };

  #reviewPlayers(observations: Observations, hasReadAll: boolean): string[] {
    return (this.#players?.names ?? []).flatMap((wanted) => {
      const topic = topicOf(wanted);
      const names = this.context.examples(topic + FITS, observations);
      const asked = quoted(wanted.text.toLowerCase());
      if (names.length > 1) return `${asked} fits several players: ${someOf(names)}`;
      if (names.length > 0 || observations.has(topic) || !hasReadAll) return [];
      return `no player's name ${wanted.isWhole ? "is" : "contains"} ${asked}`;
    });
  }

  #review(observations: Observations, hasReadAll: boolean): string[] {
    const unseen = hasReadAll ? this.#fields.filter(({ topic }) => !observations.has(topic)) : [];
    const warnings = unseen.map(({ written }) => `no record has the field ${quoted(written)}`);
    if (this.#players?.names.length && this.#programs.some(({ needs }) => needs.bothSides)) {
      warnings.push(
        'the opponent\'s moves were asked too; add "and mine" for the player\'s own, or "and not mine"',
      );
    }
    const unread = this.context.examples(UNREAD_RESULT, observations);
    if (unread.length > 0) {
      warnings.push(`a result that cannot be read counts as none: ${someOf(unread)}`);
    }
    for (const [topic, words] of observations) {
      const note = topic.startsWith(ASKED_NOTE) && topic.slice(ASKED_NOTE.length);
      if (topic.startsWith(WARNING)) warnings.push(words);
      else if (note && hasReadAll && !observations.has(HAD_NOTE + note)) {
        warnings.push(`the query asks for ${note}, but no game that it looked at has one`);
      }
    }
    if (
      hasReadAll && this.test?.readsPositions && observations.has(PASSED_VARIATIONS) &&
      !observations.has(MATCHED)
    ) {
      warnings.push(
        "nothing matched, but only main lines were searched; " +
          `add ${optionName(this.#settings, "variations")} for the rest`,
      );
    }
    return warnings;
  }

  /** The first ply from one to another that passes the test, or -1. With no test, all pass. */
  find(first: number, last: number): number {
    if (first > last) return -1;
    const { test, context } = this;
    if (test === undefined) return first;
    const ply = test.find(first, last);
    if (ply < 0) return ply;
    if (this.#isSuspect && !isSetUp(context.record)) {
      refuseEmptyTest(test.parts, context, this.#isSuspect);
      this.#isSuspect = undefined;
    }
    context.notice(MATCHED);
    return ply;
  }

  /** The plies to search where none were chosen. A test of the whole game leaves it at its end. */
  get defaultPlies(): Plies {
    return this.test?.choosesPositions ? "all" : "last";
  }
}

/** Queries that only say what their parts measure. The run itself says if a book is lacking. */
export function trialQueries(spec: QuerySpec): Queries {
  const ledger = new Ledger<never>(new ByteBuffer(0), () => {}, () => {});
  return new Queries({ ...spec, book: newBook(spec.settings, false) }, ledger);
}

function someOf(examples: string[]): string {
  const named = examples.slice(0, MOST_EXAMPLES).map(quoted);
  return listed(examples.length > MOST_EXAMPLES ? [...named, "others"] : named, "and");
}

function topicOf({ key, isWhole }: WantedName): string {
  return `player ${isWhole ? "is" : "has"} ${key}`;
}
