// Runs the manual's recipe for GNU parallel, on this machine alone and with small blocks.
import { assert, assertEquals } from "../support/assert.ts";
import { inTemporaryFolder, ROOT, shell } from "../support/process.ts";

const ignore = !Deno.env.has("GNU_PARALLEL") &&
  (await shell("parallel --version | grep '^GNU parallel' && jq --version")).status !== 0;

const page = Deno.readTextFileSync(`${ROOT}docs/large-files.md`);
const [, DEFINITION] = /^(split_games\(\) \{.*?^\})$/ms.exec(page);
const [FIND, COUNT, TALLY] = page.match(/^split_games kibitz .*(\n {2}.*)*/gm);

const KIBITZ = `exec deno run --allow-read "${ROOT}cli.ts" "$@"`;
const game = (eco, moves) => `[Event "${"x".repeat(400)}"]\n[ECO "${eco}"]\n\n${moves}\n\n`;
const MATE = game("A00", "1. f3 e5 2. g4 Qh4# 0-1");
const QUIET = game("C20", "1. e4 e5 *");
const BROKEN = game("C20", "1. e4 e5 2. Ke3 *");
/** A block holds about two games, so one in the middle has no mate. */
const around = (middle) => MATE + QUIET.repeat(2) + middle + QUIET.repeat(2) + MATE;

function run(command, games, program = KIBITZ) {
  const local = DEFINITION.replace(/--sshlogin \S+/, "--sshlogin :").replace("20M", "1000");
  assertEquals(local.match(/--sshlogin \S+|--block \S+/g), ["--block 1000", "--sshlogin :"]);
  return inTemporaryFolder((cwd) => {
    Deno.mkdirSync(`${cwd}/.deno/bin`, { recursive: true });
    Deno.writeTextFileSync(`${cwd}/.deno/bin/kibitz`, `#!/bin/sh\n${program}\n`, { mode: 0o755 });
    Deno.writeTextFileSync(`${cwd}/games.pgn`, games);
    return shell(`${local}\n${command}`, { cwd, env: { HOME: cwd } });
  });
}

function assertLoud({ status, err }) {
  assertEquals(status, 2);
  assert(err.endsWith("split_games: a block failed, so the answer is incomplete\n"), err);
}

Deno.test("the recipe gives the whole answer though blocks have no match", { ignore }, async () => {
  const games = around(QUIET);
  const blocks = await run(`${COUNT} > /dev/null && cat counts.txt`, games);
  assert(blocks.out.split("\n").includes("0"), blocks.out);
  const groups = '{"ECO":"A00","count":2}\n{"ECO":"C20","count":5}\n';
  for (const [command, out] of [[FIND, MATE + MATE], [COUNT, "2\n"], [TALLY, groups]]) {
    assertEquals(await run(command, games), { status: 0, out, err: "" });
  }
  assertEquals(await run(FIND, QUIET), { status: 0, out: "", err: "" });
});

Deno.test("a bad game fails the recipe, and no total is printed", { ignore }, async () => {
  assertLoud(await run(FIND, around(BROKEN)));
  // A tally of tags plays no moves, so it needs a fault in the text.
  for (const [command, bad] of [[COUNT, BROKEN], [TALLY, game("C20", "1. e4 { unclosed")]]) {
    const result = await run(command, around(bad));
    assertLoud(result);
    assertEquals(result.out, "");
  }
});

Deno.test("a Kibitz that cannot start or is killed fails the recipe", { ignore }, async () => {
  for (const program of ["exec deno run missing.ts", "exit 127", "kill -KILL $$"]) {
    const result = await run(COUNT, MATE, program);
    assertLoud(result);
    assertEquals(result.out, "");
  }
});

Deno.test("the recipe passes every word on as it is", { ignore }, async () => {
  const words = [
    ...["find", "x{4}", "{}", "{.} {/} {//} {/.} {#} {%} {-1} {2.}", "{= $_ = 1 =}", ":::", "::::"],
    ...["--", "-e", "it's", '"$HOME" `id` \\ *', "é\n♔\n", ""],
  ];
  const quoted = words.map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(" ");
  const result = await run(
    `split_games kibitz ${quoted} < games.pgn`,
    MATE,
    `cat > /dev/null; printf '<%s>' "$@"`,
  );
  assertEquals(result, { status: 0, out: words.map((word) => `<${word}>`).join(""), err: "" });
});

Deno.test("a program that is not installed fails the recipe", { ignore }, async () => {
  assertLoud(await run("split_games no-such-kibitz find --mate < games.pgn", MATE));
});
