import { Chess } from "chess.js";
import { formatFen, parseChess, readChessGames } from "../../mod.ts";
import { standardResult } from "../../lib/formats/game/scan/game_end.ts";
import { skipPlainMoves } from "../../lib/formats/game/scan/skip_moves.ts";
import { assertEquals, assertMatch } from "../support/assert.ts";
import { bytes, chessOutcome, chunked } from "../support/reading.ts";
import { FOOLS_MATE, sample } from "../support/samples.ts";

const gamesOf = (source, options) => Array.fromAsync(readChessGames(source, options));
const MATE = "f3 e5 g4 Qh4#";

/** Texts, and the main line of each game in them. */
const GAMES = {
  "comments of both kinds": [
    '{a [b] (c)\n\n[Event "d"]\n} 1. f3 {[%clk 0:01]} e5 ; 2. d4 {\n2. g4 {;} Qh4 0-1',
    MATE,
  ],
  "nested variations with bad moves": [
    "1. f3 (1. Ke5 {)} (1. xx 1-0) *) 1... e5 2. g4 Qh4 0-1",
    MATE,
  ],
  "NAGs and assessments": ["1. f3?! $6 e5$1 =+ 2. g4?? -+ Qh4#!! TN 0-1", MATE],
  "escape lines": ["% 1. d4\n1. f3 e5\n% 2. d4\n2. g4 Qh4", MATE],
  "false check signs": ["1. f3# e5+ 2. g4++ Qh4 *", MATE],
  "move numbers of any kind": ["1.f3 1...e5 2 g4 2… Qh4", MATE],
  "long algebraic and UCI moves": ["f2f3 e7-e5 g2g4 Qd8-h4", MATE],
  "zeros and null moves": ["1. g3 -- 2. Bg2 Z0 3. Nf3 e6 4. 0-0 ½-½", "g3 -- Bg2 -- Nf3 e6 O-O"],
  "en passant spelled out": [
    "1. e4 a6 2. e5 d5 3. exd6 e.p. f5 4. g4 f4 5. a3 a5 *",
    "e4 a6 e5 d5 exd6 f5 g4 f4 a3 a5",
  ],
  "a FEN tag first": ['[FEN "7k/P7/8/8/8/8/8/K7 b - - 0 9"]\n\n9... Kg7 10. a8Q *', "Kg7 a8=Q"],
  "a Chess960 tag": [
    '[Variant "Chess 960"]\n[FEN "4k3/8/8/8/8/8/8/RK6 w Q - 0 1"]\n1. O-O-O *',
    "O-O-O",
  ],
  "no blank lines or results": [
    '[Event "a"]\n1. e4\n[Event "b"] [Site "c"] 1. d4 [Event "d"]',
    "e4",
    "d4",
    "",
  ],
  "blank lines everywhere": ['[Event "a"]\n\n[Site "b"]\n\n\n1. e4\n\ne5 *', "e4 e5"],
  "a stray mark among the tags": ['[Event "a"]#\n9[Site "b"]\n1. e4 *', "e4"],
  "tags alone": ['[White "a"]\n\n[White "b"]\n[Event "c"]\n[Event "d"]\n', "", "", ""],
  "no tags and no results": ["1. e4 e5\n1. d4\n\n1. c4\n1. ... c5", "e4 e5", "d4", "c4 c5"],
  "a comment before the first move": ["1. e4 *\n\n1. {Start} d4 *", "e4", "d4"],
  "no result, and then no tags": ['[Event "a"]\n1. e4 e5\n\n1. Nf3 Nf6 *', "e4 e5", "Nf3 Nf6"],
  "no tags or move numbers": ["e4 e5 Nf3\nNc6 Bb5", "e4 e5 Nf3 Nc6 Bb5"],
  "one game a line": ["e4 e5 Nf3\nd4 d5 c4\ne4 c5", "e4 e5 Nf3", "d4 d5 c4", "e4 c5"],
  "a tag over two lines": ['[FEN "7k/8/8/8/8/8/8/K7\nb - - 0 1"]\nKg7 *', "Kg7"],
  "a double forfeit": [
    '[Result "0-0"]\n\n1. e4 e5 0-0\n\n[Result "1-0"]\n1. d4 1:0',
    "e4 e5",
    "d4",
  ],
  "every kind of white space": ["1.\ve4\te5\f2. Nf3 *", "e4 e5 Nf3"],
  "Chess960 that only its FEN shows": [
    '[FEN "4k3/8/8/8/8/8/8/RK6 w Q - 0 1"]\n1. O-O-O *',
    "O-O-O",
  ],
  "FICS's name for Chess960": [
    '[Variant "wild/fr"]\n[FEN "4k3/8/8/8/8/8/8/RK6 w Q -"]\nO-O-O *',
    "O-O-O",
  ],
  "a tag behind the first line of moves": [
    '1. e4 e5 1-0 [Event "b"]\n\nd4 d5 * [Event "c"]\n* [Event "d"]\n1. c4 *',
    "e4 e5",
    "d4 d5",
    "",
    "c4",
  ],
  "two games on a line": ["1. e4 1-0 1. d4 0-1", "e4", "d4"],
  "titles and fences": [
    "My games\n```pgn\n1. e4 1-0 White resigns\n{So it goes.}\n\nGame 2\n1. d4\n```\n",
    "e4",
    "d4",
  ],
  "joined files with BOMs": [
    '\ufeff[Event "a"]\r\n\r\n1.\u00a0e4 *\r\n\x1a\ufeff[Event "b"]\r\n1. d4 *\r\n',
    "e4",
    "d4",
  ],
};

