import { table } from "../../mod.ts";
import { assertEquals, assertMatch } from "../support/assert.ts";
import { kibitz } from "../support/cli.ts";
import { standardResult } from "../../lib/formats/game/scan/game_end.ts";

const SPELLINGS = {
  "1-0": "+/-|+--|+:-|+ - -|+-|1F-0F|1-0 ff|1-0 (forfeit)|1-0K|2-0R|1_0|1.0-0.0|WHITEWIN|+–−",
  "0-1": "-/+|--+|-:+|- - +|0F-1F|0-1 FF|0-2",
  "1/2-1/2": "=:=|½:½|0,5-0,5|1+ - 1-|DRAW",
  "1/2-0": "1/2-0|½-0|0.5-0|½:-",
  "0-1/2": "0-1/2|0-½|0 - 0.5",
  "0-0": "0-0|-/-|-:-|---|0F-0F|0:0",
};

Deno.test("forfeits are read in each program's spelling", () => {
  for (const [result, spellings] of Object.entries(SPELLINGS)) {
    for (const text of spellings.split("|")) assertEquals(standardResult(text), result, text);
  }
  for (
    const text of ["*", "?", "-", "--", "+/+", "1", "1/3", "1-1/2", "adjourned", "constructor"]
  ) {
    assertEquals(standardResult(text), undefined, text);
  }
});

const game = (moves, tags = {}) =>
  Object.entries({ Event: "Club", White: "Ann", Black: "Bob", ...tags })
    .map(([name, value]) => `[${name} "${value}"]\n`).join("") + `\n${moves}\n\n`;

async function rows(text, columns, ...flags) {
  const done = await kibitz(["table", "--json", columns, ...flags], text);
  assertEquals([done.status, done.err], [0, ""], text);
  return done.out === "" ? [] : done.objects().map(Object.values);
}

const POINTS = {
  "1-0": [1, 0],
  "0-1": [0, 1],
  "1/2-1/2": [0.5, 0.5],
  "1/2-0": [0.5, 0],
  "0-1/2": [0, 0.5],
  "0-0": [0, 0],
};

Deno.test("a forfeit ends a game, scores as written, and outlives convert", async () => {
  for (const [result, spellings] of Object.entries(SPELLINGS)) {
    for (
      const text of spellings.split("|").filter((text) => !/^(?:1\.0|2-0R|0-2|1\+)/.test(text))
    ) {
      const file = game(text, { Result: text }) + game(`1. e4 e5 ${text}`, { Result: text }) +
        game(`{absent} ${text} {fined}`, { Result: text }) + game("1. d4 *", { Event: "Next" });
      const expected = [0, 2, 0].flatMap((plies) =>
        POINTS[result].map((points) => [points, plies])
      );
      const flags = ["--player", "", "--where", '.Event == "Club"'];
      assertEquals(await rows(file, "score, plies", ...flags), expected, text);
      assertEquals(await rows(file, "plies", "--where", '.Event == "Next"'), [[1]], text);
      const { out } = await kibitz("convert --to pgn", file);
      assertEquals(await rows(out, "score, plies", ...flags), expected, text);
      assertEquals([out.includes("$"), out.includes("fined")], [false, true], text);
    }
  }
});

Deno.test("with no Result tag, a forfeit is told from an assessment and from castling", async () => {
  const castles = "1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5 4. 0-0 0-0";
  const file = ["+/-", "0-0", "1. e4 -/-", "1. e4 0-0.5", "1. e4 +/-", castles, "1. e4 ; -/-"].map((
    moves,
  ) => game(moves));
  assertEquals(await rows(file.join(""), "result, plies"), [
    ["1-0", 0],
    ["0-0", 0],
    ["0-0", 1],
    ["0-1/2", 1],
    [null, 1],
    [null, 8],
    [null, 1],
  ]);
});

Deno.test("a forfeit ends its game, even right above the same tags", async () => {
  const file = game("--+", { Result: "--+" }).trimEnd() + "\n" +
    game("1. e4 --+", { Result: "--+" });
  assertEquals(await rows(file, "winner, plies"), [["black", 0], ["black", 1]]);
});

Deno.test("results that cannot be read are named", async () => {
  const file = ["adjourned", "*", "?", "1-1/2"].map((Result) => game("1. e4 *", { Result }));
  const { err } = await kibitz("table --player ann score", file.join(""));
  assertMatch(err, /counts as none: "adjourned" and "1-1\/2"\n$/);
});

Deno.test("a bye is nobody, and 0 is no rating", async () => {
  const file = ["BYE", "(bye)", "spielfrei", "Bye, Erik"].map((Black) => game("1-0", { Black }));
  assertEquals(await rows(file.join(""), "opponent", "--player", ""), [[null], [null], [null], [
    "Bye, Erik",
  ], ["Ann"]]);
  const rated = game("*", { WhiteElo: "0", BlackElo: "0", BlackRating: "1410" });
  assertEquals(await rows(rated, "rating", "--player", ""), [[null], [1410]]);
});

