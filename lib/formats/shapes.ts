// What a line of text looks like. These are lenient on purpose: a damaged record that still has
// the shape is read, and refused with its cause, where otherwise it would be skipped as a title.
import type { GameName } from "./options.ts";

/** Shapes are judged by the start of a line. */
export const SHAPE_BYTES = 1000;

function anyOf(flags: string, ...patterns: string[]): RegExp {
  return new RegExp(patterns.join("|"), flags);
}

const COMMENT = /^(?:#|\/\/|;|%|```|~~~)/;
const TAG = /^\[\s*[^\s"“”\][{,]+\s*["“”']|^\[Event .*\]$/;
const FEN_TAG = /^\[\s*FEN\s*["“][^"”]*["”]\s*\]$/i;
const FEN_COLUMN = /(?:^|[,;\t|])\s*"?(?:\w+[ _])?fen(?:[ _]?\w+)?"?\s*(?:[,;\t|]|$)/i;

const CHESS_FEN = anyOf(
  "",
  String.raw`(?:[pnbrqkPNBRQK1-8]{1,8}/){7}[pnbrqkPNBRQK1-8]`,
  String.raw`^(?=.*[kK])(?=.*(?:\d.*){3})(?:[pnbrqkPNBRQK1-8]{1,8} ){7}[pnbrqkPNBRQK1-8]{2}`,
  String.raw`\S [wb] (?:-|[KQkqA-Ha-h]{1,4}) (?:-|[a-h][36])(?!\w)`,
);

const PIECE = String.raw`K?[a-l]?\d+`;
const DRAUGHTS_FEN = anyOf(
  "i",
  String.raw`(?:^|[^\w:])[WB?]\s*:\s*[WB]\s*(?:${PIECE}|K\s|[:."]|$)`,
  String.raw`(?:^|[^\w:])\w*[:;][WB]${PIECE}[,:;-]`,
  String.raw`^(?=\S*$)(?=.*[WB]${PIECE})(?=.*(?::.*[,:]|,.*:))`,
);

const NUMERIC_MOVE = String.raw`\d\d?(?: ?[-x:] ?\d\d?)+`;
const LETTERED_MOVE = String.raw`(?:[KQRBN♔-♟]?[a-h]?[1-8]?[-x:]?[a-h][1-8]|[O0]-[O0])\S*`;
const MOVE = `(?:${NUMERIC_MOVE}|${LETTERED_MOVE})`;
/** A move's number, and then a comment or something like a move, in whatever language. */
const NUMBERED = String.raw`\d\s*\.\s*(?:\{|[^\s\d.]{1,4}\d|\d\d?[-x:])`;
const RESULT = String.raw`(?:[012]-[012]|1/2|½|\*)\W*$`;

const MOVETEXT = anyOf(
  "",
  String.raw`^\d{1,4}(?:\s*[.…]+\s*|\s+)${MOVE}[!?]*(?:\s*$|\s+(?![A-Za-z]{4})|[{(])`,
  String.raw`^(?!\d+x\d+\b|\d+:\d\d\b)${MOVE}(?:\s+(?:${MOVE}|[*{(])|$)`,
  String.raw`^\d*${NUMBERED}.*(?:\s\d*${NUMBERED}|${RESULT})`,
);
const SOME_MOVES = anyOf(
  "",
  String.raw`^\d*${NUMBERED}`,
  String.raw`^${MOVE}(?:\s+\d|$)`,
  String.raw`${NUMBERED}.*(?:\s\d*${NUMBERED}|${RESULT})`,
);
const ENDS_IN_RESULT = new RegExp(String.raw`\s${RESULT}`);

export function isComment(line: string): boolean {
  return COMMENT.test(line);
}

/** Whether a line that starts like a comment is a table's row, with "#12" or nothing in its first cell. */
export function isCommentedRow(line: string): boolean {
  return /^(?:[#%]\S*[,;\t]|;\S)/.test(line);
}

export function isTag(line: string): boolean {
  return TAG.test(line);
}

export function isFenTag(line: string): boolean {
  return FEN_TAG.test(line);
}

/** Whether a line is a table's header with a column such as "FEN" or "start_fen". */
export function namesFenColumn(line: string): boolean {
  return FEN_COLUMN.test(line);
}

/** Whether a word is a chess FEN's board, or what damage has left of one. */
export function isPlacement(word: string): boolean {
  if (!/[/\d\\]/.test(word) || (word.includes("//") && word.includes("."))) return false;
  const fitting = word.replace(/[^pnbrqk1-8/\\]/gi, "").length / word.length;
  const ranks = word.split(/[/\\]/).length;
  if (ranks >= 7) return fitting >= 0.6;
  if (!/[pnbrqk]/i.test(word)) return ranks >= 4 && fitting === 1;
  return ranks >= 4 ? fitting >= 0.7 : word.length >= 9 && fitting >= 0.9;
}

/** The game whose FEN a line holds, if any. */
export function fenGame(line: string): GameName | undefined {
  if (CHESS_FEN.test(line)) return "chess";
  if (DRAUGHTS_FEN.test(line)) return "draughts";
  return line.split(/[\s,;:"'|=]+/).some(isPlacement) ? "chess" : undefined;
}

export function isStartpos(line: string): boolean {
  return /^(?:position\s+)?"?startpos\b/i.test(line);
}

/** Whether a line starts the moves of a game. */
export function isMovetext(line: string): boolean {
  return MOVETEXT.test(line);
}

/** The same question in a file that is known to hold games, where less is enough. */
export function mayBeMovetext(line: string): boolean {
  return MOVETEXT.test(line) || SOME_MOVES.test(line);
}

export function endsInResult(line: string): boolean {
  return ENDS_IN_RESULT.test(line);
}

/** The game that a first move belongs to, where its notation tells. */
export function firstMoveGame(line: string): GameName | undefined {
  const move = line.replace(/^\d+\s*[.…][\s.…]*/, "");
  if (/^(?:[1-9]\d?|0[1-9]) ?[-x:] ?\d/.test(move) && !/^[12]-[01]\b/.test(move)) return "draughts";
  // Chess opens from a side's first two ranks, and draughts from its third.
  if (/^[a-h][36][-x:]?[a-h][1-8]/.test(move)) return "draughts";
  return /^(?:[KQRBN]x?[a-h]|[a-h][1-8](?![-x:a-h]))/.test(move) ? "chess" : undefined;
}