for (const [name, [text, ...lines]] of Object.entries(GAMES)) {
  Deno.test(`PGN with ${name}`, async () => {
    for (const size of [1, 4096]) {
      assertEquals((await gamesOf(chunked(text, size))).map(({ moves }) => moves.join(" ")), lines);
    }
  });
}

Deno.test("a game gives its tags, moves and positions, as chess.js reads them", async () => {
  const text = sample("games.pgn"), [, game] = await gamesOf(text);
  const peer = new Chess();
  peer.loadPgn(text.split(/\n(?=\[Event)/)[1]);
  assertEquals([game.index, game.line, game.tags, game.result], [2, 6, {
    Event: "Double check",
    Result: "*",
  }, "*"]);
  assertEquals(game.moves, peer.history());
  assertEquals(game.positions.map(formatFen), [
    new Chess().fen(),
    ...peer.history({ verbose: true }).map(({ after }) => after),
  ]);
  assertEquals((await chessOutcome(text, { everyMove: true })).positions.length, 4 + 12 + 7);
});

Deno.test("tags with broken quotes and mixed encodings", async () => {
  const tags =
    '[A "O"Kelly"]\n[B "a \\"]\\" b"]\n[C "C:\\"]\n[D "open]\n[E bare]\nF "x"]\n[G "\xe9"]\n[H "\xc3\xa9"]\n[__proto__ "p"]\n*';
  const [game] = await gamesOf(Uint8Array.from(tags, (unit) => unit.charCodeAt(0)));
  assertEquals(Object.values(game.tags), [
    'O"Kelly',
    'a "]" b',
    "C:\\",
    "open",
    "bare",
    "x",
    "é",
    "é",
    "p",
  ]);
});

const FAULTS = {
  "an illegal move": [
    "1. e4 e5\n2. Ke3 Nf6 *",
    /^1 3:4 game 1: "Ke3" at ply 3 is illegal for White/,
  ],
  "an ambiguous move": ["1. d3 e5 2. Nf3 e4 3. Nd2 *", /^1 2:23 .* may be Nbd2 or Nfd2/],
  "a null move in check": ["1. e4 f5 2. Qh5 -- *", /^1 2:17 .*who is in check/],
  "a word that is no move": ["1. e4 Sf6 *", /^1 2:7 .*"Sf6" at ply 2 is not a chess move/],
  "a knight separated from its square": ["1. N f3 *", /^1 2:4 .*"N" at ply 1/],
  "a set-up without its FEN": ['[SetUp "1"]\n*', /^1 2:1 .*no FEN tag/],
  "an open comment": ["1. e4 {oops e5 *", /^1 2:7 .*"\{" is never closed/],
  "an open variation": ["1. e4 (1. d4 e5 *", /^1 2:7 .*"\(" is never closed/],
  "another language's letters": ["1. e4 e5 2. Sf3 Sc6 3. Lb5 *", /the letters option, as KDTLS/],
  "another variant": ['[Variant "Crazyhouse"]\n1. e4 *', /^1 2:1 .*"Crazyhouse" is not supported/],
  "a bad FEN tag": ['[FEN "8/8/8 w"]\n*', /^1 2:7 .*3 ranks/],
  "moves from an impossible position": [
    '[FEN "k7/8/8/8/8/8/8/R6K w"]\n1. Rxa8 *',
    /^1 2:1 .*Black is in check/,
  ],
  "variations nested too deep": [
    `1. e4 ${"(".repeat(1001)}${")".repeat(1001)} *`,
    /at most 1,000 deep/,
  ],
  "too many plies": [`${"Nf3 Nf6 Ng1 Ng8 ".repeat(5001)}*`, /at most 20,000 plies/],
};

for (const [name, [text, message]] of Object.entries(FAULTS)) {
  Deno.test(`${name} is located, and the next game is read`, async () => {
    for (const last of [FOOLS_MATE, `{Short.} ${FOOLS_MATE}`]) {
      const { boards, errors } = await chessOutcome(
        `[Event "a"]\n${text}\n\n[Event "b"]\n\n${last}`,
      );
      assertEquals([boards, errors.length], [[`${parseChess(FOOLS_MATE)}`], 1]);
      assertMatch(errors[0], message);
    }
  });
}

Deno.test("a damaged game with no tags is not skipped as a title", async () => {
  for (
    const damaged of ["1. e9 e5 1-0", "1. Sf3 Sf6", "Game 2: 1. f3 e5 2. g4", "1. d4 * e5 2. c4"]
  ) {
    assertEquals((await chessOutcome(`${FOOLS_MATE}\n${damaged}\n`)).errors.length, 1, damaged);
  }
});

Deno.test("a brace within a comment gets a warning, since it may hide moves", async () => {
  for (const gap of [" ", "\n"]) {
    assertMatch(
      (await chessOutcome(`1. e4 {oops e5${gap}2. Nf3 {fine} Nc6 *`)).warnings[0],
      /moves are lost/,
    );
  }
});

const DOUBTS = {
  "1. e4 ) e5 *": /closes no variation/,
  "1. e4 } e5 *": /closes no comment/,
  "1. e4 e5 4. Nf3 *": /move numbers jump to 4/,
  '[Result "1-0"]\n1. e4 e5': /result/,
  '[FEN "4k3/8/8/8/8/8/8/RK6 w Q - 0 1"]\n1. Kb2 *': /castling/,
};

for (const [text, warning] of Object.entries(DOUBTS)) {
  Deno.test(`${JSON.stringify(text)} is read, with a warning`, async () => {
    const { positions, errors, warnings } = await chessOutcome(text);
    assertEquals([positions.length, errors, warnings.length], [1, [], 1]);
    assertMatch(warnings[0], warning);
  });
}

Deno.test("a file that ends inside a tag is an error", async () => {
  const { positions, errors } = await chessOutcome(`${FOOLS_MATE}\n[Event "a"]\n[Site "b`);
  assertEquals([positions.length, errors.length], [1, 1]);
});

Deno.test("another language's letters are read when they are named", async () => {
  const [{ moves }] = await gamesOf("1. e4 e5 2. Sf3 Sc6 3. Lb5 Dh4 4. Tg1 *", {
    letters: "KDTLS",
  });
  assertEquals(moves.join(" "), "e4 e5 Nf3 Nc6 Bb5 Qh4 Rg1");
  // In French, R is the king.
  assertEquals((await gamesOf("1. e4 e5 2. Re2 *", { letters: "RDTFC" }))[0].moves[2], "Ke2");
});

Deno.test("a ply counts from the first position, and leaves out a shorter game", async () => {
  const [{ positions }] = await gamesOf(FOOLS_MATE), boards = positions.map(String);
  for (
    const [ply, expected] of [[0, [boards[0]]], [3, [boards[3]]], [9, []], ["all", boards]]
  ) {
    assertEquals((await chessOutcome(FOOLS_MATE, { ply })).boards, expected);
  }
});

Deno.test("results with spaces or decimals end a game, also one that a query rules out", async () => {
  const results = {
    "1 - 0": "1-0",
    "0 – 1": "0-1",
    "1/2 - 1/2": "1/2-1/2",
    "½ - ½": "1/2-1/2",
    "0.5 - 0.5": "1/2-1/2",
    "0.5-0.5": "1/2-1/2",
  };
  for (const [written, result] of Object.entries(results)) {
    const text = `[White "a"]\n\n1. e4 e5 2. Nf3 Nc6 ${written}\nd4 d5 *\n`;
    assertEquals(
      (await gamesOf(text)).map((game) => [game.moves.length, game.result]),
      [[4, result], [2, "*"]],
    );
    assertEquals((await chessOutcome(text)).warnings, []);
    assertEquals(standardResult(written), result);
    const line = bytes(`Nf3 Nc6 ${written}\n`.padEnd(40));
    assertEquals(skipPlainMoves(line, new DataView(line.buffer), 0), 8);
  }
});

Deno.test("tags that come again start a game, unless they are only written twice", async () => {
  const fen = '[FEN "7k/8/8/8/8/8/8/K7 b - - 0 1"]';
  const cases = {
    [`[White "a"]\n${fen}\n[Round "1"]\n${fen}\n\nKg7 *`]: ["a 1"],
    '[Event "e"]\n[White "a"]\n[Event "e"]\n\n1. e4 *': ["a 1"],
    '[White "a"]\n\n[Event "e"]\n[White "b"]\n\n1. e4 *': ["a 0", "b 1"],
    '[White "a"]\n[Black "c"]\n[Event "e"]\n[White "b"]\n[Black "d"]\n1. e4 *': ["a 0", "b 1"],
    '[Event "e"]\n[White "a"]\n[Event "e"]\n[White "b"]\n1. e4 *': ["a 0", "b 1"],
  };
  for (const [text, expected] of Object.entries(cases)) {
    for (const size of [1, 4096]) {
      const games = await gamesOf(chunked(text, size));
      assertEquals(games.map(({ tags, moves }) => `${tags.White} ${moves.length}`), expected);
    }
  }
});
