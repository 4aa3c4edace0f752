import { COLORS, WHITE } from "../../base/color.ts";
import { mostChecks, sidesInCheck } from "../../chess/check.ts";
import { chessBalance, isInsufficient, materialName } from "../../chess/material.ts";
import type { ChessState } from "../../chess/state.ts";
import { countChessMoves, isCheckmate, isStalemate } from "../../chess/status.ts";
import { countDraughtsMoves } from "../../draughts/legal_moves.ts";
import { mostCaptures } from "../../draughts/longest_capture.ts";
import type { DraughtsState } from "../../draughts/state.ts";
import { draughtsBalance, draughtsMaterial } from "../../draughts/worth.ts";
import type { GameReplay } from "../../game/replay/game_replay.ts";
import {
  chessRepeatKey,
  countChessRepeats,
  countDraughtsRepeats,
  draughtsRepeatKey,
} from "../../game/replay/outcome.ts";
import type { Copyable } from "../../game/replay/replay.ts";
import { chessFen, chessKey, draughtsFen, draughtsKey } from "../../notation/write_fen.ts";
import { ofPosition, type Term, type Type } from "../term.ts";
import type { AnyView, ChessView, DraughtsView } from "../view.ts";
import { defined, inBoth, type Name } from "./name.ts";

function inChess<Of extends Type>(
  type: Of,
  read: (state: ChessState) => ReturnType<Term<Of>["at"]>,
): (view: ChessView) => Term<Of> {
  return (view) => ofPosition(type, (ply) => read(view.at(ply)));
}

function inDraughts<Of extends Type>(
  type: Of,
  read: (state: DraughtsState) => ReturnType<Term<Of>["at"]>,
): (view: DraughtsView) => Term<Of> {
  return (view) => ofPosition(type, (ply) => read(view.at(ply)));
}

/** Up to this ply, comparing a position with earlier ones is cheaper than making a key for each. */
const LAST_COMPARED_PLY = 300;

/**
 * Later plies are counted in a map of keys, so that a long game takes linear time. Swapping the
 * colours changes no count, so the game is asked as it is.
 */
function repeats<State extends Copyable<State>>(
  view: AnyView,
  line: () => GameReplay<State>,
  count: (stateAt: (ply: number) => State, ply: number) => number,
  keyOf: (state: State) => string,
): Term {
  const stateAt = (ply: number): State => line().at(ply);
  const tally = view.remembered(() => ({
    byKey: new Map<string, number>(),
    byPly: [] as number[],
  }));
  return ofPosition("number", (ply) => {
    line().keepHistory();
    if (ply <= LAST_COMPARED_PLY) return count(stateAt, ply);
    const { byKey, byPly } = tally();
    while (byPly.length <= ply) {
      const key = keyOf(stateAt(byPly.length)), seen = (byKey.get(key) ?? 0) + 1;
      byKey.set(key, seen);
      byPly.push(seen);
    }
    return byPly[ply];
  });
}

export const POSITION_NAMES: readonly Name[] = [
  inBoth(
    "ply",
    "the half-moves played so far",
    () => ({ ...ofPosition("number", (ply) => ply), isPly: true }),
  ),
  inBoth(
    "turn",
    '"white" or "black"',
    (view) => ofPosition("text", (ply) => COLORS[view.at(ply).turn]),
  ),
  {
    usage: "fen",
    help: "its FEN",
    chess: inChess("text", chessFen),
    draughts: inDraughts("text", draughtsFen),
  },
  {
    usage: "key",
    help: "the FEN without counters, equal for transpositions",
    chess: inChess("text", chessKey),
    draughts: inDraughts("text", draughtsKey),
  },
  {
    usage: "mobility",
    help: "how many legal moves there are",
    chess: inChess("number", countChessMoves),
    draughts: inDraughts("number", countDraughtsMoves),
  },
  {
    usage: "balance",
    help: "White's worth less Black's",
    chess: inChess("number", chessBalance),
    draughts: inDraughts("number", (state) => draughtsBalance(state, WHITE)),
  },
  {
    usage: "repeats",
    help: "how often it has been seen, this time included",
    chess: (view) =>
      repeats(view, () => view.context.record.chess, countChessRepeats, chessRepeatKey),
    draughts: (view) =>
      repeats(view, () => view.context.record.draughts, countDraughtsRepeats, draughtsRepeatKey),
  },
  {
    usage: "check",
    help: "a king is in check",
    chess: inChess("boolean", (state) => sidesInCheck(state) !== 0),
  },
  {
    usage: "checks",
    help: "the most pieces that attack one king",
    chess: inChess("number", mostChecks),
  },
  // No move follows a mate.
  {
    usage: "mate",
    help: "checkmate",
    chess: (view) => ({ ...inChess("boolean", isCheckmate)(view), isFinal: true }),
  },
  { usage: "stalemate", help: "stalemate", chess: inChess("boolean", isStalemate) },
  {
    usage: "insufficient",
    help: "neither side has the pieces to mate",
    chess: inChess("boolean", isInsufficient),
  },
  {
    usage: "halfmoves",
    help: "plies since a capture, or a move of a pawn or man",
    draughts: defined('streak(piece == "king" and taken == 0)'),
    chess: inChess("number", (state) => state.halfmoves),
  },
  {
    usage: "material",
    help: 'the pieces, as in "KRPvKR" or "KMMvK"',
    chess: inChess("text", materialName),
    draughts: inDraughts("text", draughtsMaterial),
  },
  {
    usage: "captures",
    help: "the most pieces that a legal move takes",
    draughts: inDraughts("number", mostCaptures),
  },
];
