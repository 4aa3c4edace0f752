import { Chess } from "chess.js";
import { formatFen, parseChess, parseDraughts, ParseError } from "../../mod.ts";
import { assertEquals, assertMatch, assertThrows } from "../support/assert.ts";
import { chessOutcome, chunked, draughtsOutcome } from "../support/reading.ts";
import { CHECK, EMPTY, FIRST, JUMPS, SECOND } from "../support/samples.ts";

const spaced = (text, gap) => text.replace(/\S(?=\S)/g, `$&${gap}`);
const utf16 = (text, littleEndian) =>
  Uint8Array.from([...text].flatMap((unit) => {
    const pair = [unit.charCodeAt(0) >> 8, unit.charCodeAt(0) & 0xff];
    return littleEndian ? pair.reverse() : pair;
  }));

const FORMS = {
  "CRLF": (text) => text.replaceAll("\n", "\r\n"),
  "CR": (text) => text.replaceAll("\n", "\r"),
  "CRLF converted twice": (text) => text.replaceAll("\n", "\r\r\n"),
  "mixed line breaks": (text) => text.replace(/\.\n/g, ".\r\n"),
  "a BOM on each board": (text) => `\ufeff${text.replaceAll("\n\n", "\n\n\ufeff")}`,
  "UTF-16LE": (text) => utf16(`\ufeff${text}`, true),
  "UTF-16BE": (text) => utf16(`\ufeff${text}`, false),
  "UTF-16 with no mark": (text) => utf16(text, true),
  "Windows-1252": (text) =>
    Uint8Array.from(
      text.replaceAll("...", "\x85").replaceAll("\n", "\xa0\n"),
      (unit) => unit.charCodeAt(0),
    ),
  "no final newline": (text) => text.trimEnd(),
  "indents and trailing blanks": (text) => text.replace(/^.*$/gm, "  $& \t\u00a0"),
  "extra blank lines": (text) => `\n\n${text.replaceAll("\n\n", "\n\n \n\n")}\n`,
  "no blank lines": (text) => text.replaceAll("\n\n", "\n"),
  "a blank line after every line": (text) => text.replaceAll("\n", "\n\n"),
  "spaces between squares": (text) => spaced(text, " "),
  "tabs between squares": (text) => spaced(text, "\t"),
  "titles in place of blank lines": (text) =>
    `Homework\n${text.replaceAll("\n\n", "\nBoard #2:\n")}`,
  "comments": (text) =>
    `# KRK\n2\n${text.replace("\n", " // top row\n").replaceAll("\n\n", "\n\n% next\n")}`,
  "a Markdown fence and rule": (text) => `## Boards\n---\n\`\`\`\n${text}\`\`\`\n`,
  "titles that look like moves or tags": (text) => `[Board 1]\nMr. Brown\n1. e4\n${text}`,
  "commas between squares": (text) => spaced(text, ","),
  "e-mail quote marks": (text) => text.replace(/^/gm, "> "),
  "ellipses": (text) => text.replaceAll("...", "…"),
  "Ctrl-Z": (text) => `${text}\x1a`,
};

for (const [name, form] of Object.entries(FORMS)) {
  Deno.test(`boards saved with ${name} read the same, in any chunks`, async () => {
    for (const size of [1, 7, 4096]) {
      const chess = await chessOutcome(chunked(form(CHECK), size));
      assertEquals([chess.boards, chess.errors], [[FIRST, SECOND], []]);
      const draughts = await draughtsOutcome(chunked(form(`${JUMPS}\n${JUMPS}`), size));
      assertEquals([draughts.boards, draughts.errors], [[JUMPS, JUMPS], []]);
    }
  });
}

const DAMAGE = {
  "a short row": ["....p...", "....p..", /^2 12:8 this row has 7 squares, not 8/],
  "a long row": ["....p...", "....p....", /^2 12:9 this row has 9 squares/],
  "a stray letter": ["....p...", "....x...", /^2 12:5 "x" is not a chess piece/],
  "a stray letter in the first row": ["rnbqk.nr", "rnbqx.nr", /^2 10:5 "x"/],
  "a first row in another language": ["rnbqk.nr", "tsldklst", /^2 10:1 "t"/],
  "an escape": ["....p...", "....\x1b...", /^2 12:5 "\\x1b"/],
  "a missing row": ["....p...\n", "", /^2 16:1 the board that starts on line 10 has 7 rows/],
  "a blank line inside": ["....p...\n", "....p...\n\n", /^2 12:1 .* has 3 rows/],
  "words inside": [
    "....p...\n",
    "....p...\nlook here\n",
    /^2 13:1 expected row 4 of 8, not "look here"/,
  ],
};

for (const [name, [good, bad, message]] of Object.entries(DAMAGE)) {
  Deno.test(`${name} is located, and costs one board`, async () => {
    const { boards, errors } = await chessOutcome(
      [FIRST, SECOND.replace(good, bad), SECOND].join("\n"),
    );
    assertEquals([boards, errors.length], [[FIRST, SECOND], 1]);
    assertMatch(errors[0], message);
  });
}

Deno.test("bad boards in a row are each reported, whatever their symbols", async () => {
  const { errors } = await chessOutcome(
    [FIRST.replace("k", "x"), "k.......\n".repeat(3), "□○□●□□□□\n".repeat(8), SECOND].join("\n"),
  );
  assertEquals(errors.map((error) => error[0]), ["1", "2", "3"]);
});

