import { judging } from "../../lib/contest/judge.ts";
import { PROBLEMS } from "../../lib/contest/problems.ts";
import { drive } from "../../lib/run/drive.ts";
import { generateTests, judge, validateInput } from "../../mod.ts";
import { assert, assertEquals, assertMatch, assertStringIncludes } from "../support/assert.ts";
import { inTemporaryFolder, ROOT, shell } from "../support/process.ts";
import { checker, jumper, lineFor } from "../support/solutions.ts";
import { referenceCheck, stepsOf } from "../support/reference_check.ts";
import { referenceJumps } from "../support/reference_jumps.ts";
import { boardsOf } from "../support/samples.ts";

Deno.test("right solutions are accepted, whatever their line endings", async () => {
  assertEquals((await judge("jumps", jumper())).verdict, "accepted");
  const ragged = (input) => checker()(input).replaceAll("\n", " \r\n").trimEnd();
  assertEquals((await judge("check", ragged)).verdict, "accepted");
});

const pawnsBack = (piece) =>
  /p/i.test(piece) ? stepsOf(piece).map(([down, right]) => [-down, right]) : undefined;
const MISTAKES = [
  ["jumps", jumper("start stays occupied"), "the start square stays occupied"],
  ["jumps", jumper("forward only"), "men jump only forward"],
  ["jumps", jumper("no square twice"), "no square is visited twice"],
  ["jumps", jumper("first jump only"), "the first jump found is taken"],
  ["jumps", jumper("jumps own men"), "white men are jumped too"],
  ["jumps", jumper("not put back"), "captured men are not put back"],
  ["jumps", jumper("negative index"), "a negative index wraps round the board"],
  [
    "jumps",
    (input) => jumper()(input.replace(/[WB]/g, (man) => man === "W" ? "B" : "W")),
    "the colours are swapped",
  ],
  [
    "check",
    (input) =>
      checker()(input).replace(/white|black/g, (side) => side === "white" ? "black" : "white"),
    "the colours are swapped",
  ],
  [
    "check",
    (input) =>
      checker()(
        input.replace(
          /[a-z]/gi,
          (piece) => piece < "a" ? piece.toLowerCase() : piece.toUpperCase(),
        ),
      ),
    "the colours are swapped",
  ],
  [
    "check",
    (input) => checker()(input).replace(/\d+/g, (game) => game - 1),
    "games are numbered from 0",
  ],
  ["jumps", (input) => Math.min(8, jumper()(input)), "the search stops at a fixed depth"],
  ["jumps", (input) => jumper()(input) === 3 ? 4 : jumper()(input), null],
  [
    "check",
    checker({ steps: (piece) => /n/i.test(piece) ? [] : undefined }),
    "knights are forgotten",
  ],
  ["check", checker({ steps: pawnsBack }), "pawns face the wrong way"],
  ["check", checker({ passes: () => true }), "attacks slide through pieces"],
];

for (const [problem, solution, mistake] of MISTAKES) {
  Deno.test(`${problem}: ${mistake ?? "an odd fault"} is shrunk until no piece can go`, async () => {
    const report = await judge(problem, solution),
      right = problem === "check" ? checker() : jumper();
    assertEquals([report.verdict, report.mistake, report.boards], ["wrong answer", mistake, 1]);
    assertEquals([validateInput(problem, report.input), report.expected.trim()], [
      [],
      `${right(report.input)}`.trim(),
    ]);
    for (const { index } of report.input.matchAll(/[A-Za-z]/g)) {
      const less = `${report.input.slice(0, index)}.${report.input.slice(index + 1)}`;
      assert(validateInput(problem, less).length > 0 || solution(less) === right(less), less);
    }
  });
}

Deno.test("a board with no check is explained by its near miss", async () => {
  assertMatch(
    (await judge("check", checker({ passes: () => true }))).why,
    /the \w+ on \w\d blocks the \w+ on \w\d/i,
  );
});

Deno.test("state that is left over is shown on two boards", async () => {
  const forgetful = (input) => {
    let last = null;
    return boardsOf(input).slice(0, -1).map((rows, at) =>
      lineFor(last = referenceCheck(rows).check ?? last, at)
    ).join("");
  };
  const { boards, mistake } = await judge("check", forgetful);
  assertEquals([boards, mistake], [2, null]);
});

Deno.test("wrong wording and an answered closing board are named", async () => {
  assertMatch(
    (await judge("check", (input) => checker()(input).replaceAll(".", ""))).mistake,
    /worded/,
  );
  assertMatch(
    (await judge("check", (input) => checker()(`${input}\nend`))).mistake,
    /closing board/,
  );
});

Deno.test("the manual lists every mistake that the judge can name", () => {
  const manual = Deno.readTextFileSync(`${ROOT}docs/contest.md`).replace(/\s+/g, " ");
  for (const { name } of Object.values(PROBLEMS).flatMap((problem) => problem.mistakes())) {
    assertStringIncludes(manual, name);
  }
});

const JUDGE = `deno run --allow-run "${ROOT}cli.ts" judge jumps`;
const RUNS = {
  "wrong answer": "echo 0",
  "crash": "sh -c 'echo oops >&2; exit 3'",
  "output limit": "yes",
};

for (const [verdict, program] of Object.entries(RUNS)) {
  Deno.test(`a program earns ${verdict}`, async () => {
    const { status, out } = await shell(`${JUDGE} --json -- ${program}`), report = JSON.parse(out);
    assertEquals([status, report.verdict, report.board.length, report.errors], [
      1,
      verdict,
      8,
      verdict === "crash" ? "oops\n" : null,
    ]);
  });
}

