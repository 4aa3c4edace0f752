// The scanner's result for one game. It holds offsets into the input, and decodes text only on demand.
import type { Location } from "../../../base/errors.ts";
import { grouped, MAX_GAME_DOUBTS, MAX_GAME_PLIES, MAX_GAME_TAGS } from "../../../base/limits.ts";
import { textOf } from "../../../base/text/bytes.ts";
import { GameFault } from "../../../base/text/fault.ts";
import type { Input } from "../../../base/text/input.ts";
import { type FieldName, FOREIGN_STAMP } from "./field_name.ts";
import { Spans } from "./spans.ts";
import { isTagNamed, plainTagValue, tagNameAndValue } from "./tags.ts";
import { joinHops, mayBeHop } from "./words.ts";

/** The kinds of note. A word is an assessment, or anything within a variation. */
export const COMMENT = 0;
export const NAG = 1;
export const WORD = 2;
export const VARIATION_START = 3;
export const VARIATION_END = 4;
export const SET_UP = 5;

/** A place in a game's text. Its offset counts from the input's mark. */
export interface Place {
  readonly offset: number;
  readonly line: number;
}

/** Far from any real drift, and still a small integer to V8. */
const NO_DRIFT = -0x20000000;

/** One game's tags, main-line moves and notes, as places in the input. It starts at the mark. */
export class GameText {
  readonly input: Input;
  /** Each span's kind is the `nameStamp` of the tag's name. */
  readonly tags: Spans = new Spans();
  /** Each span's kind is the move's parsed shape if the scanner has parsed it, or else 0. */
  readonly moves: Spans = new Spans();
  /** Empty unless notes are kept. */
  readonly notes: Spans = new Spans();
  /**
   * In draughts, each move that stands alone in brackets, as players write Black's. Its kind is the
   * number of main-line moves before it.
   */
  readonly asides: Spans = new Spans();
  readonly keepsNotes: boolean;
  line = 0;
  length = 0;
  result: string | null = null;
  /** The first thing wrong with its syntax. */
  fault: { reason: string; line: number; offset: number } | undefined;
  /** What was read, but perhaps not as it was meant. */
  doubts: { reason: string; line: number; isOnce: boolean }[] = [];
  /** The move that the last move number stands before, or -1. */
  numberedMove = -1;
  /** The number before its first move, or 0. */
  firstNumber = 0;
  /** Whether its tags have ruled it out, so that most of its moves are passed over unnoted. */
  isRuledOut = false;
  /** How many open in the main line. */
  variationCount = 0;
  /** While `moves` holds a variation: for each ply, the offsets from and to which its notes lie. */
  noteRanges: number[] | undefined;
  /** For a game in a cell: the place in the outer input that stands for all places within. */
  outerPlace: (() => Location) | undefined;
  /** Twice the last move number minus the plies before it. A change of over 1 shows that numbers jump. */
  #drift = NO_DRIFT;
  /** The first `#named` tags by name. They are decoded only when `writtenTag` needs them. */
  readonly #names = new Map<string, string>();
  #named = 0;
  /**
   * The whole text of each capture that is written hop by hop, by its offset. Its span is that of the
   * first hop, so that the notes between hops belong to it.
   */
  #captures: Map<number, string> | undefined;
  /** The main line's joined hops and asides since `#drift` was set. Each may be numbered as a ply. */
  #hops = 0;

  constructor(input: Input, keepsNotes: boolean) {
    this.input = input;
    this.keepsNotes = keepsNotes;
  }

  get isEmpty(): boolean {
    return this.tags.count === 0 && this.moves.count === 0 && this.fault === undefined;
  }

  get hasVariations(): boolean {
    return this.variationCount > 0;
  }

  /** Whether it has neither tags nor move numbers, so that nothing says where it starts. */
  get isBare(): boolean {
    return this.tags.count === 0 && this.numberedMove < 0;
  }

