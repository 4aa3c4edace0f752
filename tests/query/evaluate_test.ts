// Each name beside the same thing worked out with chessops, in every position of seeded games.
import { attacks, between } from "chessops/attacks";
import { castlingSide } from "chessops/chess";
import { INITIAL_FEN } from "chessops/fen";
import { kingCastlesTo, makeSquare, opposite } from "chessops/util";
import { compileQuery, readChessGames } from "../../mod.ts";
import { assertEquals } from "../support/assert.ts";
import { choices, peerGame, peerMoves } from "../support/games.ts";
import { fc, holds } from "../support/property.ts";
import { KIWIPETE } from "../support/samples.ts";

const SQUARES = Array.from({ length: 64 }, (_, square) => square);
const where = (test) => SQUARES.filter(test).map(makeSquare);
const WORTH = { pawn: 1, knight: 3, bishop: 3, rook: 5, queen: 9, king: 0 };
const reach = ({ board }, square) => attacks(board.get(square), square, board.occupied);

function pawnsWhere({ board }, test) {
  return where((square) => {
    if (!board.pawn.has(square)) return false;
    const color = board.getColor(square), forward = color === "white" ? 1 : -1;
    return test([...board.pawn.without(square)].map((other) => ({
      isFriend: board.getColor(other) === color,
      files: Math.abs((other & 7) - (square & 7)),
      isAhead: forward * ((other >> 3) - (square >> 3)) > 0,
    })));
  });
}

function isPinned(position, square) {
  const { board } = position, color = board.getColor(square);
  if (color === undefined || board.king.has(square)) return false;
  const king = board.kingOf(color);
  return [...position.kingAttackers(king, opposite(color), board.occupied.without(square))]
    .some((attacker) => between(attacker, king).has(square));
}

function materialOf({ board }) {
  const roles = { K: "king", Q: "queen", R: "rook", B: "bishop", N: "knight", P: "pawn" };
  return ["white", "black"].map((color) =>
    Object.entries(roles).map(([letter, role]) => letter.repeat(board.pieces(color, role).size()))
      .join("")
  ).join("v");
}

const OF_POSITION = {
  "turn": ({ turn }) => turn,
  "check": (position) => position.isCheck(),
  "mate": (position) => position.isCheckmate(),
  "stalemate": (position) => position.isStalemate(),
  "insufficient": (position) => position.isInsufficientMaterial(),
  "halfmoves": ({ halfmoves }) => halfmoves,
  "mobility": (position) => peerMoves(position).length,
  "material": materialOf,
  'material("KQ?R*B*N*P+vKR+B*N*P*")': (position) =>
    /^KQ?R*B*N*P+vKR+B*N*P*$/.test(materialOf(position)),
  "balance": ({ board }) =>
    [...board].reduce(
      (sum, [, { color, role }]) => sum + (color === "white" ? 1 : -1) * WORTH[role],
      0,
    ),
  "checkers": (position) => [...position.ctx().checkers].map(makeSquare),
  "pinned": (position) => where((square) => isPinned(position, square)),
  "passed": (position) =>
    pawnsWhere(
      position,
      (others) => !others.some((pawn) => !pawn.isFriend && pawn.isAhead && pawn.files < 2),
    ),
  "isolated": (position) =>
    pawnsWhere(position, (others) => !others.some((pawn) => pawn.isFriend && pawn.files === 1)),
  "doubled": (position) =>
    pawnsWhere(position, (others) => others.some((pawn) => pawn.isFriend && pawn.files === 0)),
  "attacks(us - pawns | p)": (position) => {
    const { board, turn } = position,
      some = board[turn].diff(board.pawn).union(board.pieces("black", "pawn"));
    return where((square) => [...some].some((from) => reach(position, from).has(square)));
  },
  "attackers([d4 e5])": (position) =>
    where((from) =>
      position.board.has(from) && [27, 36].some((square) => reach(position, from).has(square))
    ),
  "around(k) & light & empty": (position) =>
    where((square) =>
      reach(position, position.board.kingOf("black")).has(square) && !position.board.has(square) &&
      (square + (square >> 3)) % 2 === 1
    ),
  'count(them & file("ce") | N & rank(3))': ({ board, turn }) =>
    where((square) =>
      board[opposite(turn)].has(square) && [2, 4].includes(square & 7) ||
      board.pieces("white", "knight").has(square) && square >> 3 === 2
    ).length,
};

