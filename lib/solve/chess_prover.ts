// Proves forced mates in chess by depth-first AND/OR search: one attack must win, against every
// defence. It uses iterative deepening, a transposition table and the killer heuristic.
import { MAX_SOLVE_STEPS } from "../base/limits.ts";
import { addAttacks } from "../chess/attacks.ts";
import { isInCheck } from "../chess/check.ts";
import { LegalMoves } from "../chess/legal_moves.ts";
import { applyMove, NULL_MOVE, originOf, promotionOf, targetOf } from "../chess/move.ts";
import { canMove, isPromotionSquare } from "../chess/origins.ts";
import { EMPTY, PAWN, roleOf } from "../chess/piece.ts";
import { SquareSet } from "../chess/square_set.ts";
import { ChessState } from "../chess/state.ts";
import { hasLegalMove } from "../chess/status.ts";
import { listChessMoves, writeSan } from "../chess/write_move.ts";
import { Budget, requireSolveDepth, type SearchListener } from "./budget.ts";
import { type Prover, type Successor, verdictOn, withVerdict } from "./forced_win.ts";
import { hasMateInOne } from "./mate_in_one.ts";
import { PositionTable } from "./position_table.ts";

const legalMoves = /* @__PURE__ */ new LegalMoves();
const checkingSquares = /* @__PURE__ */ new SquareSet();
const KEY = /* @__PURE__ */ new Int32Array(9);

/**
 * The lists and states that the search reuses at one depth, so that it allocates nothing. The
 * killers are the last two defences that refuted an attack at this depth.
 */
class Level {
  readonly attacks: number[] = [];
  readonly defences: number[] = [];
  readonly afterAttack = new ChessState();
  readonly afterDefence = new ChessState();
  killer = NULL_MOVE;
  olderKiller = NULL_MOVE;
}

/** Puts likely checks first and captures next, because those most often end a search early. */
function forcingFirst(state: ChessState, moves: number[], count: number): void {
  const { south, north, turn } = state;
  const king = state.soleKing(turn ^ 1);
  let front = 0;
  let lastPiece = EMPTY;
  for (let at = 0; at < count; at++) {
    const move = moves[at];
    const piece = state.pieceAt(originOf(move));
    if (piece !== lastPiece) {
      lastPiece = piece;
      // A piece checks from the squares that its twin of the other colour attacks from the king's.
      addAttacks(piece ^ 8, king, south.occupied, north.occupied, checkingSquares.assign(0, 0));
    }
    if (!checkingSquares.has(targetOf(move))) continue;
    moves[at] = moves[front];
    moves[front++] = move;
  }
  for (let at = front; at < count; at++) {
    const move = moves[at];
    if (state.pieceAt(targetOf(move)) === EMPTY) continue;
    moves[at] = moves[front];
    moves[front++] = move;
  }
}

/** Proves mates. Stalemate is no win, and neither repetition nor the move count plays a part. */
export class ChessProver implements Prover<ChessState> {
  readonly #budget: Budget;
  readonly #table: PositionTable;
  readonly #levels: Level[];

  constructor(depth: number, listener?: SearchListener) {
    requireSolveDepth(depth);
    this.#budget = new Budget(MAX_SOLVE_STEPS, listener);
    this.#table = new PositionTable(KEY, 4 * depth);
    this.#levels = Array.from({ length: depth + 1 }, () => new Level());
  }

  successors(state: ChessState): Successor<ChessState>[] {
    return listChessMoves(state).map((move) => {
      const next = state.clone();
      applyMove(next, move);
      return { state: next, name: () => writeSan(state, move) };
    });
  }

  winsWithin(state: ChessState, moves: number): boolean {
    this.#budget.spend(1);
    if (moves === 1) return hasMateInOne(state);
    const verdict = verdictOn(this.#at(state).get(), moves);
    if (verdict !== undefined) return verdict;
    if (this.winsWithin(state, moves - 1)) return true;
    const wins = this.#hasKey(state, moves);
    const table = this.#at(state);
    table.set(withVerdict(table.get(), moves, wins));
    return wins;
  }

  /** Points the table at a position. The key has no turn, since the attacker is always to move. */
  #at(state: ChessState): PositionTable {
    state.copyPiecesTo(KEY);
    KEY[8] = state.castling | (state.enPassant << 16);
    return this.#table;
  }

  /** Whether some move of the attacker forces mate within `moves`. Problemists call it a key. */
  #hasKey(state: ChessState, moves: number): boolean {
    const { attacks, afterAttack } = this.#levels[moves];
    const count = legalMoves.find(state).writeTo(attacks);
    forcingFirst(state, attacks, count);
    for (let at = 0; at < count; at++) {
      applyMove(afterAttack.copyFrom(state), attacks[at]);
      if (this.losesWithin(afterAttack, moves - 1)) return true;
    }
    return false;
  }

  losesWithin(state: ChessState, moves: number): boolean {
    if (moves === 0) return isInCheck(state, state.turn) && !hasLegalMove(state);
    this.#budget.spend(1);
    const level = this.#levels[moves];
    const { killer, olderKiller, defences } = level;
    // The defence that refuted the last attack usually refutes this one too. Trying it first
    // saves generating the defender's moves.
    if (isPlainlyLegal(state, killer) && this.#holds(state, killer, moves)) return false;
    let refutation = olderKiller;
    if (!isPlainlyLegal(state, olderKiller) || !this.#holds(state, olderKiller, moves)) {
      const count = legalMoves.find(state).writeTo(defences);
      if (count === 0) return isInCheck(state, state.turn);
      forcingFirst(state, defences, count);
      let at = 0;
      for (; at < count; at++) {
        refutation = defences[at];
        const wasTried = (refutation === killer || refutation === olderKiller) &&
          isPlainlyLegal(state, refutation);
        if (!wasTried && this.#holds(state, refutation, moves)) break;
      }
      if (at === count) return true;
    }
    level.olderKiller = killer;
    level.killer = refutation;
    return false;
  }

  /** Whether a defence avoids mate for the attacker's next `moves` moves. */
  #holds(state: ChessState, defence: number, moves: number): boolean {
    const { afterDefence } = this.#levels[moves];
    applyMove(afterDefence.copyFrom(state), defence);
    return !this.winsWithin(afterDefence, moves);
  }
}

/** Whether a killer from another position is legal here. Castling and promotions count as not. */
function isPlainlyLegal(state: ChessState, move: number): boolean {
  const from = originOf(move);
  const to = targetOf(move);
  return promotionOf(move) === EMPTY && canMove(state, from, to) &&
    !(isPromotionSquare(to) && roleOf(state.pieceAt(from)) === PAWN);
}
