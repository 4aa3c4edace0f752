import { generateTests, validateInput } from "../../mod.ts";
import { assert, assertEquals, assertNotEquals, assertStringIncludes } from "../support/assert.ts";
import { kibitz } from "../support/cli.ts";
import { referenceCheck, stepsOf } from "../support/reference_check.ts";
import { referenceJumps } from "../support/reference_jumps.ts";
import { boardsOf } from "../support/samples.ts";

const generate = async (problem, seed) =>
  (await kibitz(`generate ${problem} --count 60 --seed ${seed}`)).out;
const only = (piece, steps) => ({ steps: (found) => found === piece ? steps : undefined });

const CHECK_MISTAKES = [..."PNBRQpnbrq"].flatMap((piece) => {
  const steps = stepsOf(piece);
  const flat = (y, x, found) => found === piece ? [y + Math.floor(x / 8), (x + 8) % 8] : undefined;
  return [
    ...steps.map((
      step,
    ) => [
      `${piece} forgets ${step}`,
      only(piece, steps.filter((other) => `${other}` !== `${step}`)),
    ]),
    ...(/p/i.test(piece)
      ? [
        [`${piece} faces back`, only(piece, steps.map(([down, right]) => [-down, right]))],
        [`${piece} takes ahead`, only(piece, [...steps, [steps[0][0], 0]])],
      ]
      : []),
    ...(/[brq]/i.test(piece)
      ? [[`${piece} slides through`, { passes: (found) => found === piece }]]
      : []),
    ...(/q/i.test(piece) ? [] : [[`${piece} wraps`, { wrap: flat }]]),
  ];
});

Deno.test("60 chess boards are valid, and expose every mistake", async () => {
  for (let seed = 0; seed < 12; seed++) {
    const text = await generate("check", seed), boards = boardsOf(text).slice(0, -1);
    assertEquals([(await kibitz("validate check", text)).out, boards.length], ["", 60]);
    const answers = boards.map((rows) => referenceCheck(rows).check);
    for (const [name, mistake] of CHECK_MISTAKES) {
      assert(
        boards.some((rows, at) => referenceCheck(rows, mistake).check !== answers[at]),
        `seed ${seed}: ${name}`,
      );
    }
  }
});

/** The answer of a program that tries only the first and the last white man. */
function withOuterMenOnly(rows) {
  const text = rows.join("\n"), outer = [text.indexOf("W"), text.lastIndexOf("W")];
  return referenceJumps(
    text.replace(/W/g, (man, at) => outer.includes(at) ? man : "x").split("\n"),
  );
}

const JUMPS_MISTAKES = [
  ...["start stays occupied", "forward only", "no square twice", "first jump only", "jumps own men"]
    .map((name) => [name, (rows) => referenceJumps(rows, name)]),
  ["one man only", withOuterMenOnly],
];

// Among 60, chance alone would expose some mistakes.
Deno.test("draughts boards are each valid, and every ten expose every mistake", async () => {
  for (let seed = 0; seed < 4; seed++) {
    const boards = boardsOf(await generate("jumps", seed));
    for (const rows of boards) {
      assertEquals((await kibitz("validate jumps", `${rows.join("\n")}\n`)).out, "");
    }
    for (let first = 0; first < 60; first += 10) {
      for (const [name, solve] of JUMPS_MISTAKES) {
        assert(
          boards.slice(first, first + 10).some((rows) => solve(rows) !== referenceJumps(rows)),
          `seed ${seed}, from board ${first}: ${name}`,
        );
      }
    }
  }
});

Deno.test("the edges are valid, and have every answer", async () => {
  const check = (await kibitz("generate check --edges")).out;
  assertEquals((await kibitz("validate check", check)).out, "");
  const tests = generateTests("jumps", { edges: true }), answers = new Set();
  for (const { input, output } of tests) {
    assertEquals(validateInput("jumps", input), []);
    assertEquals(output, `${referenceJumps(boardsOf(input)[0])}\n`);
    answers.add(Number(output));
  }
  assertEquals([...answers].sort(), [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]);
});

Deno.test("the module generates and validates as the commands do", async () => {
  const [{ input, output }] = generateTests("check", { count: 60, seed: 3 });
  assertEquals([input, output], [await generate("check", 3), (await kibitz("check", input)).out]);
  assertEquals(validateInput("check", input.replace(".", "x")).map(({ line }) => line), [1]);
});

Deno.test("the seed decides the boards, and there is one by default", async () => {
  assertEquals(await generate("check", 5), await generate("check", 5));
  assertNotEquals(await generate("check", 5), await generate("check", 6));
  assertEquals(boardsOf((await kibitz("generate jumps")).out).length, 1);
});

Deno.test("--out writes pairs with the right answers", async () => {
  const { files } = await kibitz("generate jumps --count 2 --out d/");
  assertEquals(
    Object.keys(files),
    ["001.in", "001.ans", "002.in", "002.ans"].map((name) => `d/jumps-seed1-${name}`),
  );
  assertEquals(
    files["d/jumps-seed1-002.ans"],
    `${referenceJumps(boardsOf(files["d/jumps-seed1-002.in"])[0])}\n`,
  );
  await kibitz("generate check --count 9 --out d", "", { files });
  assertEquals(files["d/check-seed1.ans"], (await kibitz("check", files["d/check-seed1.in"])).out);
});

Deno.test("--out overwrites nothing, and leaves no half of a pair", async () => {
  const { status, err, files } = await kibitz("generate jumps --count 2 --out d", "", {
    files: { "d/jumps-seed1-002.ans": "mine" },
  });
  assertEquals([status, files], [2, { "d/jumps-seed1-002.ans": "mine" }]);
  assertStringIncludes(err, "nothing is overwritten");
});
