// The module gives what the commands give.
import {
  annotate,
  compileQuery,
  formatPgn,
  merge,
  QueryError,
  readChess,
  readChessGames,
  table,
  tally,
} from "../../mod.ts";
import { assertEquals, assertMatch, assertRejects, assertThrows } from "../support/assert.ts";
import { kibitz } from "../support/cli.ts";
import { sample } from "../support/samples.ts";

const CLUB = sample("club.pgn"), BOOK = sample("repertoire.pgn");
const command = (words, input = CLUB) => kibitz(words, input, { files: { b: BOOK } });

for (
  const [columns, options, flags, input = CLUB] of [
    ["index, .White, fen", {}, ""],
    [
      "player, score, move",
      { player: "alpha", ply: "all", where: "mine", maxCount: 4 },
      "--player alpha --ply all --where mine --max-count 4",
    ],
    [
      "variation, moves, in_book",
      { variations: true, book: BOOK, sort: "moves", reverse: true },
      "--variations --book b --sort moves --reverse",
    ],
    ["move, material", { ply: 3 }, "--ply 3", sample("game.pdn")],
    [
      ".Rating, turn",
      { movesColumn: "Moves", ply: 1 },
      "--moves-column Moves --ply 1",
      sample("puzzles.csv"),
    ],
  ]
) {
  Deno.test(`table and tally of ${columns} are the commands'`, async () => {
    const words = [columns, "--json", ...flags.split(" ").filter(Boolean)];
    assertEquals(
      await Array.fromAsync(table(input, columns, options)),
      (await command(["table", ...words], input)).objects(),
    );
    assertEquals(
      await tally(input, columns, options),
      (await command(["tally", ...words], input)).objects(),
    );
  });
}

Deno.test("merge gives the command's trees", async () => {
  const trees = await merge(CLUB, { stats: true, minGames: 1, maxPlies: 3, player: "alpha" });
  assertEquals(
    trees.map((tree) => formatPgn(tree)).join(""),
    (await command("merge --stats --max-plies 3 --player alpha")).out,
  );
});

Deno.test("minGames leaves out rare moves, and rare starting positions", async () => {
  const games = '1. e4 e5 *\n1. e4 c5 *\n\n[FEN "k7/8/8/8/8/8/8/7K w"]\n\n1. Kg1 *\n';
  assertEquals((await merge(games, { minGames: 2 })).map(({ moves }) => moves), [[{ move: "e4" }]]);
});

Deno.test("the end of a run warns, and a name that lacks its option is refused", async () => {
  const warnings = [];
  await tally(CLUB, ".Nothing", { onWarning: (message) => warnings.push(message) });
  assertEquals(warnings, ['no record has the field "Nothing"']);
  await assertRejects(() => tally(CLUB, "score"), QueryError, "the player option");
  await assertRejects(() => tally(CLUB, "in_book", { book: "1. e5 *" }), SyntaxError, "e5");
});

Deno.test("the readers take variations, each with its comments", async () => {
  const games = await Array.fromAsync(readChessGames(BOOK, { variations: true }));
  assertEquals(
    games.map((game) => formatPgn(game)).join(""),
    (await command("convert --to pgn --variations", BOOK)).out,
  );
  assertEquals(games.map(compileQuery('comment ~ "develop"').test), [false, true, false]);
  assertEquals(
    (await Array.fromAsync(readChess(BOOK, { variations: true, ply: "all" }))).length,
    10,
  );
});

Deno.test("annotate marks a blunder with the caller's engine, which can be used again", async () => {
  let isAfterF3 = false;
  const { writable: stdin, readable: stdout } = new TransformStream({
    transform(bytes, output) {
      const line = new TextDecoder().decode(bytes).trim();
      if (line.startsWith("position")) isAfterF3 = line.includes("f2f3");
      const [score, move] = isAfterF3 ? [300, "e7e5"] : [20, "e2e4"];
      const reply = line.startsWith("go")
        ? `info score cp ${score} pv ${move}\nbestmove ${move}`
        : { uci: "uciok", isready: "readyok" }[line];
      output.enqueue(new TextEncoder().encode(`${reply ?? ""}\n`));
    },
  });
  for (let round = 0; round < 2; round++) {
    const [tree] = await Array.fromAsync(annotate("1. f3 *", { stdin, stdout }, { nodes: 9 }));
    assertMatch(formatPgn(tree), /1\. f3 \$4 \{\[%eval -3.*\(1\. e4/s);
  }
  assertThrows(
    () => annotate("", { stdin, stdout }, { options: { Hash: "1\nquit" } }),
    RangeError,
    "one line",
  );
});
