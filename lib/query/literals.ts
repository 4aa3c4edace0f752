// Literals that the lexer cannot finish alone: months, squares, pieces and regular expressions.
import { printable, quoted } from "../base/printable.ts";
import { errorAt, type Site, type Token } from "./lexer.ts";
import { pieceSet } from "./names/chess_set_names.ts";
import { setOperation } from "./operators.ts";
import type { SquareRange, Syntax } from "./parser.ts";
import { constant, type Term } from "./term.ts";
import type { AnyView, ChessView } from "./view.ts";

/** Beside a date, 2024-12 is a month and no subtraction, and 2024.10 no decimal. */
export function monthIn(syntax: Syntax): Term | undefined {
  const isDifference = syntax.kind === "operator" && syntax.value === "-";
  const parts = isDifference ? syntax.operands : [syntax];
  const text = parts.map((part) => part.kind === "number" ? part.value : "?").join("-");
  return /^\d{4}[-.](?:0?[1-9]|1[012])$/.test(text) ? constant("text", text) : undefined;
}

function squareOf(token: Token, view: AnyView): number {
  const square = view.squareNamed(token.value.toLowerCase());
  if (square >= 0) return square;
  const board = view.family === "chess" ? "chess" : `${view.variant.name} draughts`;
  throw errorAt(token, `${board} has no square ${quoted(token.value)}`);
}

function squaresIn({ first, last }: SquareRange, view: AnyView): number[] {
  if (last === undefined) return [squareOf(first, view)];
  if (first.kind !== "number" || last.kind !== "number") {
    const advice = 'name each square, or use rank(N) and file("ce")';
    throw errorAt(first, `a range is of numbered squares, as in [26-30]; ${advice}`);
  }
  for (const end of [first, last]) squareOf(end, view);
  const least = Math.min(Number(first.value), Number(last.value));
  const most = Math.max(Number(first.value), Number(last.value));
  return Array.from({ length: most - least + 1 }, (_, at) => view.squareNamed(String(least + at)));
}

export function squareList(ranges: readonly SquareRange[], view: AnyView): Term {
  const squares = ranges.flatMap((range) => squaresIn(range, view));
  return constant("set", view.setOf((_file, _rank, square) => squares.includes(square)));
}

export function pieceOnSquare(
  letter: string | undefined,
  name: string | undefined,
  view: ChessView,
): Term {
  const square = constant("set", view.setOf((_file, _rank, square) => view.names[square] === name));
  if (letter === undefined) return square;
  const pieces = pieceSet(letter)(view);
  return name === undefined ? pieces : setOperation("&", pieces, square, view.words);
}

export function regularExpression(syntax: Site & { value: string }): RegExp {
  const end = syntax.value.lastIndexOf("/");
  const flags = syntax.value.slice(end + 1);
  if (/[^imsu]/.test(flags)) {
    throw errorAt(syntax, "a regular expression's flags are i, m, s and u");
  }
  try {
    return new RegExp(syntax.value.slice(1, end), flags);
  } catch (error) {
    const cause = String(error).replace(/^.*: /s, "").toLowerCase();
    throw errorAt(syntax, `this regular expression is broken: ${printable(cause)}`);
  }
}
