import type { ChessReplay } from "../replay/chess_replay.ts";
import type { DraughtsReplay } from "../replay/draughts_replay.ts";
import { readLine, readTree } from "./read_tree.ts";
import { resolveVariations } from "./resolve_tree.ts";
import { cutLine, type NoteKind, stripNotes, type TreeMove, type Variation } from "./tree.ts";

/** The tree of a main line, with standard names for all the moves that can be played. */
export function treeOf(
  replay: ChessReplay | DraughtsReplay,
  warn: (reason: string) => void,
  strip: readonly NoteKind[] = [],
  maxPlies: number = Infinity,
): Variation {
  if (replay.game === undefined) return { moves: [] };
  if (!replay.game.keepsNotes) {
    const moves: TreeMove[] = [];
    for (let ply = 1; ply <= replay.plies; ply++) moves.push({ move: replay.moveName(ply) });
    return { moves };
  }
  const read = replay.takesLines ? readLine : readTree;
  const line = read(replay.game, replay.plies, (ply) => replay.moveName(ply));
  if (maxPlies < Infinity) cutLine(line, maxPlies);
  if (strip.length > 0) stripNotes(line, strip);
  resolveVariations(line, replay, warn);
  return line;
}
