// Fits the weights of `difficulty` to a CSV file of Lichess's puzzles, and prints them as the source of
// lib/solve/difficulty_weights.ts. Standard error gets the rank correlation, by five-fold cross-validation.
//
//   deno run -R bench/process/fit_difficulty.ts PUZZLES.csv
import { table } from "../../mod.ts";
import { writeUci } from "../../lib/chess/write_move.ts";
import type { ChessState } from "../../lib/chess/state.ts";
import { movesNamed, unpackState } from "../../lib/formats/notation/packed_state.ts";
import {
  choicesAt,
  type Signs,
  signsOfLine,
  surpriseOf,
  weighed,
} from "../../lib/solve/difficulty_signs.ts";
import { type Line, lineFrom, stepOf } from "../../lib/solve/steps.ts";

type Weights = Record<string, number>;

interface Puzzle {
  readonly line: Line;
  readonly choices: Signs[][];
  readonly rating: number;
}

const FOLDS = 5;
const ROUNDS = 6;
const RIDGE = 12;

async function readPuzzles(path: string): Promise<Puzzle[]> {
  const puzzles: Puzzle[] = [];
  for await (const row of table({ path }, "fen, .Moves, .Rating", { fenColumn: "FEN" })) {
    const start = unpackState({ rules: "chess", fen: String(row.fen) }) as ChessState;
    const names = String(row.Moves).split(" ");
    const [mistake, ...moves] = movesNamed(
      start,
      names,
      (state, move) => writeUci(state as ChessState, move),
    );
    const previous = stepOf(start, mistake);
    const line = lineFrom(previous.after, moves, previous);
    puzzles.push({ line, choices: line.own.map(choicesAt), rating: Number(row.Rating) });
  }
  return puzzles;
}

/** Softmax regression by stochastic gradient descent. Easy puzzles count most, since their moves are the obvious ones. */
function fitMoves(puzzles: readonly Puzzle[]): Weights {
  const weights: Weights = {};
  for (let round = 1; round <= ROUNDS; round++) {
    for (const { choices, rating } of puzzles) {
      const rate = 0.03 / round * Math.min(2, Math.exp((1400 - rating) / 500));
      for (const moves of choices) {
        const appeals = moves.map((signs) => Math.exp(weighed(signs, weights)));
        const all = appeals.reduce((one, other) => one + other);
        moves.forEach((signs, at) => {
          const error = Number(at === 0) - appeals[at] / all;
          for (const name in signs) {
            weights[name] = (weights[name] ?? 0) + rate * error * Number(signs[name]);
          }
        });
      }
    }
  }
  return weights;
}

/** Ridge regression, by Gauss-Jordan elimination on the normal equations. */
function fitRatings(rows: readonly Signs[], ratings: readonly number[]): Weights {
  const names = [...new Set(rows.flatMap(Object.keys))];
  const matrix = names.map((name, at) => {
    const equation = new Float64Array(names.length + 1);
    equation[at] = name === "base" ? 0 : RIDGE;
    return equation;
  });
  rows.forEach((signs, row) => {
    const values = [...names.map((name) => Number(signs[name] ?? 0)), ratings[row]];
    matrix.forEach((equation, at) =>
      values.forEach((value, column) => equation[column] += values[at] * value)
    );
  });
  matrix.forEach((pivot, at) => {
    for (const equation of matrix) {
      const factor = equation === pivot ? 0 : equation[at] / pivot[at];
      pivot.forEach((value, column) => equation[column] -= factor * value);
    }
  });
  return Object.fromEntries(
    names.map((name, at) => [name, matrix[at][names.length] / matrix[at][at]]),
  );
}

function signsOf({ line, choices }: Puzzle, moveWeights: Weights): Signs {
  return signsOfLine(line, choices.map((moves) => surpriseOf(moves, moveWeights)));
}

function fit(puzzles: readonly Puzzle[]): { ofMoves: Weights; ofLines: Weights } {
  const ofMoves = fitMoves(puzzles);
  const rows = puzzles.map((puzzle) => signsOf(puzzle, ofMoves));
  return { ofMoves, ofLines: fitRatings(rows, puzzles.map(({ rating }) => rating)) };
}

function ranksOf(values: readonly number[]): number[] {
  const sorted = values.toSorted((one, other) => one - other);
  return values.map((value) =>
    (sorted.indexOf(value) + sorted.lastIndexOf(value) - values.length + 1) / 2
  );
}

function rankCorrelation(one: readonly number[], other: readonly number[]): number {
  const product = (left: number[], right: number[]): number =>
    left.reduce((sum, value, at) => sum + value * right[at], 0);
  const [xs, ys] = [ranksOf(one), ranksOf(other)];
  return product(xs, ys) / Math.sqrt(product(xs, xs) * product(ys, ys));
}

function sourceOf(name: string, weights: Weights, digits: number): string {
  const pairs = Object.entries(weights).map(([sign, weight]) =>
    `${JSON.stringify(sign)}: ${Number(weight.toFixed(digits))},`
  );
  const lines = pairs.join(" ").match(/.{1,96},/g) ?? [];
  const body = lines.map((line) => `  ${line.trim()}\n`).join("");
  return `// deno-fmt-ignore\nexport const ${name}: Readonly<Record<string, number>> = {\n${body}};`;
}

const puzzles = await readPuzzles(Deno.args[0]);
const estimates: number[] = [];
for (let fold = 0; fold < FOLDS; fold++) {
  const { ofMoves, ofLines } = fit(puzzles.filter((_, at) => at % FOLDS !== fold));
  for (let at = fold; at < puzzles.length; at += FOLDS) {
    estimates[at] = weighed(signsOf(puzzles[at], ofMoves), ofLines);
  }
}
const ratings = puzzles.map(({ rating }) => rating);
const errors = ratings.map((rating, at) => Math.abs(rating - estimates[at])).sort((one, other) =>
  one - other
);
console.error(
  `rank correlation ${rankCorrelation(estimates, ratings).toFixed(3)}, median error ${
    Math.round(errors[errors.length >> 1])
  }`,
);
const { ofMoves, ofLines } = fit(puzzles);
console.log(
  `// Written by bench/process/fit_difficulty.ts, from ${puzzles.length} puzzles of Lichess's database (CC0).\n`,
);
console.log(`${sourceOf("MOVE_WEIGHTS", ofMoves, 2)}\n\n${sourceOf("LINE_WEIGHTS", ofLines, 0)}`);
