// Tells an input's format and game from its first lines, without consuming them.
import { ParseError } from "../board/errors.ts";
import { isBreak, skipBlanks } from "./bytes.ts";
import { classifyLine, isGoodRow } from "./grid/line.ts";
import { gameOfSymbols } from "./grid/symbols.ts";
import { type Format, type GameName, RULES_NEEDED } from "./options.ts";
import type { Reading } from "./reading.ts";
import * as shapes from "./shapes.ts";

export interface Detected {
  readonly format: Format;
  readonly game: GameName;
}

type Layout = "grid" | "fen" | "games";

/** So many lines may look like damaged rows and still be titles, of FENs or games below them. */
const MOST_DOUBTFUL_TITLES = 2;

/** Of such a line only the first FEN would be read. */
const JSON_ARRAY = /^\[\s*(?:\{|$|"[^"]*\/[^"]*",\s*"(?:[^"/]*\/){7})/;
const NOT_JSON_LINES =
  "this is a JSON array or document; make it one record a line, as jq -c '.[]' does";

const OTHER_GAME: Record<GameName, string> = {
  chess: "this is chess, not draughts; use the check command",
  draughts: "this is draughts, not chess; use the jumps command",
};

export class Detector {
  readonly #reading: Reading;
  #layout: Layout | undefined;
  /** The game that the input shows, which may not be the one asked for. */
  #shown: GameName | undefined;
  /** A FEN tag may open a game or a list, and a few moves may be a title. The next line tells. */
  #undecided: { layout: Layout; line: number } | undefined;
  #inComment = false;
  /** The line at the input's mark, where reading will start. */
  #firstLine = 1;
  /** The first row whose pieces are all B or b, which both games use. */
  #doubtfulLine = 0;
  #damagedRows = 0;

  constructor(reading: Reading) {
    this.#reading = reading;
    const { from } = reading.options;
    this.#layout = from === "pgn" || from === "pdn" ? "games" : from;
  }

  /** Looks at the lines that have come. Nothing means that more are needed, or that none will do. */
  detect(): Detected | undefined {
    const { input, options } = this.#reading;
    if (options.from && options.game) return this.#conclude();
    while (input.at < input.end) {
      const start = skipBlanks(input.bytes, input.at);
      const isBlank = isBreak(input.bytes[start]);
      if (!isBlank && this.#settles(input.textAt(start, shapes.SHAPE_BYTES).trim())) {
        return this.#conclude();
      }
      const isLeading = isBlank && input.mark === input.at;
      input.nextLine(start);
      if (isLeading) [input.mark, this.#firstLine] = [input.at, input.line];
    }
    if (!input.ended) return undefined;
    this.#layout ??= this.#undecided?.layout;
    if (this.#damagedRows > 0) this.#layout ??= "grid";
    if (this.#doubtfulLine > 0) {
      throw this.#refuse(
        "this board could be chess or draughts; say which with --rules",
        this.#doubtfulLine,
      );
    }
    this.#reading.skippedText = input.mark < input.end;
    return this.#layout && this.#conclude();
  }

  #settles(line: string): boolean {
    if (this.#inComment || /^\{(?!\s*")/.test(line)) {
      if (this.#layout === undefined && /^"\w+":/.test(line)) throw this.#refuse(NOT_JSON_LINES);
      this.#inComment = !line.includes("}");
      if (this.#inComment) return false;
      line = line.slice(line.indexOf("}") + 1).trim();
    }
    this.#layout ??= this.#layoutOf(line);
    switch (this.#layout) {
      case "grid":
        return this.#settlesGrid(line);
      case "fen":
        this.#shown ??= shapes.fenGame(line);
        return this.#shown !== undefined || shapes.isStartpos(line) || line.startsWith("{");
      case "games":
        return this.#settlesGames(line);
      default:
        return false;
    }
  }

  #layoutOf(line: string): Layout | undefined {
    if (this.#undecided) {
      return shapes.isComment(line) ? undefined : this.#layoutAfter(this.#undecided.layout, line);
    }
    if (shapes.isFenTag(line)) return this.#await("fen", shapes.fenGame(line));
    if (shapes.isTag(line)) return "games";
    if (JSON_ARRAY.test(line)) throw this.#refuse(NOT_JSON_LINES);
    if (/^\{\s*"/.test(line) || shapes.isStartpos(line)) return "fen";
    if (!shapes.isComment(line) || shapes.isCommentedRow(line)) {
      // A row of a table may hold moves beside its FEN, and a game may quote a FEN in a comment.
      if (shapes.isMovetext(line) && !shapes.fenGame(line.replace(/\{.*/, ""))) {
        return shapes.endsInResult(line)
          ? "games"
          : this.#await("games", shapes.firstMoveGame(line));
      }
      if (shapes.fenGame(line)) return "fen";
    }
    const row = classifyLine(line);
    if (row.kind !== "row") return undefined;
    return isGoodRow(row) || ++this.#damagedRows > MOST_DOUBTFUL_TITLES ? "grid" : undefined;
  }

  #await(layout: Layout, shown: GameName | undefined): undefined {
    this.#undecided = { layout, line: this.#reading.input.line };
    this.#shown = shown;
  }

  #layoutAfter(undecided: Layout, line: string): Layout {
    if (undecided === "fen") {
      const isList = shapes.isFenTag(line) || shapes.isStartpos(line) ||
        (!shapes.isTag(line) && !shapes.isMovetext(line) && shapes.fenGame(line));
      return isList ? "fen" : "games";
    }
    const next = classifyLine(line);
    if (
      next.kind !== "files" && !(next.kind === "row" && isGoodRow(next)) && !/^\+[-+]+$/.test(line)
    ) return "games";
    this.#shown = this.#undecided = undefined;
    return "grid";
  }

  #refuse(
    reason: string,
    line: number = this.#undecided?.line ?? this.#reading.input.line,
  ): ParseError {
    return new ParseError(reason, { line, column: 1 });
  }

  #settlesGrid(line: string): boolean {
    // With the game given, the other game's boards are refused one by one.
    if (this.#reading.options.game) return true;
    const row = classifyLine(line);
    if (row.kind !== "row") return false;
    this.#shown = gameOfSymbols(row.cells);
    if (this.#shown) return true;
    if (isGoodRow(row) && /b/i.test(row.cells.join(""))) {
      this.#doubtfulLine ||= this.#reading.input.line;
    }
    return false;
  }

  #settlesGames(line: string): boolean {
    if (shapes.isComment(line)) return false;
    const [, name, value] = /^\[\s*(\w+)\W*(.*)/.exec(line) ?? [];
    if (/^gametype$/i.test(name)) this.#shown ??= value.startsWith("0") ? "chess" : "draughts";
    else if (/^fen$/i.test(name)) this.#shown ??= shapes.fenGame(value);
    const rest = line.replace(/^(?:\[[^\]]*\]\s*)+/, "");
    if (this.#shown) return true;
    if (rest === "" || line.endsWith("]")) return false;
    this.#shown = shapes.firstMoveGame(rest);
    return true;
  }

  #conclude(): Detected {
    const { input, options } = this.#reading;
    const game = options.game ?? this.#shown ?? "chess";
    if (this.#shown && this.#shown !== game) throw this.#refuse(OTHER_GAME[this.#shown]);
    if (this.#layout === "fen" && game === "draughts" && !options.draughtsRules) {
      throw this.#refuse(RULES_NEEDED);
    }
    [input.at, input.line] = [input.mark, this.#firstLine];
    const gamesFormat = game === "chess" ? "pgn" : "pdn";
    return { game, format: this.#layout === "games" ? gamesFormat : this.#layout! };
  }
}
