import { COLORS, WHITE } from "../../base/color.ts";
import { mostChecks, sidesInCheck } from "../../chess/check.ts";
import { chessBalance, isInsufficient, materialName } from "../../chess/material.ts";
import type { ChessState } from "../../chess/state.ts";
import { countChessMoves, isCheckmate, isStalemate } from "../../chess/status.ts";
import { countDraughtsMoves } from "../../draughts/legal_moves.ts";
import { mostCaptures } from "../../draughts/longest_capture.ts";
import type { DraughtsState } from "../../draughts/state.ts";
import { draughtsBalance, draughtsMaterial, tempoOf } from "../../draughts/worth.ts";
import type { GameReplay } from "../../formats/game/replay/game_replay.ts";
import {
  chessRepeatKey,
  countChessRepeats,
  countDraughtsRepeats,
  draughtsRepeatKey,
} from "../../formats/game/replay/outcome.ts";
import type { Copyable } from "../../formats/game/replay/replay.ts";
import { pliesBefore } from "../../formats/notation/packed_state.ts";
import {
  chessFen,
  chessKey,
  draughtsFen,
  draughtsKey,
  writeChessFen,
} from "../../formats/notation/write_fen.ts";
import { ofPosition, type Term, type Type, type Writable } from "../term.ts";
import type { AnyView, ChessView } from "../view.ts";
import { asOfMove, inBoth, inChess, type Name } from "./name.ts";

/** A name whose value comes from the position alone, in each family that has a function for it. */
function ofState<Of extends Type>(
  usage: string,
  help: string,
  type: Of,
  chess?: (state: ChessState) => ReturnType<Term<Of>["at"]>,
  draughts?: (state: DraughtsState) => ReturnType<Term<Of>["at"]>,
): Name {
  return {
    usage,
    help,
    chess: chess && ((view) => ofPosition(type, (ply) => chess(view.at(ply)))),
    draughts: draughts && ((view) => ofPosition(type, (ply) => draughts(view.at(ply)))),
  };
}

function fen(view: ChessView): Term {
  const at = (ply: number): string => chessFen(view.at(ply));
  const writable: Writable = { write: (ply, out) => writeChessFen(view.at(ply), out) };
  return ofPosition("text", Object.assign(at, writable));
}

/** No move follows a mate, so only a game's last position need be looked at. */
function mate(view: ChessView): Term {
  const term = ofPosition("boolean", (ply) => isCheckmate(view.at(ply)));
  return { ...asOfMove(term), isFinal: true, isOnce: true };
}

function stalemate(view: ChessView): Term {
  return { ...asOfMove(ofPosition("boolean", (ply) => isStalemate(view.at(ply)))), isOnce: true };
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
      const key = keyOf(stateAt(byPly.length));
      const seen = (byKey.get(key) ?? 0) + 1;
      byKey.set(key, seen);
      byPly.push(seen);
    }
    return byPly[ply];
  });
}

/** The move that leads here is numbered as it is written. */
function moveNumber(view: AnyView): Term {
  const earlier = view.remembered(() => pliesBefore(view.context.record.replay.at(0)));
  return ofPosition("number", (ply) => ply === 0 ? undefined : (earlier() + ply + 1) >> 1);
}

export const positionNames = (): Name[] => [
  inBoth(
    "ply",
    "the half-moves played so far",
    () => ({ ...ofPosition("number", (ply) => ply), isPly: true }),
  ),
  {
    usage: "tempo",
    help: "how many rows White's men have advanced, less Black's",
    draughts: (view) => ofPosition("number", (ply) => tempoOf(view.at(ply))),
  },
  inBoth("move_number", "the number of the move that led here", moveNumber),
  {
    ...inBoth(
      "turn",
      "who is to move",
      (view) => ofPosition("text", (ply) => COLORS[view.at(ply).turn]),
    ),
    values: COLORS,
  },
  { ...ofState("fen", "its FEN", "text", undefined, draughtsFen), chess: fen },
  ofState(
    "key",
    "the FEN without counters, equal for transpositions",
    "text",
    chessKey,
    draughtsKey,
  ),
  ofState(
    "mobility",
    "how many legal moves there are",
    "number",
    countChessMoves,
    countDraughtsMoves,
  ),
  ofState(
    "balance",
    "White's worth less Black's",
    "number",
    chessBalance,
    (state) => draughtsBalance(state, WHITE),
  ),
  {
    usage: "repeats",
    help: "how often it has been seen, this time included",
    chess: (view) =>
      repeats(view, () => view.context.record.chess, countChessRepeats, chessRepeatKey),
    draughts: (view) =>
      repeats(view, () => view.context.record.draughts, countDraughtsRepeats, draughtsRepeatKey),
  },

  ofState("insufficient", "neither side has the pieces to mate", "boolean", isInsufficient),
  {
    usage: "halfmoves",
    help: "plies since a capture, or a move of a pawn or man",
    chess: (view) => ofPosition("number", (ply) => view.at(ply).halfmoves),
    draughts: (_, call) => call.expand('streak(piece == "king" and taken == 0)'),
  },
  ofState(
    "material",
    'the pieces, as in "KRPvKR" or "KMMvK"',
    "text",
    materialName,
    draughtsMaterial,
  ),
  ofState("captures", "the most pieces that a legal move takes", "number", undefined, mostCaptures),
];

export const checkNames = (): Name[] => [
  inChess(
    "check",
    "a king is in check",
    (view) => asOfMove(ofPosition("boolean", (ply) => sidesInCheck(view.at(ply)) !== 0)),
  ),
  inChess(
    "checks",
    "the most pieces that attack one king",
    (view) => asOfMove(ofPosition("number", (ply) => mostChecks(view.at(ply)))),
  ),
  inChess("mate", "checkmate", mate),
  inChess("stalemate", "stalemate", stalemate),
];
