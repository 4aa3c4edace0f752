// An index changes nothing but the time, and one that does not fit its file is never believed.
import { checksumOf } from "../../lib/index/layout.ts";
import { assert, assertEquals, assertMatch } from "../support/assert.ts";
import { choices, peerGame } from "../support/games.ts";
import { assertAgrees, open, run, stat, withIndex } from "../support/indexed.ts";
import { inTemporaryFolder, ROOT, shell } from "../support/process.ts";
import { fc, holds } from "../support/property.ts";
import { queries, QUERY_GAMES, queryText } from "../support/queries.ts";
import { sample } from "../support/samples.ts";
import { game } from "../support/tagged.ts";

const PIECES = {
  chess: [
    ...QUERY_GAMES.chess.split(/(?=\[Event)/),
    ...sample("club.pgn").split(/(?=\[Event)/),
    game({ Event: "Illegal", WhiteElo: "unrated" }, "1. e4 e5 2. Ke3 *"),
    game({ Event: "Doubt" }, "1. e4 } e5 *"),
    game({ Event: "No result", Result: "1-0" }, "1. e4 e5"),
    game(
      { White: 'Ann \\"A\\"', white: "twice", WhiteElo: "x" },
      "1. d4 (1. e4 e5) d5 {[%clk 0:01:00]} 0-1",
    ),
    game({ Variant: "Chess960", FEN: "4k3/8/8/8/8/8/8/5KR1 w G - 0 1" }, "1. O-O -- *"),
    game({ FEN: "7k/5Q2/8/8/8/8/8/K7" }, "*"),
    game({ FEN: "7k/8/8/8/8/8/8/K3P3 w" }, "1. Ka2 Kh7 *"),
    game({ Variant: "Atomic" }),
    "A title\n",
    "{Between games}\n\n",
    "1. e4 e5 * 1. d4 *\n",
    "e4 e5 Nf3\n\n",
  ],
  draughts: [
    ...QUERY_GAMES.draughts.split(/(?=\[Event)/),
    game({ GameType: 20 }, "1. 32-27 1-2 *"),
    game({ A: "b" }, "1. 32-28 *"),
  ],
};
const USES = [
  ["find"],
  ["find", "--invert", "--count"],
  ["find", "--positions", "--unique", "--max-count", "9"],
  ["find", "--variations", "--player", "ann"],
  ["table", "index, line, .White, ply, move, fen, result, halfmoves"],
  ["table", "--ply", "all", "index, comment"],
  ["tally", "--player", "", "player, plies, avg(rating)"],
  ["find", "--count"],
  ["find", "--count", "--player", "ann"],
  ["find", "--count", "--ply", "last"],
  ["tally", ".Event, result, max(.White), sum(plies / 7)"],
  ["tally", "--every-move", ".White"],
];

for (const family of ["chess", "draughts"]) {
  Deno.test(`generated ${family} queries give the same output, messages and status`, () =>
    holds(
      family === "chess" ? 30 : 10,
      fc.array(fc.constantFrom(...PIECES[family]), { minLength: 30, maxLength: 50 }),
      fc.constantFrom("\n", "\r\n"),
      fc.array(fc.tuple(queries(family, 2), fc.constantFrom(...USES)), {
        minLength: 12,
        maxLength: 12,
      }),
      (pieces, lineBreak, asks) =>
        withIndex(
          `\ufeff${[PIECES[family][0], ...pieces].join("")}`.replaceAll("\n", lineBreak),
          async (path) => {
            for (const [query, use] of asks) {
              await assertAgrees(path, [...use, "--keep-going", "--where", queryText(query)]);
            }
          },
        ),
    ));
}

Deno.test("an outline rules out no position or material that a game has", () =>
  holds(6, fc.array(choices(40, 120), { minLength: 6, maxLength: 6 }), async (picks) => {
    const games = picks.map((some) =>
      peerGame("r3k2r/1PP2ppp/2n5/3pP3/8/5N2/PPpp2PP/R4K1R w kq d6 0 1", some)
    );
    await withIndex(games.map(({ pgn }) => `${pgn}\n`).join(""), async (path) => {
      const materials = (await run(["tally", "--ply", "all", "material", path])).out.match(
        /K\w*vK\w*/g,
      );
      const tests = [
        ...materials.filter((_, at) => at % 5 === 0).map((name) =>
          `either(material("${name.split("v").reverse().join("v")}"))`
        ),
        ...games.flatMap(({ fens }) => [fens[1], fens[9] ?? fens[0], fens.at(-1)]).map((fen) =>
          `position("${fen}")`
        ),
      ];
      for (const test of tests) await assertAgrees(path, ["table", "index, ply", "--where", test]);
    });
  }));

const MANY = `${sample("club.pgn")}\n`.repeat(1000);

Deno.test("the file is not read for what the index has", () =>
  withIndex(MANY, async (path) => {
    // A file that is this old is trusted by its stamp.
    const aged = (name) => ({ ...stat(name), settlesAt: 0 });
    await run(["index", path], { stat: aged });
    let bytesRead = 0;
    const counting = (name) => {
      const file = open(name),
        read = (buffer) => {
          const length = file.read(buffer);
          bytesRead += name === path ? length : 0;
          return length;
        };
      return { ...file, read };
    };
    assertEquals(
      (await run(["find", "--count", "--where", 'ply == 4 and played("d6")', path], {
        open: counting,
      })).out,
      "2000\n",
    );
    assert(bytesRead < MANY.length / 10, `${bytesRead} bytes were read`);
  }));

Deno.test("an error in a stored game has the line that it has in a scan", () =>
  withIndex(
    sample("club.pgn") + game({ A: "b" }, "1. e4\ne5 *").repeat(2),
    (path) =>
      assertAgrees(path, [
        "find",
        "--where",
        "ply == 2",
        "--keep-going",
        `${ROOT}tests/samples/puzzles.csv`,
        "--moves-column",
        "Moves",
      ]),
  ));

const flipped = (at) => (bytes) => bytes.with(at(bytes.length), bytes[at(bytes.length)] ^ 1);
const CHANGES = {
  "a file that is edited with its size and date kept": [
    "",
    (bytes) => bytes.with(bytes.lastIndexOf(0x42), 0x43),
    /older than its file/,
  ],
  "a cut index": [".kbi", (bytes) => bytes.subarray(0, -9), /cut or damaged/],
  "an empty index": [".kbi", (bytes) => bytes.subarray(0, 0), /cut or damaged/],
  "another version": [".kbi", flipped(() => 4), /another version/],
};

for (const [name, [suffix, change, words]] of Object.entries(CHANGES)) {
  Deno.test(`${name} gives one warning and the right answer`, () =>
    withIndex(MANY, async (path) => {
      const { mtime } = await Deno.stat(path), ask = ["table", "index, .Black, move", path];
      await Deno.writeFile(path + suffix, change(await Deno.readFile(path + suffix)));
      await Deno.utime(path, mtime, mtime);
      const { out, err } = await run(ask);
      assertEquals(out, (await run([...ask, "--no-index"])).out);
      assertMatch(err, /^kibitz: .*rebuild it with: kibitz index \S+\n$/);
      assertMatch(err, words);
    }));
}

Deno.test("a format that is named gives the same answer with an index as without", () =>
  withIndex(MANY, async (path) => {
    for (const format of ["csv", "json", "grid", "fen", "pgn"]) {
      const ask = ["find", "--count", "--from", format, "--where", '.Black ~ "a"', path];
      assertEquals(await run(ask), await run([...ask, "--no-index"]), format);
    }
  }));

Deno.test("a touched file keeps its index, and other rules do not", () =>
  withIndex(MANY, async (path) => {
    await Deno.utime(path, 1, 1);
    assertEquals((await run(["tally", "plies", path])).err, "");
    assertMatch(
      (await run(["tally", "plies", "--rules", "chess960", path])).err,
      /other --rules.*index --rules chess960/,
    );
  }));

Deno.test("a full disk leaves the old index, and nothing else", () =>
  withIndex(MANY, async (path) => {
    const full = () => {
      throw Object.assign(new Error(), { code: "ENOSPC" });
    };
    const { status, err } = await run(["index", path], { append: full });
    assertEquals([
      status,
      [...Deno.readDirSync(path.replace(/games$/, ""))].map(({ name }) => name).sort(),
    ], [2, ["games", "games.kbi"]]);
    assertMatch(err, /no space left/);
    await assertAgrees(path, ["tally", "move"]);
  }));

Deno.test("threads build an index that agrees, and one that may not be read is left alone", () =>
  inTemporaryFolder(async (cwd) => {
    await Deno.writeTextFile(`${cwd}/games`, MANY.repeat(4));
    const ask = `"${ROOT}cli.ts" table 'index, line, move' --where '.WhiteElo > 2000' games`;
    const plain = await shell(`deno run -R ${ask}`, { cwd });
    assertEquals(
      await shell(`deno run -RW "${ROOT}cli.ts" index --jobs 2 games && deno run -R ${ask}`, {
        cwd,
      }),
      plain,
    );
    assertEquals(
      await shell(`echo x > games.kbi; deno run --allow-read=games ${ask}`, { cwd }),
      plain,
    );
  }));

Deno.test("only PGN and PDN in UTF-8 or the like are indexed", () =>
  inTemporaryFolder(async (folder) => {
    await Deno.writeTextFile(`${folder}/a`, "startpos\n");
    await Deno.writeFile(
      `${folder}/b`,
      new Uint8Array(Uint16Array.from("\ufeff1. e4 *\n", (unit) => unit.charCodeAt(0)).buffer),
    );
    assertMatch((await run(["index", `${folder}/a`])).err, /only PGN and PDN/);
    assertMatch((await run(["index", `${folder}/b`])).err, /UTF-16/);
    assertEquals([...Deno.readDirSync(folder)].length, 2);
  }));

// If these bytes change, so must the version.
for (const [family, checksum] of [["chess", 2917559071502121], ["draughts", 2917558925054092]]) {
  Deno.test(`version 3 stores ${family} games in these bytes`, () =>
    withIndex(QUERY_GAMES[family], async (path) => {
      const bytes = await Deno.readFile(`${path}.kbi`);
      assertEquals(checksumOf(bytes.subarray(0, 4096)), checksum);
    }));
}