Deno.test("a player is one however the name is saved", async () => {
  const names = ["Müller, Jø", " Mu\u0308ller ,\u00a0 Jø ", "MULLER,JO", "Müller, Jon"];
  const file = names.map((White) => game("*", { White })).join("");
  for (const asked of ["=müller, jø", "=Muller,Jo "]) {
    assertEquals(await rows(file, "player", "--player", asked), [[names[0]], [names[0]], [
      names[2],
    ]]);
  }
  assertMatch(
    (await kibitz("table --player muller index", file)).err,
    /fits several players: "Müller, Jø" and "Müller, Jon"/,
  );
});

Deno.test("several accounts are one person", async () => {
  const file = ["Ann", "ann_2", "A. (Lee)", "Cy"].map((White) => game("*", { White })).join("");
  const player = ["ann", "ann_2", "a. (l"];
  assertEquals(await rows(file, "index", ...player.flatMap((name) => ["--player", name])), [[1], [
    2,
  ], [3]]);
  assertEquals((await Array.fromAsync(table(file, "index", { player }))).length, 3);
  assertMatch(
    (await kibitz("table --player cy --player =an index", file)).err,
    /no player's name is "an"/,
  );
});

Deno.test("a split puts a game in each side's file, and once in any", async () => {
  const file = game("1. e4 *") + game("1. d4 *", { White: "Bob", Black: "Cy" });
  const split = async (text, ...flags) => {
    const { files } = await kibitz(
      ["find", "--player", "", "--out", "o", "--split", ...flags],
      text,
    );
    return Object.values(files).map((content) => content.match(/\[Event| w /g).length);
  };
  assertEquals(await split(file, "player"), [1, 2, 1]);
  assertEquals(await split(file + file, "player", "--unique"), [1, 2, 1]);
  assertEquals(await split(file, "player", "--positions", "--ply", "0"), [1, 2, 1]);
  assertEquals(await split(file, ".Event"), [2]);
  assertEquals(await split(file, ".Event", "--positions", "--ply", "0"), [2]);
});

Deno.test("a game of another variant stops the run only if the query leaves it in", async () => {
  const fen = "8/8/8/8/8/8/8/K6k w - -";
  const inputs = [
    `{"variant":"bughouse","fen":"${fen}"}\n{"variant":"chess","fen":"${fen}"}\n`,
    `{"variant":"bughouse","pgn":"1. e4 N@e5 *"}\n{"variant":"chess","fen":"${fen}"}\n`,
    `variant,fen\nbughouse,${fen}\nchess,${fen}\n`,
    game("1. P@e4 *", { Variant: "Bughouse" }) + game("1. e4 *", { Variant: "chess" }),
    game("1. e4 d5 2. exd5 P@e4 *", { Variant: "Crazyhouse" }) +
    game("1. e4 *", { Variant: "chess" }),
    '{"variant":"antidraughts","fen":"W:W31:B1"}\n{"variant":"chess","GameType":"20","fen":"W:W31:B1"}\n',
  ];
  for (const text of inputs) {
    const rules = text.includes("W31") ? ["--rules", "international"] : [];
    for (const test of ['.variant == "chess"', 'fen ~ /1/ and .variant == "chess"']) {
      assertEquals(await rows(text, "index", "--where", test, ...rules), [[2]]);
    }
    const { status, err } = await kibitz(["table", "fen", ...rules], text);
    assertEquals([status, err.includes("--keep-going")], [2, true], err);
  }
});

Deno.test("a date is set with dots", async () => {
  const set = 'date as Date, "2024-03" as EventDate, "2023-24" as Season, "soon" as EndDate';
  const { out } = await kibitz(
    ["convert", "--to", "pgn", "--set", set],
    game("*", { UTCDate: "2012.12.31" }),
  );
  assertMatch(out, /Date "2012\.12\.31"[^]*EventDate "2024\.03\.\?\?"[^]*"2023-24"[^]*"soon"/);
});

Deno.test("merge gives each side its own points, and replaces earlier figures", async () => {
  const { out } = await kibitz(
    "merge --stats",
    game("1. e4 {2 games later} e5 1/2-0") + game("1. e4 e5 -/-"),
  );
  const comments = (text) => text.replace(/\s/g, " ").match(/(?<=\{)[^}]*/g);
  assertEquals(comments(out), ["2 games, 25% for White", "2 games later", "2 games, 0% for Black"]);
  const again = await kibitz("merge --stats", out + game("1. e4 e5 0-1"));
  assertEquals(comments(again.out), [
    "2 games, 0% for White",
    "2 games later",
    "2 games, 100% for Black",
  ]);
});
