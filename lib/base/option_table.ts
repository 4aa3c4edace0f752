// The options that the command line and the module share, one row each. A row gives the flag, its
// help, the module's type and the range that is checked. Editors show its comment in the module.
// The flags of a command that the module lacks are rows of the same form in cli/commands.ts.
import {
  MAX_ENGINE_DEPTH,
  MAX_ENGINE_NODES,
  MAX_GAME_PLIES,
  MAX_HELD_BOARDS,
  MAX_SEED,
  MAX_SORTED_RECORDS,
  MAX_THREADS,
} from "./limits.ts";

/** `ValueTypes` in api/options.ts has the module's type for each kind. */
export type OptionKind =
  | "switch"
  | "whole"
  | "seconds"
  | "text"
  | "texts"
  | "choice"
  | "ply"
  | "rules"
  | "source"
  | "pairs"
  | "signal"
  | "warning callback"
  | "error callback";

export interface OptionRow {
  readonly kind: OptionKind;
  /** The front end that has it, if the other does not. */
  readonly only?: "flag" | "module";
  /** What the help calls its value. A whole number is N by default. */
  readonly value?: string;
  readonly help?: string;
  /** The range of a whole number. By default it is from 0 up. */
  readonly least?: number;
  readonly most?: number;
  readonly choices?: readonly string[];
  /** The choice that the flag means when it stands alone. */
  readonly alone?: string;
}

export type OptionRows = Readonly<Record<string, OptionRow>>;

/** Rows, or a list of tables. Lists stand in for spread objects, which a bundler cannot drop. */
export type OptionTable = OptionRows | readonly OptionTable[];

export const RULES = {
  /** A chess or draughts rule set. */
  rules: { kind: "rules", value: "NAME", help: "the rule set, as listed below" },
  /** The side to move where the input names none. */
  turn: {
    kind: "choice",
    choices: ["white", "black", "w", "b"],
    value: "SIDE",
    help: "who moves, where the input doesn't say",
  },
  /** What moves call the king, queen, rook, bishop and knight, such as `"KDTLS"`. */
  letters: {
    kind: "text",
    value: "KQRBN",
    help: "the piece letters for king, queen, rook, bishop and knight",
  },
} as const;

export const FORMAT = {
  /** The format. By default it is detected. */
  from: {
    kind: "choice",
    choices: ["csv", "fen", "grid", "json", "pdn", "pgn"],
    value: "FORMAT",
    help: "the format (default: detected)",
  },
} as const;

export const COLUMNS = {
  /** The column or key with the FEN. By default it is the first that has one. */
  fenColumn: { kind: "text", value: "NAME", help: "the column or key that has each row's FEN" },
  /** The one with the game. Bare moves are then played from the row's FEN. */
  movesColumn: { kind: "text", value: "NAME", help: "the column or key that has each row's game" },
} as const;

export const CHESS_READING = [RULES, FORMAT, COLUMNS, {
  /** Hears of input that was read, but perhaps not as it was meant. */
  onWarning: { kind: "warning callback", only: "module" },
}] as const;

export const ANY_READING = [CHESS_READING, {
  /** In draughts diagrams, `w` and `b` are men and `W` and `B` are kings. */
  capitalKings: { kind: "switch", help: "in draughts diagrams, w and b are men, W and B kings" },
}] as const;

export const SIGNAL = {
  /** Ends the reading, which then throws the signal's reason. */
  signal: { kind: "signal", only: "module" },
} as const;

export const STREAM = [SIGNAL, {
  /** The encoding of bytes, as `TextDecoder` names it. By default UTF-8, or else Windows-1252. */
  encoding: {
    kind: "text",
    value: "NAME",
    help: "the input's encoding, such as windows-1251 (default: UTF-8, or else windows-1252)",
  },
  /** Each chunk is one line without its line break, as `TextLineStream` gives them. */
  lines: { kind: "switch", only: "module" },
  /** Takes each line of a game as a game of its own, the main line first. */
  variations: {
    kind: "switch",
    help: "take each line of a game as a game of its own, the main line first",
  },
  /** Hears of each bad record, and reading goes on. Without it, the first one is thrown. */
  onError: { kind: "error callback", only: "module" },
  keepGoing: {
    kind: "switch",
    only: "flag",
    help: "report a bad record and go on; the exit status is still 2",
  },
}] as const;

export const THREADS = {
  /** How many threads. By default one, or for a `{ path }` every core once the run proves long. */
  jobs: {
    kind: "whole",
    least: 1,
    most: MAX_THREADS,
    help: "how many threads (default: every core, once the run proves long)",
  },
} as const;

export const ANY_INPUT = [ANY_READING, STREAM, THREADS] as const;

export const PLY = {
  /** Takes the position after so many plies, and leaves out a shorter game. Or `"first"`, `"last"` or `"all"`. */
  ply: {
    kind: "ply",
    value: "N",
    help: "take a game's position after N plies, or the first that passes, the last or all",
  },
} as const;

export const PLIES = [PLY, {
  /** Takes the position after each main-line move, instead of the final one. */
  everyMove: { kind: "switch", help: "take a game's position after each move" },
}] as const;

export const BOOK = {
  /** Games or positions for `in_book` and `book(X)` to compare with. */
  book: {
    kind: "source",
    value: "FILE",
    help: "games or positions for in_book and book(X) to compare with; may be repeated",
  },
} as const;

