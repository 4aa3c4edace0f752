import { LimitError, Overflow, RuleError } from "../../base/errors.ts";
import { optionName } from "../../base/options.ts";
import { wasReadAsLatin } from "../../base/text/bytes.ts";
import { Fault, GameFault, PlacedFault } from "../../base/text/fault.ts";
import type { Input } from "../../base/text/input.ts";
import type { GameText } from "../game/scan/game_text.ts";
import { doubtAbout } from "../line_kinds.ts";
import type { Settings } from "../settings.ts";
import type { Report } from "./diagnostic.ts";
import type { InputRecord } from "./record.ts";
import type { Task } from "./task.ts";

/** A reader's way to the task. It numbers the records, and gives errors their places. */
export class Outbox {
  readonly record: InputRecord;
  /** Whether any line was skipped as a title or comment. */
  skippedText = false;
  /** Set by a reader once nothing more of the input is to be read. */
  closed = false;
  readonly rulesOut: Task["rulesOut"];
  /** Whether the places of comments, NAGs and variations are wanted. */
  readonly keepsNotes: boolean;
  readonly #input: Input;
  readonly #task: Task;
  readonly #report: Report;
  readonly #settings: Settings;
  #end = 0;

  constructor(input: Input, record: InputRecord, task: Task, report: Report, settings: Settings) {
    this.#input = input;
    this.record = record;
    this.#task = task;
    this.#settings = settings;
    this.#report = (diagnostic) => {
      record.diagnostics++;
      report(diagnostic);
    };
    this.rulesOut = task.rulesOut;
    this.keepsNotes = task.skipsNotes !== true || settings.variations === true;
    record.source = () => input.bytes.subarray(input.mark, this.#end);
  }

  /** Gives the next number to the record, good or bad, that starts on a line. */
  begin(line: number): void {
    this.record.index++;
    this.record.line = line;
  }

  /** Hands on the record that runs from the input's mark to `end`. */
  deliver(end: number): void {
    this.#end = end;
    const { game } = this.record;
    try {
      game?.requireSound();
      if (game?.isRuledOut !== true) this.#task.answer(this.record);
    } catch (error) {
      this.#doubtEncoding();
      return this.fail(error);
    }
    this.#doubtEncoding();
    if (game !== undefined) this.#passDoubts(game);
  }

  #doubtEncoding(): void {
    if (!wasReadAsLatin(this.record)) return;
    const flag = optionName(this.#settings, "encoding");
    const reason = "text that is not UTF-8 is read as Windows-1252; " +
      `if it is not, name its encoding with ${flag}, such as windows-1251 or windows-1250`;
    this.warnOnce(reason, this.record.line);
  }

  #passDoubts(game: GameText): void {
    for (const { reason, line, isOnce } of game.doubts) {
      const { index } = this.record;
      const outerLine = game.outerPlace?.().line ?? line;
      if (isOnce) this.warnOnce(reason, outerLine);
      else this.#report({ reason, line: outerLine, index, namesGame: true });
    }
  }

  /** Reports what a parser or a job threw. A `Fault` is on `line`. Anything unforeseen is thrown on. */
  fail(error: unknown, line: number = this.record.line): void {
    const { game, replay, index } = this.record;
    if (error instanceof PlacedFault) {
      const { message: reason, line, column } = error;
      const namesGame = error instanceof GameFault;
      // What was in doubt before a bad move may be its cause.
      if (namesGame && game && game.fault === undefined) this.#passDoubts(game);
      this.#report({ isError: true, reason, line, column, index, namesGame });
    } else if (error instanceof Fault) {
      this.reject(error.message, line, this.#input.columnOf(error.offset, line));
    } else if (
      error instanceof RuleError || (error instanceof LimitError && !(error instanceof Overflow))
    ) {
      this.reject(error.message, (!game?.outerPlace && replay.currentLine) || line, 1);
    } else throw error;
  }

  reject(reason: string, line: number, column: number): void {
    this.#report({ isError: true, reason, line, column, index: this.record.index });
  }

  warn(reason: string, line: number): void {
    this.#report({ reason, line });
  }

  warnOnce(reason: string, line: number, topic: string = reason): void {
    this.#report({ reason, line, topic });
  }

  /** Notes a line that is skipped as a title. */
  skipTitle(text: string, line: number): void {
    this.skippedText = true;
    const doubt = doubtAbout(text);
    if (doubt !== undefined) this.warn(doubt, line);
  }
}
