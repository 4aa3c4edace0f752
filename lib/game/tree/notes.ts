// What comments, NAGs and assessments say.
import { WHITE } from "../../base/color.ts";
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

/** The side that made a move, `WHITE` or `BLACK`. A function is called only if the comment's form depends on it. */
type Mover = number | (() => number);

function isWhite(mover: Mover): boolean {
  return (typeof mover === "function" ? mover() : mover) === WHITE;
}

const CLK = /\[%clk\s+(?:(\d+):)?(\d+):(\d+(?:\.\d+)?)\s*\]/;
const BOTH_CLOCKS = /\[%clock\s([^[\]]*)\]/;
const WHITE_CLOCK = /(?<!\S)w(?:(\d+):)?(\d+):(\d+(?:\.\d+)?)(?!\S)/i;
const BLACK_CLOCK = /(?<!\S)b(?:(\d+):)?(\d+):(\d+(?:\.\d+)?)(?!\S)/i;

/** The mover's seconds, from a `%clk` command or PDN's `%clock`. */
export function clockIn(comment: string, mover: Mover): number | undefined {
  let time = CLK.exec(comment);
  if (time === null) {
    const both = BOTH_CLOCKS.exec(comment);
    time = both && (isWhite(mover) ? WHITE_CLOCK : BLACK_CLOCK).exec(both[1]);
  }
  return time ? 3600 * Number(time[1] ?? 0) + 60 * Number(time[2]) + Number(time[3]) : undefined;
}

/** A score from White's side. It has one of the two fields. */
export interface Score {
  pawns?: number;
  /** The moves to mate, negative if Black gives it. */
  mate?: number;
}

const EVAL = /\[%eval\s+(?:#([-+]?\d+)|([-+]?(?:\d+(?:\.\d*)?|\.\d+)))\s*([,\]])/;
const WHITE_VALUE = /(?<![^\s,])wv=([-+]?)(?:M(\d+)|(\d+(?:\.\d+)?))(?![^\s,])/;
/** The sign and two decimals tell an engine's score from a player's, such as "2.5/3". */
const ENGINE_SCORE = /^\s*([-+]|(?=0\.00))(?:M(\d+)|(\d+\.\d\d))\/\d+(?![^\s,])/;

/** The score of an `%eval` command, or of an engine match's comment. */
export function scoreIn(comment: string, mover: Mover): Score | undefined {
  const command = EVAL.exec(comment);
  if (command !== null) {
    const [, mate, value, end] = command;
    if (mate !== undefined) return { mate: Number(mate) };
    const isCentipawns = end === "," && !value.includes(".");
    return { pawns: Number(value) / (isCentipawns ? 100 : 1) };
  }
  const fromWhite = WHITE_VALUE.exec(comment);
  const match = fromWhite ?? ENGINE_SCORE.exec(comment);
  if (match === null) return undefined;
  const [, sign, plies, pawns] = match;
  const favoursWhite = (sign !== "-") === (fromWhite !== null || isWhite(mover));
  const signed = (size: number): number => favoursWhite ? size : 0 - size;
  // An engine match counts the distance to mate in plies.
  return plies === undefined
    ? { pawns: signed(Number(pawns)) }
    : { mate: signed(Math.ceil(Number(plies) / 2)) };
}

/** A comment without its `%eval` commands. */
export function withoutScore(comment: string): string {
  const rest = comment.replace(/\[%eval\s[^[\]]*\]/g, " ");
  return rest === comment ? comment : plainComment(rest);
}

const READING_COMMANDS = /\[%(?:clk|clock|emt|egt|mct|eval|evp|timestamp)\s[^[\]]*\]/g;
/** The time behind an engine's score. A bare number counts only where no words follow it. */
const ENGINE_TIME = /^(?: [\d:.]+(?:m?s(?![^ ,])|(?=,|$)))?,?/;
/** The fields that an engine match writes beside `wv`. Only `pv` has several words, all moves. */
const MATCH_FIELDS =
  /(?<![^ ,])(?:pv=(?: ?(?:\d+\.+|[KQRBNa-hO][a-h1-8xO-]*[1-8O](?:=?[QRBNqrbn])?[+#]?)(?![^ ,]))*|(?:d|sd|pd|mt|tl|s|n|tb|h|ph|ev|wv|R50|Rd|Rr|mb)=[^ ,]*(?: kN\/s)?),?/g;

/** A comment without what only its own game can mean: clocks, times and engines' scores. */
export function withoutReadings(comment: string): string {
  let rest = plainComment(comment.replace(READING_COMMANDS, " "));
  if (ENGINE_SCORE.test(rest)) rest = rest.replace(ENGINE_SCORE, "").replace(ENGINE_TIME, "");
  if (WHITE_VALUE.test(rest)) rest = rest.replace(MATCH_FIELDS, " ");
  return plainComment(rest);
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
