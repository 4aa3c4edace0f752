// A chess game's outline: the order in which its pawns leave home and its pieces go or come, a byte
// for each, and then how many pieces are left. It answers most tests of position or material.
import { highestBit } from "../base/bits.ts";
import { countChessPieces, countPieces, homePawns } from "../chess/material.ts";
import { promotionOf } from "../chess/move.ts";
import { EMPTY, makePiece, PAWN } from "../chess/piece.ts";
import type { ChessState } from "../chess/state.ts";
import type { MaterialBounds, Replay } from "../game/replay/replay.ts";
import type { ByteBuffer } from "../text/byte_buffer.ts";

const LEAVES_HOME = 0x00;
const GOES = 0x10;
const COMES = 0x20;

/** Plays a game and writes its outline. It says false for one in which a pawn arrives at home. */
export function writeOutline(
  replay: Replay<ChessState>,
  startCounts: readonly number[],
  out: ByteBuffer,
): boolean {
  const counts = [...startCounts];
  let home = homePawns(replay.at(0));
  let pieces = countChessPieces(replay.at(0));
  for (let ply = 1; ply <= replay.plies; ply++) {
    const state = replay.at(ply);
    if (state.halfmoves !== 0) continue;
    const stillHome = homePawns(state);
    const promotion = promotionOf(replay.moveTo(ply));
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
    if (promotion === EMPTY) continue;
    const pawn = makePiece(PAWN, state.turn ^ 1);
    const promoted = makePiece(promotion, state.turn ^ 1);
    counts[pawn]--;
    counts[promoted]++;
    out.byte(GOES | pawn);
    out.byte(COMES | promoted);
  }
  out.byte(pieces);
  return true;
}

const counts = /* @__PURE__ */ new Int32Array(16);

/** Whether the outline between two places ever meets the bounds, from a start with these pieces and home pawns. */
export function outlineMayHave(
  events: Uint8Array,
  from: number,
  to: number,
  start: { counts: readonly number[]; home: number },
  { least, most, mostInAll }: MaterialBounds,
  wantedHome: number | undefined,
): boolean {
  const last = to - 1;
  if (events[last] > mostInAll) return false;
  if (wantedHome !== undefined) {
    // Most games are ruled out here, within a few events.
    let home = start.home;
    for (let at = from; at < last && home !== wantedHome && (wantedHome & ~home) === 0; at++) {
      if (events[at] < GOES) home ^= 1 << events[at];
    }
    if (home !== wantedHome) return false;
  }
  const isMisfit = (piece: number): number =>
    Number(counts[piece] < least[piece] || counts[piece] > most[piece]);
  let home = start.home;
  let misfits = 0;
  counts.set(start.counts);
  for (let piece = 0; piece < 16; piece++) misfits += isMisfit(piece);
  for (let at = from; misfits > 0 || home !== (wantedHome ?? home); at++) {
    if (at === last) return false;
    const piece = events[at] & 15;
    if (events[at] < GOES) home ^= 1 << piece;
    else {
      misfits -= isMisfit(piece);
      counts[piece] += events[at] < COMES ? -1 : 1;
      misfits += isMisfit(piece);
    }
  }
  return true;
}
