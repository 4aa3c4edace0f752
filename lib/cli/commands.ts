// The table of commands. Each one's code is loaded only when it runs.
import { MAX_PERFT_DEPTH } from "../base/limits.ts";
import type { Job, Spec } from "../run/jobs/job.ts";
import {
  ANY_INPUT,
  type Arguments,
  BOOK,
  CHART,
  CHESS_INPUT,
  type FlagTable,
  JSON_FLAG,
  MAX_PLIES,
  NO_INDEX,
  ORDER,
  PLIES,
  PLY,
  WHERE,
} from "./flags.ts";
import type { Run } from "./run.ts";

export interface Command {
  readonly operands: string;
  readonly summary: string;
  readonly flags: FlagTable;
  /** Gives a job that writes its own answers, or a `run` that returns the exit status or nothing. */
  load(
    args: Arguments,
  ): Promise<{ job: Job<Spec> } | { run(run: Run): Promise<number | void> | number }>;
}

const ENGINE_FLAGS: FlagTable = {
  nodes: { value: "N", help: "search N nodes a position (default without --depth: 200000)" },
  depth: { value: "N", help: "search N plies deep" },
  option: { value: "NAME=VALUE", help: "set one of the engine's options; may be repeated" },
  "time-limit": { value: "SECONDS", help: "for each position (default: 60)" },
  "engine-dir": { value: "DIR", help: "start the engine in this folder" },
  ...ANY_INPUT,
  jobs: { value: "N", help: "how many engines (default: one for each core)" },
};

