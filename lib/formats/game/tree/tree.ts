// A whole game as plain data. Lists that would be empty are left out.
import { requireText, requireWhole, wrongType } from "../../../base/arguments.ts";
import { LimitError } from "../../../base/errors.ts";
import { grouped, MAX_VARIATION_DEPTH } from "../../../base/limits.ts";
import { plainComment } from "./notes.ts";

/** What may follow a move, or stand before the first. */
export interface Notes {
  /** Numeric annotation glyphs: 1 for `!`, 5 for `!?`. */
  nags?: number[];
  /** Comments, with their white space made single spaces. */
  comments?: string[];
  /** Other lines from the position before the move. */
  variations?: Variation[];
}

/** A move, with its notes. */
export interface TreeMove extends Notes {
  /** Its text: SAN or PDN, or any form that `parseMove` reads. */
  move: string;
}

/** A line of moves. Its own notes stand before the first. */
export interface Variation extends Notes {
  /** Its moves, in order. */
  moves: TreeMove[];
  /** In PDN, a position that it is set up from. */
  fen?: string;
  /** Comments between its closing bracket and whatever comes next. */
  commentsAfter?: string[];
}

/** A kind of note that can be left out. `"clocks"` are a comment's `%` commands alone. */
export type NoteKind = "comments" | "variations" | "nags" | "clocks";

export const NOTE_KINDS: readonly NoteKind[] = ["comments", "variations", "nags", "clocks"];

/** Adds to a list of notes in place, or starts the list. */
export function appended<Item>(list: Item[] | undefined, item: Item): Item[] {
  if (list === undefined) return [item];
  list.push(item);
  return list;
}

export function addComments(notes: Notes, comments: readonly string[] = []): void {
  for (const comment of comments) notes.comments = appended(notes.comments, comment);
}

function withoutCommands(comments: string[]): string[] {
  return comments.flatMap((comment) => {
    const rest = comment.replace(/\[%\w[^[\]]*\]/g, " ");
    return rest === comment ? [comment] : plainComment(rest) || [];
  });
}

function hasContent({ moves, nags, comments, variations, commentsAfter, fen }: Variation): boolean {
  return [moves, nags, comments, variations, commentsAfter, fen].some((part) => part?.length);
}

/** Takes notes out of a line, in place. */
export function stripNotes(line: Variation, kinds: readonly NoteKind[]): void {
  function strip(comments: string[] | undefined): string[] | undefined {
    if (kinds.includes("comments")) return undefined;
    return comments && kinds.includes("clocks") ? withoutCommands(comments) : comments;
  }
  line.commentsAfter = strip(line.commentsAfter);
  for (const notes of [line, ...line.moves]) {
    if (notes.comments) notes.comments = strip(notes.comments);
    if (notes.nags && kinds.includes("nags")) notes.nags = undefined;
    if (notes.variations === undefined) continue;
    notes.variations = notes.variations.filter((variation) => {
      if (!kinds.includes("variations")) {
        stripNotes(variation, kinds);
        return hasContent(variation);
      }
      addComments(notes, strip(variation.commentsAfter));
      return false;
    });
  }
}

/** Cuts a line and its variations after so many plies, in place. */
export function cutLine(line: Variation, plies: number): void {
  line.moves.splice(plies);
  for (const variation of line.variations ?? []) cutLine(variation, plies);
  for (const [ply, { variations = [] }] of line.moves.entries()) {
    for (const variation of variations) cutLine(variation, plies - ply);
  }
}

export function requireShallow(depth: number): void {
  if (depth > MAX_VARIATION_DEPTH) {
    throw new LimitError(`variations may nest at most ${grouped(MAX_VARIATION_DEPTH)} deep`);
  }
}

/** A deep copy of a line that a user has built, with every part checked. */
export function copyOfLine(line: Variation, depth: number = 0): Variation {
  requireShallow(depth);
  if (!Array.isArray(line?.moves)) throw wrongType("a line with a list of moves", line);
  const notesOf = ({ nags, comments, variations }: Notes): Notes => ({
    nags: nags?.map((nag) => requireWhole("a NAG", nag, 999_999_999)),
    comments: comments?.map(requireText),
    variations: variations?.map((variation) => copyOfLine(variation, depth + 1)),
  });
  return {
    ...notesOf(line),
    moves: line.moves.map((node) => ({ move: requireText(node.move), ...notesOf(node) })),
    fen: line.fen,
    commentsAfter: line.commentsAfter?.map(requireText),
  };
}
