import { COLORS, WHITE } from "../../../base/color.ts";
import { ChessState } from "../../../chess/state.ts";
import type { DraughtsState } from "../../../draughts/state.ts";
import type { AnyState } from "../../notation/packed_state.ts";
import { draughtsOutcome } from "./draughts_outcome.ts";
import { openingSide } from "./game_type.ts";
import { chessOutcome } from "./outcome.ts";

/**
 * The result of a game that the rules have ended, by its positions. A draw that a player would have
 * to claim is none. `gameType` says who wins by "1-0".
 */
export function resultByRules(states: readonly AnyState[], gameType: string): string | undefined {
  const [start] = states;
  const rules = start instanceof ChessState ? undefined : start.variant.name;
  const ending = rules
    ? draughtsOutcome(states as DraughtsState[])
    : chessOutcome(states as ChessState[]);
  if (ending === null) return undefined;
  const isCounted = ["threefold repetition", "fifty moves", "move limit"].includes(ending.reason);
  if (isCounted && (rules === undefined || rules === "english")) return undefined;
  if (ending.winner === null) return "1/2-1/2";
  return ending.winner === COLORS[rules ? openingSide(rules, gameType) : WHITE] ? "1-0" : "0-1";
}
