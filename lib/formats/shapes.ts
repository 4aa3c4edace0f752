// What a line of text looks like. These are lenient on purpose: a damaged record that still has
// the shape is read, and refused with its cause, where otherwise it would be skipped as a title.
import type { GameName } from "./options.ts";

/** Shapes are judged by the start of a line. */
export const SHAPE_BYTES = 1000;

const COMMENT = /^(?:#|\/\/|;|%|```|~~~)/;
const TAG = /^\[\s*[\p{L}\d_]+\s*["“”']|^\[[A-Z]\w* .*\]$/u;
const FEN_TAG = /^\[\s*FEN\s*["“][^"”]*["”]\s*\]$/i;

const CHESS_FEN_DETAILS = /\S [wb] (?:-|[KQkqA-Ha-h]{1,4}) (?:-|[a-h][36])(?!\w)/;
const DRAUGHTS_FEN = new RegExp(
  String.raw`(?:^|[^\w:])(?:[WB?]\s*:\s*[WB]\s*(?:K?\s*[a-l]?\d|[:."]|$)|\w*:[WB]K?[a-l]?\d+[,:-]` +
    String.raw`|[WB]K?[a-l]?\d+(?:[,-]K?[a-l]?\d+)*:[WB]K?[a-l]?\d)`,
  "i",
);

const NUMBER = String.raw`\d{1,4}(?:\s*[.…]+\s*|\s+)`;
const NUMERIC_MOVE = String.raw`\d\d?(?: ?[-x:] ?\d\d?)+`;
const LETTERED_MOVE = String.raw`(?:[KQRBN♔-♟]?[a-h]?[1-8]?[-x:]?[a-h][1-8]|[O0]-[O0])\S*`;
const MOVE = `(?:${NUMERIC_MOVE}|${LETTERED_MOVE})`;
const MOVETEXT = new RegExp(
  String
    .raw`^${NUMBER}${MOVE}[!?]*(?:\s*$|\s+(?!\p{L}{4})|[{(])|^\d+\.\s*\S*\d.*\s\d+\.\s*[^\s\d]*\d` +
    String.raw`|^(?!\d+x\d+\b|\d+:\d\d\b)${MOVE}(?:\s+(?:${MOVE}|[*{(])|$)`,
  "u",
);

export function isComment(line: string): boolean {
  return COMMENT.test(line);
}

export function isTag(line: string): boolean {
  return TAG.test(line);
}

export function isFenTag(line: string): boolean {
  return FEN_TAG.test(line);
}

/** Whether a word is a chess FEN's board, or what damage has left of one. */
export function isPlacement(word: string): boolean {
  if (word.includes("//") && word.includes(".")) return false;
  const fitting = word.replace(/[^pnbrqk1-8/\\]/gi, "").length / word.length;
  const ranks = word.split(/[/\\]/).length;
  if (ranks >= 7 && fitting >= 0.6) return true;
  if (!/[pnbrqk]/i.test(word)) return false;
  return (ranks >= 4 && fitting >= 0.7) ||
    (word.length >= 12 && /[/\d]/.test(word) && fitting >= 0.9);
}

/** The game whose FEN a line holds, if any. */
export function fenGame(line: string): GameName | undefined {
  if (line.split(/[\s,;:"'|=]+/).some(isPlacement) || CHESS_FEN_DETAILS.test(line)) return "chess";
  return DRAUGHTS_FEN.test(line) ? "draughts" : undefined;
}

export function isStartpos(line: string): boolean {
  return /^(?:position\s+)?"?startpos\b/i.test(line);
}

/** Whether a line starts the moves of a game. */
export function isMovetext(line: string): boolean {
  return MOVETEXT.test(line);
}

/** The game that a first move belongs to, where its notation tells. */
export function firstMoveGame(line: string): GameName | undefined {
  const move = line.replace(/^\d+\s*[.…][\s.…]*/, "");
  if (/^(?:[1-9]\d?|0[1-9]) ?[-x:] ?\d/.test(move) && !/^[12]-[01]\b/.test(move)) return "draughts";
  // Chess opens from a side's first two ranks, and draughts from its third.
  if (/^[a-h][36][-x:]?[a-h][1-8]/.test(move)) return "draughts";
  return /^(?:[KQRBN]x?[a-h]|[a-h][1-8](?![-x:a-h]))/.test(move) ? "chess" : undefined;
}
