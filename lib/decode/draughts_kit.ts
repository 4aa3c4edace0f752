import { DraughtsLine } from "../game/draughts_line.ts";
import { DraughtsFenFinder } from "../notation/draughts_fen_finder.ts";
import type { Settings } from "../notation/settings.ts";
import type { Kit } from "../record/format.ts";
import { DraughtsGrid } from "./grid/draughts_grid.ts";

export function draughtsKit(settings: Settings): Kit {
  const mainLine = new DraughtsLine(settings);
  return {
    mainLine,
    fens: new DraughtsFenFinder(mainLine.start, settings),
    boards: (input) => new DraughtsGrid(input, mainLine.start, settings),
  };
}
