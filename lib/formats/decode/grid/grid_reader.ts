// Reads boards drawn as rows of squares: the contest layout, and the diagrams that programs print.
// Clean boards take a fast path. A state machine collects all others line by line.
import { counted } from "../../../base/printable.ts";
import { fenFamily, GLIMPSE_BYTES, isComment, isTag } from "../../line_kinds.ts";
import { Diagram, type PlacedRow } from "../../notation/diagram.ts";
import { classifyLine, type DiagramLine } from "../../notation/diagram_line.ts";
import type { FormatReader } from "../../record/format.ts";
import type { Outbox } from "../../record/outbox.ts";
import { CR, LF } from "../../../base/text/ascii.ts";
import { isBreak, skipBlanks } from "../../../base/text/bytes.ts";
import type { Input } from "../../../base/text/input.ts";

const SMALLEST_BOARD = 8;
/** A framed diagram waits this many blank lines for its file letters or caption. */
const MOST_BLANKS_BELOW = 3;
/** Up to this many rows right under a board are taken as its own, and not as another board. */
const MOST_SURPLUS_ROWS = 3;

const STRAY_LETTERS = "these letters show Black's side, but belong to no diagram; " +
  "put them right above their board, or give it a frame";
const STRAY_CAPTION = "a line that gives the side to move is read only below a framed diagram";
const OTHER_FORMAT = "this is a FEN or a game among diagrams; give each format a file of its own";
const UNREAD_BOARDS = "boards after the closing board, the one with only dots, are not read";

/** What the grid reader needs to know about one family's boards. It reads them into the record's state. */
export interface BoardKind {
  readonly sizes: readonly number[];
  /** The size of the board that was read last. */
  readonly size: number;
  /** Reads a board of plain, equal rows at `at`, and returns its end. Anything else gives -1. */
  readClean(at: number): number;
  /** Reads any other board, or throws a `PlacedFault`. */
  readDiagram(diagram: Diagram): void;
  /** Whether a line says more about the diagram above it. */
  isCaption?(line: string): boolean;
  readCaption?(at: number): void;
  /** Whether the board that was read last ends the input. */
  isClosing?(): boolean;
}

export class GridReader implements FormatReader {
  readonly #input: Input;
  readonly #outbox: Outbox;
  readonly #kind: BoardKind;
  /** The board being collected line by line. It starts at the input's mark. */
  #diagram: Diagram | undefined;
  /** The length in bytes of the diagram's lines, from the input's mark. */
  #length = 0;
  #hasBottomRule = false;
  #blankLines = 0;
  /** 1 where every other line is blank, as pasting from a web page leaves them. */
  #spacing = 0;
  /** The line after the last board's last row. */
  #lineAfterBoard = -1;
  /** How many rows the last board lacked, if it was refused, and otherwise -1. */
  #missingRows = -1;

  constructor(input: Input, outbox: Outbox, kind: BoardKind) {
    this.#input = input;
    this.#outbox = outbox;
    this.#kind = kind;
  }

  drain(): void {
    const outbox = this.#outbox;
    const input = this.#input;
    while (!outbox.closed) {
      if (this.#diagram === undefined) this.#readCleanBoards();
      if (outbox.closed || input.at === input.end) break;
      // Wait for a whole board's lines, so that one cut by a chunk's end still takes the fast path.
      const isBetweenBoards = !this.#diagram?.rows.length;
      if (isBetweenBoards && !input.ended && input.linesAhead(SMALLEST_BOARD) < SMALLEST_BOARD) {
        return;
      }
      this.#readLine();
    }
    if (input.ended) this.#endDiagram();
    if (outbox.closed) this.#warnOfLaterBoards();
  }

  #readCleanBoards(): void {
    const outbox = this.#outbox;
    const input = this.#input;
    const kind = this.#kind;
    const { bytes, end } = input;
    for (;;) {
      let { at, line } = input;
      for (; at < end && (bytes[at] === LF || bytes[at] === CR); line++) {
        at = bytes[at] === LF ? at + 1 : input.afterBreak(at);
      }
      input.setMark(at);
      const boardEnd = kind.readClean(at);
      if (boardEnd < 0) return input.moveTo(at, line);
      this.#lineAfterBoard = line + kind.size;
      input.moveTo(boardEnd, this.#lineAfterBoard);
      this.#missingRows = -1;
      if (kind.isClosing?.()) {
        outbox.closed = true;
        return;
      }
      this.#answer(line, boardEnd);
    }
  }

  #answer(line: number, end: number): void {
    this.#outbox.begin(line);
    this.#outbox.deliver(end);
  }

