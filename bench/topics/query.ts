// Each side has its games already read, and says which have a position that passes a test.
import type { Position } from "chessops/chess";
import { parsePgn } from "chessops/pgn";
import { compileQuery, readChessGames } from "../../mod.ts";
import { chessopsPositions } from "../peers.ts";
import { race } from "../race.ts";
import { chessGames, pgnOf } from "../workloads.ts";

const pgn = pgnOf(chessGames(40));
const ours = await Array.fromAsync(readChessGames(pgn));
const theirs = parsePgn(pgn).map(chessopsPositions);

const QUESTIONS: Record<string, (position: Position) => boolean> = {
  "checkers & knights": (position) => position.ctx().checkers.intersects(position.board.knight),
  "mobility < 5": (position) =>
    [...position.allDests().values()].reduce((sum, targets) => sum + targets.size(), 0) < 5,
};

for (const [text, passes] of Object.entries(QUESTIONS)) {
  const query = compileQuery(text);
  await race(`query: ${text}, in 40 games`, () => ours.map((game) => query.test(game)), {
    chessops: () => theirs.map((positions) => positions.some(passes)),
  });
}
