import { assertEquals, assertStringIncludes } from "../support/assert.ts";
import { ROOT, shell } from "../support/process.ts";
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