  #readLine(): void {
    const input = this.#input;
    const text = input.textAt(input.at, GLIMPSE_BYTES);
    const line: DiagramLine = this.#kind.isCaption?.(text.trim())
      ? { kind: "text" }
      : classifyLine(text);
    if (line.kind === "blank") {
      this.#blankLines++;
      if (this.#blankLines > this.#blankLinesAllowed()) this.#endDiagram();
    } else {
      // A line that ends the diagram above it is read again, as the first of what follows.
      if (!this.#takes(line, text.trim())) return this.#endDiagram();
      this.#blankLines = 0;
    }
    input.nextLine(input.at);
    if (this.#diagram === undefined) input.setMark(input.at);
  }

  #blankLinesAllowed(): number {
    const diagram = this.#diagram;
    if (diagram?.isComplete) return MOST_BLANKS_BELOW;
    if (diagram?.rows.length) return this.#spacing;
    // Reversed file letters must touch their board, or they might belong to the one above.
    return diagram?.filesReversed ? 0 : 1;
  }

  /** Adds a line to the diagram being collected. Returns false if the line ends that diagram instead. */
  #takes(line: DiagramLine, text: string): boolean {
    const diagram = this.#diagram;
    if (diagram?.isComplete) return this.#takesBelow(diagram, line, text);
    if (line.kind === "row") this.#addRow(Object.assign(line, { line: this.#input.line }));
    else if (!diagram?.rows.length) return this.#takesAbove(line, text);
    else if (line.kind !== "rule" || !diagram.hasFrame) {
      if (this.#isRemainder(diagram)) return false;
      const { line } = this.#input;
      const noCells = { cells: [], columns: [], label: undefined, hasFrame: false };
      this.#addRow({ kind: "row", ...noCells, line, text });
    }
    return true;
  }

  #takesAbove(line: DiagramLine, text: string): boolean {
    const input = this.#input;
    if (line.kind === "text") {
      if (this.#diagram !== undefined) return false;
      this.#skipText(text);
      return true;
    }
    // One horizontal border may stand between a board and its file letters.
    const isRightBelow = input.line === this.#lineAfterBoard + Number(this.#diagram !== undefined);
    if (line.kind === "files" && isRightBelow) {
      if (line.reversed) this.#outbox.reject(STRAY_LETTERS, input.line, 1);
      return true;
    }
    this.#diagram ??= new Diagram(this.#kind.sizes);
    if (line.kind === "files") this.#diagram.filesReversed = line.reversed;
    return true;
  }

  #skipText(text: string): void {
    const outbox = this.#outbox;
    const { line } = this.#input;
    outbox.skippedText = true;
    if (this.#kind.isCaption?.(text)) {
      outbox.warnOnce(STRAY_CAPTION, line);
    } else if (!isComment(text) && (isTag(text) || fenFamily(text))) {
      outbox.begin(line);
      outbox.reject(OTHER_FORMAT, line, 1);
    }
  }

  #takesBelow(diagram: Diagram, line: DiagramLine, text: string): boolean {
    const input = this.#input;
    const isAdjacent = this.#blankLines <= this.#spacing;
    const isCaption = line.kind === "text" && this.#kind.isCaption?.(text);
    if (line.kind === "rule" && isAdjacent && !this.#hasBottomRule) this.#hasBottomRule = true;
    else if (line.kind === "files" && (isAdjacent || diagram.filesReversed === undefined)) {
      diagram.filesReversed ??= line.reversed;
    } else if (!isCaption) return false;
    this.#length = input.lineAfter(input.at) - input.mark;
    if (isCaption) this.#endDiagram(skipBlanks(input.bytes, input.at));
    return true;
  }

  #addRow(row: PlacedRow): void {
    this.#diagram ??= new Diagram(this.#kind.sizes);
    const diagram = this.#diagram;
    if (diagram.rows.length === 0) this.#spacing = Number(this.#isDoubleSpaced());
    diagram.rows.push(row);
    this.#length = this.#input.lineAfter(this.#input.at) - this.#input.mark;
    this.#hasBottomRule = false;
    if (diagram.isComplete && !diagram.hasFrame) this.#endDiagram();
  }

  #isDoubleSpaced(): boolean {
    const input = this.#input;
    for (let ahead = 1, at = input.at; ahead <= 5; ahead++) {
      at = input.lineAfter(at);
      if (at >= input.end) return false;
      const isBlank = isBreak(input.bytes[skipBlanks(input.bytes, at)]);
      if (isBlank !== (ahead % 2 === 1)) return false;
    }
    return true;
  }

  #isSurplus({ rows }: Diagram): boolean {
    return rows[0].line === this.#lineAfterBoard && rows.length <= MOST_SURPLUS_ROWS;
  }

  /** Whether these rows are the rest of a board that was refused already. */
  #isRemainder(diagram: Diagram): boolean {
    return this.#missingRows >= 0 && !diagram.isComplete &&
      (diagram.rows.length <= this.#missingRows || this.#isSurplus(diagram));
  }

  /** Answers or refuses the diagram collected so far, with the caption at an offset if it has one. */
  #endDiagram(captionAt?: number): void {
    const outbox = this.#outbox;
    const diagram = this.#diagram;
    this.#diagram = undefined;
    if (diagram === undefined) return;
    const { rows } = diagram;
    if (rows.length === 0) {
      outbox.skippedText = true;
      if (diagram.filesReversed) outbox.reject(STRAY_LETTERS, this.#input.line - 1, 1);
      return;
    }
    const firstLine = rows[0].line;
    const isSurplus = this.#isSurplus(diagram);
    const isForgiven = this.#isRemainder(diagram);
    this.#lineAfterBoard = rows[rows.length - 1].line + 1;
    this.#missingRows = -1;
    if (isForgiven) return;
    if (isSurplus && this.#input.at < this.#input.end) {
      const reason = `the board above has ${counted(rows.length, "row")} too many`;
      return outbox.reject(reason, firstLine, 1);
    }
    try {
      this.#kind.readDiagram(diagram);
      if (captionAt !== undefined) this.#kind.readCaption?.(captionAt);
    } catch (error) {
      this.#missingRows = Math.max(0, diagram.size - rows.length);
      outbox.begin(firstLine);
      return outbox.fail(error, this.#input.line);
    }
    if (!diagram.hasFrame && this.#kind.isClosing?.()) outbox.closed = true;
    else this.#answer(firstLine, this.#input.mark + this.#length);
  }

  #warnOfLaterBoards(): void {
    const input = this.#input;
    for (; input.at < input.end; input.nextLine(input.at)) {
      const line = classifyLine(input.textAt(input.at, GLIMPSE_BYTES));
      if (line.kind === "row") return this.#outbox.warnOnce(UNREAD_BOARDS, input.line);
    }
  }
}
