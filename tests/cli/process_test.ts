import { assertEquals, assertStringIncludes } from "../support/assert.ts";
import { kibitz } from "../support/cli.ts";
import { hasNode, inTemporaryFolder, ROOT, shell } from "../support/process.ts";
import { bytes } from "../support/reading.ts";
import { EMPTY, FIRST } from "../support/samples.ts";

const ENDLESS = "yes k7/8/8/8/8/8/8/R6K 2>/dev/null";

Deno.test("a file needs a permission, and the message names it", async () => {
  const { status, err } = await shell("deno run cli.ts jumps tests/samples/jumps.txt");
  assertEquals(status, 2);
  assertStringIncludes(err, "--allow-read");
});

Deno.test("a closed pipe ends the run quietly", async () => {
  const result = await shell(
    `${ENDLESS} | deno run cli.ts check | head -1; exit \${PIPESTATUS[1]}`,
  );
  assertEquals(result, { status: 0, out: "Game #1: black king is in check.\n", err: "" });
});

Deno.test("a failed write is an error", { ignore: Deno.build.os !== "linux" }, async () => {
  const { status, err } = await shell(`${ENDLESS} | deno run cli.ts check > /dev/full`);
  assertEquals([status, err], [
    2,
    "kibitz: standard output: cannot write: no space left on the device\n",
  ]);
});

Deno.test("answers come while the pipe is open, and the closing board ends the run", async () => {
  const child = new Deno.Command(Deno.execPath(), {
    args: ["run", "cli.ts", "check"],
    cwd: ROOT,
    stdin: "piped",
    stdout: "piped",
  }).spawn();
  const input = child.stdin.getWriter(), output = child.stdout.getReader();
  await input.write(bytes(FIRST));
  assertEquals(
    new TextDecoder().decode((await output.read()).value),
    "Game #1: black king is in check.\n",
  );
  await input.write(bytes(`\n${EMPTY}`));
  assertEquals((await child.status).code, 0);
  await Promise.all([input.abort(), output.cancel()]);
});

Deno.test("a file that is also the output is refused", () =>
  inTemporaryFolder(async (cwd) => {
    const find = `deno run -R "${ROOT}cli.ts" find --mate *.pgn > mates.pgn`;
    const { status, err } = await shell(`cp "${ROOT}tests/samples/games.pgn" .; ${find}; ${find}`, {
      cwd,
    });
    assertEquals([status, err], [
      2,
      "kibitz: mates.pgn: cannot read: this file is also the output\n",
    ]);
  }));

Deno.test("/dev/stdin is standard input", async () => {
  assertEquals(
    (await shell("deno run cli.ts jumps /dev/stdin < tests/samples/jumps.txt")).out,
    "6\n",
  );
});

Deno.test("endless text is refused", async () => {
  assertStringIncludes((await shell("yes 2>&- | deno run cli.ts check")).err, "50,000");
});

Deno.test("a closed standard error costs no answers", async () => {
  const games = "yes '1. e4 } e5 *' 2>&- | head -9000";
  const { out } = await shell(
    `${games} | { deno run cli.ts convert --to fen 2>&1 >&3 | true; } 3>&1 | wc -l`,
  );
  assertEquals(Number(out), 9000);
});

const hasScript = (await shell("script -qc true /dev/null")).status === 0;

Deno.test("a non-blocking terminal gets each line once", {
  ignore: !hasScript || (await shell("perl -v")).status !== 0,
}, async () => {
  const generate = "deno run cli.ts generate check --count 2000";
  const nonBlocking = "perl -MFcntl -e 'fcntl(STDOUT, F_SETFL, O_NONBLOCK); exec @ARGV'";
  const { out } = await shell(
    `script -qc "${nonBlocking} ${generate}" /dev/null | { sleep 1; head -c 400000; }`,
  );
  assertEquals(out.replaceAll("\r\n", "\n"), (await shell(generate)).out);
});

Deno.test("a long output to a file is written in large pieces", async () => {
  const sizes = [];
  await kibitz(
    ["check"],
    "startpos\n".repeat(600_000),
    {
      statOutput: () => ({ size: 0, fileId: "out" }),
      write: (_, data, isFile) => (sizes.push(isFile), data.length),
    },
  );
  assertEquals([sizes[0], sizes.at(-1)], [false, true]);
});

Deno.test("a non-blocking pipe gets each answer once", { ignore: !hasNode }, async () => {
  // Node makes a pipe non-blocking when it first looks at its own end of it.
  const parent =
    `process.stdout; child_process.spawnSync("deno", ["run", "cli.ts", "check", "--json"], { stdio: "inherit" })`;
  const { out } = await shell(
    `yes startpos 2>&- | head -9000 | node -e '${parent}' | { sleep 0.5; cat; }`,
  );
  assertEquals(
    out.trimEnd().split("\n").map((line) => JSON.parse(line).index),
    Array.from({ length: 9000 }, (_, at) => at + 1),
  );
});
