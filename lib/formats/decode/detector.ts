// Tells an input's format and family from its first lines, and leaves the input at its start.
import { ParseError } from "../../base/errors.ts";
import type { Family } from "../../base/family.ts";
import { grouped, MAX_TITLE_LINES } from "../../base/limits.ts";
import { optionName } from "../../base/options.ts";
import { GLIMPSE_BYTES, isComment } from "../line_kinds.ts";
import { isDiagramRow } from "../notation/diagram_line.ts";
import type { Format, Glimpse } from "../record/format.ts";
import { familyAdvice, rulesNeeded, type Settings } from "../settings.ts";
import { isBreak, skipBlanks } from "../../base/text/bytes.ts";
import type { Input } from "../../base/text/input.ts";
import { formatNamed, FORMATS, GRID_FORMAT, JSON_FORMAT, LINES_FORMAT } from "./formats.ts";

export interface Detected {
  readonly format: Format;
  readonly family: Family;
}

/** A table's header is looked for among so many lines above its first row. */
const LINES_REMEMBERED = 100;

/** JSON that shows no family in this many bytes is chess. */
const JSON_GLIMPSE_BYTES = 1 << 16;

/** Only a diagram has such a line. Asking the other formats would compile their large patterns. */
const CONTEST_ROW = /^(?=.*\.)[.PNBRQKWpnbrqk]{8}$/;

export class Detector implements Glimpse {
  readonly settings: Settings;
  line = "";
  readonly above: string[] = [];
  readonly #input: Input;
  readonly #candidates: readonly Format[];
  #format: Format | undefined;
  /** The family that the input shows, which may not be the one asked for. */
  #shown: Family | undefined;
  #inComment = false;
  /** The line at the input's mark, where reading will start. */
  #firstLine = 1;
  /** The first line that could be of either family. */
  #doubtfulLine = 0;

  constructor(input: Input, settings: Settings) {
    const { from } = settings;
    this.#input = input;
    this.settings = settings;
    this.#candidates = from === undefined
      ? FORMATS
      : FORMATS.filter((format) => format === formatNamed(from) || format.alsoReadAs === from);
    if (this.#candidates.length === 1) this.#format = this.#candidates[0];
  }

  /** Whether anything but white space has been passed over. */
  get hasSeenText(): boolean {
    return this.#input.mark < this.#input.end;
  }

  /** Looks at the lines that have come. `undefined` means that they do not tell the format. */
  detect(): Detected | undefined {
    const input = this.#input;
    const { settings } = this;
    if (this.#format && settings.from && settings.family) return this.#conclude();
    while (input.at < input.end) {
      const start = skipBlanks(input.bytes, input.at);
      const isBlank = isBreak(input.bytes[start]);
      const settles = !isBlank && this.#settles(input.textAt(start, GLIMPSE_BYTES).trim());
      if (settles === undefined) return undefined;
      if (settles) return this.#conclude();
      const isLeading = isBlank && input.mark === input.at;
      input.nextLine(start);
      if (isLeading) {
        input.setMark(input.at);
        this.#firstLine = input.line;
      } else if (!this.#format && input.line - this.#firstLine > MAX_TITLE_LINES) {
        const reason = `no board starts within ${grouped(MAX_TITLE_LINES)} lines`;
        throw this.#refuse(`${reason}, which is the limit`, this.#firstLine);
      }
    }
    if (!input.ended) return this.#startsLongJson() ? this.#conclude() : undefined;
    if (this.#doubtfulLine > 0) {
      const reason = `this board could be chess or draughts; say which with ${
        optionName(settings, "rules")
      }`;
      throw this.#refuse(reason, this.#doubtfulLine);
    }
    if (settings.from) this.#format ??= formatNamed(settings.from);
    else if (this.above.some(isDiagramRow)) this.#format ??= GRID_FORMAT;
    return this.#conclude();
  }

  /** A JSON document may be one line over the usual limit, so it is detected before that line ends. */
  #startsLongJson(): boolean {
    const input = this.#input;
    if (input.unfinished <= 2 * GLIMPSE_BYTES || this.#inComment) return false;
    this.line = input.textAt(skipBlanks(input.bytes, input.at), GLIMPSE_BYTES).trim();
    const isJson = this.#format
      ? this.#format === JSON_FORMAT
      : this.#candidates.includes(JSON_FORMAT) && JSON_FORMAT.claims(this) === true;
    return isJson && this.#settles(this.line) === true;
  }

  readonly next = (): string | undefined => {
    const input = this.#input;
    for (let at = input.at; at < input.end;) {
      at = input.lineAfter(at);
      if (at >= input.end) break;
      const text = input.textAt(skipBlanks(input.bytes, at), GLIMPSE_BYTES).trim();
      if (text !== "" && !isComment(text)) return text;
    }
    return input.ended ? "" : undefined;
  };

  /** Whether format and family are known after this line. `undefined` asks for more lines first. */
  #settles(line: string): boolean | undefined {
    const wasInComment = this.#inComment;
    this.line = line;
    if (!wasInComment && !this.settings.from && CONTEST_ROW.test(line)) {
      this.#format ??= GRID_FORMAT;
    }
    const isJson = !wasInComment && !this.#format && JSON_FORMAT.claims(this);
    if (isJson === undefined) return undefined;
    if (wasInComment || (line.startsWith("{") && !isJson && this.#format !== JSON_FORMAT)) {
      this.#inComment = !line.includes("}");
      if (this.#inComment) return false;
      this.line = line.slice(line.indexOf("}") + 1).trim();
    }
    for (const format of this.#format ? [] : this.#candidates) {
      const claims = format.claims(this);
      if (claims === undefined) {
        this.#inComment = wasInComment;
        return undefined;
      }
      if (!claims) continue;
      this.#format = format;
      break;
    }
    if (this.#format === undefined) {
      if (this.above.push(this.line) > 2 * LINES_REMEMBERED) this.above.splice(0, LINES_REMEMBERED);
      return false;
    }
    const shown = this.#format.familyOf(this.line, this.settings);
    if (shown === "either") this.#doubtfulLine ||= this.#input.line;
    else if (shown !== "unknown") this.#shown = shown;
    if (shown === undefined && this.#format === JSON_FORMAT) {
      const { at, mark, end } = this.#input;
      // The end of a long line is not waited for.
      return at >= end || at - mark > JSON_GLIMPSE_BYTES;
    }
    return shown !== undefined && shown !== "either";
  }

  #refuse(reason: string, line: number = this.#input.line): ParseError {
    return new ParseError(reason, { line, column: 1 });
  }

  #conclude(): Detected | undefined {
    const { settings } = this;
    const shown = this.#shown;
    const format = this.#format;
    if (format === undefined) return undefined;
    const family = settings.family ?? shown ?? "chess";
    if (shown && shown !== family) {
      throw this.#refuse(`this is ${shown}, not ${family}; ${familyAdvice(settings, shown)}`);
    }
    if (format === LINES_FORMAT && family === "draughts" && !settings.draughtsRules) {
      throw this.#refuse(rulesNeeded(settings));
    }
    this.#input.moveTo(this.#input.mark, this.#firstLine);
    return { format, family };
  }
}
