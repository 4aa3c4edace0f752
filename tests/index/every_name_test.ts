// Whoever adds a name or a flag need know nothing of the index. These loops find each one themselves.
import { assert, assertEquals, assertMatch } from "../support/assert.ts";
import { assertAgrees, open, run, withIndex } from "../support/indexed.ts";
import { inTemporaryFolder, ROOT } from "../support/process.ts";
import { QUERY_GAMES } from "../support/queries.ts";
import { sample } from "../support/samples.ts";
import { game } from "../support/tagged.ts";

const BYES = Array.from(
  { length: 4 },
  (_, at) => game({ Event: "Open", White: `P${at}`, Black: "bye", Result: "1-0" }, "1-0"),
).join("");
const NOTED = game(
  { White: "Alpha", Black: "B", WhiteElo: "unrated", Date: "2020.01.02", TimeControl: "60+1" },
  "1. e4 {[%eval 0.2] [%clk 0:01:00]} e5 $5 {[%eval 4] [%clk 0:01:00]} (1... c5) 2. Nf3 {[%clk 0:00:50]} 0-1",
);
/** Games that agree in their tags and differ in their moves, and the other way round. */
const TWINS = ["1. d4 *", "1. d4 d5 2. c4 dxc4 *", "1. f3 e5 2. g4 Qh4# *"].flatMap((moves) =>
  ["Alpha", "Bravo"].map((White) => game({ White, Black: "Delta" }, moves))
).join("");
const FILES = {
  chess: `${sample("club.pgn")}\n${QUERY_GAMES.chess}${BYES}${NOTED}${TWINS}`.repeat(2),
  draughts: QUERY_GAMES.draughts.repeat(3),
};
const OPERANDS = {
  X: "ply",
  S: "kings",
  N: "1",
  TEST: ".White",
  A: "1",
  B: "2",
  TEXT: ".White",
  "/regex/": "/l./",
  '"FEN or moves"': '"startpos"',
  '"FEN"': '"startpos"',
  '"KRP*vKR"': '"KQ?R*B*N*P*vKR*B*N*P*"',
};

/** Every name and motif that `kibitz names` lists, with operands filled in. */
async function everyName() {
  const { out } = await run(["names"]);
  const usages = [...out.matchAll(/^ {2}(?:def )?([a-z_]{2,})(?:\(([^)]*)\))? /gm)];
  return usages.map(([, name, operands]) => {
    const filled = operands?.replace(/\[.*|, \.\.\./, "").split(", ").map((word) =>
      OPERANDS[word] ?? word
    );
    return filled ? `${name}(${filled})` : name;
  });
}

for (const [family, text] of Object.entries(FILES)) {
  Deno.test(`every name gives the same in ${family} with and without an index`, () =>
    withIndex(text, async (path) => {
      const names = await everyName();
      let answered = 0;
      for (const name of names) {
        const isOfBook = name.includes("book");
        const flags = isOfBook ? ["--book", path, "--player", ""] : ["--player", "a"];
        const { status, out } = await assertAgrees(path, [
          "table",
          "--json",
          `${name} as it`,
          ...flags,
        ]);
        await assertAgrees(path, ["tally", name, ...flags]);
        if (status !== 0 || out === "") continue;
        answered++;
        const { it } = JSON.parse(out.trimEnd().split("\n").at(-1));
        const equal = typeof it === "object" ? `not ${name}` : `${name} == ${JSON.stringify(it)}`;
        for (const test of [equal, `${name} and .White ~ "alpha"`]) {
          await assertAgrees(path, ["find", "--count", "--where", test, ...flags]);
        }
      }
      assert(names.length > 100 && answered > (family === "chess" ? 100 : 50), `${answered} names`);
    }));
}

const VALUES = {
  where: "plies > 3",
  player: "alpha",
  book: `${ROOT}tests/samples/repertoire.pgn`,
  "min-captures": "2",
  "unique-by": ".White",
  sort: "result",
  split: "result",
  rules: "chess",
  from: "pgn",
  turn: "white",
  letters: "KQRBN",
  "fen-column": "FEN",
  "moves-column": "moves",
  encoding: "utf-8",
  jobs: "1",
  N: "3",
  S: "3",
};
const PARTNERS = { reverse: ["--sort", "result"], seed: ["--sample", "3"] };

