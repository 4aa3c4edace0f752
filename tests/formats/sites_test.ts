import { assertEquals, assertMatch } from "../support/assert.ts";
import { kibitz } from "../support/cli.ts";

const lines = (...rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join("");
const STANDARD =
  ".White, .Black, .WhiteElo, .BlackElo, .Date, result, .TimeControl, .ECO, .Opening";

async function table(text, columns, ...flags) {
  const { out, err } = await kibitz(["table", columns, ...flags], text);
  assertEquals(err.replace(/.*no record has the field.*\n/g, ""), "");
  return out.trimEnd().split("\n").slice(1);
}

const LICHESS = {
  variant: "standard",
  createdAt: Date.UTC(2021, 2, 4, 23, 59),
  status: "resign",
  winner: "black",
  players: {
    white: { user: { name: "Ann", id: "ann" }, rating: 1500 },
    black: { user: { name: "Bo", id: "bo" }, rating: 1600 },
  },
  opening: { eco: "C20", name: "Open Game" },
  moves: "e4 e5 Qh5",
  clock: { initial: 180, increment: 2 },
};
const UNFINISHED = {
  createdAt: LICHESS.createdAt,
  status: "started",
  players: { white: { aiLevel: 3 }, black: {} },
  daysPerTurn: 2,
  moves: "",
};
const CHESS_COM = {
  white: { username: "Ann", rating: 1500, result: "agreed" },
  black: { username: "Bo", rating: 1600, result: "agreed" },
  end_time: Date.UTC(2022, 0, 2) / 1000,
  time_control: "600",
  eco: "https://www.chess.com/openings/Kings-Pawn-Opening",
  pgn: '[ECO "B00"]\n[WhiteElo "1490"]\n\n1. e4',
};

const EXPORTS = {
  "Lichess": [lines(LICHESS), "Ann,Bo,1500,1600,2021.03.04,0-1,180+2,C20,Open Game"],
  "Lichess, unfinished": [lines(UNFINISHED), "lichess AI level 3,Anonymous,?,?,2021.03.04,,-,,"],
  "Chess.com": [lines({ games: [CHESS_COM] }), "Ann,Bo,1490,1600,2022.01.02,1/2-1/2,600,B00,"],
  "Kaggle": [
    "created_at,winner,increment_code,white_id,white_rating,black_id,black_rating,moves," +
    "opening_eco,opening_name\n1.50421E+12,white,15+2,ann,1500,bo,1191,d4 d5,D00,Closed Game\n",
    "ann,bo,1500,1191,2017.08.31,1-0,900+2,D00,Closed Game",
  ],
};

for (const [name, [text, expected]] of Object.entries(EXPORTS)) {
  Deno.test(`sites: ${name} gives the standard fields, also as PGN`, async () => {
    assertEquals(await table(text, STANDARD), [expected]);
    assertEquals(await table((await kibitz("convert --to pgn", text)).out, STANDARD), [expected]);
  });
}

Deno.test("a flag that falls with no winner is a draw only on Lichess", async () => {
  const rows = lines({ ...UNFINISHED, status: "outoftime" }, { status: "outoftime", moves: "e4" });
  assertEquals(await table(rows, "plies, result"), ["0,1/2-1/2", "1,"]);
});

Deno.test("a winner's colour gives the result by the game's convention", async () => {
  const results = { english: "1-0", pool: "1-0", thai: "1-0", russian: "0-1" };
  for (const [rules, result] of Object.entries(results)) {
    const row = lines({ winner: "black", moves: "" });
    assertEquals(await table(row, "result", "--rules", rules), [result]);
  }
  const lidraughts = lines({ ...LICHESS, moves: "32-28 19-23" });
  assertEquals(await table(lidraughts, "result"), ["0-1"]);
  assertMatch((await kibitz("convert --to pdn", lidraughts)).out, /GameType "20/);
});

Deno.test("Lichess's lists become comments, and no tags", async () => {
  const row = lines({
    ...LICHESS,
    clocks: [18003, 366100, 5960, 100],
    analysis: [{ eval: 31 }, { eval: -5 }, { mate: -3 }],
  });
  assertEquals(await table(row, "clock, eval", "--ply", "2"), ["3661,-0.05"]);
  const { out } = await kibitz("convert --to pgn", row);
  assertMatch(out, /Qh5\s+\{\s*\[%eval\s#-3\]\s\[%clk\s0:01:00\]\s*\}/);
  assertEquals(/^\[(?:clocks|analysis)/im.test(out), false);
});

const LONE = "7k/8/8/8/8/8/8/KR6 b - - 0 1";

Deno.test("a variant that is not played is refused in any shape", async () => {
  for (
    const text of [
      lines({ variant: "atomic", lastFen: LONE }),
      lines({ variant: "atomic", lastFen: LONE, moves: "e4" }),
      lines({ variant: { key: "newKind" }, moves: "e4" }),
      lines({ rules: "bughouse", pgn: '[Variant "Standard"] 1. e4 *' }),
      lines({ ...LICHESS, variant: "antidraughts", moves: "32-28 19-23" }),
      `variant,rules,fen\nNajdorf,crazyhouse,${LONE}\n`,
    ]
  ) assertMatch((await kibitz("convert --to fen", text)).err, /variant "\w+" is not supported/);
  assertEquals(await table(`variant,fen\nAnti-Berlin,${LONE}\n`, "fen"), [LONE]);
});

Deno.test("Chess960 keeps the castling rights of a FEN beside it", async () => {
  const fen = "1r2k3/8/8/8/8/8/8/1R2K3 w Qq - 0 1";
  assertEquals(
    await table(lines({ variant: { key: "chess960" }, fen }), "fen"),
    [fen.replace("Qq", "Bb")],
  );
});

Deno.test("a FEN that is the game's last position gives way to the game", async () => {
  const fen = "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2";
  const rows = lines(
    { fen, pgn: "1. e4 e5 *" },
    { lastFen: fen.split(" ")[0], moves: "e4 e5" },
    { initialFen: LONE, fen: "8/6k1/8/8/8/8/8/KR6 w - - 1 2", moves: "Kg7" },
  );
  assertEquals(await table(rows, "plies"), ["2", "2", "1"]);
  const { out, err } = await kibitz("convert --to fen", lines({ fen, moves: "d4 d5" }));
  assertEquals(out, `${fen}\n`);
  assertMatch(err, /--moves-column/);
});

// Lidraughts writes each jump of a capture as a move, and has one entry for the whole capture.
const JUMPS = {
  ...LICHESS,
  variant: "fromPosition",
  initialFen: "W:W32,46:B1,19,23",
  moves: "46-41 23-28 32x23 23x14 1-6",
  analysis: [{ eval: 0 }, { eval: 300, best: "0107" }, { win: 9 }, {
    win: 4,
    variation: "1-7 14-9",
  }],
};

Deno.test("lidraughts' export needs no rules, however it is laid out", async () => {
  const russian = { ...LICHESS, variant: "russian", initialFen: "W:W21-32:B1-12", moves: "22-18" };
  const games = [{ ...LICHESS, moves: "" }, { ...LICHESS, moves: "32-28" }, russian, JUMPS];
  const moves = ["", "32-28", "c3-d4", "46-41 23-28 32x14 1-6"].map((text, at) =>
    `${at + 1},${text}`
  );
  assertEquals(await table(lines(...games), "index, moves"), moves);
  assertEquals(await table(JSON.stringify(games, null, 2), "index, moves"), moves);
  const texts = ['[Event "A"]\n[GameType "25"]\n\n1. c3-d4 *'];
  assertEquals(await table(JSON.stringify({ games: texts }, null, 2), "moves"), ["c3-d4"]);
});

Deno.test("lidraughts' analysis gives scores, wins and better lines", async () => {
  assertEquals(
    await table(
      lines(JUMPS),
      "eval, mate_score, blunder, better",
      "--where",
      "ply > 1",
      "--ply",
      "all",
    ),
    [
      "3,,true,1... 1-7",
      ",9,false,",
      ",4,false,2... 1-7 3. 14-9",
    ],
  );
});

Deno.test("a chess row with a gameType or a score is no draughts", async () => {
  const row = { gameType: "blitz", score: "10-12", results: ["1-0"], moves: "e4" };
  for (const indent of [0, 2]) {
    assertEquals(await table(JSON.stringify(row, null, indent), "moves"), ["e4"]);
  }
});

Deno.test("lidraughts' other games are refused, whatever rules are named", async () => {
  const { err } = await kibitz(
    "convert --to fen --rules international",
    '[GameType "98"] 1. 32-28 *',
  );
  assertMatch(err, /variant "antidraughts" is not supported/);
});

Deno.test("an odd text in a list of games is named", async () => {
  const texts = ['[GameType "20"] 1. 32-28 *', "lost"];
  const { err } = await kibitz("table moves", JSON.stringify(texts, null, 1));
  assertMatch(err, /item 2 of this list of games is no game: "lost"/);
});
