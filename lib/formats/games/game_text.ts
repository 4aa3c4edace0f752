import { grouped, MAX_GAME_PLIES, MAX_GAME_TAGS } from "../../board/limits.ts";
import { textOf } from "../bytes.ts";
import type { Input } from "../input.ts";
import { Spans } from "./spans.ts";
import { isTagNamed, tagNameAndValue } from "./tags.ts";

/** One game's tags and main-line moves, as places in the input. The game starts at the mark. */
export class GameText {
  readonly tags: Spans = new Spans();
  readonly moves: Spans = new Spans();
  line = 0;
  length = 0;
  result: string | null = null;
  /** The first thing wrong with its syntax. */
  fault: { reason: string; line: number; offset: number } | undefined;
  readonly #input: Input;
  /** The names of the first tags, as far as `hasTag` has needed them. */
  #names: string[] = [];

  constructor(input: Input) {
    this.#input = input;
  }

  get isEmpty(): boolean {
    return this.tags.count === 0 && this.moves.count === 0 && this.fault === undefined;
  }

  /** Starts over at `at`. */
  restart(at: number): void {
    this.#input.mark = at;
    this.line = this.#input.line;
    this.tags.count = this.moves.count = this.length = 0;
    if (this.#names.length > 0) this.#names = [];
    this.result = null;
    this.fault = undefined;
  }

  refuse(reason: string, at: number, line: number = this.#input.line): void {
    this.fault ??= { reason, line, offset: at - this.#input.mark };
  }

  addTag(start: number, end: number): void {
    const { mark, line } = this.#input;
    if (this.tags.count < MAX_GAME_TAGS) this.tags.add(start - mark, end - mark, line);
    else this.refuse(`a game may have at most ${grouped(MAX_GAME_TAGS)} tags`, start);
  }

  addMove(start: number, end: number): void {
    const { mark, line } = this.#input;
    if (this.moves.count < MAX_GAME_PLIES) this.moves.add(start - mark, end - mark, line);
    else this.refuse(`a game may have at most ${grouped(MAX_GAME_PLIES)} plies`, start);
  }

  moveStart(move: number): number {
    return this.#input.mark + this.moves.start(move);
  }

  moveEnd(move: number): number {
    return this.#input.mark + this.moves.end(move);
  }

  moveText(move: number): string {
    return textOf(this.#input.bytes, this.moveStart(move), this.moveEnd(move));
  }

  tagStart(tag: number): number {
    return this.#input.mark + this.tags.start(tag);
  }

  /** The number of the first tag with this lower-case name, or -1. */
  findTag(name: string): number {
    for (let tag = 0; tag < this.tags.count; tag++) {
      if (isTagNamed(this.#input.bytes, this.tagStart(tag), name)) return tag;
    }
    return -1;
  }

  isClosedTag(tag: number): boolean {
    return /["”\]]$/.test(
      textOf(this.#input.bytes, this.tagStart(tag), this.#input.mark + this.tags.end(tag))
        .trimEnd(),
    );
  }

  hasTag(name: string): boolean {
    while (this.#names.length < this.tags.count) this.#names.push(this.tag(this.#names.length)[0]);
    return this.#names.includes(name);
  }

  tag(tag: number): [name: string, value: string] {
    const { bytes, mark } = this.#input;
    return tagNameAndValue(bytes, this.tagStart(tag), mark + this.tags.end(tag));
  }
}
