// How a game ended: by the rules, and by what its site or arbiter wrote.

import { draughtsOutcome } from "../../formats/game/replay/draughts_outcome.ts";
import type { GameReplay } from "../../formats/game/replay/game_replay.ts";
import { chessOutcome, type Outcome } from "../../formats/game/replay/outcome.ts";
import type { Copyable } from "../../formats/game/replay/replay.ts";
import type { InputRecord } from "../../formats/record/record.ts";
import { statedTermination, TERMINATIONS } from "../../formats/record/termination.ts";
import { ofGame } from "../term.ts";
import type { AnyView } from "../view.ts";
import { inBoth, type Name } from "./name.ts";

const OUTCOMES: readonly Outcome["reason"][] = [
  "checkmate",
  "stalemate",
  "insufficient material",
  "threefold repetition",
  "fifty moves",
  "no move",
  "move limit",
];

function statesOf<State extends Copyable<State>>(line: GameReplay<State>): State[] {
  line.keepHistory();
  return Array.from({ length: line.plies + 1 }, (_, ply) => line.at(ply));
}

function outcomeOf(record: InputRecord): Outcome["reason"] | undefined {
  if (record.family === "chess") return chessOutcome(statesOf(record.chess))?.reason;
  return draughtsOutcome(statesOf(record.draughts))?.reason;
}

function termination({ context }: AnyView): string | undefined {
  const { record } = context;
  const stated = statedTermination(record);
  const outcome = outcomeOf(record);
  if (outcome === "checkmate" || outcome === "stalemate" || outcome === "no move") return outcome;
  if (stated !== undefined && stated !== "normal") return stated;
  const result = context.result();
  if (result === "1/2-1/2") return outcome ?? (stated && "agreement");
  // Without a word from its site, a win may have been on time as well.
  return stated && result && "resignation";
}

export const endingNames = (): Name[] => [
  {
    ...inBoth(
      "outcome",
      "how the rules judge the last position, if they end the game",
      (view) => ofGame("text", view.remembered(() => outcomeOf(view.context.record))),
    ),
    values: OUTCOMES,
  },
  {
    ...inBoth(
      "termination",
      "how it ended, on any site",
      (view) => ofGame("text", view.remembered(() => termination(view))),
    ),
    values: [...new Set([...TERMINATIONS, ...OUTCOMES])],
  },
];
