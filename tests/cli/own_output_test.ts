// A file that is both read and written to is refused before the first byte.
import { assertEquals } from "../support/assert.ts";
import { kibitz } from "../support/cli.ts";
import { inTemporaryFolder, ROOT, shell } from "../support/process.ts";

const GAME = '[White "Ann"]\n\n1. e4 e5 *\n\n';

/** The output is the file `own`, and so is standard input. */
async function appending(words) {
  const files = { own: GAME, other: GAME, query: "true" };
  let questions = 0;
  const { status, out, err } = await kibitz(words, GAME, {
    files,
    stat: (path) => ({ size: 1, fileId: path === "-" ? "own" : path }),
    statOutput: () => (questions++, { fileId: words.includes("query") ? "query" : "own" }),
  });
  return { status, out, err, questions };
}

const refusal = (name) => `kibitz: ${name}: cannot read: this file is also the output\n`;

Deno.test("no command writes a byte to one of its inputs", async () => {
  const commands = [
    ...["find --where true", "table .White", "table --json .White", "table --chart plies"],
    ...["convert --to pgn", "convert --to fen", "merge", "moves"],
    ...["show", "show --sheet", "check --json", "validate check"],
  ];
  const inputs = [["", "<stdin>"], ["own", "own"], ["other own", "own"], ["other -", "<stdin>"]];
  for (const command of commands) {
    for (const [paths, name] of inputs) {
      const { status, out, err } = await appending(`${command} ${paths}`);
      assertEquals([status, out, err], [2, "", refusal(name)], `${command} ${paths}`);
    }
  }
});

Deno.test("books and query files are inputs too, and --keep-going does not go on", async () => {
  for (
    const [words, name] of [
      ["table --book own in_book other", "own"],
      ["find --where-file query other", "query"],
      ["find --where true --keep-going own missing other", "own"],
      ["check other own", "own"],
    ]
  ) {
    const { status, out, err } = await appending(words);
    assertEquals([status, out, err], [2, "", refusal(name)], words);
  }
});

Deno.test("a contest's answers and a count do not pay for the question", async () => {
  for (const words of ["check", "find --where true --count own", "tally .White"]) {
    const { status, questions } = await appending(words);
    assertEquals([status, questions], [0, 0], words);
  }
});

Deno.test("a real file is known when it is redirected in, and under another name", () =>
  inTemporaryFolder(async (cwd) => {
    Deno.writeTextFileSync(`${cwd}/a`, GAME);
    const find = `"${ROOT}cli.ts" find --where true`;
    const { err } = await shell(
      `ulimit -f 99999; ln a b; deno run ${find} < a >> a; deno run -R ${find} b >> a`,
      { cwd },
    );
    assertEquals([err, Deno.readTextFileSync(`${cwd}/a`)], [
      refusal("<stdin>") + refusal("b"),
      GAME,
    ]);
  }));
