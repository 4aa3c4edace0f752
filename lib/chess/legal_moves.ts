// Legal move generation on bitboards, with check masks and pin masks.
import { bitCount, highestBit } from "../base/bits.ts";
import { WHITE } from "../base/color.ts";
import {
  addDiagonalAttacks,
  addKingAttacks,
  addKnightAttacks,
  addPawnAttacks,
  addStraightAttacks,
  findAttackersThrough,
} from "./attacks.ts";
import { canCastle, castlingFiles, homeCorner } from "./castling.ts";
import { isSafeEnPassant } from "./en_passant.ts";
import type { HalfBoard } from "./half_board.ts";
import { KingThreats } from "./king_threats.ts";
import { keepDefences } from "./rays.ts";
import { makeMove } from "./move.ts";
import { EMPTY, KNIGHT, QUEEN } from "./piece.ts";
import { NO_SQUARE, northBit, southBit, SquareSet } from "./square_set.ts";
import type { ChessState } from "./state.ts";

const ALL_SQUARES: SquareSet = new SquareSet().assign(-1, -1);

/** An entry of the list is a piece's square, its targets in each half, and whether it promotes. */
const ENTRY = 4;

const targets = new SquareSet();
const kingSteps = new SquareSet();
const scratch = new SquareSet();
const threats = new KingThreats();
const { checkers, pinned, pinners } = threats;

/**
 * The legal moves of a position, as a set of targets for each piece. Checks and pins are worked out
 * once and mask those sets, so that no move is played to test it and counting is a few bit counts.
 */
export class LegalMoves {
  readonly #entries = new Int32Array(64 * ENTRY);
  #end = 0;
  #king = 0;
  /** The squares where a piece other than the king may land. */
  readonly #allowed = new SquareSet();

  /** Finds the moves from `origins`. The side to move must have exactly one king. */
  find(state: ChessState, origins: SquareSet = ALL_SQUARES): this {
    const { south, north, turn } = state;
    const king = state.soleKing(turn);
    const southOwn = south.side(turn);
    const northOwn = north.side(turn);
    this.#king = king;
    this.#end = 0;
    this.#allowed.assign(~southOwn, ~northOwn);

    threats.find(state, king, turn);
    if (origins.has(king)) this.#addKing(state);
    if (!checkers.isEmpty) {
      if (checkers.hasSeveral) return this;
      keepDefences(king, checkers.last, this.#allowed);
    }
    this.#addPieces(state, south, 0, southOwn & origins.south & ~south.kings);
    this.#addPieces(state, north, 32, northOwn & origins.north & ~north.kings);
    return this;
  }

  count(): number {
    const entries = this.#entries;
    let count = 0;
    for (let at = 0; at < this.#end; at += ENTRY) {
      count += (bitCount(entries[at + 1]) + bitCount(entries[at + 2])) << (entries[at + 3] * 2);
    }
    return count;
  }

  /** Writes the moves over the start of `moves`, and returns how many there are. */
  writeTo(moves: number[]): number {
    const entries = this.#entries;
    let count = 0;
    for (let at = 0; at < this.#end; at += ENTRY) {
      for (scratch.assign(entries[at + 1], entries[at + 2]); !scratch.isEmpty;) {
        const to = scratch.pop();
        if (entries[at + 3] === 0) moves[count++] = makeMove(entries[at], to, EMPTY);
        else {
          for (let role = QUEEN; role >= KNIGHT; role--) {
            moves[count++] = makeMove(entries[at], to, role);
          }
        }
      }
    }
    return count;
  }

  toArray(): number[] {
    const moves: number[] = [];
    this.writeTo(moves);
    return moves;
  }

  #add(from: number, promotes: boolean): void {
    const entries = this.#entries;
    const at = this.#end;
    entries[at] = from;
    entries[at + 1] = targets.south;
    entries[at + 2] = targets.north;
    entries[at + 3] = Number(promotes);
    this.#end = at + ENTRY;
  }

  #addPieces(state: ChessState, half: HalfBoard, offset: number, pieces: number): void {
    const south = state.south.occupied;
    const north = state.north.occupied;
    while (pieces !== 0) {
      const from = offset + highestBit(pieces);
      const bit = 1 << from;
      pieces ^= bit;
      targets.assign(0, 0);
      if ((half.pawns & bit) !== 0) {
        this.#addPawn(state, from, south, north);
        continue;
      }
      if ((half.knights & bit) !== 0) addKnightAttacks(from, targets);
      if ((half.diagonalSliders & bit) !== 0) addDiagonalAttacks(from, south, north, targets);
      if ((half.straightSliders & bit) !== 0) addStraightAttacks(from, south, north, targets);
      this.#keepLegalTargets(from);
      this.#add(from, false);
    }
  }

  #keepLegalTargets(from: number): void {
    targets.south &= this.#allowed.south;
    targets.north &= this.#allowed.north;
    if (pinned.has(from)) keepDefences(this.#king, pinners[from], targets);
  }

  #addPawn(state: ChessState, from: number, south: number, north: number): void {
    const { turn, enPassant } = state;
    const rank = turn === WHITE ? from >> 3 : 7 - (from >> 3);
    if (rank === 7) return;
    addPawnAttacks(from, turn, targets);
    const takesEnPassant = enPassant !== NO_SQUARE && targets.has(enPassant) &&
      isSafeEnPassant(state, from, enPassant);

    const ahead = turn === WHITE ? from + 8 : from - 8;
    let southSteps = southBit(ahead) & ~south;
    let northSteps = northBit(ahead) & ~north;
    if (rank === 1) {
      // A double step stays within its half of the board.
      southSteps |= (southSteps << 8) & ~south;
      northSteps |= (northSteps >>> 8) & ~north;
    }
    targets.assign((targets.south & south) | southSteps, (targets.north & north) | northSteps);
    this.#keepLegalTargets(from);
    if (takesEnPassant) {
      targets.assign(targets.south | southBit(enPassant), targets.north | northBit(enPassant));
    }
    this.#add(from, rank === 6);
  }

  #addKing(state: ChessState): void {
    const king = this.#king;
    const side = state.turn;
    // The king is lifted off the board, so that it cannot seem to escape along its attacker's line.
    const south = state.south.occupied ^ southBit(king);
    const north = state.north.occupied ^ northBit(king);
    addKingAttacks(king, kingSteps.assign(0, 0));
    kingSteps.assign(kingSteps.south & this.#allowed.south, kingSteps.north & this.#allowed.north);
    let southTargets = 0;
    let northTargets = 0;
    while (!kingSteps.isEmpty) {
      const to = kingSteps.pop();
      if (!findAttackersThrough(state, to, side ^ 1, south, north, scratch).isEmpty) continue;
      southTargets |= southBit(to);
      northTargets |= northBit(to);
    }
    for (let files = checkers.isEmpty ? castlingFiles(state, side) : 0; files !== 0;) {
      const rook = homeCorner(side) + highestBit(files);
      files ^= 1 << (rook & 7);
      if (!canCastle(state, king, rook)) continue;
      southTargets |= southBit(rook);
      northTargets |= northBit(rook);
    }
    targets.assign(southTargets, northTargets);
    this.#add(king, false);
  }
}
