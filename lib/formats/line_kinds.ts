// What a line of text looks like. These are lenient on purpose: a damaged record that still has
// the look of one is read, and refused with its cause, where otherwise it would be skipped as a title.
import type { Family } from "../base/family.ts";
import { quoted } from "../base/printable.ts";
import { code } from "../base/text/bytes.ts";

/** A line is judged by this many of its first bytes, which bounds the time of the patterns here. */
export const GLIMPSE_BYTES = 1000;

function anyOf(flags: string, ...patterns: string[]): RegExp {
  return new RegExp(patterns.join("|"), flags);
}

const COMMENT = /^(?:#|\/\/|;|%|```|~~~)/;
const TAG = /^\[\s*[^\s"“”\][{,]+\s*["“”']|^\[Event .*\]$|^\[(?:Event|Site|FEN|White|Black)?$/;
const FEN_TAG = /^\[\s*FEN\s*["“][^"”]*["”]\s*\]$/i;

const CHESS_FEN = anyOf(
  "",
  String.raw`(?:[pnbrqkPNBRQK1-8]{1,8}/){7}[pnbrqkPNBRQK1-8]`,
  String.raw`^(?=.*[kK])(?=(?:\D*\d){3})(?:[pnbrqkPNBRQK1-8]{1,8} ){7}[pnbrqkPNBRQK1-8]{2}`,
  String.raw`\S [wb] (?:-|[KQkqA-Ha-h]{1,4}) (?:-|[a-h][36])(?!\w)`,
);

const PIECE = String.raw`K?[a-l]?\d+`;
const DRAUGHTS_FEN = anyOf(
  "i",
  String.raw`(?:^|[^\w:])[WB?]\s*:\s*[WB]\s*(?:${PIECE}|K\s|[:."]|$)`,
  String.raw`(?:^|[^\w:])\w*(?::[WB]${PIECE}|;[WB]K?\d+)[,:;-]`,
  // A damaged FEN has neither a list's marks within it, nor a chess piece's move.
  String
    .raw`^(?=\S*$)(?!.+["'][,:]|.*\b[NQR]x?[a-h]\d)(?=.*[WB]${PIECE})(?=[^:]*:.*[,:]|[^,]*,.*:)`,
);

/** "White: 27, K32. Black: 19. White to move." With "Ke1" on both sides, it would be chess. */
function positionInWords(): RegExp {
  const pieces = String.raw`(?:K\s?)?[a-l]?\d\d?(?:(?:\s*,\s*|\s+|-)(?:K\s?)?[a-l]?\d\d?)*`;
  const side = String.raw`(white|black)\s*:\s*(${pieces})\s*`;
  const turn = String.raw`(?:(white|black)\sto\s(?:move|play)(?:\sand\s\w+)?\.?\s*)?`;
  const isChess = ".*: *K[a-h].*: *K[a-h]";
  return new RegExp(String.raw`^(?!${isChess})${turn}${side}[.;]\s*${side}[.;]?\s*${turn}$`, "i");
}

/** The draughts FEN of a line that lists each side's squares in words, as books do. */
export function fenOfWords(line: string): string | undefined {
  const parts = /(?:white|black)\s*:/i.test(line) && positionInWords().exec(line);
  if (!parts) return undefined;
  const [, turnBefore, first, firsts, second, seconds, turnAfter] = parts;
  const listOf = (squares: string): string =>
    squares.replace(/K\s(?=\w)/gi, "K").replace(/[\s,]+/g, ",");
  const turn = turnBefore ?? turnAfter ?? "?";
  return `${turn[0]}:${first[0]}${listOf(firsts)}:${second[0]}${listOf(seconds)}`;
}

const MOVES = /* @__PURE__ */ movePatterns();

function movePatterns(): Record<"movetext" | "someMoves" | "quotesMoves", RegExp> {
  const NUMERIC_MOVE = String.raw`\d\d?(?: ?[-x:] ?\d\d?)+`;
  const LETTERED_MOVE = String
    .raw`(?:(?:[A-ZА-Я♔-♟]|Кр)?[a-h]?[1-8]?[-x:]?[a-h][1-8]|[O0]-[O0])\S*`;
  const MOVE = `(?:${NUMERIC_MOVE}[!?]*,?|${LETTERED_MOVE})`;
  const PASS = String.raw`(?:--|Z0)(?!\S)`;
  /** A move's number, and then a comment or something like a move, in whatever language. */
  const NUMBERED = String.raw`\d\s*\.\s*(?:\{|[^\s\d.]{1,4}\d|\d\d?[-x:])`;
  /** A result at the end of a line. Of many stars only the last matches, so each is passed once. */
  const RESULT = String.raw`(?:(?:[012] ?- ?[012]|1/2|- ?0\.5)\W*|[½*][^\w½*]*)$`;

  const movetext = anyOf(
    "",
    String.raw`^\d{1,4}(?:\s*[.…]+\s*|\s+)(?:${MOVE}|${PASS})(?:\s*$|\s+(?![A-Za-z]{4})|[{(])`,
    String
      .raw`^(?!\d+x\d+\b|\d+:\d\d\b)${MOVE}(?:\s+(?:${MOVE}|${PASS}|[*{(;]|\$\d|[-+=!?]+(?:\s|$))|\s*[{($]|$)`,
    String.raw`^\d*${NUMBERED}.*(?:\s\d*${NUMBERED}|${RESULT})`,
  );
  const someMoves = anyOf(
    "",
    String.raw`^\d*${NUMBERED}`,
    String.raw`^${MOVE}(?:\s+\d|$)`,
    // A lookahead and its backreference make an atomic group: only the first move number is tried.
    String.raw`^(?=(.*?${NUMBERED}))\1.*(?:\s\d*${NUMBERED}|${RESULT})`,
  );
  const quotesMoves = anyOf(
    "",
    String.raw`(?:^|\s)\d+\.+\s*${MOVE}\s+(?:${MOVE}|\d+\.)`,
    String.raw`(?:(?:^|\s)${MOVE}){3}(?:\s|$)`,
  );
  return { movetext, someMoves, quotesMoves };
}

/** What ASCII looks like when it is taken for UTF-16. */
const MISDECODED = /[\u0a0d\u0d0a\u0a20-\u0a7e\u2020-\u7e7e]{16}/g;
const ENDS_IN_RESULT = /\s(?:[012]-[012]|1 - 0|0 - 1|0\.5 ?- ?0\.5|1\/2|½|\*)\W*$/;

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

/** Whether a word is a chess FEN's board, or what damage has left of one. */
export function isPlacement(word: string): boolean {
  if (!/[/\d\\]/.test(word) || (word.includes("//") && word.includes("."))) return false;
  const fitting = word.replace(/[^pnbrqk1-8/\\]/gi, "").length / word.length;
  const ranks = word.split(/[/\\]/).length;
  if (ranks >= 7) return fitting >= 0.6;
  if (!/[pnbrqk]/i.test(word)) return ranks >= 4 && fitting === 1;
  return ranks >= 4 ? fitting >= 0.7 : word.length >= 9 && fitting >= 0.9;
}

/** The family whose FEN a line holds, if any. */
export function fenFamily(line: string): Family | undefined {
  if (CHESS_FEN.test(line)) return "chess";
  if (DRAUGHTS_FEN.test(line)) return "draughts";
  return line.split(/[\s,;:"'|=_]+/).some(isPlacement) ? "chess" : undefined;
}

/** Like `fenFamily`, but a few slashes are not enough, since EPD operations have those too. */
export function holdsWholeFen(line: string): boolean {
  return CHESS_FEN.test(line) || DRAUGHTS_FEN.test(line) ||
    line.split(/[\s,;]+/).some((word) => /^(?:[pnbrqk1-8]+\/){6}/i.test(word));
}

export function isStartpos(line: string): boolean {
  return /^(?:position\s+)?"?startpos\b/i.test(line);
}

/** Whether a line starts the moves of a game. */
export function isMovetext(line: string): boolean {
  return MOVES.movetext.test(line);
}

/** A row of a table may hold moves beside its FEN, and a game may have a FEN in a comment or set-up. */
export function startsGame(line: string): boolean {
  return isMovetext(line) && !fenFamily(line.replace(/(?:\{|\(\s*\/\s*FEN).*/i, ""));
}

/** The same question in a file that is known to hold games, where less is enough. */
export function mayBeMovetext(line: string): boolean {
  return MOVES.movetext.test(line) || MOVES.someMoves.test(line);
}

/** Why a line that is skipped as a title may have been more than that, if it may. */
export function doubtAbout(title: string): string | undefined {
  if (isComment(title)) return undefined;
  if (MOVES.quotesMoves.test(title)) return `${quoted(title)} is skipped, but looks like moves`;
  const isAscii = (run: string): boolean => [...run].every((unit) => (code(unit) & 0x80) === 0);
  if (title.match(MISDECODED)?.some(isAscii)) {
    return "this line is skipped, but looks like UTF-8 that was added to a UTF-16 file";
  }
}

export function endsInResult(line: string): boolean {
  return ENDS_IN_RESULT.test(line);
}

/** The family that a first move belongs to, where its notation tells. */
export function firstMoveFamily(line: string): Family | undefined {
  const move = line.replace(/^(?!0\.5)\d+\s*[.…][\s.…]*/, "");
  if (/^(?:[1-9]\d?|0[1-9]) ?[-x:] ?\d/.test(move) && !/^[12]-[01](?!\d)/.test(move)) {
    return "draughts";
  }
  // Chess opens from a side's first two ranks, and draughts from its third.
  if (/^[a-h][36][-x:]?[a-h][1-8]/.test(move)) return "draughts";
  return /^(?:[KQRBN]x?[a-h]|[a-h][1-8](?![-x:a-h]))/.test(move) ? "chess" : undefined;
}