Deno.test("a program that hangs is stopped, with all that it started", () =>
  inTemporaryFolder(async (cwd) => {
    const { out } = await shell(
      `${JUDGE} --time-limit 0.2 -- sh -c 'sleep 60 & echo $! >> pids; wait'`,
      { cwd },
    );
    assertMatch(out, /^Time limit.*\nPassed 0 of \d+ boards\. It kept running out of time/);
    const pids = (await Deno.readTextFile(`${cwd}/pids`)).trim().split("\n");
    // One that nobody has reaped yet is dead all the same.
    assertMatch(
      (await shell(`cat ${pids.map((pid) => `/proc/${pid}/cmdline`).join(" ")}`)).out,
      /^$/,
    );
  }));

Deno.test("the judge uses no shell, and names the permission that it lacks", async () => {
  assertEquals(
    JSON.parse((await shell(`${JUDGE} --json -- echo '$(echo 7); *'`)).out).got,
    "$(echo 7); *\n",
  );
  const { status, err } = await shell("deno run cli.ts judge jumps -- true");
  assertEquals([status, err.includes("--allow-run")], [2, true]);
});

const boardsFor = (problem) =>
  [...generateTests(problem, { edges: true }), ...generateTests(problem, { count: 60 })]
    .flatMap(({ input }) => boardsOf(input).slice(0, problem === "check" ? -1 : 1));

Deno.test("the marks are the boards that a solution gets right", async () => {
  const noKnights = { steps: (piece) => /n/i.test(piece) ? [] : undefined };
  const rows = [
    ["jumps", jumper(), () => true],
    ["jumps", () => "x", () => false],
    [
      "jumps",
      jumper("forward only"),
      (rows) => referenceJumps(rows, "forward only") === referenceJumps(rows),
    ],
    [
      "check",
      checker(noKnights),
      (rows) => referenceCheck(rows, noKnights).check === referenceCheck(rows).check,
    ],
    ["check", (input) => checker()(input).replaceAll(".", ""), () => false],
  ];
  for (const [problem, solution, isRight] of rows) {
    const { passed, total, untried } = await judge(problem, solution), boards = boardsFor(problem);
    assertEquals([passed, total, untried], [boards.filter(isRight).length, boards.length, 0]);
  }
});

Deno.test("a crash costs only the boards that cause it", async () => {
  const isFatal = (rows) => rows[0][0] === "Q", boards = boardsFor("check");
  const { verdict, passed } = await judge("check", (input) => {
    if (boardsOf(input).some(isFatal)) throw new Error("out of range");
    return checker()(input);
  });
  assertEquals([verdict, passed], ["crash", boards.length - boards.filter(isFatal).length]);
});

Deno.test("a solution that is not accepted never has full marks", async () => {
  const { passed, total } = await judge("check", (input) => `${checker()(input)}done\n`);
  assertEquals(passed, total - Math.ceil(total / 250));
});

Deno.test("judging stops early only for a program that keeps running out of time", async () => {
  const total = boardsFor("jumps").length;
  const marks = async (problem, verdict, fails) => {
    let runs = 0;
    const { passed, untried } = await drive(
      judging(PROBLEMS[problem], {}),
      (input) =>
        Promise.resolve({
          output: `${(problem === "check" ? checker() : jumper())(input)}`,
          errors: "",
          fault: fails(runs++) ? { verdict, cause: "" } : undefined,
        }),
    );
    return [passed, untried];
  };
  assertEquals(await marks("jumps", "time limit", () => true), [0, total - 5]);
  assertEquals(await marks("jumps", "time limit", (run) => run % 2 === 1), [20, total - 40]);
  assertEquals(await marks("jumps", "crash", () => true), [0, 0]);
  assertEquals(await marks("check", "time limit", () => true), [0, boardsFor("check").length - 3]);
  assertEquals((await marks("jumps", "time limit", (run) => run < 4))[1], 0);
});

Deno.test("the report names the command that was judged", async () => {
  const command = `echo 'a b' "$(printf '\\033')"`;
  assertStringIncludes(
    (await shell(`${JUDGE} --count 0 -- ${command}`)).out,
    '\nCommand: echo "a b" \\x1b (one program, with 2 arguments)\n',
  );
  assertEquals(JSON.parse((await shell(`${JUDGE} --count 0 --json -- ${command}`)).out).command, [
    "echo",
    "a b",
    "\x1b",
  ]);
});

Deno.test("a source file that cannot be started gets advice", () =>
  inTemporaryFolder(async (cwd) => {
    for (const name of ["ok.py", "ok.cpp", "ok"]) await Deno.writeTextFile(`${cwd}/${name}`, "");
    const ADVICE = {
      "ok.py": /-- python3 ok\.py\n.*-- \.\/ok\.py\n$/,
      "./ok.py": /-- python3 \.\/ok\.py\n$/,
      "ok.cpp": /compile it first \(c\+\+ ok\.cpp\)/,
      "ok": /cannot run.*\n.*-- \.\/ok\n$/,
    };
    for (const [program, advice] of Object.entries(ADVICE)) {
      const { status, err } = await shell(`${JUDGE} -- ${program}`, { cwd });
      assertEquals(status, 2);
      assertMatch(err, advice);
    }
  }));

Deno.test("a solution that always crashes is not run on every board alone", async () => {
  let runs = 0;
  const { passed, total } = await judge("check", () => {
    throw new Error(`run ${++runs}`);
  });
  assertEquals([passed, runs < total / 10], [0, true]);
});
