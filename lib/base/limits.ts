// Every limit on input and work. docs/limits.md lists them for users.
import { LimitError } from "./errors.ts";

export const MIB = 1 << 20;

export const MAX_LINE_BYTES: number = 4 * MIB;
/** A game, a diagram, or the text before the first of them. */
export const MAX_RECORD_BYTES: number = 8 * MIB;
/** Lines of titles and comments before the first record. */
export const MAX_TITLE_LINES = 50_000;
/** One JSON value, whether a document or a line. */
export const MAX_JSON_BYTES: number = 64 * MIB;
export const MAX_JSON_DEPTH = 100;
export const MAX_COLUMNS = 10_000;
/** The longest chess game that the 75-move rule allows has 17,697 plies. */
export const MAX_GAME_PLIES = 20_000;
export const MAX_GAME_TAGS = 1_000;
/** Warnings of one game. Any more would say nothing new. */
export const MAX_GAME_DOUBTS = 10;
export const MAX_VARIATION_DEPTH = 1_000;
/** Readings of a PDN game that are followed at once, to settle an ambiguous capture. */
export const MAX_GAME_READINGS = 256;
export const MAX_PERFT_DEPTH = 20;

/** Squares that one position's capture search may jump on from. This bounds its time. */
export const MAX_CAPTURE_STEPS = 40_000_000;
/** Distinct stages of one piece's captures. This bounds the search's memory. */
export const MAX_CAPTURE_STAGES = 6_000_000;
export const MAX_LEGAL_CAPTURES = 100_000;

export const MAX_SOLVE_DEPTH = 20;
/** Positions that one search may visit, which takes well under a minute. */
export const MAX_SOLVE_STEPS = 40_000_000;

export const MAX_QUERY_LENGTH = 20_000;
export const MAX_QUERY_DEPTH = 100;
/** The parts of a query, once each definition and `either` is written out. */
export const MAX_QUERY_PARTS = 20_000;
export const MAX_TALLY_GROUPS = 2_000_000;
export const MAX_UNIQUE_KEYS = 10_000_000;
export const MAX_SORTED_RECORDS = 5_000_000;
/** The text that each of those three may hold. */
export const MAX_HELD_CHARACTERS: number = 512 * MIB;
export const MAX_SPLIT_FILES = 100_000;
export const MAX_MERGED_MOVES = 8_000_000;
export const MAX_MERGED_STARTS = 1_000_000;
export const MAX_BOOK_POSITIONS = 4_000_000;
export const MAX_SHEET_DIAGRAMS = 6_000;
/** A chart's rows times its columns. */
export const MAX_CHART_VALUES = 5_000_000;
export const MAX_THREADS = 256;
/** The time limit of another program. */
export const MAX_SECONDS = 3600;
/** Some engines read the count as a 32-bit integer. */
export const MAX_ENGINE_NODES = 2_000_000_000;
export const MAX_ENGINE_DEPTH = 200;
export const MAX_ENGINE_OPTIONS = 10_000;
export const MAX_ENGINE_LINE_LENGTH: number = MIB;
/** Contest boards that are held at once, to be judged or written to files. */
export const MAX_HELD_BOARDS = 100_000;
export const MAX_SEED = 0xffff_ffff;

export function requirePerftDepth(depth: number, least: number = 0): void {
  if (!Number.isInteger(depth) || depth < least || depth > MAX_PERFT_DEPTH) {
    throw new LimitError(`the depth must be a whole number from ${least} to ${MAX_PERFT_DEPTH}`);
  }
}

/** A count with thousands separators. `toLocaleString` would load ICU data for this. */
export function grouped(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** For an exact verdict. A board of 32 squares may have one more where it is asked for outright. */
export const MAX_ENDGAME_PIECES = 4;
export const MAX_SMALL_BOARD_ENDGAME_PIECES = 5;
