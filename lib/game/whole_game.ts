import type { ChessLine } from "./chess_line.ts";
import type { DraughtsLine } from "./draughts_line.ts";
import { readTree } from "./read_tree.ts";
import { resolveVariations } from "./resolve_tree.ts";
import { type NoteKind, stripNotes, type TreeMove, type Variation } from "./tree.ts";

/** The tree of a main line, with standard names for all the moves that can be played. */
export function treeOf(
  mainLine: ChessLine | DraughtsLine,
  warn: (reason: string) => void,
  strip: readonly NoteKind[] = [],
): Variation {
  const { game } = mainLine;
  if (game === undefined) return { moves: [] };
  if (!game.keepsNotes) {
    const moves: TreeMove[] = [];
    for (let ply = 1; ply <= mainLine.plies; ply++) moves.push({ move: mainLine.moveName(ply) });
    return { moves };
  }
  const line = readTree(game, (ply) => mainLine.moveName(ply));
  if (strip.length > 0) stripNotes(line, strip);
  resolveVariations(line, mainLine, warn);
  return line;
}
