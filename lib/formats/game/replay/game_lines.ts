// A game's lines, in the order in which they open. Each in turn is swapped into `game.moves`, so
// that code which reads moves and notes need not know of variations.
import { type GameText, SET_UP, VARIATION_END, VARIATION_START, WORD } from "../scan/game_text.ts";
import { kindOfNoteWord } from "../scan/words.ts";

const SPAN = 4;

export interface GameLine {
  readonly parent: GameLine | undefined;
  /** How many plies it shares with its parent. */
  readonly fork: number;
  /** The span of each of its own moves, as `Spans.add` takes it. */
  readonly spans: number[];
  /** The offsets between which each of those moves has its notes. */
  readonly noteRanges: number[];
  /** The line of text where it opens. */
  readonly line: number;
  /** Whether PDN's set-up gives it a position of its own. */
  hasSetUp: boolean;
  /** Its own moves as the engine has them, as far as they are legal. Unset until it is played. */
  played?: number[];
  /** How many of its plies are in `game.moves` now. */
  inPlace: number;
}

function newLine(parent: GameLine | undefined, fork: number, line: number): GameLine {
  return { parent, fork, spans: [], noteRanges: [], line, hasSetUp: false, inPlace: 0 };
}

export function lengthOf({ fork, spans }: GameLine): number {
  return fork + spans.length / SPAN;
}

/** The main line, and then each variation. */
export function linesOfGame(game: GameText): GameLine[] {
  const { moves, notes } = game;
  const main = newLine(undefined, 0, game.line);
  const gameLines = [main];
  for (let move = 0; move < moves.count; move++) {
    main.spans.push(moves.start(move), moves.end(move), moves.line(move), moves.kind(move));
    main.noteRanges.push(game.notesFrom(move + 1), game.notesTo(move + 1));
  }
  for (let note = 0, open = main; note < notes.count; note++) {
    const kind = notes.kind(note);
    const start = notes.start(note);
    const { spans, noteRanges } = open;
    if (kind === VARIATION_START) {
      const before = open === main ? moves.firstFrom(start) : lengthOf(open);
      open = newLine(open, Math.max(open.fork, before - 1), notes.line(note));
      gameLines.push(open);
      // What stands before a variation's first move is counted among that move's notes.
      open.noteRanges.push(start + 1);
    } else if (open.parent === undefined) continue;
    else if (kind === VARIATION_END) {
      noteRanges.push(start);
      open = open.parent;
    } else if (kind === SET_UP) open.hasSetUp = true;
    else if (kind === WORD && kindOfNoteWord(game.noteText(note)) === "move") {
      if (spans.length > 0) noteRanges.push(start, notes.end(note));
      spans.push(start, notes.end(note), notes.line(note), 0);
    }
  }
  return gameLines;
}

/** Makes a line's moves from one ply to another the end of the game's line. */
export function putInPlace(game: GameText, gameLine: GameLine, from: number, to: number): void {
  const { spans, noteRanges, fork } = gameLine;
  game.noteRanges ??= [0, game.notesTo(0)];
  game.moves.count = from;
  for (let own = from - fork; own < to - fork; own++) {
    const at = SPAN * own;
    const ply = fork + own + 1;
    game.moves.add(spans[at], spans[at + 1], spans[at + 2], spans[at + 3]);
    game.noteRanges[2 * ply] = noteRanges[2 * own];
    game.noteRanges[2 * ply + 1] = noteRanges[2 * own + 1];
  }
  gameLine.inPlace = to;
}