export const COMMANDS: Readonly<Record<string, Command>> = {
  check: {
    operands: "[FILE...]",
    summary: "say which chess king is in check",
    flags: { ...JSON_FLAG, ...PLIES, ...CHESS_INPUT },
    load: (args) =>
      args.has("json") ? import("../run/jobs/check_json.ts") : import("../run/jobs/check.ts"),
  },
  jumps: {
    operands: "[FILE...]",
    summary: "print the most pieces that one legal draughts move takes",
    flags: { ...JSON_FLAG, ...PLIES, ...ANY_INPUT },
    load: () => import("../run/jobs/jumps.ts"),
  },
  moves: {
    operands: "[FILE...]",
    summary: "list each position's legal moves",
    flags: {
      uci: { help: "write chess moves as UCI, not SAN" },
      ...JSON_FLAG,
      ...PLIES,
      ...ANY_INPUT,
    },
    load: () => import("../run/jobs/moves.ts"),
  },
  perft: {
    operands: "DEPTH [FILE...]",
    summary: `count the sequences of DEPTH legal moves, up to ${MAX_PERFT_DEPTH} deep`,
    flags: {
      divide: { help: "split the count by first move" },
      ...JSON_FLAG,
      ...PLIES,
      ...ANY_INPUT,
    },
    load: () => import("../run/jobs/perft.ts"),
  },
  find: {
    operands: "TEST... [FILE...]",
    summary: "print the records that have a position in which every test holds",
    flags: {
      ...WHERE,
      check: { help: "test: a king is in check" },
      "double-check": { help: "test: two pieces attack one king" },
      mate: { help: "test: checkmate" },
      stalemate: { help: "test: stalemate" },
      "min-captures": { value: "N", help: "test: a legal draughts move takes N pieces or more" },
      count: { help: "print only how many match" },
      invert: { help: "take those that do not match" },
      positions: { help: "take single positions, not records, and print them as FEN" },
      unique: { help: "keep only the first of equal games or positions, whoever played them" },
      "unique-by": { value: "COLUMNS", help: "keep only the first with each value of these" },
      ...ORDER,
      ...NO_INDEX,
      split: { value: "COLUMN", help: "write a file for each value of this" },
      out: { value: "DIR", help: "the folder for those files" },
      ...PLY,
      ...ANY_INPUT,
    },
    load: () => import("./commands/find.ts"),
  },
  table: {
    operands: "COLUMNS [FILE...]",
    summary: "print the values of queries, one row for each record",
    flags: {
      ...WHERE,
      ...ORDER,
      ...NO_INDEX,
      ...JSON_FLAG,
      ...CHART,
      ...PLIES,
      ...ANY_INPUT,
    },
    load: () => import("./commands/table.ts"),
  },
  tally: {
    operands: "COLUMNS [FILE...]",
    summary: "count equal rows of a table, and how their games ended",
    flags: {
      ...WHERE,
      "min-count": { value: "N", help: "leave out the groups that have fewer rows" },
      ...ORDER,
      ...NO_INDEX,
      ...JSON_FLAG,
      ...CHART,
      ...PLIES,
      ...ANY_INPUT,
    },
    load: () => import("./commands/tally.ts"),
  },
  index: {
    operands: "FILE...",
    summary: "write FILE.kbi beside each file of games, which makes find, table and tally fast",
    flags: {
      rules: ANY_INPUT.rules,
      turn: ANY_INPUT.turn,
      letters: ANY_INPUT.letters,
      jobs: ANY_INPUT.jobs,
    },
    load: () => import("./commands/index.ts"),
  },
  names: {
    operands: "",
    summary: "list every name and motif of the query language",
    flags: {},
    load: () => import("./commands/names.ts"),
  },
  solve: {
    operands: "[FILE...]",
    summary: "find forced mates and wins, or draughts combinations, with every key",
    flags: {
      depth: { value: "N", help: "look for a win within N moves (default in chess: 3)" },
      combination: {
        help: "look for a combination of up to 8 or N quiet moves (default in draughts)",
      },
      ...WHERE,
      ...JSON_FLAG,
      ...PLIES,
      ...ANY_INPUT,
    },
    load: () => import("../run/jobs/solve.ts"),
  },
  show: {
    operands: "[FILE...]",
    summary: "draw each position, and explain its check or capture",
    flags: {
      svg: { help: "draw an SVG picture" },
      out: { value: "DIR", help: "write one SVG file for each position into DIR" },
      sheet: { help: "write one HTML page of plain diagrams, to print" },
      title: { value: "TEXT", help: "a heading for each page of the sheet" },
      answers: { help: "end the sheet with EPD's bm, the next moves, or else the solver's" },
      answer: { value: "EXPRESSION", help: "end the sheet with this query's values instead" },
      depth: { value: "N", help: "have the solver look for a win within N moves" },
      plain: { help: "draw no marks and no verdict" },
      flip: { help: "put Black at the bottom" },
      "mover-below": { help: "put the side to move at the bottom" },
      caption: { value: "EXPRESSION", help: "a query whose value is the title" },
      color: { value: "WHEN", help: "auto, always or never (default: auto)" },
      ...WHERE,
      ...ORDER,
      ...PLIES,
      ...ANY_INPUT,
    },
    load: () => import("./commands/show.ts"),
  },
  convert: {
    operands: "--to FORMAT [FILE...]",
    summary: "rewrite records as FEN, rows of squares, PGN or PDN",
    flags: {
      to: { value: "FORMAT", help: "fen, grid, pgn or pdn" },
      strip: { value: "LIST", help: "leave out comments, variations, nags, clocks or all" },
      set: { value: "COLUMNS", help: "set the tag that each heading names" },
      drop: { value: "NAMES", help: "leave out these tags" },
      ...BOOK,
      ...MAX_PLIES,
      ...PLIES,
      ...ANY_INPUT,
    },
    load: () => import("../run/jobs/convert.ts"),
  },
  merge: {
    operands: "[FILE...]",
    summary: "merge games into one tree for each starting position, the most played move first",
    flags: {
      ...MAX_PLIES,
      "min-games": { value: "N", help: "leave out the moves that fewer games have" },
      stats: { help: "add each move's games and score as a comment" },
      ...WHERE,
      ...ANY_INPUT,
    },
    load: () => import("./commands/merge.ts"),
  },
  annotate: {
    operands: "[FILE...] -- ENGINE [ARGUMENT...]",
    summary: "add a UCI or Hub engine's scores to games, and its lines to their mistakes",
    flags: ENGINE_FLAGS,
    load: async () =>
      (await import("./commands/analyse.ts")).commandFor(
        await import("../run/jobs/annotate.ts"),
        true,
      ),
  },
  puzzles: {
    operands: "[FILE...] [-- ENGINE [ARGUMENT...]]",
    summary: "write a short game for each chance in which just one move is good",
    flags: { ...WHERE, ...ENGINE_FLAGS },
    load: async () =>
      (await import("./commands/analyse.ts")).commandFor(
        await import("../run/jobs/puzzles.ts"),
        false,
      ),
  },
  generate: {
    operands: "check|jumps",
    summary: "write test boards for a contest problem; 60 expose the common mistakes",
    flags: {
      count: { value: "N", help: "how many boards (default: 1)" },
      seed: { value: "S", help: "a whole number that decides the boards (default: 1)" },
      edges: { help: "write the systematic set of boards instead" },
      out: { value: "DIR", help: "write .in and .ans files into DIR" },
    },
    load: () => import("./commands/generate.ts"),
  },
  validate: {
    operands: "check|jumps [FILE...]",
    summary: "list every way in which an input breaks a contest problem's statement",
    flags: { kattis: { help: "exit with 42 if it is valid and 43 if not" } },
    load: () => import("./commands/validate.ts"),
  },
  judge: {
    operands: "check|jumps -- PROGRAM [ARGUMENT...]",
    summary: "mark a solution, and show the smallest board that it gets wrong",
    flags: {
      count: { value: "N", help: "how many seeded boards to add to the edges (default: 60)" },
      seed: { value: "S", help: "a whole number that decides those (default: 1)" },
      "time-limit": { value: "SECONDS", help: "for each run (default: 2)" },
      json: { help: "print one JSON object" },
    },
    load: () => import("./commands/judge.ts"),
  },
};
