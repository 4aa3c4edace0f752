// A game's outline: the order in which its pawns leave home and its pieces go or come, a byte for each.
// It answers every test of material, and rules out most games for a position.
import { highestBit } from "../base/bits.ts";
import type { ByteBuffer } from "../base/text/byte_buffer.ts";
import { countChessPieces, countPieces, homePawns, pieceCounts } from "../chess/material.ts";
import { promotionOf } from "../chess/move.ts";
import { EMPTY, makePiece, PAWN } from "../chess/piece.ts";
import { ChessState } from "../chess/state.ts";
import type { DraughtsState } from "../draughts/state.ts";
import { draughtsCounts } from "../draughts/worth.ts";
import type { Replay } from "../formats/game/replay/replay.ts";
import type { AnyState } from "../formats/notation/packed_state.ts";
import type { MaterialBounds } from "../query/names/match_names.ts";

const LEAVES_HOME = 0x00;
const GOES = 0x10;
const COMES = 0x20;
const KIND = 0x30;
/** Marks a move's last event. Between the others there is no position. */
const ENDS_MOVE = 0x80;

/** How many pawns' departures are kept in a column, four bits each. */
const DEPARTURES = 8;

export interface Start {
  readonly state: AnyState;
  readonly counts: readonly number[];
  readonly home: number;
}

export function startOf(state: AnyState): Start {
  return state instanceof ChessState
    ? { state, counts: pieceCounts(state), home: homePawns(state) }
    : { state, counts: draughtsCounts(state), home: 0 };
}

function endMove(out: ByteBuffer, lengthBefore: number): void {
  if (out.length > lengthBefore) out.bytes[out.length - 1] |= ENDS_MOVE;
}

/** Plays a game and writes its outline. It says false for one in which a pawn arrives at home. */
export function writeChessOutline(
  replay: Replay<ChessState>,
  start: Start,
  out: ByteBuffer,
): boolean {
  const counts = [...start.counts];
  let { home } = start;
  let pieces = countChessPieces(replay.at(0));
  for (let ply = 1; ply <= replay.plies; ply++) {
    const state = replay.at(ply);
    if (state.halfmoves !== 0) continue;
    const stillHome = homePawns(state);
    const promotion = promotionOf(replay.moveTo(ply));
    const lengthBefore = out.length;
    if ((stillHome & ~home) !== 0) return false;
    for (; home !== stillHome; home ^= 1 << highestBit(home ^ stillHome)) {
      out.byte(LEAVES_HOME | highestBit(home ^ stillHome));
    }
    if (countChessPieces(state) < pieces) {
      let role = PAWN;
      while (countPieces(state, role, state.turn) === counts[makePiece(role, state.turn)]) role++;
      counts[makePiece(role, state.turn)]--;
      pieces--;
      out.byte(GOES | makePiece(role, state.turn));
    }
    if (promotion !== EMPTY) {
      const pawn = makePiece(PAWN, state.turn ^ 1);
      const promoted = makePiece(promotion, state.turn ^ 1);
      counts[pawn]--;
      counts[promoted]++;
      out.byte(GOES | pawn);
      out.byte(COMES | promoted);
    }
    endMove(out, lengthBefore);
  }
  return true;
}

export function writeDraughtsOutline(
  replay: Replay<DraughtsState>,
  start: Start,
  out: ByteBuffer,
): void {
  let before = start.counts;
  for (let ply = 1; ply <= replay.plies; ply++) {
    const counts = draughtsCounts(replay.at(ply));
    const lengthBefore = out.length;
    for (let piece = 0; piece < counts.length; piece++) {
      for (let count = before[piece]; count > counts[piece]; count--) out.byte(GOES | piece);
      for (let count = before[piece]; count < counts[piece]; count++) out.byte(COMES | piece);
    }
    endMove(out, lengthBefore);
    before = counts;
  }
}

/** What an outline says in two numbers: the pieces that are left, and the first pawns to leave home. */
export function summaryOf(
  events: Uint8Array,
  start: Start,
): { piecesLeft: number; departures: number } {
  let piecesLeft = start.counts.reduce((sum, count) => sum + count);
  let departures = 0;
  let known = 0;
  for (const event of events) {
    if ((event & KIND) !== LEAVES_HOME) piecesLeft += (event & KIND) === GOES ? -1 : 1;
    else if (known < DEPARTURES) departures |= (event & 15) << (4 * known++);
  }
  return { piecesLeft, departures: departures >>> 0 };
}

/** Whether the first pawns to leave home can be just those of a set. */
export function mayLeaveFirst(departures: number, leavers: number): boolean {
  let waiting = leavers;
  for (let at = 0; at < DEPARTURES && waiting !== 0; at++) {
    const pawn = 1 << ((departures >>> (4 * at)) & 15);
    if ((waiting & pawn) === 0) return false;
    waiting ^= pawn;
  }
  return true;
}

const counts = /* @__PURE__ */ new Int32Array(16);

function isMisfit(piece: number, { least, most }: MaterialBounds): number {
  return Number(counts[piece] < least[piece] || counts[piece] > most[piece]);
}

/** Whether the outline between two places has a position within the bounds, with just these pawns at home. */
export function outlineHas(
  events: Uint8Array,
  from: number,
  to: number,
  start: Start,
  bounds: MaterialBounds,
  wantedHome: number | undefined,
): boolean {
  let { home } = start;
  let misfits = 0;
  for (let piece = 0; piece < 16; piece++) {
    counts[piece] = start.counts[piece];
    misfits += isMisfit(piece, bounds);
  }
  let isPosition = true;
  for (let at = from; !isPosition || misfits > 0 || home !== (wantedHome ?? home); at++) {
    if (at === to) return false;
    const piece = events[at] & 15;
    const kind = events[at] & KIND;
    isPosition = events[at] >= ENDS_MOVE;
    if (kind === LEAVES_HOME) home ^= 1 << piece;
    else {
      misfits -= isMisfit(piece, bounds);
      counts[piece] += kind === GOES ? -1 : 1;
      misfits += isMisfit(piece, bounds);
    }
  }
  return true;
}
