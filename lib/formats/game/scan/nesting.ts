import { grouped, MAX_VARIATION_DEPTH } from "../../../base/limits.ts";
import { CLOSE_PAREN } from "../../../base/text/ascii.ts";
import { skipBlanks } from "../../../base/text/bytes.ts";
import { type GameText, type Place, VARIATION_END, VARIATION_START, WORD } from "./game_text.ts";

/** How deep in variations a game's text is. */
export class Nesting {
  depth = 0;
  readonly #game: GameText;
  #outermost: Place = { offset: 0, line: 0 };
  /** For each open variation, the note of its last word, or -1. */
  readonly #lastWords: number[] = [];

  constructor(game: GameText) {
    this.#game = game;
  }

  open(at: number): void {
    const game = this.#game;
    if (this.depth++ === 0) {
      this.#outermost = game.placeOf(at);
      game.variationCount++;
    }
    if (this.depth > MAX_VARIATION_DEPTH) {
      game.refuse(`variations may nest at most ${grouped(MAX_VARIATION_DEPTH)} deep`, at);
    } else this.#lastWords[this.depth] = -1;

    game.addNote(VARIATION_START, at, at + 1);
  }

  /** Whether a word is all that its brackets hold, and they stand in the main line. */
  isAlone(start: number, end: number): boolean {
    const { bytes, mark } = this.#game.input;
    return this.depth === 1 && skipBlanks(bytes, mark + this.#outermost.offset + 1) === start &&
      bytes[skipBlanks(bytes, end)] === CLOSE_PAREN;
  }

  /** Notes a word within a draughts variation, or joins it to the capture that it goes on with. */
  addDraughtsWord(start: number, end: number): void {
    const game = this.#game;
    if (this.depth > MAX_VARIATION_DEPTH) return;
    if (game.joinHop(game.notes, this.#lastWords[this.depth], start, end)) return;
    this.#lastWords[this.depth] = game.notes.count;
    game.addNote(WORD, start, end);
  }

  close(at: number): void {
    if (this.depth === 0) return this.#game.doubt('a ")" closes no variation, and is skipped');
    this.depth--;
    this.#game.addNote(VARIATION_END, at, at + 1);
  }

  /** Refuses a game that ends within a variation. */
  requireClosed(): void {
    if (this.depth === 0) return;
    const { offset, line } = this.#outermost;
    this.#game.refuse('this "(" is never closed', this.#game.input.mark + offset, line);
  }
}
