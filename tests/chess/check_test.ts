import { attackers, detectCheck, detectStatus, parseChess, pins } from "../../mod.ts";
import { assertEquals, assertThrows } from "../support/assert.ts";
import { boards, holds } from "../support/property.ts";
import { referenceCheck } from "../support/reference_check.ts";
import { EMPTY, FIRST, SECOND } from "../support/samples.ts";

const check = (text) => detectCheck(parseChess(text));
const anyBoard = boards(8, `${".".repeat(50)}PNBRQKpnbrqk`);

Deno.test("the statement's boards", () => {
  assertEquals(check(FIRST), { check: "black", checkers: ["f5"] });
  assertEquals(check(SECOND), { check: "white", checkers: ["b4"] });
  assertEquals(check(EMPTY), { check: null, checkers: [] });
});

const RULES = {
  "a pawn attacks diagonally forward": ["8/8/8/3k4/4P3/8/8/K7", "black"],
  "a pawn does not attack backward or straight ahead": ["8/8/4P3/3k4/3P4/8/8/K7", null],
  "attacks do not wrap round the edge": ["8/8/8/k7/7P/7P/7N/7K", null],
  "any piece blocks a slider": ["k7/8/N7/8/8/8/8/R6K", null],
  "adjacent kings attack each other": ["kK6/8/8/8/8/8/8/8", "both"],
  "a missing king is not in check": ["8/8/8/8/8/8/8/r6Q", null],
  "any attacked king counts": ["k6k/8/8/8/8/8/8/1K5R", "black"],
  "both kings are looked at, whoever is to move": ["k7/8/8/8/8/8/8/R6K w - - 0 1", "black"],
};
for (const [rule, [fen, side]] of Object.entries(RULES)) {
  Deno.test(rule, () => assertEquals(check(fen).check, side));
}

Deno.test("check agrees with a slow reference on any board", () =>
  holds(1500, anyBoard, (rows) => assertEquals(check(rows.join("\n")), referenceCheck(rows))));

Deno.test("mirroring keeps the verdict, and swapping the colours swaps it", () =>
  holds(300, anyBoard, (rows) => {
    const verdict = check(rows.join("\n")).check;
    assertEquals(check(rows.map((row) => [...row].reverse().join("")).join("\n")).check, verdict);
    const swapped = rows.toReversed().join("\n").replace(
      /\w/g,
      (letter) => letter < "a" ? letter.toLowerCase() : letter.toUpperCase(),
    );
    assertEquals(check(swapped).check, { white: "black", black: "white" }[verdict] ?? verdict);
  }));

Deno.test("the side in check moves unless told, and stalemate is never claimed on a guess", () => {
  assertEquals(parseChess("k7/8/8/8/8/8/8/R6K").turn, "black");
  assertEquals(detectStatus(parseChess("R6k/8/7K/8/8/8/8/8")), "checkmate");
  const cornered = "K7/2q5/8/8/8/8/8/7k";
  assertEquals(detectStatus(parseChess(cornered)), "none");
  assertEquals(detectStatus(parseChess(cornered, { turn: "white" })), "stalemate");
  assertEquals(detectStatus(parseChess(`${cornered} w`, { turn: "black" })), "stalemate");
  assertEquals(detectStatus(parseChess("R6k/8/7K/8/8/8/8/8 w")), "check");
});

Deno.test("attackers and pins", () => {
  const position = parseChess("k3r3/8/8/b7/8/4B3/3N4/4K2q w");
  assertEquals(attackers(position, "e1", "black"), ["h1"]);
  assertEquals(attackers(position, "f1", "white"), ["e1", "d2"]);
  assertEquals(pins(position, "white"), [
    { pinned: "d2", pinner: "a5", king: "e1" },
    { pinned: "e3", pinner: "e8", king: "e1" },
  ]);
  assertEquals(pins(position, "black"), []);
  assertThrows(() => attackers(position, "i9", "white"), RangeError, "i9");
  assertThrows(() => pins(position, "red"), RangeError, "red");
});
