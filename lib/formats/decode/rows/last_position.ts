// Tells whether the FEN beside a game is only that game's last position.
import { RuleError } from "../../../base/errors.ts";
import { ChessState } from "../../../chess/state.ts";
import type { DraughtsState } from "../../../draughts/state.ts";
import { draughtsKey } from "../../notation/write_fen.ts";
import type { AnyReplay } from "../../record/record.ts";
import { PlacedFault } from "../../../base/text/fault.ts";

type State = ChessState | DraughtsState;

/**
 * Whether moves of this length in bytes can lead from the opening to the FEN's move number. It saves
 * each row of a puzzle table from being tried as a game.
 */
export function mayReach(state: State, length: number): boolean {
  return !(state instanceof ChessState) || length >= 4 * (state.fullmoves - 1);
}

/** `loadGame` puts the game in the place of the position that `replay` holds, if it can. */
export function isLastPosition(replay: AnyReplay, loadGame: () => boolean): boolean {
  const given = replay.start.clone();
  try {
    if (!loadGame() || replay.game?.fault !== undefined) return false;
    const last = replay.at(replay.plies);
    if (!(given instanceof ChessState)) {
      return draughtsKey(given) === draughtsKey(last as DraughtsState);
    }
    return given.hasSamePieces(last as ChessState) &&
      (!given.turnIsKnown || given.turn === last.turn);
  } catch (error) {
    if (error instanceof PlacedFault || error instanceof RuleError) return false;
    throw error;
  }
}
