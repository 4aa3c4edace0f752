// The contest problems, one row each.
import { sidesInCheck } from "../chess/check.ts";
import { mostCaptures } from "../draughts/longest_capture.ts";
import { chessGrid, draughtsGrid } from "../formats/notation/write_diagram.ts";
import { checkBoards } from "./check_boards.ts";
import { checkEdges } from "./check_edges.ts";
import { checkMistakes } from "./check_mistakes.ts";
import { explainCheck, explainJumps } from "./explain.ts";
import { checkGroups, jumpsGroups } from "./groups.ts";
import { jumpsBoards } from "./jumps_boards.ts";
import { jumpsEdges } from "./jumps_edges.ts";
import { jumpsMistakes } from "./jumps_mistakes.ts";
import type { Problem } from "./problem.ts";
import { CHECK_STATEMENT, JUMPS_STATEMENT } from "./statements.ts";
import { chessStateOf, draughtsStateOf } from "./board.ts";
import { VERDICTS } from "./verdict.ts";

/** The sides in check by a lower-case line of output, as `sidesInCheck` gives them, or NaN. */
function sidesNamedIn(line: string): number {
  if (/\b(?:no|none|not|neither|nobody)\b/.test(line)) return 0;
  if (line.includes("both")) return 3;
  return (Number(line.includes("white")) | (Number(line.includes("black")) << 1)) || NaN;
}

/** The strictest reading that answers every board is taken, since a prompt may name a side too. */
function sidesNamedInEach(output: string, count: number): number[] {
  const text = output.toLowerCase();
  const sentences = text.match(/(?:no|white|black|both) +kings? +(?:is|are) +in +check/g) ?? [];
  const lines = text.split(/[\r\n]/).filter((line) => !Number.isNaN(sidesNamedIn(line)));
  const numbered = lines.filter((line) => /game\W*\d/.test(line));
  const reading = [sentences, numbered].find((found) => found.length >= count) ?? lines;
  return reading.map(sidesNamedIn);
}

/** The one number that has a line to itself, or else the last number. */
function capturesNamedIn(output: string): number[] {
  const bare = output.split("\n").filter((line) => /^\d+\.?$/.test(line.trim()));
  const numbers = bare.length === 1 ? bare : output.match(/-?\d+(?:\.\d+)?/g) ?? [];
  return numbers.slice(-1).map(Number);
}

const check: Problem = {
  family: "chess",
  statement: CHECK_STATEMENT,
  *boards(random) {
    for (const states = checkBoards(random);;) yield chessGrid(states.next().value);
  },
  edges: () => checkEdges().map(chessGrid),
  groups: (tests) => checkGroups(tests, check.answer),
  stateOf: chessStateOf,
  answer: (board) => sidesInCheck(chessStateOf(board)),
  lineFor: (sides, index) => `Game #${index}: ${VERDICTS[sides]}`,
  answersIn: sidesNamedInEach,
  // A program that finds both kings in check may name whichever it looked at first.
  agrees: (given, found) => given === found || (found === 3 && given > 0),
  mistakes: checkMistakes,
  explain: (board) => explainCheck(chessStateOf(board)),
};

const jumps: Problem = {
  family: "draughts",
  statement: JUMPS_STATEMENT,
  *boards(random) {
    for (const states = jumpsBoards(random);;) yield draughtsGrid(states.next().value, false);
  },
  edges: () => jumpsEdges().map((state) => draughtsGrid(state, false)),
  groups: (tests) => jumpsGroups(tests, jumps.answer),
  stateOf: draughtsStateOf,
  answer: (board) => mostCaptures(draughtsStateOf(board)),
  lineFor: (captures) => String(captures),
  answersIn: capturesNamedIn,
  agrees: (given, found) => given === found,
  mistakes: jumpsMistakes,
  explain: (board) => explainJumps(draughtsStateOf(board)),
};

/** `"check"` is "Check the Check", and `"jumps"` is "Checkers". */
export type ProblemName = "check" | "jumps";

export const PROBLEMS: Readonly<Record<ProblemName, Problem>> = { check, jumps };

export const PROBLEM_NAMES = /* @__PURE__ */ Object.keys(PROBLEMS) as readonly ProblemName[];
