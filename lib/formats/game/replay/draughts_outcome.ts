// How a draughts game stands by the rules alone.
import { COLORS } from "../../../base/color.ts";
import { countDraughtsMoves } from "../../../draughts/legal_moves.ts";
import { reachesMoveLimit } from "../../../draughts/move_limits.ts";
import type { DraughtsState } from "../../../draughts/state.ts";
import { countDraughtsRepeats, type Outcome } from "./outcome.ts";

export function draughtsOutcome(states: readonly DraughtsState[]): Outcome | null {
  const plies = states.length - 1;
  const last = states[plies];
  if (countDraughtsMoves(last) === 0) return { winner: COLORS[last.turn ^ 1], reason: "no move" };
  const repeatsDraw = last.variant.name !== "frisian";
  if (repeatsDraw && countDraughtsRepeats((ply) => states[ply], plies) >= 3) {
    return { winner: null, reason: "threefold repetition" };
  }
  return reachesMoveLimit(states) ? { winner: null, reason: "move limit" } : null;
}
