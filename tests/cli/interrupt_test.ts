// A run that a signal ends leaves no file behind that would be in the way.
import { host } from "../../lib/base/host/deno_host.ts";
import { sleep } from "../../lib/base/host/wait.ts";
import { assert, assertEquals } from "../support/assert.ts";
import { run, withIndex } from "../support/indexed.ts";
import { inTemporaryFolder, ROOT } from "../support/process.ts";
import { bytes } from "../support/reading.ts";

const GAMES = '[White "Ann"]\n\n1. e4 *\n\n[White "Bob"]\n\n1. d4 *\n\n'.repeat(50);
const namesIn = (folder) => [...Deno.readDirSync(folder)].map(({ name }) => name).sort();

/** Signals a command once it has made a file. Its input stays open, unless `endsInput` is set. */
function signalled(words, signal, endsInput) {
  return inTemporaryFolder(async (folder) => {
    const child = new Deno.Command(Deno.execPath(), {
      args: ["run", "-W", `${ROOT}cli.ts`, ...words.split(" "), "--out", folder],
      stdin: "piped",
      stdout: "null",
      stderr: "null",
    }).spawn();
    let hasEnded = false;
    child.status.then(() => hasEnded = true);
    const input = child.stdin.getWriter();
    await input.write(bytes(GAMES));
    while (!hasEnded && namesIn(folder).length === 0) await sleep(5);
    child.kill(signal);
    if (endsInput) await input.close();
    const { code } = await child.status;
    if (!endsInput) await input.close();
    return [code, namesIn(folder)];
  });
}

for (const words of ["find --split .White", "show --svg", "generate jumps --count 20000"]) {
  Deno.test(`an interrupted ${words} removes its files`, async () => {
    assertEquals(await signalled(words, "SIGINT"), [130, []]);
    assertEquals(await signalled(words, "SIGTERM"), [143, []]);
  });
}

Deno.test("a split is not taken for whole when Ctrl-C also ends its pipe", async () => {
  assertEquals(await signalled("find --split .White", "SIGINT", true), [130, []]);
});

Deno.test("a split with no terminal, as under nohup, goes on after a hang-up", async () => {
  assertEquals(await signalled("find --split .White", "SIGHUP", true), [0, ["Ann.pgn", "Bob.pgn"]]);
});

Deno.test("an interrupted index leaves the old one, and no temporary file", () =>
  withIndex(GAMES, async (path) => {
    const folder = path.replace(/games$/, "");
    let cleanUp, before, after;
    await run(["index", path], {
      onInterrupt: (listener) => (cleanUp = listener, () => cleanUp = undefined),
      append(name, data) {
        host.append(name, data);
        before ??= namesIn(folder);
        cleanUp?.();
        after ??= namesIn(folder);
      },
    });
    assertEquals([before.length, after], [3, ["games", "games.kbi"]]);
  }));

Deno.test("an index never reuses its scratch file's name, which Windows keeps taken", () =>
  withIndex(GAMES, async (path) => {
    const names = [];
    const noting = (make) => (name, mode) => (names.push(name), make(name, mode));
    await run(["index", path], { scratch: noting(host.scratch), create: noting(host.create) });
    assert(names.length === 2 && names[0] !== names[1], names.join());
  }));