for (
  const words of [["find"], ["find", "--count"], ["table", "index, result"], ["tally", "result"]]
) {
  Deno.test(`every flag of ${words.join(" ")} gives the same with and without an index`, () =>
    withIndex(FILES.chess, async (path) => {
      const { out } = await run([words[0], "--help"]);
      const flags = [...out.matchAll(/^ {2}--([a-z-]+)(?: ([A-Z]+))?/gm)];
      assert(flags.length > 15);
      await Deno.writeTextFile(`${path}.query`, "check");
      for (const [, flag, kind] of flags.filter(([, flag]) => !/^(?:split|out)$/.test(flag))) {
        const value = flag === "where-file" ? `${path}.query` : VALUES[flag] ?? VALUES[kind];
        assert(kind === undefined || value !== undefined, `give --${flag} a value here`);
        const given = [`--${flag}`, ...kind ? [value] : [], ...PARTNERS[flag] ?? []];
        for (const test of ["true", '.White ~ "p"', 'position("1. d4")', 'not result == "1-0"']) {
          const all = [...words, ...given, "--where", test, path];
          const [indexed, plain] = [await run(all), await run([...all, "--no-index"])];
          // Other rules leave the index unused, with a warning.
          const err = indexed.err.replace(/^.*built under other.*\n/, "");
          assertEquals({ ...indexed, err }, plain, all.join(" "));
        }
      }
    }));
}

Deno.test("a split makes the same files with and without an index", () =>
  withIndex(FILES.chess, (path) =>
    inTemporaryFolder(async (folder) => {
      const filesOf = async (name, ...flags) => {
        const out = `${folder}/${name}`;
        await Deno.mkdir(out);
        await run(["find", "--where", ".Black", "--split", ".White", "--out", out, ...flags, path]);
        const names = [...Deno.readDirSync(out)].map(({ name }) => name).sort();
        return names.map((name) => [name, Deno.readTextFileSync(`${out}/${name}`)]);
      };
      const plain = await filesOf("plain", "--no-index");
      assert(plain.length > 5);
      assertEquals(await filesOf("indexed"), plain);
    })));

Deno.test("a stored game reads its text for whatever the index lacks", () =>
  withIndex(sample("club.pgn") + BYES + BYES, async (path) => {
    const { out } = await assertAgrees(path, ["find", "--unique", "--where", "plies == 0"]);
    assertEquals(out.match(/P\d/g), ["P0", "P1", "P2", "P3"]);
  }));

const NUMBERED = Array.from({ length: 9000 }, (_, at) => game({ Event: `g${at}` })).join("");
const CHANGES = {
  cut: [(path) => Deno.truncateSync(path, NUMBERED.length >> 1), 2],
  rewritten: [(path) => Deno.writeTextFileSync(path, NUMBERED.replaceAll("g", "h")), 2],
  "added to": [(path) => Deno.writeTextFileSync(path, game({ Event: "x" }), { append: true }), 0],
};

for (const [name, [change, wanted]] of Object.entries(CHANGES)) {
  Deno.test(`a file that is ${name} during a query ends it with status ${wanted}`, () =>
    withIndex(NUMBERED, async (path) => {
      let hasChanged = false;
      const written = [];
      const write = (stream, bytes) => {
        if (!hasChanged) change(path);
        hasChanged = true;
        written.push([stream, new TextDecoder().decode(bytes)]);
        return bytes.length;
      };
      const { status } = await run(["find", "--where", ".Event", path], { open, write });
      const textOf = (name) =>
        written.flatMap(([stream, text]) => stream === name ? text : []).join("");
      const events = textOf("stdout").match(/Event "\w+"/g);
      assertEquals([status, new Set(events).size], [wanted, events.length]);
      if (wanted === 0) assertEquals(events.length, 9001);
      else assertMatch(textOf("stderr"), /changed while it was being read/);
    }));
}