const isEnPassant = (before, { from, to }) => before.board.pawn.has(from) && to === before.epSquare;
const OF_MOVE = {
  "from": (_, { from }) => [makeSquare(from)],
  "to": (
    before,
    move,
  ) => [
    makeSquare(
      castlingSide(before, move) ? kingCastlesTo(before.turn, castlingSide(before, move)) : move.to,
    ),
  ],
  "piece": ({ board }, { from }) => board.getRole(from),
  "promotion": (_, { promotion }) => promotion ?? null,
  "castling": (before, move) => castlingSide(before, move) !== undefined,
  "en_passant": isEnPassant,
  "captured": (before, move) =>
    isEnPassant(before, move)
      ? "pawn"
      : castlingSide(before, move)
      ? null
      : before.board.getRole(move.to) ?? null,
};

const checksIn = (positions) => positions.map((position) => position.isCheck());
const OF_GAME = {
  "fen": ({ fens }, ply) => fens[ply],
  "move": ({ sans }, ply) => sans[ply - 1] ?? null,
  "before(halfmoves)": ({ positions }, ply) => positions[ply - 1]?.halfmoves ?? null,
  "after(check)": ({ positions }, ply) => positions[ply + 1]?.isCheck() ?? null,
  "at_end(material)": ({ positions }) => materialOf(positions.at(-1)),
  "total(check)": ({ positions }) => checksIn(positions).filter(Boolean).length,
  "streak(not check)": ({ positions }, ply) => ply - checksIn(positions).lastIndexOf(true, ply),
  "repeats": ({ fens }, ply) => {
    const keys = fens.slice(0, ply + 1).map((fen) => fen.replace(/ \d+ \d+$/, ""));
    return keys.filter((key) => key === keys[ply]).length;
  },
  "either(P & rank(5))": ({ positions }, ply) =>
    [["white", 4], ["black", 3]].some(([color, rank]) =>
      [...positions[ply].board.pieces(color, "pawn")].some((square) => square >> 3 === rank)
    ),
  ...Object.fromEntries([
    ...Object.entries(OF_POSITION).map((
      [text, value],
    ) => [text, ({ positions }, ply) => value(positions[ply])]),
    ...Object.entries(OF_MOVE).map((
      [text, value],
    ) => [
      text,
      ({ positions, moves }, ply) => ply === 0 ? null : value(positions[ply - 1], moves[ply - 1]),
    ]),
  ]),
};

const STARTS = [
  INITIAL_FEN,
  KIWIPETE,
  "4k3/PP4pp/8/2pP4/8/8/6pp/R3K3 w Q c6 0 1",
  "7k/8/5K2/8/8/8/n7/6Q1 w - - 0 1",
];
const games = [fc.constantFrom(...STARTS), choices(0, 60)];

Deno.test("every value agrees with chessops, at every ply", () => {
  const queries = Object.entries(OF_GAME).map(([text, value]) => [text, compileQuery(text), value]);
  return holds(24, ...games, async (fen, picks) => {
    const peer = peerGame(fen, picks), [game] = await Array.fromAsync(readChessGames(peer.pgn));
    for (const [text, query, value] of queries) {
      const plies = [...peer.positions.keys()];
      assertEquals([text, plies.map((ply) => query.evaluate(game, ply))], [
        text,
        plies.map((ply) => value(peer, ply)),
      ]);
    }
  });
});

Deno.test("a search that gives up on a game early misses no position", () =>
  holds(60, ...games, fc.nat(), async (fen, picks, pick) => {
    const peer = peerGame(fen, picks), [game] = await Array.fromAsync(readChessGames(peer.pgn));
    const sought = pick % peer.fens.length, boards = peer.fens.map((fen) => fen.split(" ")[0]);
    const pliesLike = (values) =>
      [...values.keys()].filter((ply) => values[ply] === values[sought]);
    const materials = peer.positions.map(materialOf);
    assertEquals(compileQuery(`position("${boards[sought]}")`).plies(game), pliesLike(boards));
    assertEquals(
      compileQuery(`material("${materials[sought]}")`).plies(game),
      pliesLike(materials),
    );
    assertEquals(compileQuery(`pattern("${boards[sought]}")`).plies(game).includes(sought), true);
  }));
