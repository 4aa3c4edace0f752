import {
  DRAUGHTS_RULES,
  formatFen,
  legalMoves,
  LimitError,
  longestCapture,
  parseDraughts,
  parseMove,
} from "../../mod.ts";
import { assertEquals, assertThrows } from "../support/assert.ts";
import { kibitz } from "../support/cli.ts";
import { boards, fc, holds } from "../support/property.ts";
import { referenceMoves } from "../support/reference_draughts.ts";

function piecesOf(rules, rows) {
  const pieces = {};
  rows.forEach((row, down) =>
    [...row].forEach((piece, file) => {
      const isDark = (file + down) % 2 === 1;
      const isPlayed = /turkish|contest/.test(rules) || isDark !== /italian|spanish/.test(rules);
      if (piece === "." || !isPlayed) return;
      pieces["abcdefghijkl"[file] + (rows.length - down)] = rules === "contest"
        ? piece.toLowerCase()
        : piece;
    })
  );
  return pieces;
}

async function assertAgrees(rules, size, pieces, side) {
  const list = (color) =>
    Object.keys(pieces).filter((name) => pieces[name].toLowerCase() === color).map((name) =>
      (pieces[name] < "a" ? "K" : "") + name
    );
  const position = parseDraughts(`${side}:W${list("w")}:B${list("b")}`, { rules });
  // Alone, "k1" would be a king on square 1.
  const own = (name) =>
    parseDraughts(`W:W${name[0] === "k" ? "K" : ""}${name}`, { rules }).pieces()[0].square;
  const expected = referenceMoves(rules, size, pieces, side).map((move) => {
    const [from, to, ...victims] = move.match(/\w+/g).map(own);
    return `${from} ${to} ${victims.sort()}`;
  });
  const moves = legalMoves(position);
  assertEquals(
    moves.map(({ from, to, captured }) => `${from} ${to} ${captured.toSorted()}`).sort(),
    expected.sort(),
  );
  assertEquals(
    longestCapture(position).captures,
    Math.max(0, ...moves.map(({ captured }) => captured.length)),
  );
  assertEquals(
    (await kibitz(`jumps --rules ${rules}`, formatFen(position))).out,
    `${longestCapture(position).captures}\n`,
  );
  for (const move of moves) assertEquals(parseMove(position, move.pdn), move);
  assertEquals(parseDraughts(formatFen(position), { rules }).toJSON(), position.toJSON());
}

for (const { name: rules, sizes: [size] } of DRAUGHTS_RULES) {
  const empties = ".".repeat(/frisian|turkish/.test(rules) ? 22 : 12);
  Deno.test(`${rules} moves agree with a slow reference, and read back`, () =>
    holds(60, boards(size, `${empties}bbbBBwW`), fc.constantFrom("w", "b"), async (rows, side) => {
      await assertAgrees(rules, size, piecesOf(rules, rows), side);
    }));
}

Deno.test("searches long enough to remember their routes agree with the reference", async () => {
  const blacks = (names) => Object.fromEntries(names.split(" ").map((name) => [name, "b"]));
  await assertAgrees("turkish", 8, { h8: "W", ...blacks("d8 f7 c6 g6 b5 f5 d4 c3 e3 g3 d2") }, "w");
  await assertAgrees(
    "frisian",
    10,
    { i1: "W", ...blacks("c9 d8 f8 h8 c7 b6 f6 i5 d4 e3 g3 b2") },
    "w",
  );
});

Deno.test("a Frisian king with 19 victims is answered", () => {
  const fen = "W:WK50:B3,7,10,12,13,14,17,20,21,23,25,30,32,36,38,39,41,43,K47";
  assertEquals(longestCapture(parseDraughts(fen, { rules: "frisian" })).captures, 19);
});

Deno.test("a search past the limit is refused, and does no harm to the next", () => {
  const victims = "2,4,7-11,13,15,16,18-22,24,27,29-33,35,36,38,40-44,47,49";
  assertThrows(
    () => longestCapture(parseDraughts(`W:WK5:B${victims}`, { rules: "frisian" })),
    LimitError,
    "too many",
  );
  assertEquals(longestCapture(parseDraughts("W:W33:B23", { rules: "frisian" })).captures, 1);
});
