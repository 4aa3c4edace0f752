import { PROBLEMS } from "../../lib/contest/problems.ts";
import { judging } from "../../lib/contest/judge.ts";
import { drive } from "../../lib/run/drive.ts";
import { judge } from "../../mod.ts";
import { assert, assertEquals, assertMatch } from "../support/assert.ts";
import { inTemporaryFolder, ROOT, shell } from "../support/process.ts";
import { boardsOf } from "../support/samples.ts";
import { checker, jumper } from "../support/solutions.ts";

const RIGHT = { check: checker(), jumps: (input) => `${jumper()(input)}\n` };
const failedGroups = ({ groups }) =>
  groups.filter(({ passed, total }) => passed < total).map(({ name }) => name);

const SLIPS = [
  (text) => text.replace(/(\.?)$(?=\n)/gm, (stop) => stop ? "" : "."),
  (text) => text.replace(/#(\d+)/g, (_, game) => `#${game - 1}`),
  (text) => `Enter 8 rows (white in capitals, no spaces): ${text}`,
  (text) => `\n${text.replaceAll("\n", "\n\n")}`,
  (text) => `${text}Done\n`,
  (text) => text.toUpperCase(),
];
const withAllSlips = (text) => SLIPS.reduce((slipped, slip) => slip(slipped), text);

for (const [problem, right] of Object.entries(RIGHT)) {
  Deno.test(`${problem}: a right solution has 100, and passes every group`, async () => {
    const report = await judge(problem, right, { count: 0 });
    assertEquals([report.mark, failedGroups(report)], [100, []]);
    assert(report.groups.every(({ total }) => total > 0));
  });

  Deno.test(`${problem}: slips of format cost 5, alone or together`, async () => {
    const sample = right(Deno.readTextFileSync(`${ROOT}tests/samples/${problem}.txt`));
    for (const slip of [...SLIPS, withAllSlips].filter((slip) => slip(sample) !== sample)) {
      const report = await judge(problem, (input) => slip(right(input)));
      assertEquals([report.verdict, report.mark, failedGroups(report)], [
        "wrong answer",
        95,
        ["format"],
      ], String(slip));
      assertMatch(report.mistake, /worded|numbered/);
    }
  });

  Deno.test(`${problem}: every classic mistake costs more than a slip`, async () => {
    const { mistakes, lineFor, statement } = PROBLEMS[problem];
    for (const { name, forms } of mistakes()) {
      const { mark } = await judge(problem, (input) => {
        const boards = boardsOf(input).slice(0, statement.hasClosingBoard ? -1 : 1);
        return boards.map((rows, at) => lineFor(forms[0](`${rows.join("\n")}\n`), at + 1))
          .join("\n");
      });
      assert(mark < 90, `${name}: ${mark}`);
    }
  });
}

Deno.test("a constant answer earns at most the sample", async () => {
  for (const side of ["no", "white", "black"]) {
    const constant = (input) => RIGHT.check(input).replace(/: \w+/g, `: ${side}`);
    assertEquals((await judge("check", constant)).mark, 0);
  }
  for (let answer = 0; answer < 10; answer++) {
    assertEquals((await judge("jumps", () => answer)).mark, answer === 6 ? 4 : 0);
  }
});

Deno.test("one wrong board costs more than a slip, and a slip on top costs 5", async () => {
  let first;
  const once = (input) => (first ??= input) === input ? "99\n" : RIGHT.jumps(input);
  assertEquals((await judge("jumps", once)).mark, 89);
  assertEquals((await judge("jumps", (input) => withAllSlips(once(input)))).mark, 84);
});

Deno.test("the groups say where a solution fails", async () => {
  const long = ["many boards", "size and time"];
  const noKnights = checker({ steps: (piece) => /n/i.test(piece) ? [] : undefined });
  assertEquals(failedGroups(await judge("check", noKnights)), ["knights", "edges", ...long]);
  const neverReset = await judge("check", (input) => {
    let last = "no";
    return RIGHT.check(input).replace(
      /: (\w+)/g,
      (_, side) => `: ${last = side === "no" ? last : side}`,
    );
  });
  assertEquals([failedGroups(neverReset), neverReset.mark < 75], [["edges", ...long], true]);
  const closing = await judge("check", (input) => RIGHT.check(`${input}\nend`));
  assertEquals(failedGroups(closing), ["sample", "edges", ...long]);
});

Deno.test("a fault that needs a long input is not accepted, and is shrunk in few runs", async () => {
  for (const verdict of ["crash", "time limit"]) {
    let longRuns = 0;
    const report = await drive(judging(PROBLEMS.check, {}), (input) => {
      const isLong = boardsOf(input).length > 500;
      longRuns += Number(isLong);
      const fault = isLong ? { verdict, cause: "" } : undefined;
      return Promise.resolve({ output: RIGHT.check(input), errors: "", fault });
    });
    assertEquals([report.verdict, report.mark, failedGroups(report), report.boards], [
      verdict,
      81,
      ["size and time"],
      600,
    ]);
    assert(longRuns < 5 && report.passed < report.total);
  }
});

Deno.test("the text report has the mark and the groups", async () => {
  const { out } = await shell("deno run --allow-run cli.ts judge jumps -- echo 6");
  assertMatch(out, /\nMark: 4 of 100\.\n {2}sample +1 of 1\n {2}single jumps +0 of \d+\n/);
});

const CLASS = {
  "a b.cpp": '#include <cstdio>\nint main() { puts("6"); }',
  "broken.cpp": "int main( {",
  "broken.py": "def (",
  "broken.ts": "const = ;",
  "crash.py": "raise SystemExit(3)",
  "notes.txt": "",
  "zero.ts": "console.log(0);",
};

Deno.test({
  name: "the manual's loop gives a row for each file of a class",
  ignore: (await shell("python3 -V && c++ --version && jq --version")).status !== 0,
  fn: () =>
    inTemporaryFolder(async (cwd) => {
      await Deno.mkdir(`${cwd}/subs`);
      for (const [name, source] of Object.entries(CLASS)) {
        await Deno.writeTextFile(`${cwd}/subs/${name}`, source);
      }
      const [loop] = /^for file in .*?^done.*?$/ms.exec(
        await Deno.readTextFile(`${ROOT}docs/contest.md`),
      );
      const kibitz = `kibitz() { deno run --allow-run "${ROOT}cli.ts" "$@"; }`;
      // A version manager's wrapper round Python is too slow to start hundreds of times.
      const path = `PATH=$(dirname "$(python3 -c 'import sys; print(sys.executable)')"):$PATH`;
      await shell(`${kibitz}\n${path}\n${loop}`, { cwd });
      assertEquals((await Deno.readTextFile(`${cwd}/marks.csv`)).trimEnd().split("\n"), [
        '"subs/a b.cpp",4,"wrong answer"',
        '"subs/broken.cpp",0,"does not compile"',
        '"subs/broken.py",0,"does not compile"',
        '"subs/broken.ts",0,"does not compile"',
        '"subs/crash.py",0,"crash"',
        '"subs/notes.txt",0,"does not compile"',
        '"subs/zero.ts",0,"wrong answer"',
      ]);
    }),
});
