// Models the classic wrong solutions to "Check the Check", so that the judge can name a mistake.
import { BLACK, WHITE } from "../base/color.ts";
import { addAttacks } from "../chess/attacks.ts";
import {
  BISHOP,
  EMPTY,
  KING,
  KNIGHT,
  ownerOf,
  PAWN,
  PIECE_LETTERS,
  QUEEN,
  roleName,
  roleOf,
  ROOK,
} from "../chess/piece.ts";
import { SquareSet } from "../chess/square_set.ts";
import type { ChessState } from "../chess/state.ts";
import {
  BLACK_PAWN_STEPS,
  DIAGONAL_STEPS,
  KNIGHT_STEPS,
  type Step,
  STRAIGHT_STEPS,
  WHITE_PAWN_STEPS,
} from "../chess/steps.ts";
import { type Board, chessStateOf } from "./board.ts";
import type { Mistake } from "./problem.ts";

/** Where a step off the board lands, or -1. */
export type Wrap = (file: number, rank: number) => number;

/** The mistake of one flat array: a step off the side lands on a neighbouring row. */
export const IN_FLAT_ARRAY: Wrap = (file, rank) => (rank - (file >> 3)) * 8 + (file & 7);
export const BY_NEGATIVE_INDEX: Wrap = (file, rank) => (rank & 7) * 8 + (file & 7);
/** Python wraps negative indexes, so only steps off the top or the left come back on the board. */
const BY_PYTHON_INDEX: Wrap = (file, rank) =>
  file > 7 || rank < 0 ? -1 : BY_NEGATIVE_INDEX(file, rank);

interface Flaw {
  /** The steps of an attacker, given the right ones. */
  steps?(piece: number, steps: readonly Step[]): readonly Step[];
  passes?(piece: number, blocker: number): boolean;
  readonly range?: number;
  readonly wrap?: { readonly roles: string; readonly lands: Wrap; readonly isFromKing: boolean };
}

/** The roles that can give check. */
export const ROLES = [PAWN, KNIGHT, BISHOP, ROOK, QUEEN];
const SIDE_SETS = [[WHITE, BLACK], [WHITE], [BLACK]];

export function stepsOf(piece: number): readonly Step[] {
  const role = roleOf(piece);
  if (role === PAWN) return ownerOf(piece) === WHITE ? WHITE_PAWN_STEPS : BLACK_PAWN_STEPS;
  if (role === KNIGHT) return KNIGHT_STEPS;
  return [...role === ROOK ? [] : DIAGONAL_STEPS, ...role === BISHOP ? [] : STRAIGHT_STEPS];
}

export function slides(piece: number): boolean {
  return roleOf(piece) >= BISHOP && roleOf(piece) <= QUEEN;
}

function attacksKing(state: ChessState, square: number, flaw: Flaw): boolean {
  const { steps, passes, range = 7 } = flaw;
  const piece = state.pieceAt(square);
  const king = state.soleKing(ownerOf(piece) ^ 1);
  const wrap = flaw.wrap?.roles.includes(PIECE_LETTERS[roleOf(piece)]) ? flaw.wrap : undefined;
  const [from, to, sign] = wrap?.isFromKing ? [king, square, -1] : [square, king, 1];
  return (steps?.(piece, stepsOf(piece)) ?? stepsOf(piece)).some(([files, ranks]) => {
    for (let far = 1; far <= (slides(piece) ? range : 1); far++) {
      const file = (from & 7) + sign * far * files;
      const rank = (from >> 3) + sign * far * ranks;
      const at = ((file | rank) & ~7) === 0 ? rank * 8 + file : wrap?.lands(file, rank) ?? -1;
      if (at === to || at < 0 || at > 63) return at === to;
      if (state.pieceAt(at) !== EMPTY && !passes?.(piece, state.pieceAt(at))) return false;
    }
    return false;
  });
}

function mistake(name: string, flaws: Flaw[]): Mistake {
  const answerWith = (flaw: Flaw) => (board: Board): number => {
    const state = chessStateOf(board);
    let sides = 0;
    for (let square = 0; square < 64; square++) {
      const piece = state.pieceAt(square);
      if (piece !== EMPTY && attacksKing(state, square, flaw)) sides |= 2 >> ownerOf(piece);
    }
    return sides;
  };
  return { name, forms: flaws.map(answerWith) };
}

/** Changes the steps of some roles, for both sides and for each alone. */
function stepping(roles: number[], change: (steps: readonly Step[]) => readonly Step[]): Flaw[] {
  return SIDE_SETS.map((sides) => ({
    steps: (piece, steps) =>
      roles.includes(roleOf(piece)) && sides.includes(ownerOf(piece)) ? change(steps) : steps,
  }));
}

function forgottenDirections(): Flaw[] {
  const without = (lost: Step) => (steps: readonly Step[]): Step[] =>
    steps.filter(([files, ranks]) => files !== lost[0] || ranks !== lost[1]);
  const ofLines = [[BISHOP], [ROOK], [QUEEN], [BISHOP, ROOK, QUEEN], [PAWN]].flatMap((roles) =>
    stepsOf(QUEEN).flatMap((step) => stepping(roles, without(step)))
  );
  return [...ofLines, ...KNIGHT_STEPS.flatMap((step) => stepping([KNIGHT], without(step)))];
}

export function checkMistakes(): Mistake[] {
  const wraps = ["P", "N", "PN", "PNK", "PNBRQ", "PNBRQK"].flatMap((roles) =>
    [IN_FLAT_ARRAY, BY_NEGATIVE_INDEX, BY_PYTHON_INDEX].flatMap((lands) =>
      [false, true].map((isFromKing) => ({ wrap: { roles, lands, isFromKing } }))
    )
  );
  const backwardPawns = stepping([PAWN], (steps) => steps.map(([files, ranks]) => [files, -ranks]));
  // A program that takes the small letters for White's may also turn the pawns round.
  const swapped = mistake("the colours are swapped", [{}, backwardPawns[0]]);
  return [
    ...ROLES.map((role) => mistake(`${roleName(role)}s are forgotten`, stepping([role], () => []))),
    mistake("the queen moves only as a bishop", stepping([QUEEN], () => DIAGONAL_STEPS)),
    mistake("the queen moves only as a rook", stepping([QUEEN], () => STRAIGHT_STEPS)),
    mistake("one direction is forgotten", forgottenDirections()),
    mistake("pawns face the wrong way", backwardPawns),
    mistake("pawns take straight ahead", [
      ...stepping([PAWN], (steps) => [...steps, [0, steps[0][1]]]),
      ...stepping([PAWN], (steps) => [[0, steps[0][1]]]),
    ]),
    mistake("attacks wrap round an edge of the board", wraps),
    mistake("attacks slide through pieces", [
      { passes: () => true },
      { passes: (piece, blocker) => ownerOf(blocker) === ownerOf(piece) },
      { passes: (piece, blocker) => ownerOf(blocker) !== ownerOf(piece) },
      { passes: (_, blocker) => roleOf(blocker) === KING },
    ]),
    mistake("attacks stop short of the far edge", [{ range: 6 }]),
    { ...swapped, forms: swapped.forms.map((form) => (board) => [0, 2, 1, 3][form(board)]) },
  ];
}

/** Whether a piece would attack a square on an empty board. */
export function aimsAt(piece: number, from: number, to: number): boolean {
  const reach = new SquareSet();
  addAttacks(piece, from, 0, 0, reach);
  return reach.has(to);
}
