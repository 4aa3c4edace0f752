import { parsePgn } from "chessops/pgn";
import {
  DRAUGHTS_RULES,
  formatFen,
  formatPdn,
  formatPgn,
  gameTree,
  legalMoves,
  parseChess,
  parseDraughts,
  play,
  readChessGames,
  readDraughtsGames,
  RuleError,
  walk,
} from "../../mod.ts";
import {
  assert,
  assertEquals,
  assertMatch,
  assertStringIncludes,
  assertThrows,
} from "../support/assert.ts";
import { kibitz } from "../support/cli.ts";
import { fc, holds } from "../support/property.ts";
import { KIWIPETE } from "../support/samples.ts";

const wordsOf = (...words) =>
  fc.array(fc.constantFrom(...words), { minLength: 1, maxLength: 30, size: "max" }).map((some) =>
    some.join(" ")
  );
const comment = wordsOf(
  "a",
  "(",
  ")",
  ";",
  "%",
  '[Event "x"]',
  "1-0",
  "*",
  "$1",
  "1.",
  "é♞",
  "\\",
  "long".repeat(9),
);
const tag = fc.tuple(
  fc.constantFrom("Annotator", "X_1", "Opening"),
  wordsOf('"', "\\", "]", "[", "é", "{", ";", "a"),
);

/** A tree's shape. Each `pick` becomes a move once its position is known. */
const { line: shapes } = fc.letrec((tie) => ({
  line: fc.record({
    comments: fc.array(comment, { maxLength: 1 }),
    moves: fc.array(tie("move"), { minLength: 1, maxLength: 5 }),
  }),
  move: fc.record({
    pick: fc.nat(999),
    nags: fc.array(fc.integer({ min: 1, max: 255 }), { maxLength: 2 }),
    comments: fc.array(comment, { maxLength: 2 }),
    variations: fc.oneof(
      { maxDepth: 3 },
      fc.constant([]),
      fc.constant([]),
      fc.array(tie("line"), { maxLength: 2 }),
    ),
  }),
}));

function grow({ comments, moves: shape }, position) {
  const moves = [];
  for (const { pick, variations, ...notes } of shape) {
    const legal = legalMoves(position), move = legal[pick % legal.length];
    if (move === undefined) break;
    moves.push({
      move: move.san ?? move.pdn,
      ...notes,
      variations: variations.map((line) => grow(line, position)),
    });
    position = play(position, move);
  }
  return { comments, moves };
}

/** Without the empty lists, which a tree that is read leaves out. */
const tidy = ({ comments, moves }) =>
  JSON.parse(
    JSON.stringify({ comments, moves }, (_, value) => value?.length === 0 ? undefined : value),
  );

const oneSpaced = (comments = []) => comments.map((text) => text.trim().replace(/\s+/g, " "));

/** A line of ours from a node of chessops and its siblings. */
function lineOfPeer(siblings) {
  const line = { comments: oneSpaced(siblings[0]?.data.startingComments), moves: [] };
  while (siblings.length > 0) {
    const [{ data, children }, ...others] = siblings;
    const variations = others.map((other) => lineOfPeer([other]));
    line.moves.push({
      move: data.san,
      nags: data.nags,
      comments: oneSpaced(data.comments),
      variations,
    });
    siblings = children;
  }
  return line;
}

/** chessops hangs a variation on a variation's first move beside that variation. */
function flattened({ comments, moves }) {
  const spread = (line) => {
    const { comments, moves: [first, ...rest] } = flattened(line);
    return [{ comments, moves: [{ ...first, variations: [] }, ...rest] }, ...first.variations];
  };
  return {
    comments,
    moves: moves.map((node) => ({ ...node, variations: node.variations.flatMap(spread) })),
  };
}

Deno.test("a chess tree survives writing and reading, and chessops reads the same", () =>
  holds(
    120,
    fc.constantFrom("startpos", KIWIPETE.replace(" w ", " b ")),
    shapes,
    fc.array(tag, { maxLength: 3 }),
    async (fen, shape, tags) => {
      const start = parseChess(fen), line = grow(shape, start);
      const text = formatPgn({ tags, start, ...line, result: "1-0" });
      const warnings = [],
        games = await Array.fromAsync(
          readChessGames(text, { onWarning: (words) => warnings.push(words) }),
        );
      const tree = gameTree(games[0]);
      assertEquals([games.length, warnings, tidy(tree), formatFen(tree.start)], [
        1,
        [],
        tidy(line),
        formatFen(start),
      ]);
      assertEquals(tree.tags.slice(7, 7 + tags.length), tags);
      assertEquals([formatPgn(games[0]), (await kibitz("convert --to pgn", text)).out], [
        text,
        text,
      ]);

      const [peer, ...more] = parsePgn(text);
      assertEquals(more, []);
      assertEquals(
        tidy({ ...lineOfPeer(peer.moves.children), comments: oneSpaced(peer.comments) }),
        tidy(flattened(line)),
      );
      for (const [name, value] of new Map(tags)) assertEquals(peer.headers.get(name), value);
    },
  ));

