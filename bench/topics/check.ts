import { Chess } from "chess.js";
import { opposite } from "chessops/util";
import { type ChessPosition, detectCheck, formatFen, parseChess } from "../../mod.ts";
import { chessopsPosition } from "../peers.ts";
import { plainCheckers } from "../plain.ts";
import { race } from "../race.ts";
import { chessBoard, chessGames, scattered, times } from "../workloads.ts";

const checkersOf = (positions: ChessPosition[]) => (): number[] =>
  positions.map((position) => detectCheck(position).checkers.length);

// Every side looks at both kings of a position that it has parsed already.
const positions = chessGames(40).flatMap((game) => game.positions).slice(0, 2000);
const fens = positions.map(formatFen);
const chessops = fens.map(chessopsPosition), chessJs = fens.map((fen) => new Chess(fen));
await race("check: 2,000 positions from games", checkersOf(positions), {
  chessops: () =>
    chessops.map((position) => {
      const { board } = position;
      return (["white", "black"] as const).reduce(
        (sum, side) =>
          sum + position.kingAttackers(board.kingOf(side)!, opposite(side), board.occupied).size(),
        0,
      );
    }),
  "chess.js": () =>
    chessJs.map((game) =>
      game.attackers(game.findPiece({ type: "k", color: "w" })[0], "b").length +
      game.attackers(game.findPiece({ type: "k", color: "b" })[0], "w").length
    ),
});

const BOARDS = {
  "check: 2,000 contest boards": times(2000, chessBoard),
  "check: 2,000 boards with 16 kings, the worst case": times(
    2000,
    (random) => scattered(random, "KkKkQq".repeat(4)),
  ),
};
for (const [group, boards] of Object.entries(BOARDS)) {
  await race(group, checkersOf(boards.map((rows) => parseChess(rows.join("\n")))), {
    "plain ray walk": () => boards.map(plainCheckers),
  });
}