export const WHERE = [{
  /** A query that must hold, or several. */
  where: {
    kind: "texts",
    value: "TEST",
    help: 'a query that must hold; "kibitz names" lists its names',
  },
  whereFile: { kind: "texts", only: "flag", value: "FILE", help: "read such a query from a file" },
  /**
   * Part of a name, or `=` and a whole one, or a list of one person's accounts. A game is looked at
   * once for each side that has it, so `""` gives both.
   */
  player: {
    kind: "texts",
    value: "NAME",
    help: 'a player: part of a name, =NAME for all of it, or "" for everyone; may be repeated',
  },
}, BOOK] as const;

export const FEWER = {
  /** Gives only the first so many. */
  maxCount: { kind: "whole", least: 1, help: "print only the first N" },
  /** Gives so many, drawn at random, in their order. */
  sample: {
    kind: "whole",
    least: 1,
    most: MAX_SORTED_RECORDS,
    help: "print only N, drawn at random",
  },
  /** A whole number that decides the sample. By default 1. */
  seed: {
    kind: "whole",
    most: MAX_SEED,
    value: "S",
    help: "a whole number that decides the sample (default: 1)",
  },
} as const;

export const ORDER = [{
  /** The columns to sort by, or for `tally` its headings. */
  sort: {
    kind: "text",
    value: "COLUMNS",
    help: 'sort by these, as in "points desc, player"; missing comes last',
  },
  /** Turns the order round. */
  reverse: { kind: "switch", help: "turn the order round" },
}, FEWER] as const;

export const NO_INDEX = {
  /** Reads a `{ path }` itself, even if it has an index. */
  noIndex: { kind: "switch", help: "read the files, even those that have an index" },
} as const;

export const JSON_FLAG = {
  json: { kind: "switch", only: "flag", help: "print one JSON object a line" },
} as const;

export const MAX_PLIES = {
  /** Cuts each line after so many plies. */
  maxPlies: {
    kind: "whole",
    most: MAX_GAME_PLIES,
    help: "cut each game and variation after N plies",
  },
} as const;

export const TABLE = [
  WHERE,
  ORDER,
  NO_INDEX,
  JSON_FLAG,
  {
    chart: { kind: "switch", only: "flag", help: "draw the rows as one SVG chart" },
  },
  PLIES,
  ANY_INPUT,
] as const;

export const TALLY = [{
  /** Leaves out the groups that have fewer rows. */
  minCount: { kind: "whole", least: 1, help: "leave out the groups that have fewer rows" },
}, TABLE] as const;

export const INDEX = [RULES, THREADS, SIGNAL] as const;

export const MERGE = [
  MAX_PLIES,
  {
    /** Leaves out the moves that fewer games have. */
    minGames: { kind: "whole", least: 1, help: "leave out the moves that fewer games have" },
    /** Adds each move's games and score as a comment. */
    stats: { kind: "switch", help: "add each move's games and score as a comment" },
  },
  WHERE,
  ANY_INPUT,
] as const;

export const ANNOTATE = [
  {
    /** For each position. By default 200,000, unless there is a depth. */
    nodes: {
      kind: "whole",
      least: 1,
      most: MAX_ENGINE_NODES,
      help: "search N nodes a position (default without --depth: 200000)",
    },
    /** In plies. */
    depth: { kind: "whole", least: 1, most: MAX_ENGINE_DEPTH, help: "search N plies deep" },
    /** The engine's own options, such as `{ Hash: 256 }`. */
    options: { kind: "pairs", only: "module" },
    option: {
      kind: "texts",
      only: "flag",
      value: "NAME=VALUE",
      help: "set one of the engine's options; may be repeated",
    },
    /** In seconds, for each position. By default 60. */
    timeLimit: { kind: "seconds", value: "SECONDS", help: "for each position (default: 60)" },
    engineDir: {
      kind: "text",
      only: "flag",
      value: "DIR",
      help: "start the engine in this folder",
    },
    jobs: {
      kind: "whole",
      only: "flag",
      least: 1,
      most: MAX_THREADS,
      help: "how many engines (default: one for each core)",
    },
  },
  WHERE,
  ANY_READING,
  STREAM,
] as const;

export const PUZZLES = [
  {
    /** Keeps the mere taking of a loose piece, even if the player did not miss it. */
    keepLoose: { kind: "switch", help: "keep the taking of a loose piece, even if it was played" },
  },
  FEWER,
  THREADS,
  ANNOTATE,
] as const;

export const GENERATE = {
  /** How many boards. By default 1, and at most 100,000. */
  count: { kind: "whole", most: MAX_HELD_BOARDS, help: "how many boards (default: 1)" },
  /** A whole number that decides them. By default 1. */
  seed: {
    kind: "whole",
    most: MAX_SEED,
    value: "S",
    help: "a whole number that decides the boards (default: 1)",
  },
  /** Gives the systematic set instead, which takes no count or seed. */
  edges: { kind: "switch", help: "write the systematic set of boards instead" },
  out: { kind: "text", only: "flag", value: "DIR", help: "write .in and .ans files into DIR" },
} as const;

export const JUDGE = {
  /** How many seeded boards. By default 60. */
  count: {
    kind: "whole",
    most: MAX_HELD_BOARDS,
    help: "how many seeded boards to add to the edges (default: 60)",
  },
  /** Their seed. By default 1. */
  seed: {
    kind: "whole",
    most: MAX_SEED,
    value: "S",
    help: "a whole number that decides those (default: 1)",
  },
  timeLimit: { kind: "seconds", only: "flag", value: "SECONDS", help: "for each run (default: 2)" },
  json: { kind: "switch", only: "flag", help: "print one JSON object" },
} as const;
