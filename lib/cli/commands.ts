// The table of commands. Each one's code is loaded only when it runs.
import { MAX_PERFT_DEPTH, MAX_SOLVE_DEPTH } from "../base/limits.ts";
import {
  ANNOTATE,
  ANY_INPUT,
  CHESS_READING,
  GENERATE,
  INDEX,
  JSON_FLAG,
  JUDGE,
  MAX_PLIES,
  MERGE,
  NO_INDEX,
  type OptionRow,
  type OptionTable,
  ORDER,
  PLIES,
  PLY,
  PUZZLES,
  STREAM,
  TABLE,
  TALLY,
  THREADS,
  WHERE,
} from "../base/option_table.ts";
import type { Job, Spec } from "../run/jobs/job.ts";
import type { Arguments } from "./flags.ts";
import type { Run } from "./run.ts";

export interface Command {
  readonly operands: string;
  readonly summary: string;
  readonly options: OptionTable;
  /** Gives a job that writes its own answers, or a `run` that returns the exit status or nothing. */
  load(
    args: Arguments,
  ): Promise<{ job: Job<Spec> } | { run(run: Run): Promise<number | void> | number }>;
}

const SOLVE_DEPTH: OptionRow = { kind: "whole", least: 1, most: MAX_SOLVE_DEPTH };

