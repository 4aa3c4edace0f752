// The table of commands. Each one's code is loaded only when it runs.
import { MAX_PERFT_DEPTH } from "../board/limits.ts";
import { ANY_INPUT, CHESS_INPUT, EVERY_MOVE, type FlagTable, JSON_FLAG } from "./flags.ts";
import type { Run } from "./run.ts";

export interface Command {
  readonly operands: string;
  readonly summary: string;
  readonly flags: FlagTable;
  /** `run` returns the exit status. */
  load(): Promise<{ run(run: Run): number }>;
}

export const COMMANDS: Readonly<Record<string, Command>> = {
  check: {
    operands: "[FILE...]",
    summary: "say which chess king is in check",
    flags: { ...JSON_FLAG, ...EVERY_MOVE, ...CHESS_INPUT },
    load: () => import("./commands/check.ts"),
  },
  jumps: {
    operands: "[FILE...]",
    summary: "print the most pieces that one legal draughts move takes",
    flags: { ...JSON_FLAG, ...EVERY_MOVE, ...ANY_INPUT },
    load: () => import("./commands/jumps.ts"),
  },
  moves: {
    operands: "[FILE...]",
    summary: "list each position's legal moves",
    flags: {
      uci: { help: "write chess moves as UCI, not SAN" },
      ...JSON_FLAG,
      ...EVERY_MOVE,
      ...ANY_INPUT,
    },
    load: () => import("./commands/moves.ts"),
  },
  perft: {
    operands: "DEPTH [FILE...]",
    summary: `count the sequences of DEPTH legal moves, up to ${MAX_PERFT_DEPTH} deep`,
    flags: {
      divide: { help: "split the count by first move" },
      ...JSON_FLAG,
      ...EVERY_MOVE,
      ...ANY_INPUT,
    },
    load: () => import("./commands/perft.ts"),
  },
  find: {
    operands: "TEST... [FILE...]",
    summary: "print the records that have a position in which every test holds",
    flags: {
      check: { help: "test: a king is in check" },
      "double-check": { help: "test: two pieces attack one king" },
      mate: { help: "test: checkmate" },
      stalemate: { help: "test: stalemate" },
      "min-captures": { value: "N", help: "test: a legal draughts move takes N pieces or more" },
      count: { help: "print only how many match" },
      invert: { help: "take those that do not match" },
      positions: { help: "take single positions, not records, and print them as FEN" },
      ...ANY_INPUT,
    },
    load: () => import("./commands/find.ts"),
  },
  show: {
    operands: "[FILE...]",
    summary: "draw each position, and explain its check or capture",
    flags: {
      svg: { help: "draw an SVG picture" },
      out: { value: "DIR", help: "write one SVG file for each position into DIR" },
      color: { value: "WHEN", help: "auto, always or never (default: auto)" },
      ...EVERY_MOVE,
      ...ANY_INPUT,
    },
    load: () => import("./commands/show.ts"),
  },
  convert: {
    operands: "--to FORMAT [FILE...]",
    summary: "rewrite positions as FEN or as rows of squares",
    flags: { to: { value: "FORMAT", help: "fen or grid" }, ...EVERY_MOVE, ...ANY_INPUT },
    load: () => import("./commands/convert.ts"),
  },
  generate: {
    operands: "check|jumps",
    summary: "write test boards for a contest problem; 60 expose the common mistakes",
    flags: {
      count: { value: "N", help: "how many boards (default: 1)" },
      seed: { value: "S", help: "a whole number that decides the boards (default: 1)" },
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
};
