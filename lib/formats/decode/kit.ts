import type { Family } from "../../base/family.ts";
import { ChessReplay } from "../game/replay/chess_replay.ts";
import { DraughtsReplay } from "../game/replay/draughts_replay.ts";
import { ChessFenFinder } from "../notation/chess_fen_finder.ts";
import { DraughtsFenFinder } from "../notation/draughts_fen_finder.ts";
import type { Kit, Opening, ReaderContext } from "../record/format.ts";
import type { Settings } from "../settings.ts";

export function kitFor(family: Family, settings: Settings): Kit {
  if (family === "chess") {
    const replay = new ChessReplay(settings);
    return { replay, fens: new ChessFenFinder(replay.start, settings) };
  }
  const replay = new DraughtsReplay(settings);
  return { replay, fens: new DraughtsFenFinder(replay.start, settings) };
}

export function contextOf({ family, input, settings, outboxFor }: Opening): ReaderContext {
  const kit = kitFor(family, settings);
  return { input, settings, kit, outbox: outboxFor(kit.replay) };
}
