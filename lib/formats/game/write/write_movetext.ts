// Movetext in export form, which PGN and PDN share.
import { CLOSE_PAREN, LF, SPACE } from "../../../base/text/ascii.ts";
import type { ByteBuffer } from "../../../base/text/byte_buffer.ts";
import { type AnyState, pliesBefore } from "../../notation/packed_state.ts";
import { plainComment } from "../tree/notes.ts";
import { unplayableMoves } from "../tree/resolve_tree.ts";
import { appended, type Notes, type Variation } from "../tree/tree.ts";

/** The standard asks for lines of under 80 characters. */
const WIDTH = 79;

/**
 * The pieces of a comment between which a line may break. A command such as `[%clk 1:00]` is one
 * piece. No break comes before "%", which would hide its line, or a "[" that could pass for a tag.
 */
const WORDS = /(?:\[%\w+ [^ \]]{0,40}\]|[^ []+|\[| (?=%|\[(?!%)))+/g;
const HAS_SYNTAX = /[\s\p{Cc}{}()[;$]|^[%`]|^$/u;
const C1_CONTROLS = /[\x80-\x9f]/g;

/** A cache of the usual move numbers, by half-move count. */
const numberTokens: string[] = [];

interface MovetextStyle {
  /** What starts a comment that runs to the end of its line. */
  readonly lineComment: string;
  /** Whether moves that cannot be played become a comment, since readers stop at them. */
  readonly quotesUnplayable?: boolean;
  /** The half-move count that a set-up stands at: 0 for "1.", and 1 for "1...". */
  countAt(fen: string): number;
  /** A move as it is written, where that is not its standard name. */
  spell?(move: string): string;
}

export class MovetextWriter {
  readonly #out: ByteBuffer;
  readonly #style: MovetextStyle;
  #column = 0;
  /** Opening brackets that wait for the next word. */
  #opening = "";

  constructor(out: ByteBuffer, style: MovetextStyle) {
    this.#out = out;
    this.#style = style;
  }

  /** `count` is the number of half-moves before the line. */
  write(line: Variation, count: number, result: string): void {
    this.#line(line, count, true);
    this.#word(result);
    this.#out.byte(LF);
  }

  #line(line: Variation, count: number, isMain: boolean): void {
    if (line.fen !== undefined) {
      this.#word(`/FEN "${line.fen.replace(/[^ -~]|["/]/g, "")}"/`);
      count = this.#style.countAt(line.fen);
    }
    this.#notes(line, count);
    let needsNumber = true;
    for (const node of line.moves) {
      if (needsNumber || count % 2 === 0) this.#word(numberToken(count));
      const move = this.#style.spell?.(node.move) ?? node.move;
      if (isMain) this.#word(move);
      else this.#variationMove(move);
      needsNumber = this.#notes(node, count++);
    }
  }

  #variationMove(text: string): void {
    // An unplayable move is kept as written. If it would be misread as syntax, it becomes a comment.
    if (!HAS_SYNTAX.test(text) || /^\/[^/\p{Cc}]*\/$|^\d+(?: ?[-x:] ?\d+)+$/u.test(text)) {
      this.#word(text);
    } else this.#comment(text);
  }

  /** Writes a move's notes, and says whether the next move must repeat its number after them. */
  #notes(notes: Notes, count: number): boolean {
    if (notes.variations && this.#style.quotesUnplayable) quoteUnplayable(notes, count);
    const { nags, comments, variations } = notes;
    if (!nags && !comments && !variations) return false;
    for (const nag of nags ?? []) this.#word(`$${nag}`);
    for (const comment of comments ?? []) this.#comment(comment);
    for (const variation of variations ?? []) this.#variation(variation, count);
    return Boolean(comments?.length || variations?.length);
  }

  #variation(variation: Variation, count: number): void {
    this.#opening += "(";
    this.#line(variation, count, false);
    if (this.#opening !== "" || this.#column === 0 || this.#column >= WIDTH) this.#word(")");
    else {
      this.#out.byte(CLOSE_PAREN);
      this.#column++;
    }
    for (const comment of variation.commentsAfter ?? []) this.#comment(comment);
  }

  #comment(comment: string): void {
    const text = plainComment(comment.replace(C1_CONTROLS, " "));
    if (text.includes("}")) {
      // No brace can be escaped, but a comment to the end of the line may hold one.
      this.#word(`${this.#style.lineComment} ${text}`);
      this.#out.byte(LF);
      this.#column = 0;
    } else if (this.#column + text.length + this.#opening.length + 3 <= WIDTH) {
      this.#word(`{${text}}`);
    } else for (const word of `{${text}}`.match(WORDS) ?? []) this.#word(word);
  }

  #word(word: string): void {
    if (this.#opening !== "") {
      word = this.#opening + word;
      this.#opening = "";
    }
    if (this.#column > 0) {
      const fits = this.#column + 1 + word.length <= WIDTH;
      this.#out.byte(fits ? SPACE : LF);
      this.#column = fits ? this.#column + 1 : 0;
    }
    this.#out.text(word);
    this.#column += word.length;
  }
}

/** "7... Kb8 8. Ra8#", for moves from a position. */
export function numberedLine(moves: readonly string[], state: AnyState): string {
  const first = pliesBefore(state);
  return moves.map((move, at) =>
    at === 0 || (first + at) % 2 === 0 ? `${numberToken(first + at)} ${move}` : move
  ).join(" ");
}

function numberToken(count: number): string {
  const token = numberTokens[count] ?? `${Math.floor(count / 2) + 1}${count % 2 ? "..." : "."}`;
  if (count < 1000) numberTokens[count] = token;
  return token;
}

/** A line as words for a comment. */
function lineText(line: Variation, count: number): string {
  const moves = line.moves.flatMap((node, at) => [
    ...(at === 0 || (count + at) % 2 === 0 ? [numberToken(count + at)] : []),
    node.move,
    ...noteWords(node, count + at),
  ]);
  return [...noteWords(line, count), ...moves].join(" ");
}

/** Clocks and scores get a space, so that no reader takes them for those of the move before. */
function noteWords({ nags = [], comments = [], variations = [] }: Notes, count: number): string[] {
  return [
    ...nags.map((nag) => `$${nag}`),
    ...comments.map((comment) => comment.replace(/\[(?=%)|wv(?==)/g, "$& ")),
    ...variations.flatMap((line) => [
      `(${lineText(line, count)})`,
      ...noteWords({ comments: line.commentsAfter }, count),
    ]),
  ];
}

/** Adds to the last comment, since some readers take only one for a move. */
function extendComment(notes: Notes, text: string): void {
  notes.comments = appended(notes.comments, `${notes.comments?.pop() ?? ""} ${text}`);
}

/** Makes a comment of each variation from its first unplayable move on, in place. */
function quoteUnplayable(notes: Notes, count: number): void {
  notes.variations = notes.variations?.filter((variation) => {
    const { moves, commentsAfter = [] } = variation;
    const at = moves.findIndex((node) => unplayableMoves.has(node));
    if (at > 0) extendComment(moves[at - 1], lineText({ moves: moves.splice(at) }, count + at));
    if (at !== 0) return true;
    extendComment(notes, [`(${lineText(variation, count)})`, ...commentsAfter].join(" "));
    return false;
  });
}
