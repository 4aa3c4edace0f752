// The fast path for clocks and scores as Lichess writes them. It reads a game's bytes once, and
// leaves a game with anything else in a comment to the general readers.

import type { Score } from "../../../base/score.ts";
import { DIGIT_0, SPACE } from "../../../base/text/ascii.ts";
import { isDigit } from "../../../base/text/bytes.ts";
import { COMMENT, type GameText } from "../scan/game_text.ts";

/** A game's clocks and scores, by ply. */
export interface PlainCommands {
  readonly clocks: readonly (number | undefined)[];
  readonly scores: readonly (Score | undefined)[];
}

/** More digits could round otherwise than `Number` does. */
const MOST_DIGITS = 6;

class CommandReader implements PlainCommands {
  readonly clocks: (number | undefined)[] = [];
  readonly scores: (Score | undefined)[] = [];
  readonly #bytes: Uint8Array;
  #at = 0;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
  }

  /** Says whether a comment holds nothing but such commands. */
  readComment(start: number, end: number, ply: number): boolean {
    const bytes = this.#bytes;
    for (this.#at = start;;) {
      while (this.#at < end && bytes[this.#at] <= SPACE) this.#at++;
      if (this.#at >= end) return true;
      const isRead = this.#accept("[%clk ")
        ? this.#readClock(ply)
        : this.#accept("[%eval ") && this.#readScore(ply);
      if (!isRead || !this.#accept("]")) return false;
    }
  }

  #accept(text: string): boolean {
    for (let at = 0; at < text.length; at++) {
      if (this.#bytes[this.#at + at] !== text.charCodeAt(at)) return false;
    }
    this.#at += text.length;
    return true;
  }

  /** NaN where there is no number. */
  #whole(): number {
    const bytes = this.#bytes;
    const start = this.#at;
    let at = start;
    let number = 0;
    while (isDigit(bytes[at])) number = 10 * number + bytes[at++] - DIGIT_0;
    this.#at = at;
    return at > start && at - start <= MOST_DIGITS ? number : NaN;
  }

  #decimal(): number {
    const whole = this.#whole();
    if (!this.#accept(".")) return whole;
    const start = this.#at;
    const fraction = this.#whole();
    const scale = 10 ** (this.#at - start);
    return (whole * scale + fraction) / scale;
  }

  #readClock(ply: number): boolean {
    const hours = this.#whole();
    const minutes = this.#accept(":") ? this.#whole() : NaN;
    const seconds = 3600 * hours + 60 * minutes + (this.#accept(":") ? this.#decimal() : NaN);
    while (this.clocks.length <= ply) this.clocks.push(undefined);
    this.clocks[ply] ??= seconds;
    return !Number.isNaN(seconds);
  }

  #readScore(ply: number): boolean {
    const isMate = this.#accept("#");
    const sign = this.#accept("-") ? -1 : 1;
    // Adding 0 turns -0 into 0.
    const value = sign * (isMate ? this.#whole() : this.#decimal()) + 0;
    while (this.scores.length <= ply) this.scores.push(undefined);
    this.scores[ply] ??= isMate ? { mate: value } : { pawns: value };
    return !Number.isNaN(value);
  }
}

/** Nothing for a game with variations, or with other words in a comment. */
export function plainCommandsOf(game: GameText): PlainCommands | undefined {
  const { notes, moves, input: { bytes, mark } } = game;
  if (game.hasVariations) return undefined;
  const reader = new CommandReader(bytes);
  for (let note = 0, ply = 0; note < notes.count; note++) {
    const start = notes.start(note);
    while (ply < moves.count && moves.start(ply) < start) ply++;
    if (notes.kind(note) !== COMMENT) continue;
    if (!reader.readComment(mark + start, mark + notes.end(note), ply)) return undefined;
  }
  return reader;
}
