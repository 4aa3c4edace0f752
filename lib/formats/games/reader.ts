// Files of games. PGN and PDN share everything but their moves.
import { RuleError } from "../../board/errors.ts";
import { quoted } from "../../board/printable.ts";
import { Fault } from "../fault.ts";
import type { FormatReader, GameDetails, Reading } from "../reading.ts";
import type { GameText } from "./game_text.ts";
import { GameScanner } from "./scanner.ts";

/** Plays through the games of one format. */
export interface Replay {
  /** Takes the rules from the tag that names them. `tag` is -1 where there is none. */
  setRules(game: GameText, tag: number): void;
  /** Sets up the position of a FEN tag, or the opening position for -1. */
  setUp(game: GameText, tag: number): void;
  /** Plays a move. A `RuleError` is worded to follow the move's text. */
  play(game: GameText, move: number): void;
  /** The move played last, in standard notation. */
  lastMove(): string;
  /** Hands the position to the sink. */
  emit(): void;
  /** The lower-case name of the tag that names the rules. */
  readonly rulesTag: string;
}

export class GameReader implements FormatReader, GameDetails {
  readonly #reading: Reading;
  readonly #replay: Replay;
  readonly #scanner: GameScanner;
  ply = 0;
  /** The line of the tag or move at hand. */
  #line = 0;

  constructor(reading: Reading, replay: Replay) {
    this.#reading = reading;
    this.#replay = replay;
    this.#scanner = new GameScanner(reading, reading.format === "pdn");
    reading.game = this;
  }

  drain(): void {
    const reading = this.#reading, { input } = reading, { game } = this.#scanner;
    while (this.#scanner.scan()) {
      if (game.isEmpty) continue;
      input.requireShortRecord(input.mark + game.length);
      reading.beginRecord(game.line);
      try {
        this.#playThrough(game);
        reading.endRecord(input.mark + game.length);
      } catch (error) {
        if (error instanceof Fault) error.message = `game ${reading.index}: ${error.message}`;
        reading.fail(error, this.#line);
      }
    }
  }

  #playThrough(game: GameText): void {
    const replay = this.#replay, { options: { plies }, input } = this.#reading;
    if (game.fault) {
      this.#line = game.fault.line;
      throw new Fault(game.fault.reason, input.mark + game.fault.offset);
    }
    replay.setRules(game, this.#turnTo(game, replay.rulesTag));
    replay.setUp(game, this.#turnToFen(game));
    this.ply = 0;
    if (plies === "all") replay.emit();
    while (this.ply < game.moves.count) {
      this.#play(game, this.ply++);
      if (plies !== "last") replay.emit();
    }
    if (plies === "last") replay.emit();
  }

  #turnTo(game: GameText, tagName: string): number {
    const tag = game.findTag(tagName);
    this.#line = tag < 0 ? game.line : game.tags.line(tag);
    return tag;
  }

  /** The FEN tag, or -1 where the game starts from the opening position. */
  #turnToFen(game: GameText): number {
    const tag = this.#turnTo(game, "fen");
    if (tag >= 0 && game.tag(tag)[1] !== "") {
      if (game.isClosedTag(tag)) return tag;
      throw new Fault("the FEN tag does not end on its line", game.tagStart(tag));
    }
    // With moves, a wrong start soon shows. Without, the opening position would be the answer.
    const setUp = game.moves.count === 0 ? this.#turnTo(game, "setup") : -1;
    if (setUp < 0 || /^0?$/.test(game.tag(setUp)[1])) return -1;
    throw new Fault("there is a SetUp tag, but no FEN tag", game.tagStart(setUp));
  }

  #play(game: GameText, move: number): void {
    this.#line = game.moves.line(move);
    try {
      this.#replay.play(game, move);
    } catch (error) {
      if (!(error instanceof RuleError)) throw error;
      throw new Fault(
        `${quoted(game.moveText(move))} at ply ${move + 1} ${error.message}`,
        game.moveStart(move),
      );
    }
  }

  lastMove(): string {
    return this.#replay.lastMove();
  }

  tags(): Record<string, string> {
    const { game } = this.#scanner;
    return Object.fromEntries(Array.from({ length: game.tags.count }, (_, tag) => game.tag(tag)));
  }

  result(): string | null {
    return this.#scanner.game.result;
  }
}
