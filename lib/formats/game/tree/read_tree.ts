// Builds a game's tree from its scanned text.
import {
  COMMENT,
  type GameText,
  NAG,
  SET_UP,
  VARIATION_END,
  VARIATION_START,
  WORD,
} from "../scan/game_text.ts";
import { kindOfNoteWord } from "../scan/words.ts";
import { forNotesAt, nagOfGlyph, plainComment, splitSuffixes } from "./notes.ts";
import { appended, type Notes, type TreeMove, type Variation } from "./tree.ts";

class TreeBuilder {
  readonly root: Variation = { moves: [] };
  readonly #open: Variation[] = [this.root];
  /** The variation that has just closed, until the next move. */
  #closed: Variation | undefined;

  get #line(): Variation {
    return this.#open[this.#open.length - 1];
  }

  get #notes(): Notes {
    return this.#line.moves.at(-1) ?? this.#line;
  }

  addMove(move: string, glyphs: string[]): void {
    const line = this.#line;
    const node: TreeMove = { move };
    if (line.moves.push(node) === 1 && line.variations) {
      // A variation before the line's first move is an alternative to that move.
      node.variations = line.variations;
      delete line.variations;
    }
    this.#closed = undefined;
    for (const glyph of glyphs) this.#addGlyph(glyph);
  }

  #addGlyph(glyph: string): void {
    const nag = nagOfGlyph(glyph);
    if (nag === undefined) this.#addComment(glyph);
    else this.#notes.nags = appended(this.#notes.nags, nag);
  }

  #addComment(text: string): void {
    const comment = plainComment(text);
    if (this.#closed) this.#closed.commentsAfter = appended(this.#closed.commentsAfter, comment);
    else this.#notes.comments = appended(this.#notes.comments, comment);
  }

  addNote(kind: number, text: string): void {
    const line = this.#line;
    if (kind === COMMENT) this.#addComment(text);
    else if (kind === NAG && /^\$\d{1,9}$/.test(text)) {
      this.#notes.nags = appended(this.#notes.nags, Number(text.slice(1)));
    } else if (kind === VARIATION_START) {
      const variation: Variation = { moves: [] };
      this.#notes.variations = appended(this.#notes.variations, variation);
      this.#open.push(variation);
      this.#closed = undefined;
    } else if (kind === VARIATION_END) this.#closed = this.#open.pop();
    else if (kind === SET_UP && line.moves.length === 0 && line.fen === undefined) {
      line.fen = text.replace(/^\/\s*FEN\s*"?/i, "").replace(/"?(?<!\s)\s*\/$/, "");
    } else {
      const word = kindOfNoteWord(text);
      if (word === "comment") this.#addComment(text);
      else if (word === "glyph") this.#addGlyph(text);
      else if (word === "move") this.addMove(...splitSuffixes(text));
    }
  }
}

/** The main line has `plies` moves, with the names that `moveName` gives. Variations are as they were written. */
export function readTree(
  game: GameText,
  plies: number,
  moveName: (ply: number) => string,
): Variation {
  const builder = new TreeBuilder();
  const { moves, notes } = game;
  let note = 0;
  const addNotesBefore = (offset: number): void => {
    for (; note < notes.count && notes.start(note) < offset; note++) {
      builder.addNote(notes.kind(note), game.noteText(note));
    }
  };
  for (let move = 0; move < plies; move++) {
    addNotesBefore(moves.start(move));
    builder.addMove(moveName(move + 1), splitSuffixes(game.moveText(move))[1]);
  }
  addNotesBefore(plies < moves.count ? moves.start(plies) : Infinity);
  return builder.root;
}

/** The line at hand alone, with its comments and NAGs, and with no variations. */
export function readLine(
  game: GameText,
  plies: number,
  moveName: (ply: number) => string,
): Variation {
  const builder = new TreeBuilder();
  const { moves, notes } = game;
  for (let ply = 0; ply <= plies; ply++) {
    const own: number[] = [];
    forNotesAt(game, ply, (kind, note) => {
      if (kind !== WORD || kindOfNoteWord(game.noteText(note)) !== "move") own.push(note);
    });
    // A comment that opens a variation stays before its move.
    const leads = (note: number): boolean =>
      ply > 0 && notes.kind(note) === COMMENT && notes.start(note) < moves.start(ply - 1);
    for (const note of own.filter(leads)) builder.addNote(COMMENT, game.noteText(note));
    if (ply > 0) builder.addMove(moveName(ply), splitSuffixes(game.moveText(ply - 1))[1]);
    for (const note of own) {
      if (!leads(note)) builder.addNote(notes.kind(note), game.noteText(note));
    }
  }
  return builder.root;
}

/** The lines in place of the move that leads to a ply, as they are written, the nested ones last. */
export function alternativesAt(game: GameText, ply: number): Variation[] {
  const { moves, notes } = game;
  const builder = new TreeBuilder();
  builder.addMove("", []);
  const end = game.notesTo(ply);
  const first = notes.firstFrom(moves.end(ply - 1));
  for (let note = first, depth = 0; note < notes.count && notes.start(note) < end; note++) {
    const kind = notes.kind(note);
    if (kind === VARIATION_START) depth++;
    if (depth > 0) builder.addNote(kind, game.noteText(note));
    if (kind === VARIATION_END) depth--;
  }
  const lines = builder.root.moves[0].variations ?? [];
  // The loop also reaches the lines that it adds.
  for (const line of lines) {
    for (const nested of line.moves[0]?.variations ?? []) lines.push(nested);
  }
  return lines;
}
