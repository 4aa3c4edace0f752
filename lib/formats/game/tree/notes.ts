// What comments, NAGs and assessments say.
import { textOf } from "../../../base/text/bytes.ts";
import { plainMoveText } from "../../notation/typeset.ts";
import {
  COMMENT,
  type GameText,
  NAG,
  VARIATION_END,
  VARIATION_START,
  WORD,
} from "../scan/game_text.ts";

/** The assessments that each NAG stands for, by the PGN standard's table and ChessBase's additions to it. */
const GLYPHS: Readonly<Record<number, string>> = {
  1: "!",
  2: "?",
  3: "!! ‼",
  4: "?? ⁇",
  5: "!? ⁉",
  6: "?! ⁈",
  7: "□ *",
  10: "=",
  13: "∞",
  14: "+= +/= ⩲",
  15: "=+ =/+ ⩱",
  16: "+/- ±",
  17: "-/+ ∓",
  18: "+-",
  19: "-+",
  32: "○",
  36: "↑",
  40: "→",
  132: "⇆",
  136: "⊕",
  140: "∆",
  146: "TN",
};
let nagsByGlyph: ReadonlyMap<string, number> | undefined;

/** An assessment at the end of a move, after any check sign that is not part of it. */
const SUFFIX =
  /(?<=[\dOQRBN][+#]{0,2}?)(?:[!?‼⁇⁉⁈*]+|\+-|-\+|[-+=]\/?[-+=](?<!\+\+)|[=±∓∞⩲⩱□])(?=[+#]*$|[-+=±∓∞⩲⩱])/g;

export function nagOfGlyph(glyph: string): number | undefined {
  nagsByGlyph ??= new Map(
    Object.entries(GLYPHS).flatMap(([nag, all]) => all.split(" ").map((one) => [one, Number(nag)])),
  );
  return nagsByGlyph.get(plainMoveText(glyph));
}

/** Separates a move as written from the assessments attached to it. */
export function splitSuffixes(word: string): [move: string, glyphs: string[]] {
  if (/\w[+#]?$/.test(word)) return [word, []];
  return [word.replace(SUFFIX, ""), word.match(SUFFIX) ?? []];
}

/** A line break in a comment is only where it was wrapped. */
export function plainComment(text: string): string {
  // deno-lint-ignore no-control-regex
  return text.replace(/[\x00-\x20\x7f]{2,}|[\x00-\x1f\x7f]/g, " ").replace(/^ | $/g, "");
}

/** Calls `visit` for the notes of the move that leads to a ply, but not those in its variations. */
export function forNotesAt(
  game: GameText,
  ply: number,
  visit: (kind: number, note: number) => void,
): void {
  const { notes } = game;
  const end = game.notesTo(ply);
  const first = notes.firstFrom(game.notesFrom(ply));
  for (let note = first, depth = 0; note < notes.count && notes.start(note) < end; note++) {
    const kind = notes.kind(note);
    if (kind === VARIATION_START) depth++;
    else if (kind === VARIATION_END) depth--;
    else if (depth === 0) visit(kind, note);
  }
}

/** The comments on the move that leads to a ply, as they are written. */
export function commentAt(game: GameText, ply: number): string | undefined {
  const comments: string[] = [];
  forNotesAt(game, ply, (kind, note) => {
    if (kind === COMMENT) comments.push(game.noteText(note));
  });
  return comments.length > 0 ? comments.join(" ") : undefined;
}

/** The NAGs of the move that leads to a ply, however they are written. */
export function nagsAt(game: GameText, ply: number): number[] {
  const nags = splitSuffixes(game.moveText(ply - 1))[1].map(nagOfGlyph);
  forNotesAt(game, ply, (kind, note) => {
    if (kind === NAG) nags.push(parseInt(game.noteText(note).slice(1)));
    else if (kind === WORD) nags.push(nagOfGlyph(game.noteText(note)));
  });
  return nags.filter((nag): nag is number => Number.isInteger(nag));
}

/** The text from a game's first note to its last, for a quick look at what they may hold. */
export function notesText({ notes, input: { bytes, mark } }: GameText): string {
  return notes.count === 0
    ? ""
    : textOf(bytes, mark + notes.start(0), mark + notes.end(notes.count - 1));
}