export const COMMANDS: Readonly<Record<string, Command>> = {
  check: {
    operands: "[FILE...]",
    summary: "say which chess king is in check",
    options: [WHERE, JSON_FLAG, PLIES, CHESS_READING, STREAM, THREADS],
    load: (args) =>
      args.has("json") ? import("../run/jobs/check_json.ts") : import("../run/jobs/check.ts"),
  },
  jumps: {
    operands: "[FILE...]",
    summary: "print the most pieces that one legal draughts move takes",
    options: [WHERE, JSON_FLAG, PLIES, ANY_INPUT],
    load: () => import("../run/jobs/jumps.ts"),
  },
  moves: {
    operands: "[FILE...]",
    summary: "list each position's legal moves",
    options: [
      {
        uci: { kind: "switch", help: "write chess moves as UCI, not SAN" },
      },
      WHERE,
      JSON_FLAG,
      PLIES,
      ANY_INPUT,
    ],
    load: () => import("../run/jobs/moves.ts"),
  },
  perft: {
    operands: "DEPTH [FILE...]",
    summary: `count the sequences of DEPTH legal moves, up to ${MAX_PERFT_DEPTH} deep`,
    options: [
      {
        divide: { kind: "switch", help: "split the count by first move" },
      },
      WHERE,
      JSON_FLAG,
      PLIES,
      ANY_INPUT,
    ],
    load: () => import("../run/jobs/perft.ts"),
  },
  find: {
    operands: "--where TEST [FILE...]",
    summary: "print the records that have a position in which every test holds",
    options: [
      WHERE,
      {
        check: { kind: "switch", help: "test: a king is in check" },
        doubleCheck: { kind: "switch", help: "test: two pieces attack one king" },
        mate: { kind: "switch", help: "test: checkmate" },
        stalemate: { kind: "switch", help: "test: stalemate" },
        minCaptures: {
          kind: "whole",
          most: 999,
          help: "test: a legal draughts move takes N pieces or more",
        },
        count: { kind: "switch", help: "print only how many match" },
        invert: { kind: "switch", help: "take those that do not match" },
        positions: {
          kind: "switch",
          help: "take single positions, not records, and print them as FEN",
        },
        unique: {
          kind: "switch",
          help: "keep only the first of equal games or positions, whoever played them",
        },
        uniqueBy: {
          kind: "text",
          value: "COLUMNS",
          help: "keep only the first with each value of these",
        },
      },
      ORDER,
      NO_INDEX,
      {
        split: { kind: "text", value: "COLUMN", help: "write a file for each value of this" },
        out: { kind: "text", value: "DIR", help: "the folder for those files" },
      },
      PLY,
      ANY_INPUT,
    ],
    load: () => import("./commands/find.ts"),
  },
  table: {
    operands: "COLUMNS [FILE...]",
    summary: "print the values of queries, one row for each game, or each move that passes",
    options: TABLE,
    load: () => import("./commands/table.ts"),
  },
  tally: {
    operands: "COLUMNS [FILE...]",
    summary: "count equal rows of a table, and how their games ended",
    options: TALLY,
    load: () => import("./commands/tally.ts"),
  },
  index: {
    operands: "FILE...",
    summary: "write FILE.kbi beside each file of games, which makes find, table and tally fast",
    options: INDEX,
    load: () => import("./commands/index.ts"),
  },
  names: {
    operands: "",
    summary: "list every name and motif of the query language",
    options: [],
    load: () => import("./commands/names.ts"),
  },
  solve: {
    operands: "[FILE...]",
    summary: "find forced mates and wins, or draughts combinations, with every key",
    options: [
      {
        depth: { ...SOLVE_DEPTH, help: "look for a win within N moves (default in chess: 3)" },
        combination: {
          kind: "switch",
          help: "look for a combination of up to 8 or N quiet moves (default in draughts)",
        },
        exact: { kind: "switch", help: "work out a draughts endgame: win, draw or loss" },
      },
      WHERE,
      JSON_FLAG,
      PLIES,
      ANY_INPUT,
    ],
    load: () => import("../run/jobs/solve.ts"),
  },
  show: {
    operands: "[FILE...]",
    summary: "draw each position, and explain its check or capture",
    options: [
      {
        svg: { kind: "switch", help: "draw an SVG picture" },
        out: { kind: "text", value: "DIR", help: "write one SVG file for each position into DIR" },
        sheet: { kind: "switch", help: "write one HTML page of plain diagrams, to print" },
        title: { kind: "text", value: "TEXT", help: "a heading for each page of the sheet" },
        answers: {
          kind: "switch",
          help: "end the sheet with EPD's bm, the next moves, or else the solver's",
        },
        answer: {
          kind: "text",
          value: "EXPRESSION",
          help: "end the sheet with this query's values instead",
        },
        depth: { ...SOLVE_DEPTH, help: "have the solver look for a win within N moves" },
        exact: { kind: "switch", help: "give exact verdicts of draughts endgames as the answers" },
        plain: { kind: "switch", help: "draw no marks and no verdict" },
        flip: { kind: "switch", help: "put Black at the bottom" },
        moverBelow: { kind: "switch", help: "put the side to move at the bottom" },
        caption: { kind: "text", value: "EXPRESSION", help: "a query whose value is the title" },
        color: {
          kind: "choice",
          choices: ["auto", "always", "never"],
          alone: "always",
          value: "WHEN",
          help: "when to use colours (default: auto)",
        },
      },
      WHERE,
      ORDER,
      PLIES,
      ANY_INPUT,
    ],
    load: () => import("./commands/show.ts"),
  },
  convert: {
    operands: "--to FORMAT [FILE...]",
    summary: "rewrite records as FEN, rows of squares, PGN or PDN",
    options: [
      {
        to: { kind: "text", value: "FORMAT", help: "fen, grid, pgn or pdn" },
        strip: {
          kind: "texts",
          value: "LIST",
          help: "leave out comments, variations, nags, clocks or all",
        },
        set: { kind: "texts", value: "COLUMNS", help: "set the tag that each heading names" },
        drop: { kind: "texts", value: "NAMES", help: "leave out these tags" },
      },
      WHERE,
      MAX_PLIES,
      PLIES,
      ANY_INPUT,
    ],
    load: () => import("../run/jobs/convert.ts"),
  },
  merge: {
    operands: "[FILE...]",
    summary: "merge games into one tree for each starting position, the most played move first",
    options: MERGE,
    load: () => import("./commands/merge.ts"),
  },
  annotate: {
    operands: "[FILE...] -- ENGINE [ARGUMENT...]",
    summary: "add a UCI or Hub engine's scores to games, and its lines to their mistakes",
    options: ANNOTATE,
    load: async () =>
      (await import("./commands/analyse.ts")).commandFor(
        await import("../run/jobs/annotate.ts"),
        true,
      ),
  },
  puzzles: {
    operands: "[FILE...] [-- ENGINE [ARGUMENT...]]",
    summary: "write a short game for each chance in which just one move is good",
    options: PUZZLES,
    load: async () =>
      (await import("./commands/analyse.ts")).commandFor(
        await import("../run/jobs/puzzles.ts"),
        false,
      ),
  },
  generate: {
    operands: "check|jumps",
    summary: "write test boards for a contest problem; 60 expose the common mistakes",
    options: GENERATE,
    load: () => import("./commands/generate.ts"),
  },
  validate: {
    operands: "check|jumps [FILE...]",
    summary: "list every way in which an input breaks a contest problem's statement",
    options: {
      kattis: { kind: "switch", help: "exit with 42 if it is valid and 43 if not" },
    },
    load: () => import("./commands/validate.ts"),
  },
  judge: {
    operands: "check|jumps -- PROGRAM [ARGUMENT...]",
    summary: "mark a solution, and show the smallest board that it gets wrong",
    options: JUDGE,
    load: () => import("./commands/judge.ts"),
  },
};