Deno.test("a whole board is never taken for the rest of a larger one", async () => {
  const { boards, errors } = await draughtsOutcome(`B${".".repeat(11)}\n\n${spaced(JUMPS, " ")}`);
  assertEquals([boards, errors.length], [[JUMPS], 1]);
});

Deno.test("a ninth row is charged to its own board", async () => {
  const { errors } = await chessOutcome(`${FIRST}........\n\n${SECOND.replace("K", "x")}`);
  assertEquals(errors.map((error) => error.slice(0, 20)), [
    "1 9:1 the board abov",
    '2 18:5 "x" is not a ',
  ]);
});

Deno.test("the closing board ends the input, with a warning of boards behind it", async () => {
  const { boards, warnings } = await chessOutcome(`${CHECK}\n${FIRST}`);
  assertEquals([boards, warnings.length], [[FIRST, SECOND], 1]);
  assertEquals((await chessOutcome(`${CHECK}\nThe end\n`)).warnings, []);
});

Deno.test("the other game's board is named", () => {
  assertThrows(() => parseChess(JUMPS), ParseError, "a draughts board");
  assertThrows(() => parseDraughts(FIRST), ParseError, "a chess board");
});

Deno.test("a FEN among diagrams is not skipped as a title", async () => {
  assertMatch(
    (await chessOutcome(`${FIRST}\nk7/8/8/8/8/8/8/R6K w\n`)).errors[0],
    /^2 10:1 this is a FEN/,
  );
});

Deno.test("draughts boards may change size and letter case from one to the next", async () => {
  const large = `W#${".".repeat(8)}\n`.repeat(10), drawn = large.replaceAll("#", ".");
  const { boards } = await draughtsOutcome(
    [JUMPS, large, large, JUMPS.toLowerCase(), JUMPS.toLowerCase(), EMPTY, JUMPS].join("\n"),
  );
  assertEquals(boards, [JUMPS, drawn, drawn, JUMPS, JUMPS, EMPTY, JUMPS]);
});

Deno.test("kings in a diagram are explicit, and stand on played squares", async () => {
  const mixed = JUMPS.replaceAll("B", "b"), crowned = JUMPS.replace("W", "⛁").replaceAll("B", "⛂");
  assertThrows(() => parseDraughts(mixed), ParseError, "might mean kings");
  assertThrows(() => parseDraughts(mixed, { capitalKings: true }), ParseError, "no kings");
  assertThrows(() => parseDraughts(JUMPS, { rules: "italian" }), ParseError, "not played on b6");
  assertEquals(`${parseDraughts(mixed, { rules: "russian", capitalKings: true })}`, crowned);
  assertEquals((await draughtsOutcome(`${crowned}\n${JUMPS}`, { rules: "russian" })).boards, [
    crowned,
    JUMPS,
  ]);
});

const ROWS = SECOND.trimEnd().split("\n");
const RULE = `${"+---".repeat(8)}+\n`;
const framed = (rows, label) =>
  RULE +
  rows.map((row, at) =>
    `| ${[...row.replaceAll(".", " ")].join(" | ")} | ${label?.(at) ?? ""}\n${RULE}`
  ).join("");
const TURNED = ROWS.toReversed().map((row) => [...row].reverse().join(""));
const FEN = "rnbqk1nr/ppp2ppp/4p3/3p4/1bPP4/5N2/PP2PPPP/RNBQKB1R w KQkq - 2 4";

Deno.test("diagrams with frames, coordinates or figurines", async () => {
  const figurines = SECOND.replace(
    /\S/g,
    (letter) => `${"♙♘♗♖♕♔♟♞♝♜♛♚⭘"["PNBRQKpnbrqk.".indexOf(letter)]} `,
  );
  const diagrams = [
    `${new Chess(FEN).ascii()}\n`,
    figurines,
    framed(ROWS),
    `${framed(TURNED, (at) => at + 1)}  h   g   f   e   d   c   b   a\n`,
    `  hgfedcba\n${TURNED.map((row) => `  ${row}\n`).join("")}`,
    `| |a|b|c|d|e|f|g|h|\n${"|-".repeat(9)}|\n${
      ROWS.map((row, at) => `|${8 - at}|${[...row].join("|")}|\n`).join("")
    }`,
  ];
  const { boards, errors } = await chessOutcome(chunked(diagrams.join("\n"), 5));
  assertEquals([boards, errors], [diagrams.map(() => SECOND), []]);
});

Deno.test("the line below a framed diagram gives its turn and rights", () => {
  assertEquals(
    formatFen(parseChess(`${framed(ROWS, (at) => 8 - at)}\nFen: ${FEN}\nKey: 57D1\n`)),
    FEN,
  );
  assertMatch(formatFen(parseChess(`${framed(ROWS)}b Kq -`)), / b Kq - 0 1$/);
  assertThrows(() => parseChess(`${framed(TURNED)}Fen: ${FEN}`), ParseError, "not the position");
});

Deno.test("coordinates that cannot be honoured are refused", () => {
  assertThrows(
    () => parseChess(ROWS.map((row, at) => `${at + 1} ${row}`).join("\n")),
    ParseError,
    "line numbers",
  );
  assertThrows(
    () => parseChess(framed(ROWS, (at) => at === 3 ? 4 : 8 - at)),
    ParseError,
    "numbered 5",
  );
  assertThrows(() => parseChess(`${SECOND}hgfedcba\n`), ParseError, "Black's side");
  assertThrows(() => parseChess(`${SECOND}\nhgfedcba\n\n${FIRST}`), ParseError, "Black's side");
});
