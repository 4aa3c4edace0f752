// Each side reads a whole input, and tells something of every position that shows it was read.
import { Chess } from "chess.js";
import { makeFen, parseFen } from "chessops/fen";
import { parsePgn, startingPosition } from "chessops/pgn";
import { parseSan } from "chessops/san";
import Draughts from "draughts";
import {
  formatFen,
  gameTree,
  parseChess,
  parseDraughts,
  readChess,
  readChessGames,
  readDraughts,
} from "../../mod.ts";
import { chessopsPositions } from "../peers.ts";
import { plainBoards } from "../plain.ts";
import { race } from "../race.ts";
import {
  chessBoard,
  chessGames,
  draughtsBoard,
  hasKings,
  movetext,
  pgnOf,
  playout,
  times,
} from "../workloads.ts";

async function collect<Item, Answer>(
  items: AsyncIterable<Item>,
  answer: (item: Item) => Answer,
): Promise<Answer[]> {
  const answers: Answer[] = [];
  for await (const item of items) answers.push(answer(item));
  return answers;
}

const GRIDS = [
  ["chess", chessBoard, readChess, /^[.PNBRQKpnbrqk]{8}$/],
  ["draughts", draughtsBoard, readDraughts, /^[.WB]{8}$/],
] as const;
for (const [game, board, read, row] of GRIDS) {
  const bytes = new TextEncoder().encode(
    times(10_000, board).map((rows) => `${rows.join("\n")}\n\n`).join(""),
  );
  const stream = (): ReadableStream<Uint8Array<ArrayBuffer>> => ReadableStream.from([bytes]);
  const sizes = (): Promise<number[]> =>
    collect<{ size: number }, number>(read(stream()), ({ size }) => size);
  await race(`read: 10,000 ${game} boards`, sizes, {
    "plain lines": () => collect(plainBoards(stream(), row), (rows) => rows.length),
  });
}

const games = chessGames(40);
const fens = games.flatMap(({ positions }) => positions.map(formatFen)).slice(0, 2000),
  fenFile = fens.join("\n");
await race("read: 2,000 FENs", () => collect(readChess(fenFile), ({ turn }) => turn[0]), {
  chessops: () => fenFile.split("\n").map((fen) => parseFen(fen).unwrap().turn[0]),
  "chess.js": () => fenFile.split("\n").map((fen) => new Chess(fen).turn()),
});
await race("parse: 2,000 FENs, a call for each", () => fens.map((fen) => parseChess(fen).turn), {
  chessops: () => fens.map((fen) => parseFen(fen).unwrap().turn),
});

const pgn = pgnOf(games);
// chessops builds each game's tree here, and Kibitz only its last position.
await race("read: 40 PGN games", () => collect(readChess(pgn), formatFen), {
  chessops: () =>
    parsePgn(pgn).map(({ headers, moves }) => {
      const position = startingPosition(headers).unwrap();
      for (const { san } of moves.mainline()) position.play(parseSan(position, san)!);
      return makeFen(position.toSetup());
    }),
  "chess.js": () =>
    pgn.split(/(?=\[Event )/).map((text) => {
      const game = new Chess();
      game.loadPgn(text);
      return game.fen();
    }),
});

// Both build each tree, and the position after each move.
const wholeGames = (): Promise<number[][]> =>
  collect(readChessGames(pgn), (game) => {
    const comments = gameTree(game).moves.flatMap(({ comments = [] }) => comments);
    return [game.positions.length, comments.length];
  });
await race("read: 40 PGN games, with whole trees", wholeGames, {
  chessops: () =>
    parsePgn(pgn).map((game) => {
      const comments = [...game.moves.mainline()].flatMap(({ comments = [] }) => comments);
      return [chessopsPositions(game).length, comments.length];
    }),
});

// Games without kings or ambiguous captures, on which the two libraries agree.
const rules = "international";
const openings = times(80, (random) => playout(random, parseDraughts("startpos", { rules }), 40))
  .filter(({ positions, moves }) =>
    !positions.some(hasKings) && moves.every(({ pdn }) => !/x.*x/.test(pdn))
  )
  .slice(0, 40);
const pdnFens = openings.flatMap(({ positions }) => positions.map(formatFen)).slice(0, 1000).join(
  "\n",
);
await race("read: 1,000 PDN FENs", () => collect(readDraughts(pdnFens, { rules }), formatFen), {
  draughts: () => pdnFens.split("\n").map((fen) => new Draughts(fen).fen()),
});

const pdn = openings.map(({ moves }) => movetext(moves.map(({ pdn }) => pdn))).join("");
await race(
  `read: ${openings.length} PDN games`,
  () => collect(readDraughts(pdn, { rules }), formatFen),
  {
    draughts: () =>
      pdn.trim().split("\n\n").map((text) => {
        const game = new Draughts();
        for (const [, from, to] of text.matchAll(/(\d+)[-x](\d+)/g)) {
          game.move({ from: Number(from), to: Number(to) });
        }
        return game.fen();
      }),
  },
);
