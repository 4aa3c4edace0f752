// Threads change nothing but the time.
import { COMMANDS } from "../../lib/cli/commands.ts";
import { flagsOf } from "../../lib/cli/flags.ts";
import { BatchRunner } from "../../lib/run/threads/batch.ts";
import { assert, assertEquals, assertMatch } from "../support/assert.ts";
import { kibitz } from "../support/cli.ts";
import { inTemporaryFolder, ROOT, shell } from "../support/process.ts";
import { fc, holds } from "../support/property.ts";
import { bytes } from "../support/reading.ts";
import { FOOLS_MATE, sample } from "../support/samples.ts";

const MATED = "R6k/8/7K/8/8/8/8/8 b - - 1 1", QUIET = "7k/8/7K/8/8/8/8/R7 w - - 0 1";

/** Each format's first lines, and pieces that may follow in any order. */
const FORMATS = [
  [FOOLS_MATE, [
    sample("games.pgn"),
    "\n",
    FOOLS_MATE,
    `[FEN "${QUIET}"]\n[Event "FEN first"]\n\n1. Ra8# 1-0\n`,
    '[Event "Quoted"]\n\n1. f3 { as in 1-0\n\n[Event "No game"]\n\n1. e4 e5 *\n} e5 2. g4 Qh4# 0-1\n',
    '[Event "Illegal"]\n\n1. e4 e5 2. Ke3 *\n',
    '[Event "No result"]\n1. e4 ) e5\n\n',
    "e4 e5 Nf3\nd4 d5\n",
    "1. d4 (1. e4 *\n) {a {b} *\n",
    "A title\n",
    "1. e4 {a} (1. d4 d5 (1... Ke7) {b}) e5 $1 1-0\n",
  ]],
  ["id,fen,note\n", [
    `1,${MATED},a\n`,
    `2,${QUIET},"b\n\n3,x,""c"""\n`,
    "id,fen,note\n",
    "fen;id\n",
    "4,,\n",
    "# so\n",
    `5,${QUIET},7" disc\n`,
  ]],
  [`${QUIET}\n`, [
    `${MATED}\n`,
    `${QUIET} id "x";\n`,
    "\n",
    "# so\n",
    "8/8 w\n",
    "8/8/8/8/8/8/8/8 w\n",
    "Puzzle 7\n",
  ]],
  ['{"moves":"e4"}\n', [
    '{"id":1,"moves":"f3 e5 g4 Qh4"}\n',
    `{"fen":"${MATED}"}\n`,
    '{"id":2}\n',
    `{\n"fen":"${QUIET}"}\n`,
    "{]\n",
  ]],
];
const RUNS = [
  "check --json",
  "find --mate",
  "find --unique",
  "find --mate --max-count 9",
  "table index,line,.id,move --where check",
  "tally move,.Event",
  "convert --to pgn",
  "solve --depth 1",
  "check",
  "merge --stats",
  "moves --variations",
  "table --variations --ply all variation,move,comment",
  "find --sort plies,.Event --reverse --unique-by result,.id",
  "table --player= player,score,.id+1 --sort plies --max-count 7",
  "tally .Event,avg(plies/7),sum(index/3),min(move),max(.id)",
  "moves --ply all",
  "perft 1 --json",
  "show --plain",
  "show --sheet",
  "jumps --rules english --json",
  "puzzles --rules english",
];
const DRAUGHTS = ["1. 11-15 *\n", [
  "1. 11-15 24-20 1-0\n",
  '[Event "a"]\n\n1. 9-14 (1. 9-13) *\n',
  "1. 1-2 *\n",
  "\n",
]];

Deno.test("every command that has threads is run here", () => {
  // The jobs of annotate are engines, and index has a test of its own.
  const threaded = Object.keys(COMMANDS).filter((name) =>
    flagsOf(COMMANDS[name].options).has("jobs") && !["annotate", "index"].includes(name)
  );
  assertEquals(threaded.filter((name) => !RUNS.some((run) => run.startsWith(name))), []);
});

