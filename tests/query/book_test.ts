import { assertEquals, assertMatch } from "../support/assert.ts";
import { kibitz } from "../support/cli.ts";
import { peerGame } from "../support/games.ts";
import { fc, holds } from "../support/property.ts";
import { game, rows } from "../support/tagged.ts";

const withBook = (book, input, columns, ...flags) =>
  rows(input, columns, ["--book", "b", ...flags], { files: { b: book } });
const OPENINGS =
  "eco\tname\tpgn\nB20\tSicilian\t1. e4 c5\nB27\tWith Nf3\t1. e4 c5 2. Nf3\nA04\tToo late\t1. Nf3 c5 2. e4\n";

Deno.test("in_book holds just where chessops' key is in the book", () => {
  const games = fc.array(fc.array(fc.nat(3), { maxLength: 6 }), { minLength: 10, maxLength: 20 })
    .map((all) => all.map((picks) => peerGame("r3k3/1p6/8/2P5/8/8/8/R3K1N1 b Qq - 0 1", picks)));
  const keysOf = (some) =>
    some.flatMap(({ fens }) => fens.map((fen) => fen.replace(/ \d+ \d+$/, "")));
  const textOf = (some) => some.map(({ pgn }) => pgn).join("\n");
  return holds(
    30,
    games,
    games,
    async (book, input) =>
      assertEquals(
        await withBook(textOf(book), textOf(input), "in_book", "--ply", "all"),
        keysOf(input).map((key) => keysOf(book).includes(key)),
      ),
  );
});

Deno.test("left_book is where a game took a move that the book lacks", async () => {
  const book = "1. e4 c5 (1... e5 2. Nf3) 2. Nf3 (2. c3) 2... d6 *",
    input = "1. e4 c5 2. Nc3 d6 *\n1. e4 e5 2. Nf3 Nc6 *\n1. e4 e6 *\n";
  assertEquals(
    await withBook(book, input, "index, move, before(book_moves)", "--where", "left_book"),
    [[1, "Nc3", "Nf3 c3"], [3, "e6", "c5 e5"]],
  );
  assertEquals(
    await withBook(
      "1. 32-28 19-23 (1... 18-23) *",
      "1. 32-28 17-22 *",
      "before(book_moves)",
      "--where",
      "left_book",
      "--rules",
      "international",
    ),
    ["19-23 18-23"],
  );
});

Deno.test("book(X) is the first record that ends in the latest position", async () => {
  assertEquals(
    await withBook(OPENINGS, "1. e4 c5 2. Nf3 d6 3. d4 cxd4 *", "book(.name)", "--ply", "all"),
    [null, null, "Sicilian", "With Nf3", "With Nf3", "With Nf3", "With Nf3"],
  );
  assertEquals(
    await withBook("1. d4 *\n1. e4 {King} *", "1. e4 e5 *", "book(comment), book(index), book(to)"),
    [["King", 2, ["e4"]]],
  );
  const { out, err } = await kibitz(
    ["convert", "--to", "pgn", "--book", "b", "--set", "book(.eco) as ECO, book(.nmae) as Opening"],
    "1. e4 c5 *",
    { files: { b: OPENINGS } },
  );
  assertMatch(out, /\[ECO "B20"\]/);
  assertEquals(err, 'kibitz: warning: no record of the book has the field "nmae"\n');
});

Deno.test("a broken book is refused before any input is read", async () => {
  const { status, out, err } = await kibitz(
    "table in_book --book a --book b --keep-going",
    "1. e4 *",
    { files: { a: "1. d4 *", b: game({ A: "b" }, "1. e5 *") } },
  );
  assertEquals([status, out], [2, ""]);
  assertMatch(err, /^kibitz: b:3:4: game 1: "e5"/);
  assertMatch((await kibitz("table in_book", "1. e4 *")).err, /--book/);
});

Deno.test("a book tells positions apart by en passant, but only where the capture is legal", async () => {
  const book = "4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 1\n4k3/8/8/3p4/8/8/4P3/4K3 w - d6 0 1\n";
  assertEquals(await withBook(book, book, "in_book"), [true, true]);
  assertEquals(await withBook(book, book.replaceAll("d6", "-"), "in_book"), [false, true]);
});

Deno.test("a book keeps records that fill many pages, or are longer than one", async () => {
  const moves = [..."abcdefgh"].flatMap((file) => [`${file}3`, `${file}4`]);
  const comments = moves.map((move, at) => `é${move}`.repeat(at === 5 ? 100_000 : 9_000 + at));
  const book = moves.map((move, at) => `[Event "ž${at}"]\n\n1. ${move} {${comments[at]}} *\n\n`);
  assertEquals(
    await withBook(book.join(""), book.join(""), "book(.Event), book(comment) == comment"),
    moves.map((_, at) => [`ž${at}`, true]),
  );
});
