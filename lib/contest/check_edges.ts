// The systematic boards for "Check the Check": every attacker, direction, distance and kind of
// blocker, pushed against the edges and corners, and every square from which a piece does not attack.
import { BLACK, WHITE } from "../base/color.ts";
import { Random } from "../base/random.ts";
import { findCheckers, hasOneKingEach, isInCheck } from "../chess/check.ts";
import { isPromotionSquare } from "../chess/origins.ts";
import { EMPTY, KING, KNIGHT, makePiece, ownerOf, PAWN, roleOf } from "../chess/piece.ts";
import { SquareSet } from "../chess/square_set.ts";
import { ChessState } from "../chess/state.ts";
import { type Step, stepFrom } from "../chess/steps.ts";
import { aimsAt, ROLES, slides, stepsOf } from "./check_mistakes.ts";

const SQUARES = /* @__PURE__ */ Array.from({ length: 64 }, (_, square) => square);
const ATTACKERS = /* @__PURE__ */ [WHITE, BLACK].flatMap((side) =>
  ROLES.map((role) => makePiece(role, side))
);
/** The most pieces that a side may have besides its king. */
const MOST_PIECES = 15;

type Placing = [square: number, piece: number];

interface Attack {
  readonly piece: number;
  /** The squares from the piece's to the king's. */
  readonly line: number[];
  readonly king: number;
}

function mayStand([square, piece]: Placing): boolean {
  return roleOf(piece) !== PAWN || !isPromotionSquare(square);
}

function isOnEdge(square: number): boolean {
  return (square & 7) % 7 === 0 || (square >> 3) % 7 === 0;
}

function kingFacing(piece: number): number {
  return makePiece(KING, ownerOf(piece) ^ 1);
}

class EdgeSet {
  readonly states: ChessState[] = [];
  readonly #random = new Random(1);

  /** Adds the board, with the attacker's king put where it changes nothing, if it has so many checkers. */
  add(placings: Placing[], attacker: number, checkers: number, keptFree: number[] = []): boolean {
    const state = new ChessState();
    const king = makePiece(KING, ownerOf(attacker));
    if (!placings.every(mayStand)) return false;
    for (const [square, piece] of placings) state.put(square, piece);
    const homes = hasOneKingEach(state)
      ? [state.soleKing(ownerOf(king))]
      : this.#random.shuffled(SQUARES).filter((square) =>
        state.pieceAt(square) === EMPTY && !keptFree.includes(square)
      );
    for (const home of homes) {
      state.put(home, king);
      const found = findCheckers(state, new SquareSet()).size;
      if (found === checkers && !isInCheck(state, ownerOf(king))) {
        this.states.push(state);
        return true;
      }
      state.put(home, EMPTY);
    }
    return false;
  }

  /** `attacks` share piece, direction and distance. A slider's are tried in each corner that they fit. */
  addChecks(attacks: Attack[]): void {
    const kings = attacks.map(({ king }) => king);
    const files = kings.map((king) => king & 7);
    const isCornered = (king: number): boolean =>
      [Math.min(...files), Math.max(...files)].includes(king & 7) &&
      [kings[0] >> 3, Math.max(...kings) >> 3].includes(king >> 3);
    const chosen = this.#random.pick(kings);
    for (const { piece, line, king } of attacks) {
      if (slides(piece) && !isCornered(king) && king !== chosen) continue;
      this.add([[line[0], piece], [king, kingFacing(piece)]], piece, 1, line);
    }
  }

  addBlocked(attacks: Attack[]): void {
    const { piece } = attacks[0];
    for (const blocker of [...ATTACKERS, makePiece(KING, ownerOf(piece))]) {
      this.#random.shuffled(attacks).slice(0, 4).some(({ line, king }) => {
        const between = this.#random.pick(line.slice(1, -1));
        const check: Placing[] = [[line[0], piece], [king, kingFacing(piece)]];
        return this.add([...check, [between, blocker]], piece, 0, line);
      });
    }
  }

  /** A check beside a second one, and beside a blocked one, for programs that stop looking too soon. */
  addPairs(attacks: Attack[], others: Attack[]): void {
    const { piece, line, king } = this.#random.pick(attacks);
    const check: Placing[] = [[line[0], piece], [king, kingFacing(piece)]];
    const fitting = others.filter((other) =>
      other.king === king && other.line.length > 2 &&
      ownerOf(other.piece) === ownerOf(piece) &&
      !line.includes(other.line[other.line.length - 2])
    );
    const other = this.#random.pick(fitting);
    const both: Placing[] = [...check, [other.line[0], other.piece]];
    const lines = [...line, ...other.line];
    this.add(both, piece, 2, lines);
    this.add([...both, [other.line[1], makePiece(KNIGHT, ownerOf(piece) ^ 1)]], piece, 1, lines);
  }

  /** One check among many pieces of its kind, for programs that keep only a few of each. */
  addCrowd(attacks: Attack[]): void {
    const { piece, line, king } = this.#random.pick(attacks);
    const crowd = this.#random.shuffled(missesOf(piece, king)).slice(0, 8);
    this.add([...crowd, [line[0], piece], [king, kingFacing(piece)]], piece, 1, line);
  }

  addMisses(piece: number, king: number): void {
    const misses = missesOf(piece, king);
    for (let at = 0; at < misses.length; at += MOST_PIECES) {
      this.add([...misses.slice(at, at + MOST_PIECES), [king, kingFacing(piece)]], piece, 0);
    }
  }
}

function missesOf(piece: number, king: number): Placing[] {
  return SQUARES.map((square): Placing => [square, piece]).filter((placing) =>
    placing[0] !== king && mayStand(placing) && !aimsAt(piece, placing[0], king)
  );
}

function attacksAlong(piece: number, step: Step, distance: number): Attack[] {
  return SQUARES.flatMap((square) => {
    const line = [square];
    let king = square;
    while (line.length <= distance) {
      king = stepFrom(king, step);
      if (king < 0) return [];
      line.push(king);
    }
    return [{ piece, line, king }];
  });
}

export function checkEdges(): ChessState[] {
  const set = new EdgeSet();
  const kinds = [1, 2, 3, 4, 5, 6, 7].flatMap((distance) =>
    ATTACKERS.filter((piece) => distance === 1 || slides(piece))
      .flatMap((piece) => stepsOf(piece).map((step) => attacksAlong(piece, step, distance)))
  );
  const all = kinds.flat();
  for (const attacks of kinds) set.addChecks(attacks);
  for (const attacks of kinds) if (attacks[0].line.length > 2) set.addBlocked(attacks);
  for (const king of SQUARES.filter((square) => isOnEdge(square) || square % 9 === 0)) {
    for (const piece of ATTACKERS) set.addMisses(piece, king);
  }
  for (const attacks of kinds) set.addPairs(attacks, all);
  for (const attacks of kinds) set.addCrowd(attacks);
  return set.states;
}
