import { formatFen, parseChess, readChessGames } from "../../mod.ts";
import { assertEquals, assertMatch } from "../support/assert.ts";
import { kibitz } from "../support/cli.ts";
import { fc, holds } from "../support/property.ts";
import { chessOutcome, chunked, draughtsOutcome } from "../support/reading.ts";

const ROOK = "7k/8/7K/8/8/8/8/R7 w - - 0 1", MATED = "R6k/8/7K/8/8/8/8/8 b - - 1 1";
const after = (moves) => formatFen(parseChess(moves));
const json = JSON.stringify;

async function read(text, options) {
  const whole = await chessOutcome(text, options),
    split = await chessOutcome(chunked(text, 1), options);
  assertEquals([split.boards, split.errors], [whole.boards, whole.errors]);
  return { ...whole, fens: whole.positions.map(formatFen) };
}

/** A file, the positions of its records, and any options. */
const FILES = {
  "a header alone": ["id,fen\n"],
  "a row that starts like a comment": [`name,fen\n#1 seed,${ROOK}\n# only words\n`, [ROOK]],
  "Excel's hint": [`sep=;\nid;FEN\n1;${ROOK}\n`, [ROOK]],
  "a Markdown table": [`| id | fen |\n| -- | --- |\n| 1 | ${ROOK} |\n`, [ROOK]],
  "a column of SAN": ["id,Moves\n1,e4 e5\n2,1. d4\n", [after("1. e4 e5"), after("1. d4")]],
  "lists of moves": [
    `id,moves\n1,"['e4', 'e5']"\n2,"{e4,e5}"\n3,e4;e5\n4,{Go} e4 e5 {on}\n`,
    Array(4).fill(after("1. e4 e5")),
  ],
  "a column of UCI": ["id\tMOVES\n1\te2e4 e7e5\n", [after("1. e4 e5")]],
  "a quoted PGN with its own FEN": [`pgn,id\n"[FEN ""${ROOK}""]\n\n1. Ra8# 1-0",7\n`, [MATED]],
  "a starting column": [`initial_setup,moves\n${ROOK},Ra8\n,e4\n`, [MATED, after("1. e4")]],
  "a start beside a FEN": [`initialFen,fen\n${ROOK},${MATED}\n`, [MATED]],
  "a chosen FEN": [`a,b\n${ROOK},${MATED}\n`, [MATED], { fenColumn: "B" }],
  "a puzzle": [`FEN,Line\n${ROOK},a1a8\n`, [MATED], { movesColumn: "line" }],
  "JSON Lines of games": [
    `${json({ moves: "Ra8", initialFen: ROOK })}\n${json({ pgn: "1. e4 *" })}`,
    [MATED, after("1. e4")],
  ],
  "JSON's escapes": [`{"note":"\\"fen\\": x","fen":"${ROOK.replaceAll("/", "\\u002f")}"}`, [ROOK]],
  "a JSON array": [json([{ fen: ROOK }, { fen: MATED }]), [ROOK, MATED]],
  "an object around an array": [json({ n: 2, games: [{ fen: ROOK }, { fen: MATED }] }, null, 2), [
    ROOK,
    MATED,
  ]],
  "JSON objects run together": [json({ fen: ROOK }) + json({ fen: MATED }), [ROOK, MATED]],
  "an empty array": ["[]\n"],
};

for (const [name, [text, expected = [], options]] of Object.entries(FILES)) {
  Deno.test(`rows: ${name}`, async () => {
    const { fens, errors, warnings } = await read(text, options);
    assertEquals({ fens, errors, warnings }, { fens: expected, errors: [], warnings: [] });
  });
}

/** A file, how many of its records are still read, and its one error. */
const FAULTS = {
  "an illegal move in a cell": ["id,moves\n1,e4 e4\n2,d4\n", 1, /^1 2:3 .*"e4" at ply 2/],
  "a quote that is never closed": [
    `fen,note\n${ROOK},a\n${ROOK},"b\n`,
    1,
    /^2 3:\d+ .*never closed/,
  ],
  "rows run together": [`id,fen,n\n1,${ROOK},72,${ROOK},7\n`, 0, /^1 2:1 .*run together/],
  "an object with no position": [`{"id":2}\n${json({ fen: ROOK })}\n`, 1, /^1 1:1 no FEN/],
  "a broken line of JSON": [
    `${json({ fen: ROOK })}\n{"fen":}\n${json({ fen: ROOK })}\n`,
    2,
    /^2 2:/,
  ],
  "a cut JSON document": [json([{ fen: ROOK }], null, 1).slice(0, -5), 0, /JSON/],
};

for (const [name, [text, count, message]] of Object.entries(FAULTS)) {
  Deno.test(`rows: ${name} is an error`, async () => {
    const { fens, errors } = await read(text);
    assertEquals([fens.length, errors.length], [count, 1]);
    assertMatch(errors[0], message);
  });
}

Deno.test("a column that is not there is named, with those that are", async () => {
  assertMatch(
    (await read(`id,fen\n1,${ROOK}\n`, { movesColumn: "line" })).errors[0],
    /"line", only "id" and "fen"/,
  );
});

Deno.test("a choice of columns gets one warning, which names its flag", async () => {
  for (const [header, cell, flag] of [["fen,next", MATED, "fen"], ["fen,moves", "a1a8", "moves"]]) {
    const { out, err } = await kibitz(
      "convert --to fen",
      `${header}\n${`${ROOK},${cell}\n`.repeat(2)}`,
    );
    assertEquals(out, `${ROOK}\n${ROOK}\n`);
    assertMatch(err, new RegExp(`^kibitz: <stdin>:2: warning: .*--${flag}-column.*\n$`));
  }
});

