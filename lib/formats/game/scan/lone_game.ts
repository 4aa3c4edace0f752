import type { Family } from "../../../base/family.ts";
import { textOf } from "../../../base/text/bytes.ts";
import { Input } from "../../../base/text/input.ts";
import { GameText } from "./game_text.ts";
import { GameScanner } from "./scanner.ts";

function hasDigitOutsideComments(text: string): boolean {
  // An unclosed comment is matched and kept, so that the text behind it is searched only once.
  return /\d/.test(text.replace(/\{[^}]*\}?/g, (comment) => comment.endsWith("}") ? "" : comment));
}

/** Scans texts that are one game each, such as the cells of a table. */
export class LoneGameScanner {
  readonly #scanner: GameScanner;

  constructor(family: Family, keepsNotes: boolean) {
    const game = new GameText(new Input(), keepsNotes);
    this.#scanner = new GameScanner(game, family, {
      warnOnce: (reason) => game.doubt(reason),
      skipsTitle: () => false,
    });
  }

  /** The game is lent until the next call. Its text starts on `line`. */
  scan(bytes: Uint8Array, line: number = 1): GameText {
    const { game } = this.#scanner;
    const { input } = game;
    input.replace(bytes);
    input.moveTo(0, line);
    this.#scanner.startOver();
    while (this.#scanner.scan() && !this.#scanner.hasEnded);
    if (input.at < input.end && hasDigitOutsideComments(textOf(input.bytes, input.at, input.end))) {
      game.refuse("a second game starts here; give each a row of its own", input.at);
    }
    return game;
  }
}
