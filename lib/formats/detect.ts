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

const OTHER_GAME: Record<GameName, string> = {
  chess: "this is chess, not draughts; use the check command",
  draughts: "this is draughts, not chess; use the jumps command",
};

export class Detector {
  readonly #reading: Reading;
  #layout: Layout | undefined;
  /** The game that the input shows, which may not be the one asked for. */
  #shown: GameName | undefined;
  /** A FEN tag may open a game or a list. The next line tells which. */
  #afterFenTag = false;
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
    if (this.#afterFenTag) this.#layout = "fen";
    if (this.#damagedRows > 0) this.#layout ??= "grid";
    if (this.#doubtfulLine > 0) {
      throw new ParseError("this board could be chess or draughts; say which with --rules", {
        line: this.#doubtfulLine,
        column: 1,
      });
    }
    this.#reading.skippedText = input.mark < input.end;
    return this.#layout && this.#conclude();
  }

  #settles(line: string): boolean {
    if (this.#inComment || /^\{(?!\s*")/.test(line)) {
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
    if (this.#afterFenTag) {
      if (shapes.isComment(line)) return undefined;
      this.#afterFenTag = false;
      const isList = shapes.isFenTag(line) || shapes.isStartpos(line) ||
        (!shapes.isTag(line) && !shapes.isMovetext(line) && shapes.fenGame(line));
      return isList ? "fen" : "games";
    }
    if (shapes.isFenTag(line)) {
      this.#afterFenTag = true;
      this.#shown = shapes.fenGame(line);
      return undefined;
    }
    if (shapes.isTag(line)) return "games";
    if (/^\[\s*(?:\{|$)/.test(line)) {
      const reason = "this is a JSON array; make it one record a line, as jq -c '.[]' does";
      throw new ParseError(reason, { line: this.#reading.input.line, column: 1 });
    }
    if (!shapes.isComment(line)) {
      if (/^\{\s*"/.test(line) || shapes.isStartpos(line)) return "fen";
      // A row of a table may hold moves beside its FEN, and a game may quote a FEN in a comment.
      if (shapes.fenGame(line.replace(/\{.*/, ""))) return "fen";
      if (shapes.isMovetext(line)) return "games";
    }
    const row = classifyLine(line);
    if (row.kind !== "row") return undefined;
    return isGoodRow(row) || ++this.#damagedRows > MOST_DOUBTFUL_TITLES ? "grid" : undefined;
  }

  #settlesGrid(line: string): boolean {
    // With the game given, the other game's boards are refused one by one.
    if (this.#reading.options.game) return true;
    const row = classifyLine(line);
    if (row.kind !== "row") return false;
    this.#shown = gameOfSymbols(row.cells);
    if (this.#shown) return true;
    if (/b/i.test(row.cells.join(""))) this.#doubtfulLine ||= this.#reading.input.line;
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
    const place = { line: this.#afterFenTag ? this.#firstLine : input.line, column: 1 };
    if (this.#shown && this.#shown !== game) throw new ParseError(OTHER_GAME[this.#shown], place);
    if (this.#layout === "fen" && game === "draughts" && !options.draughtsRules) {
      throw new ParseError(RULES_NEEDED, place);
    }
    [input.at, input.line] = [input.mark, this.#firstLine];
    const gamesFormat = game === "chess" ? "pgn" : "pdn";
    return { game, format: this.#layout === "games" ? gamesFormat : this.#layout! };
  }
}