Deno.test("a stray quote that swallows a row gets a warning", async () => {
  const { fens, warnings } = await read(`FEN,Note\n${ROOK},"one\n${MATED},two"\n`);
  assertEquals(fens, [ROOK]);
  assertMatch(warnings[0], /that row is lost/);
});

Deno.test("a row may hold a draughts game", async () => {
  const { positions } = await draughtsOutcome('id,moves\n1,"1. 11-15 22-18 2. 15x22"\n', {
    rules: "english",
  });
  assertEquals(positions.map((position) => position.pieces().length), [23]);
});

Deno.test("columns, keys and EPD operations are a record's fields", async () => {
  const fields = async (text, columns) =>
    (await kibitz(["table", "--json", columns], text)).objects();
  assertEquals(await fields(`Id,fen\n007,${ROOK}\n`, ".id"), [{ id: "007" }]);
  assertEquals(await fields(json({ fen: ROOK, white: { rating: 9 } }), ".white.rating as r"), [{
    r: 9,
  }]);
  assertEquals(await fields(`${ROOK.slice(0, -4)} bm Ra8; id "a;b";`, ".bm, .id"), [{
    bm: "Ra8",
    id: "a;b",
  }]);
});

Deno.test("any text survives in a quoted cell, under any delimiter", () => {
  const text = fc.string({ unit: fc.constantFrom(...'ab,;\t"\n|#é'), size: "small" }).map((cell) =>
    `<${cell}>`
  );
  return holds(
    150,
    fc.constantFrom(",", ";", "\t"),
    fc.array(text, { minLength: 1 }),
    async (delimiter, notes) => {
      const rows = notes.map((note) => [`"${note.replaceAll('"', '""')}"`, ROOK].join(delimiter));
      const games = await Array.fromAsync(
        readChessGames(chunked([`note${delimiter}fen`, ...rows].join("\r\n"), 7)),
      );
      assertEquals(games.map(({ tags }) => tags.note), notes);
    },
  );
});

Deno.test("find writes the matches of a JSON document as JSON Lines", async () => {
  const rows = [{ id: 1, fen: ROOK }, { id: 2, fen: MATED }];
  assertEquals((await kibitz("find --mate", json(rows, null, 2))).objects(), [rows[1]]);
});

Deno.test("a count of moves is no game", async () => {
  assertMatch((await read("White,Moves\na,42\n")).errors[0], /no FEN or moves/);
});

Deno.test("an object hides no tag, and a long ID keeps its digits", async () => {
  const row = '{"id":9007199254740993,"white":{"rating":9},"pgn":"[White \\"A\\"] 1. e4 *"}';
  const { out } = await kibitz("table .id,.White,.white.rating", row);
  assertEquals(out.split("\n")[1], "9007199254740993,A,9");
});

Deno.test("an empty moves cell is a game, unlike a blank row, a title or a comment", async () => {
  const text = "Club,,\nWhite,Result,Moves\ncy,0-1,\n,,\nClub,,\n# note,,\n";
  const { out, err } = await kibitz("table plies,result", text);
  assertEquals([out, err], ["plies,result\n0,0-1\n", ""]);
  assertMatch((await read("id,fen,moves\n1,,\n")).errors[0], /no FEN or moves/);
});

Deno.test("a row that merely has the word FEN in it is no header", async () => {
  const around = (row) => read(`id,fen\n1,${ROOK}\n${row}\n3,${MATED}\n`);
  for (const row of ["2,FEN", "b,no FEN", "b,FEN missing"]) {
    assertMatch((await around(row)).errors[0], /^2 3:1 no FEN/);
  }
  assertMatch((await around("b,FEN")).warnings[0], /read as a new header/);
  const { errors, warnings } = await around("ID,Puzzle FEN");
  assertEquals([errors, warnings], [[], []]);
});

Deno.test("an error in a JSON document has its own line and column", async () => {
  const good = json({ fen: ROOK, note: 'a":,' });
  const places = {
    [`[${good},\n {"fen": None}]`]: "2:10",
    [`[${good},\n${good},\n]`]: "3:1",
    [`[${good},\n {"a": 1\n  "b": 2}]`]: "3:3",
    [`  {"fen": }`]: "1:11",
    [`[${good},{"id":2}]`]: `1:${good.length + 3}`,
  };
  for (const [text, place] of Object.entries(places)) {
    assertEquals((await read(text)).errors[0].split(" ")[1], place);
  }
});

Deno.test("an array of texts is a list of games", async () => {
  const games = ['[White "a"]\n\n1. e4 *', "1. d4 d5 1/2-1/2"];
  for (const text of [json(games), json(games, null, 1), json({ ids: ["1"], pgn: games })]) {
    const { fens, errors } = await read(text);
    assertEquals([fens, errors], [[after("1. e4"), after("1. d4 d5")], []]);
    assertEquals((await kibitz(["find", "--where", "plies == 2"], text)).objects(), [{
      pgn: games[1],
    }]);
  }
  const pdn = json(['[GameType "20"]\n1. 32-28 *']);
  assertEquals((await kibitz("table plies", pdn)).out, "plies\n1\n");
});

Deno.test("a row of totals or units is no game of no moves", async () => {
  const { fens, errors } = await read("id,elo,moves\n-,(points),\n1,1500,e4\nTotal,1500,\n");
  assertEquals([fens.length, errors.length], [1, 2]);
});
