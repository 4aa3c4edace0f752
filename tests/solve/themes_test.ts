import { assert, assertEquals } from "../support/assert.ts";
import { game, rows } from "../support/tagged.ts";

const valueOf = async (name, FEN, moves) =>
  (await rows(game({ FEN }, `${moves} *`), name, ["--ply", "0"]))[0];

/** Textbook examples, each with all of its themes. */
const EXAMPLES = [
  ["fork", "r3k3/8/8/1N6/8/8/8/4K3 w - -", "Nc7+ Kd7 Nxa8"],
  ["pin", "4k3/8/8/4q3/8/8/5K2/R7 w - -", "Re1 Qxe1+ Kxe1"],
  ["skewer", "8/8/8/3k3q/8/8/8/R3K3 w - -", "Ra5+ Kd4 Rxh5"],
  ["discoveredAttack", "4k3/1q6/8/8/4N3/8/8/4RK2 w - -", "Nc5+ Kf8 Nxb7"],
  ["doubleCheck", "4k3/8/8/8/4N3/8/8/4RK2 w - -", "Nf6+"],
  ["hangingPiece", "4k3/8/8/b7/8/8/8/R4K2 w - -", "Rxa5"],
  ["promotion", "8/P6k/8/8/8/8/8/4K3 w - -", "a8=Q"],
  ["enPassant", "4k3/8/8/3pP3/8/8/8/4K3 w - d6", "exd6"],
  ["backRankMate mate mateIn1", "6k1/5ppp/8/8/8/8/8/R3K3 w - -", "Ra8#"],
  [
    "mate mateIn2 sacrifice smotheredMate",
    "5r1k/6pp/7N/8/8/1Q6/8/6K1 w - -",
    "Qg8+ Rxg8 Nf7#",
  ],
  ["attraction fork sacrifice", "6k1/8/3q4/6N1/8/8/8/6KR w - -", "Rh8+ Kxh8 Nf7+ Kg7 Nxd6"],
  ["deflection", "3qk3/5p2/8/8/2B5/8/8/3Q2K1 w - -", "Bxf7+ Kxf7 Qxd8"],
  ["trappedPiece", "4k3/8/8/8/8/1P6/b1P5/2K5 w - -", "Kb2 Bxb3 cxb3"],
  ["quietMove", "7k/8/5K2/8/8/8/8/6R1 w - -", "Rg2 Kh7 Rh2+"],
];

for (const [themes, fen, moves] of EXAMPLES) {
  Deno.test(`${moves} shows ${themes}`, async () => {
    const found = (await valueOf("themes", fen, moves)).split(" ");
    assertEquals(found.filter((theme) => themes.split(" ").includes(theme)).join(" "), themes);
  });
}

Deno.test("an in-between check is an intermezzo, and a plain recapture has no theme", async () => {
  const FEN = "6k1/8/8/3r4/8/8/1B6/3RK3 b - -";
  const after = async (moves) => (await rows(game({ FEN }, moves), "themes", ["--ply", "1"]))[0];
  assertEquals(await after("Rxd1+ Kxd1 *"), "");
  const later = game({ FEN: "6k1/8/8/8/1b6/2N5/1P6/R5K1 b - -" }, "Bxc3 Ra8+ Kf7 bxc3 *");
  assertEquals(await rows(later, "themes", ["--ply", "1"]), ["intermezzo"]);
});

Deno.test("a game's last position has no line, and so no themes", async () => {
  assertEquals(await rows(game({}), "themes, difficulty"), [[null, null]]);
});

Deno.test("a long sacrifice is harder than a mate in one", async () => {
  const easy = await valueOf("difficulty", ...EXAMPLES[8].slice(1));
  const hard = await valueOf("difficulty", ...EXAMPLES[10].slice(1));
  assert(400 <= easy && easy < hard && hard <= 3000, `${easy} and ${hard}`);
});