Deno.test("a draughts tree survives writing, and is read back with no options", () => {
  const names = DRAUGHTS_RULES.filter(({ gameTypes }) => gameTypes.length > 0).map(({ name }) =>
    name
  );
  return holds(120, fc.constantFrom(...names), shapes, async (rules, shape) => {
    const start = parseDraughts("startpos", { rules }), line = grow(shape, start);
    const text = formatPdn({ tags: [], start, ...line, result: null });
    const [game] = await Array.fromAsync(readDraughtsGames(text));
    assertEquals([game.positions[0].rules, tidy(gameTree(game)), formatPdn(game)], [
      rules,
      tidy(line),
      text,
    ]);
  });
});

const movetext = async (input, flags = "") =>
  (await kibitz(`convert --to pgn ${flags}`, input)).out.split("\n\n")[1];

Deno.test("the export form has the roster, canonical moves and short lines", async () => {
  assertEquals(
    (await kibitz(
      "convert --to pgn",
      '[White "A \\"B\\""]\n[Foo "x"]\n f2f3 e7-e5! g4 {oops} Qh4 0:1',
    )).out,
    '[Event "?"]\n[Site "?"]\n[Date "????.??.??"]\n[Round "?"]\n[White "A \\"B\\""]\n[Black "?"]\n' +
      '[Result "0-1"]\n[Foo "x"]\n\n1. f3 e5 $1 2. g4 {oops} 2... Qh4# 0-1\n\n',
  );
  const lines = (await movetext("Nf3 Nf6 Ng1 Ng8 ".repeat(20))).split("\n");
  assert(lines.length > 5 && lines.every((line) => line.length < 80));
});

Deno.test("--strip leaves out each kind of note", async () => {
  const game = "1. e4 $1 {Good [%clk 0:01:00]} (1. d4 {also}) *";
  const expected = {
    comments: "1. e4 $1 (1. d4) *",
    variations: "1. e4 $1 {Good [%clk 0:01:00]} *",
    "nags,clocks": "1. e4 {Good} (1. d4 {also}) *",
    all: "1. e4 *",
  };
  for (const [list, text] of Object.entries(expected)) {
    assertEquals(await movetext(game, `--strip ${list}`), text);
  }
});

Deno.test("a variation with an illegal move is kept, and only writing warns of it", async () => {
  const game = "1. e4 (1. Ke5 {?} d5) e5 *",
    { out, err, status } = await kibitz("convert --to pgn", game);
  assertEquals([status, (await kibitz("check", game)).err, (await kibitz("check", out)).err], [
    0,
    "",
    "",
  ]);
  assertStringIncludes(out, "Ke5");
  assertMatch(err, /warning: .*Ke5/);
});

Deno.test("a row becomes a game, with its columns as tags", async () => {
  const row = "Id,FEN,Moves,Two words\n7,7k/8/7K/8/8/8/8/R7 w - - 0 9,a1a8,x\n";
  const { out } = await kibitz("convert --to pgn --moves-column Moves", row);
  for (const part of ['[Id "7"]', '[TwoWords "x"]', '[SetUp "1"]', "\n9. Ra8# "]) {
    assertStringIncludes(out, part);
  }
});

Deno.test("walk meets each move with its place, clock and evaluation, and may change it", async () => {
  const [game] = await Array.fromAsync(
    readChessGames("1. e4 {[%clk 1:00:05.5] [%eval -0.3]} (1. d4 d5) e5 {[%eval #3]} *"),
  );
  const tree = gameTree(game), steps = [...walk(tree)];
  assertEquals(steps.map((step) => [step.node.move, step.ply, step.depth, step.clock, step.eval]), [
    ["e4", 1, 0, 3605.5, -0.3],
    ["d4", 1, 1, null, null],
    ["d5", 2, 1, null, null],
    ["e5", 2, 0, null, null],
  ]);
  steps[2].node.nags = [2];
  assertStringIncludes(formatPgn(tree), "d5 $2");
});

Deno.test("a game that was built by hand is written, unless a move is illegal", () => {
  const game = (moves) => ({
    index: 1,
    line: 1,
    tags: { White: "A" },
    moves,
    positions: [parseChess("startpos")],
    result: "*",
  });
  assertMatch(formatPgn(game(["e4", "e5"])), /\[White "A"\].*\n1\. e4 e5 \*\n/s);
  assertThrows(() => formatPgn(game(["e5"])), RuleError, "illegal");
});

Deno.test("no comment can end itself or the game", async () => {
  const moves = [{ move: "e4", comments: ["a } 1-0", 'b\n\n[Event "x"] {'] }, { move: "e5" }];
  const text = formatPgn({
    tags: [["White", 'a"]\n1. d4']],
    start: parseChess("startpos"),
    moves,
    result: null,
  });
  assertEquals((await Array.fromAsync(readChessGames(text))).map((game) => game.moves), [[
    "e4",
    "e5",
  ]]);
});

Deno.test("a result that its tag contradicts is not dropped in silence", async () => {
  const { err } = await kibitz("convert --to pgn", '[Result "1-0"]\n1. e4 0-1');
  assertMatch(err, /warning: game 1: its moves end in 0-1, but its Result tag says 1-0/);
});
