// What an index proves or remembers in place of looking at a game, against a scan of the same file.
import { Random } from "../../lib/base/random.ts";
import { formatFen, legalMoves, parseChess, parseDraughts, play } from "../../mod.ts";
import { assert, assertEquals, assertMatch } from "../support/assert.ts";
import { assertAgrees, open, run, withIndex } from "../support/indexed.ts";
import { ROOT, shell } from "../support/process.ts";
import { game } from "../support/tagged.ts";

const NAMES = ["Ann", "Anna", "Bob", "bye", "Çelik", "?"];
const RATINGS = ["1500", "2100", "2600", "0", "-", "unrated", "1800?"];
const RESULTS = ["1-0", "0-1", "1/2-1/2", "*"];
const STARTS = {
  chess: [{}, { FEN: "4k3/1P1p2p1/2n5/8/8/5N2/P4pP1/2K5 w - - 0 1" }],
  draughts: [{ GameType: 25 }, { GameType: 25, FEN: "W:Wa3,c3,e3,g5,b6:Bb8,f8,e7,h8,d4" }],
};

/** Games that mostly take one of the first two moves, so that openings repeat and transpose. */
function makeGames(family, count) {
  const random = new Random(7);
  const pick = (items) => items[random.below(items.length)];
  const fens = [];
  const texts = Array.from({ length: count }, () => {
    const start = pick(STARTS[family]);
    let position = family === "chess"
      ? parseChess(start.FEN ?? "startpos")
      : parseDraughts(start.FEN ?? "startpos", { rules: "russian" });
    const words = [];
    for (let left = random.below(24); left > 0; left--) {
      const moves = legalMoves(position);
      if (moves.length === 0) break;
      const move = pick(words.length < 6 && random.below(8) > 0 ? moves.slice(0, 2) : moves);
      words.push(move.san ?? move.pdn);
      position = play(position, move);
      fens.push(formatFen(position));
    }
    const tags = { White: pick(NAMES), Black: pick(NAMES), ...start };
    if (random.below(4) > 0) tags.WhiteElo = pick(RATINGS);
    if (random.below(4) > 0) tags.BlackElo = pick(RATINGS);
    if (random.below(2) > 0) tags.Result = pick([...RESULTS, "+/-", "won"]);
    return game(tags, `${words.length > 0 ? "1." : ""} ${words.join(" ")} ${pick(RESULTS)}`);
  });
  return { text: texts.join(""), fens, pick, random };
}

const TAG_TESTS = [
  ".WhiteElo > 2000",
  ".BlackElo in 1400..2200",
  '.White ~ "ann"',
  ".WhiteElo != 1500",
  ".WhiteElo > .BlackElo",
  'result == "1-0"',
  "plies > 8",
  "ply == 5",
  "score == 1 or rating > 2000",
  // The planner lists none of these three, and each may give a warning.
  "eval > 1",
  "line % 7 < .BlackElo",
  "either(.WhiteElo > 2000)",
  "false",
];
const USES = [
  ["find", "--count"],
  ["find", "--count", "--invert"],
  ["find", "--count", "--player", "ann"],
  ["find", "--count", "--ply", "3"],
  ["find"],
  ["table", "index, ply"],
  ["tally", ".White, avg(.BlackElo), min(.Black)"],
  ["tally", "--player", "", "color, performance"],
];

for (const family of ["chess", "draughts"]) {
  Deno.test(`proofs and repeated answers in ${family} are those of a scan`, () => {
    const { text, fens, pick, random } = makeGames(family, 700);
    return withIndex(text, async (path) => {
      const { out } = await run(["tally", "--ply", "all", "material", path]);
      const materials = out.match(/^\w*v\w*/gm);
      const simple = [
        () => `position("${pick(fens)}")`,
        () => `pattern("${pick(fens)}")`,
        () => `material("${pick(materials)}")`,
        () => pick(TAG_TESTS),
      ];
      const compound = [
        (part) => `(${part()} and ${part()})`,
        (part) => `(${part()} or ${part()})`,
        (part) => `(not ${part()})`,
        (part) => `${pick(["ever", "ever", "either", "before", "after", "at_end"])}(${part()})`,
      ];
      const test = (depth) =>
        random.below(3) < depth ? pick(compound)(() => test(depth - 1)) : pick(simple)();
      let answered = 0;
      for (let round = 0; round < 150; round++) {
        const use = pick(USES);
        const where = test(round % 4);
        const needsPlayer = where.includes("score") && !use.includes("--player");
        const { status } = await assertAgrees(path, [
          ...use,
          ...needsPlayer ? ["--player", ""] : [],
          "--where",
          where,
        ]);
        answered += Number(status === 0);
      }
      assert(answered > 75, `only ${answered} queries had an answer`);
    });
  });
}

const LARGE = makeGames("chess", 700).text.repeat(60);

Deno.test("a count by material reads a small part of the index", () =>
  withIndex(LARGE, async (path) => {
    let bytesRead = 0;
    const counting = (name) => {
      const file = open(name);
      const read = (buffer) => {
        const length = file.read(buffer);
        if (name !== path) bytesRead += length;
        return length;
      };
      return { ...file, read };
    };
    const words = ["find", "--count", "--where", 'material("KQQQvK")'];
    await run([...words, path], { open: counting });
    assert(bytesRead < Deno.statSync(`${path}.kbi`).size / 4, `${bytesRead} bytes were read`);
  }));

Deno.test("damage to any sector changes no answer, and is reported where it is met", () =>
  withIndex(LARGE, async (path) => {
    const whole = await Deno.readFile(`${path}.kbi`);
    const asks = [
      ["tally", "--player", "", "color, avg(rating)", "--where", 'result != "0-1"'],
      ["find", "--count", "--where", '.White == "Bob" and material("KNP*vKP*")'],
      ["table", "index, line, move, .Black", "--ply", "all", "--where", 'position("1. a3 a6")'],
    ];
    const answers = await Promise.all(asks.map((words) => run([...words, "--no-index", path])));
    let warnings = 0;
    for (let at = 100, turn = 0; at < whole.length - 8192; at += 40_000, turn++) {
      await Deno.writeFile(`${path}.kbi`, whole.with(at, whole[at] ^ 4));
      const { out, err } = await run([...asks[turn % 3], path]);
      assertEquals(out, answers[turn % 3].out, `byte ${at}`);
      if (err === answers[turn % 3].err) continue;
      assertMatch(err, /cut or damaged/);
      warnings++;
    }
    assert(warnings > 5, `${warnings} warnings`);
  }));

Deno.test("threads that share an index give the answers of one that reads the file", () =>
  withIndex(
    LARGE + game({ A: "b" }, "1. e4 e5 2. Ke3 *") + LARGE.slice(0, 500_000),
    async (path) => {
      for (
        const ask of [
          "table 'index, line, move' --where check",
          "tally '.White, sum(plies)' --where 'capture and .WhiteElo > 2000'",
          'find --where \'promotion == "rook" or comment ~ "x"\' --player bob',
        ]
      ) {
        const line = `deno run -R "${ROOT}cli.ts" ${ask} --keep-going "${path}"`;
        assertEquals(await shell(`${line} --jobs 2`), await shell(`${line} --jobs 1 --no-index`));
      }
    },
  ));
