import { BLACK, WHITE } from "../base/color.ts";
import { listed, quoted } from "../base/printable.ts";
import type { Plies } from "../game/replay/plies.ts";
import { fieldReader } from "../query/field_term.ts";
import { PLAYER_TAGS } from "../query/names/player_names.ts";
import { Program } from "../query/program.ts";
import {
  ASKED_NOTE,
  HAD_FIELD,
  HAD_NOTE,
  MOST_EXAMPLES,
  QueryContext,
  UNREAD_RESULT,
  WARNING,
} from "../query/view.ts";
import { fieldText } from "../record/fields.ts";
import type { InputRecord } from "../record/record.ts";
import type { Observations, Task } from "../record/task.ts";
import type { Settings } from "../settings/settings.ts";
import type { QuerySpec } from "./job.ts";
import type { Ledger } from "./ledger.ts";

const FITTING_PLAYER = "player: ";
const MOST_PLAYERS_NAMED = 4;
const PASSED_VARIATIONS = "passed over variations";
const MATCHED = "matched";

/** A job's queries, asked of one record after another. Each throws a `QueryError` if it is broken. */
export class Queries {
  readonly context: QueryContext;
  readonly test: Program | undefined;
  readonly #ledger: Ledger<never>;
  readonly #settings: Settings;
  readonly #player: string | undefined;
  readonly #programs: Program[] = [];
  /** The fields that the queries name, each with the topic of having been seen. */
  #fields: { written: string; topic: string; read: ReturnType<typeof fieldReader> }[] = [];

  constructor({ tests, player, book, settings }: QuerySpec, ledger: Ledger<never>) {
    const context = new QueryContext(ledger.observations);
    this.context = context;
    context.onSearch = ledger.onSearch;
    context.book = book;
    context.lacks = {
      player: player === undefined
        ? `needs a player; name one with ${settings.terms.player}`
        : undefined,
      book: book === undefined ? `needs a book; name one with ${settings.terms.book}` : undefined,
    };
    this.#ledger = ledger;
    this.#settings = settings;
    this.#player = player?.toLowerCase();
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

  /** The task that only asks the queries compiled so far. `screens` lets a failed test skip `answer`. */
  task(answer: Task["answer"], screens: boolean): Task {
    const needs = this.#programs.map(({ needs }) => needs);
    this.#fields = [...new Set(needs.flatMap(({ fields }) => [...fields]))]
      .map((written) => ({ written, topic: HAD_FIELD + written, read: fieldReader(written) }));
    const test = screens && this.test?.needs.screens ? this.test : undefined;
    const mayPass = (): boolean => test?.fieldsMayPass() ?? true;
    return {
      answer,
      rulesOut: test || this.#player ? (record) => !this.#someSide(record, mayPass) : undefined,
      skipsNotes: !needs.some(({ notes }) => notes),
      ignoresNumbers: !needs.some(({ numbers }) => numbers),
      isSlow: needs.some(({ time }) => time),
      review: (
        observations,
        hasReadAll,
      ) => [
        ...this.#reviewPlayers(observations, hasReadAll),
        ...this.#review(observations, hasReadAll),
      ],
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
    for (const { topic, read } of this.#fields) {
      if (!context.observations.has(topic) && read(record) !== undefined) context.notice(topic);
    }
    if (this.#player === undefined) {
      context.turnTo(record);
      return visit(record);
    }
    return [WHITE, BLACK].filter((side) => this.#isPlayer(record, side)).some((side) => {
      context.side = side;
      context.turnTo(record);
      return visit(record);
    });
  }

  #isPlayer(record: InputRecord, side: number): boolean {
    if (!this.#player) return true;
    const name = fieldText(record.field(PLAYER_TAGS[side]) ?? "");
    const lowerCase = name.toLowerCase();
    if (!lowerCase.includes(this.#player)) return false;
    const { observations } = this.context;
    const topic = FITTING_PLAYER + lowerCase;
    if (!observations.has(topic) && playersIn(observations).length <= MOST_PLAYERS_NAMED) {
      observations.set(topic, name);
    }
    return true;
  }

  #reviewPlayers(observations: Observations, hasReadAll: boolean): string[] {
    const names = playersIn(observations).map(quoted);
    const asked = quoted(this.#player ?? "");
    if (this.#player && hasReadAll && names.length === 0) {
      return [`no player's name contains ${asked}`];
    }
    if (names.length > MOST_PLAYERS_NAMED) names.splice(MOST_PLAYERS_NAMED, Infinity, "others");
    return names.length < 2 ? [] : [`${asked} fits several players: ${listed(names, "and")}`];
  }

  #review(observations: Observations, hasReadAll: boolean): string[] {
    const unseen = hasReadAll ? this.#fields.filter(({ topic }) => !observations.has(topic)) : [];
    const warnings = unseen.map(({ written }) => `no record has the field ${quoted(written)}`);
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
        "nothing matched, but only main lines were searched; add --variations for the rest",
      );
    }
    return warnings;
  }

  /** The first ply from one to another that passes the test, or -1. With no test, all pass. */
  find(first: number, last: number): number {
    if (first > last || this.test === undefined) return first > last ? -1 : first;
    const ply = this.test.find(first, last);
    if (ply >= 0) this.context.notice(MATCHED);
    return ply;
  }

  /** The plies to search where none were chosen. A test that reads no position leaves a game at its end. */
  get defaultPlies(): Plies {
    return this.test?.readsPositions ? "all" : "last";
  }
}

function someOf(examples: string[]): string {
  const named = examples.slice(0, MOST_EXAMPLES).map(quoted);
  return listed(examples.length > MOST_EXAMPLES ? [...named, "others"] : named, "and");
}

function playersIn(observations: Observations): string[] {
  return [...observations].flatMap(([topic, name]) =>
    topic.startsWith(FITTING_PLAYER) ? [name] : []
  );
}