/** Workers that run in this thread, and input that trickles in so that there are many batches. */
function pretendHost(text, chunkSize, onResult) {
  let rest = bytes(text);
  const read = (buffer) => {
    const chunk = rest.subarray(0, Math.min(chunkSize, buffer.length));
    buffer.set(chunk);
    rest = rest.subarray(chunk.length);
    return chunk.length;
  };
  return {
    stdin: { read, readAsync: (buffer) => Promise.resolve(read(buffer)), close() {} },
    lackForWorkers() {},
    startWorker() {
      let runner;
      return {
        async postMessage(message) {
          if (message.url) {
            runner = await BatchRunner.start((await import(message.url)).job, message.spec);
          }
          const data = await (message.url ? null : runner.run(message) ?? null);
          if (data) onResult(this);
          this.onmessage({ data: structuredClone(data) });
        },
        terminate() {},
      };
    },
  };
}

Deno.test("output, messages and status are those of one thread, wherever batches are cut", async () => {
  const inputOf = ([head, pieces]) =>
    fc.array(fc.constantFrom(...pieces), { minLength: 20, maxLength: 60 }).map((some) =>
      head + some.join("")
    );
  const cases = fc.constantFrom(...RUNS).chain((command) =>
    fc.constantFrom(...command.includes("english") ? [DRAUGHTS] : FORMATS).chain(inputOf).map((
      input,
    ) => [command, input])
  );
  let batches = 0;
  await holds(
    400,
    cases,
    fc.constantFrom("\n", "\r\n"),
    fc.constantFrom("", "--keep-going", "--keep-going"),
    fc.integer({ min: 20, max: 400 }),
    async ([command, input], lineBreak, flag, chunkSize) => {
      const run = async (jobs) => {
        const host = pretendHost(input.replaceAll("\n", lineBreak), chunkSize, () => batches++);
        const { status, out, err } = await kibitz(`${command} ${flag} --jobs ${jobs}`, "", host);
        return { status, out, err };
      };
      assertEquals(await run(3), await run(1));
    },
  );
  assert(batches > 1000, `only ${batches} batches went to workers`);
});

Deno.test("a worker that dies is an error", async () => {
  const host = pretendHost(
    FOOLS_MATE.repeat(100),
    100,
    (worker) => worker.onerror({ message: "out of memory", preventDefault() {} }),
  );
  const { status, err } = await kibitz("check --jobs 2", "", host);
  assertEquals([status, err], [2, "kibitz: a worker thread failed: out of memory\n"]);
});

Deno.test("a run does without workers that nobody asked for and that will not start", async () => {
  const startWorker = () => ({
    postMessage() {
      setTimeout(() => this.onerror({ message: "no room", preventDefault() {} }));
    },
    terminate() {},
  });
  const host = { ...pretendHost(FOOLS_MATE.repeat(100), 100), startWorker, cores: () => 3 };
  const { read } = host.stdin;
  // The run proves long by waiting for its first bytes.
  let wait = 450;
  host.stdin.read = (buffer) => {
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, wait);
    wait = 0;
    return read(buffer);
  };
  let starts = 0;
  const counting = () => {
    starts++;
    return startWorker();
  };
  const { status, out } = await kibitz("find --mate --count", "", {
    ...host,
    startWorker: counting,
  });
  assertEquals([status, out, starts], [0, "100\n", 2]);
});

Deno.test("real workers agree with one thread, from a file and a pipe", () =>
  inTemporaryFolder(async (cwd) => {
    await Deno.writeTextFile(`${cwd}/games`, FORMATS[0][1].join("").repeat(1500));
    const find = `deno run -R "${ROOT}cli.ts" find --mate --keep-going`;
    const one = await shell(`${find} --jobs 1 < games`, { cwd });
    assert(one.out.length > 1e5);
    assertEquals(await shell(`${find} --jobs 2 < games`, { cwd }), one);
    assertEquals(await shell(`cat games | ${find} --jobs 2`, { cwd }), one);
  }));

Deno.test("a closed pipe stops every thread", async () => {
  const { status, out } = await shell(
    `yes startpos 2>&- | deno run -R cli.ts check --jobs 2 | head -200000 | tail -1; exit \${PIPESTATUS[1]}`,
  );
  assertEquals([status, out], [0, "Game #200000: no king is in check.\n"]);
});

Deno.test("--jobs names the permission that it lacks", async () => {
  assertMatch((await shell("deno run cli.ts check --jobs 2")).err, /threads need .*--allow-read/);
});