  /** Starts over at `at`. */
  restart(at: number): void {
    this.input.setMark(at);
    this.line = this.input.line;
    this.tags.count = 0;
    this.moves.count = 0;
    this.notes.count = 0;
    this.length = 0;
    if (this.#named > 0) this.#names.clear();
    this.#named = 0;
    if (this.doubts.length > 0) this.doubts = [];
    this.result = null;
    this.fault = undefined;
    this.numberedMove = -1;
    this.firstNumber = 0;
    this.isRuledOut = false;
    this.variationCount = 0;
    this.asides.count = 0;
    this.#drift = NO_DRIFT;
    this.#captures = undefined;
  }

  placeOf(at: number): Place {
    return { offset: at - this.input.mark, line: this.input.line };
  }

  refuse(reason: string, at: number, line: number = this.input.line): void {
    this.fault ??= { reason, line, offset: at - this.input.mark };
  }

  doubt(reason: string, line: number = this.input.line): void {
    if (this.doubts.length < MAX_GAME_DOUBTS) this.doubts.push({ reason, line, isOnce: false });
  }

  /** Adds a warning that is shown once an input, since it is likely to hold for every game. */
  doubtOnce(reason: string, line: number): void {
    this.doubts.push({ reason, line, isOnce: true });
  }

  /** The error for something wrong at `at`, which is on the given line or one after it. */
  faultAt(reason: string, at: number, line: number): GameFault {
    const place = this.outerPlace?.() ?? { line, column: this.input.columnOf(at, line) };
    return new GameFault(reason, place.line, place.column);
  }

  requireSound(): void {
    const { fault } = this;
    if (fault) throw this.faultAt(fault.reason, this.input.mark + fault.offset, fault.line);
  }

  addTag(start: number, end: number, stamp: number): void {
    const { mark, line } = this.input;
    if (this.tags.count < MAX_GAME_TAGS) this.tags.add(start - mark, end - mark, line, stamp);
    else this.refuse(`a game may have at most ${grouped(MAX_GAME_TAGS)} tags`, start);
  }

  addMove(start: number, end: number, shape: number = 0): void {
    const { mark, line } = this.input;
    if (this.moves.count < MAX_GAME_PLIES) this.moves.add(start - mark, end - mark, line, shape);
    else this.refuse(`a game may have at most ${grouped(MAX_GAME_PLIES)} plies`, start);
  }

  /** Joins a draughts word to the move or note at `span`, if it is that capture's next hop. */
  joinHop(spans: Spans, span: number, start: number, end: number): boolean {
    const { bytes, mark } = this.input;
    if (span < 0) return false;
    const isJoined = this.#captures?.has(spans.start(span));
    if (!isJoined && !mayBeHop(bytes, mark + spans.end(span), start)) return false;
    const capture = joinHops(this.#wordOf(spans, span), textOf(bytes, start, end));
    if (capture === undefined) return false;
    this.#captures ??= new Map();
    this.#captures.set(spans.start(span), capture);
    if (spans === this.moves) {
      this.#hops++;
      this.numberedMove = Math.min(this.numberedMove, span);
    }
    return true;
  }

  addAside(start: number, end: number): void {
    const { mark, line } = this.input;
    if (this.moves.count + this.asides.count >= MAX_GAME_PLIES) return;
    this.asides.add(start - mark, end - mark, line, this.moves.count);
    this.#hops++;
  }

  asideText(aside: number): string {
    return this.#textOf(this.asides, aside);
  }

  /** Makes these asides, which are in order, moves of the main line. */
  takeAsides(taken: readonly number[]): void {
    const { asides, moves, notes } = this;
    const starts = new Set(taken.map((aside) => asides.start(aside)));
    const all = [...moves.list(), ...asides.list().filter(([start]) => starts.has(start))];
    moves.count = 0;
    for (const [start, end, line] of all.sort(([one], [other]) => one - other)) {
      moves.add(start, end, line, 0);
    }
    // Each one's brackets are the notes next to its word.
    const old = notes.list();
    notes.count = 0;
    for (const [at, note] of old.entries()) {
      if (![at - 1, at, at + 1].some((near) => starts.has(old[near]?.[0]))) notes.add(...note);
    }
    this.variationCount -= taken.length;
    asides.count = 0;
  }

  addNote(kind: number, start: number, end: number): void {
    const { mark, line } = this.input;
    if (this.keepsNotes) this.notes.add(start - mark, end - mark, line, kind);
  }

  addNumber(number: number): void {
    this.numberedMove = this.moves.count;
    const drift = 2 * number - this.numberedMove;
    if (Math.abs(drift - this.#drift) > 1) this.#restartNumbers(number, drift);
  }

  #restartNumbers(number: number, drift: number): void {
    if (this.moves.count === 0) this.firstNumber = number;
    if (this.#hops > 0 && Math.abs(drift - this.#hops - this.#drift) <= 1) return;
    this.#hops = 0;
    if (this.#drift !== NO_DRIFT && !this.isRuledOut) {
      this.doubt(`the move numbers jump to ${number}; if moves are missing, the answer is wrong`);
    }
    this.#drift = drift;
  }

  #textOf(spans: Spans, span: number): string {
    const { bytes, mark } = this.input;
    return textOf(bytes, mark + spans.start(span), mark + spans.end(span));
  }

  #wordOf(spans: Spans, span: number): string {
    return this.#captures?.get(spans.start(span)) ?? this.#textOf(spans, span);
  }

  copyOfText(): Uint8Array {
    const { bytes, mark } = this.input;
    return bytes.slice(mark, mark + this.length);
  }

  moveStart(move: number): number {
    return this.input.mark + this.moves.start(move);
  }

  moveEnd(move: number): number {
    return this.input.mark + this.moves.end(move);
  }

  /** The offset from which the notes of the move that leads to a ply lie. Ply 0 has those before the first. */
  notesFrom(ply: number): number {
    return this.noteRanges?.[2 * ply] ?? (ply === 0 ? 0 : this.moves.end(ply - 1));
  }

  notesTo(ply: number): number {
    return this.noteRanges?.[2 * ply + 1] ??
      (ply < this.moves.count ? this.moves.start(ply) : Infinity);
  }

  moveText(move: number): string {
    return this.#wordOf(this.moves, move);
  }

  noteText(note: number): string {
    return this.#wordOf(this.notes, note);
  }

  tagStart(tag: number): number {
    return this.input.mark + this.tags.start(tag);
  }

  /** The number of the first tag with this name, or -1. */
  findTag({ lowerCase, stamp }: FieldName): number {
    const { tags } = this;
    for (let tag = 0; tag < tags.count; tag++) {
      if (tags.kind(tag) !== stamp) continue;
      if (isTagNamed(this.input.bytes, this.tagStart(tag), lowerCase)) return tag;
      if (stamp === FOREIGN_STAMP && this.tag(tag)[0].toLowerCase() === lowerCase) return tag;
    }
    return -1;
  }

  tagValue(name: FieldName): string | undefined {
    const tag = this.findTag(name);
    return tag < 0 ? undefined : this.valueAt(tag);
  }

  /** The result behind its moves. */
  ending(): string | null {
    return this.result;
  }

  isClosedTag(tag: number): boolean {
    return /["”\]]$/.test(this.#textOf(this.tags, tag).trimEnd());
  }

  /** The value of the last tag whose name is spelled just so. */
  writtenTag(name: string): string | undefined {
    while (this.#named < this.tags.count) this.#names.set(...this.tag(this.#named++));
    return this.#names.get(name);
  }

  valueAt(tag: number): string {
    const { bytes, mark } = this.input;
    return plainTagValue(bytes, this.tagStart(tag), mark + this.tags.end(tag)) ?? this.tag(tag)[1];
  }

  tag(tag: number): [name: string, value: string] {
    return tagNameAndValue(this.#textOf(this.tags, tag));
  }

  allTags(): [name: string, value: string][] {
    const { tags, input: { bytes, mark } } = this;
    if (tags.count === 0) return [];
    // One call into the decoder serves all the tags, if offsets in its text are those of the bytes.
    const text = textOf(bytes, mark, mark + tags.end(tags.count - 1));
    const isAscii = !/[^\0-~]/.test(text);
    const all: [string, string][] = [];
    for (let tag = 0; tag < tags.count; tag++) {
      const pair = isAscii ? text.slice(tags.start(tag), tags.end(tag)) : this.#textOf(tags, tag);
      all.push(tagNameAndValue(pair));
    }
    return all;
  }
}
