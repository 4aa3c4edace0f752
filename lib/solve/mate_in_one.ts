// Detects mate in one with bitboards. A mate search spends most of its time on the last move, so
// this tries only the checks that could cover every flight (a square to which the king could flee).
// Discovered attacks, promotions, en passant and castling escape that filter, and are all tried.
import { WHITE } from "../base/color.ts";
import {
  addAttacks,
  addKingAttacks,
  addPawnAttacks,
  findAimers,
  keepReach,
} from "../chess/attacks.ts";
import { castlingFiles } from "../chess/castling.ts";
import { isInCheck } from "../chess/check.ts";
import { LegalMoves } from "../chess/legal_moves.ts";
import { northBetween, southBetween } from "../chess/rays.ts";
import { applyMove, makeMove } from "../chess/move.ts";
import { findOrigins, isLegalFrom, isPromotionSquare } from "../chess/origins.ts";
import { EMPTY, makePiece, PAWN, QUEEN } from "../chess/piece.ts";
import { NO_SQUARE, northBit, southBit, SquareSet } from "../chess/square_set.ts";
import { ChessState } from "../chess/state.ts";
import { hasLegalMove } from "../chess/status.ts";

const flights = /* @__PURE__ */ new SquareSet();
/** Squares whose vacating may open a line onto the king or onto a flight. */
const gates = /* @__PURE__ */ new SquareSet();
const aimers = /* @__PURE__ */ new SquareSet();
const steps = /* @__PURE__ */ new SquareSet();
const movers = /* @__PURE__ */ new SquareSet();
const goals = /* @__PURE__ */ new SquareSet();
const targets = /* @__PURE__ */ new SquareSet();
const after = /* @__PURE__ */ new ChessState();
const legalMoves = /* @__PURE__ */ new LegalMoves();
const moves: number[] = [];

/**
 * Whether the side to move attacks a square, with `south` and `north` as the occupied squares. If
 * not, each piece that alone blocks an attack on it joins `gates`, as moving it opens the line.
 */
function isCovered(state: ChessState, square: number, south: number, north: number): boolean {
  let southGates = 0;
  let northGates = 0;
  for (findAimers(state, square, state.turn, aimers); !aimers.isEmpty;) {
    const aimer = aimers.pop();
    const southBlockers = southBetween(square, aimer) & south;
    const northBlockers = northBetween(square, aimer) & north;
    const either = southBlockers | northBlockers;
    if (either === 0) return true;
    if ((either & (either - 1)) !== 0) continue;
    southGates |= southBlockers;
    northGates |= northBlockers;
  }
  gates.assign(gates.south | southGates, gates.north | northGates);
  return false;
}

function findFlightsAndGates(state: ChessState, king: number): void {
  const { south, north, turn } = state;
  const southBlockers = south.occupied ^ southBit(king);
  const northBlockers = north.occupied ^ northBit(king);
  gates.assign(0, 0);
  flights.assign(0, 0);
  isCovered(state, king, southBlockers, northBlockers);
  addKingAttacks(king, steps.assign(0, 0));
  steps.assign(steps.south & ~south.side(turn ^ 1), steps.north & ~north.side(turn ^ 1));
  while (!steps.isEmpty) {
    const square = steps.pop();
    if (isCovered(state, square, southBlockers, northBlockers)) continue;
    flights.assign(flights.south | southBit(square), flights.north | northBit(square));
  }
}

/** Fills `goals` with the squares from which a role checks the king and could reach all its flights. */
function findGoals(state: ChessState, role: number, king: number): SquareSet {
  const { south, north, turn } = state;
  addAttacks(makePiece(role, turn ^ 1), king, south.occupied, north.occupied, goals.assign(0, 0));
  goals.assign(goals.south & ~south.side(turn), goals.north & ~north.side(turn));
  // A pawn has two checking squares at most, so trying them is cheaper than filtering them.
  if (role === PAWN) return goals;
  steps.assign(flights.south, flights.north);
  while (!steps.isEmpty && !goals.isEmpty) keepReach(role, steps.pop(), goals);
  return goals;
}

function mates(state: ChessState, move: number): boolean {
  applyMove(after.copyFrom(state), move);
  return isInCheck(after, after.turn) && !hasLegalMove(after);
}

function matesDirectly(state: ChessState, role: number, king: number): boolean {
  if (state.findPieces(role, state.turn, movers).isEmpty) return false;
  for (findGoals(state, role, king); !goals.isEmpty;) {
    const to = goals.pop();
    if (role === PAWN && isPromotionSquare(to)) continue;
    for (findOrigins(state, role, to, targets); !targets.isEmpty;) {
      const from = targets.pop();
      if (isLegalFrom(state, role, from, to) && mates(state, makeMove(from, to, EMPTY))) {
        return true;
      }
    }
  }
  return false;
}

/** Fills `movers` with the pieces that may open a line, promote, take en passant or castle. */
function findUnusualMovers(state: ChessState): SquareSet {
  const { south, north, turn } = state;
  const promotes = turn === WHITE ? north.pawns & 0xff0000 : south.pawns & 0xff00;
  movers.assign(
    gates.south | (turn === WHITE ? 0 : promotes),
    gates.north | (turn === WHITE ? promotes : 0),
  );
  if (state.enPassant !== NO_SQUARE) addPawnAttacks(state.enPassant, turn ^ 1, movers);
  if (castlingFiles(state, turn) !== 0) {
    movers.assign(movers.south | south.kings, movers.north | north.kings);
  }
  return movers.assign(movers.south & south.side(turn), movers.north & north.side(turn));
}

/** Whether the side to move can mate at once. The position must pass `requirePlayable`. */
export function hasMateInOne(state: ChessState): boolean {
  const king = state.soleKing(state.turn ^ 1);
  findFlightsAndGates(state, king);
  for (let role = QUEEN; role >= PAWN; role--) if (matesDirectly(state, role, king)) return true;
  if (findUnusualMovers(state).isEmpty) return false;
  for (let left = legalMoves.find(state, movers).writeTo(moves); left > 0; left--) {
    if (mates(state, moves[left - 1])) return true;
  }
  return false;
}
