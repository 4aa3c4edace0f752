// Test boards for "Check the Check". In each round of 60, 52 boards have one check each, by every
// piece of each colour from every direction. The other 8 have none, but are full of near misses.
import { BLACK, WHITE } from "../base/color.ts";
import type { Random } from "../base/random.ts";
import { findCheckers } from "../chess/check.ts";
import {
  BISHOP,
  EMPTY,
  KING,
  KNIGHT,
  makePiece,
  PAWN,
  QUEEN,
  roleOf,
  ROOK,
} from "../chess/piece.ts";
import { SquareSet } from "../chess/square_set.ts";
import { ChessState } from "../chess/state.ts";
import { type Step, stepFrom } from "../chess/steps.ts";
import { BY_NEGATIVE_INDEX, IN_FLAT_ARRAY, ROLES, stepsOf, type Wrap } from "./check_mistakes.ts";

const SIDES = [WHITE, BLACK];
const BYSTANDERS = [PAWN, PAWN, PAWN, PAWN, PAWN, KNIGHT, BISHOP, ROOK, QUEEN];

/** A board being composed. If a piece does not fit, the board is discarded and another is tried. */
class Draft {
  readonly state = new ChessState();
  readonly random: Random;
  readonly kings: number[];
  /** Squares that must stay as they are. */
  readonly #taken = new Set<number>();
  checkers = 0;
  isSpoiled = false;

  constructor(random: Random, kings: number[]) {
    this.random = random;
    this.kings = kings;
    for (const side of SIDES) this.place(kings[side], makePiece(KING, side));
  }

  fits(square: number, piece: number): boolean {
    const isPawnOnEdge = roleOf(piece) === PAWN && (square < 8 || square >= 56);
    return square >= 0 && square < 64 && !this.#taken.has(square) && !isPawnOnEdge;
  }

  place(square: number, piece: number): void {
    if (!this.fits(square, piece)) this.isSpoiled = true;
    else this.state.put(square, piece);
    this.#taken.add(square);
  }

  /** Keeps some squares empty along a step, and returns the square after them. */
  walk(from: number, step: Step, mostEmpty: number): number {
    let square = stepFrom(from, step);
    for (let left = this.random.below(mostEmpty + 1); left > 0 && square >= 0; left--) {
      this.place(square, EMPTY);
      square = stepFrom(square, step);
    }
    return square;
  }

  get isSound(): boolean {
    return !this.isSpoiled && findCheckers(this.state, new SquareSet()).size === this.checkers;
  }

  addBystanders(): void {
    for (let left = this.random.below(20); left > 0; left--) {
      const square = this.random.below(64);
      const piece = makePiece(this.random.pick(BYSTANDERS), this.random.below(2));
      if (!this.fits(square, piece)) continue;
      this.state.put(square, piece);
      if (this.isSound) this.#taken.add(square);
      else this.state.put(square, EMPTY);
    }
  }
}

/** Recipes find an attacker's square by stepping from the king as one of its own pieces would. */
type Recipe = (random: Random) => Draft;

function anywhere(random: Random): Draft {
  return new Draft(random, [random.below(64), random.below(64)]);
}

function soleCheck(side: number, role: number, step: Step): Recipe {
  return (random) => {
    const draft = anywhere(random);
    const square = draft.walk(draft.kings[side], step, role > KNIGHT ? 6 : 0);
    draft.place(square, makePiece(role, side ^ 1));
    draft.checkers = 1;
    return draft;
  };
}

/** Enemy pawns straight ahead of each king and behind it. */
function harmlessPawns(random: Random): Draft {
  const draft = anywhere(random);
  for (const side of SIDES) {
    const ahead = side === WHITE ? 1 : -1;
    for (const step of [[0, ahead], [-1, -ahead], [1, -ahead]] satisfies Step[]) {
      draft.place(stepFrom(draft.kings[side], step), makePiece(PAWN, side ^ 1));
    }
  }
  return draft;
}

/** A bishop, a rook and a queen aim at each king, through one of its own men or one of theirs. */
function blockedSliders(byOwnPiece: boolean): Recipe {
  return (random) => {
    const draft = anywhere(random);
    for (const side of SIDES) {
      for (const role of [BISHOP, ROOK, QUEEN]) {
        const step = random.pick(stepsOf(makePiece(role, side)));
        const blocker = draft.walk(draft.kings[side], step, 1);
        draft.place(blocker, makePiece(random.pick([PAWN, KNIGHT]), byOwnPiece ? side : side ^ 1));
        if (!draft.isSpoiled) draft.place(draft.walk(blocker, step, 1), makePiece(role, side ^ 1));
      }
    }
    return draft;
  };
}

/** The kings stand on opposite edges, with enemies where their attackers would be past the edge. */
function wrappedAttackers(
  wrap: Wrap,
  kingsAt: (random: Random) => number[],
  roles: number[],
): Recipe {
  return (random) => {
    const draft = new Draft(random, kingsAt(random));
    for (const side of SIDES) {
      const king = draft.kings[side];
      for (const role of roles) {
        const [files, ranks] = random.pick(
          stepsOf(makePiece(role, side)).filter((step) => stepFrom(king, step) < 0),
        );
        draft.place(wrap((king & 7) + files, (king >> 3) + ranks), makePiece(role, side ^ 1));
      }
    }
    return draft;
  };
}

function onBackRanks(random: Random): number[] {
  return [1 + random.below(6), 57 + random.below(6)];
}

function onSideEdges(whiteFile: number): (random: Random) => number[] {
  return (random) => [whiteFile, 7 - whiteFile].map((file) => (1 + random.below(6)) * 8 + file);
}

const recipes = (): Recipe[] => [
  ...SIDES.flatMap((side) =>
    ROLES.flatMap((role) =>
      stepsOf(makePiece(role, side)).map((step) => soleCheck(side, role, step))
    )
  ),
  harmlessPawns,
  blockedSliders(true),
  blockedSliders(false),
  ...[0, 7].flatMap((file) => [
    wrappedAttackers(IN_FLAT_ARRAY, onSideEdges(file), [PAWN, KNIGHT, BISHOP, ROOK]),
    wrappedAttackers(BY_NEGATIVE_INDEX, onSideEdges(file), [PAWN, KNIGHT, BISHOP]),
  ]),
  wrappedAttackers(BY_NEGATIVE_INDEX, onBackRanks, [KNIGHT, BISHOP]),
];

export function* checkBoards(random: Random): Generator<ChessState, never> {
  const round = recipes();
  for (;;) {
    for (const recipe of random.shuffled(round)) {
      let draft = recipe(random);
      while (!draft.isSound) draft = recipe(random);
      draft.addBystanders();
      yield draft.state;
    }
  }
}
