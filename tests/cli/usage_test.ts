import { COMMANDS } from "../../lib/cli/commands.ts";
import { ANY_INPUT, NO_INDEX, ORDER, PLIES, WHERE } from "../../lib/base/option_table.ts";
import { flagsOf } from "../../lib/cli/flags.ts";
import { assertEquals, assertMatch, assertStringIncludes } from "../support/assert.ts";
import { kibitz } from "../support/cli.ts";
import { bytes } from "../support/reading.ts";

const MISUSES = {
  "": "usage: kibitz COMMAND",
  "chek": 'unknown command "chek"',
  "constructor": "unknown command",
  "--json check": "a command comes before",
  "check --jsno": 'unknown flag "--jsno"',
  "check --json=1": "takes no value",
  "check --rules": "needs a value",
  "check --rules english": "is for draughts",
  "check --from xls": "csv, fen, grid, json, pdn or pgn",
  "check --turn red": "white, black",
  "check \x1b[2J": "\\x1b[2J: cannot read",
  "perft": "the depth must be",
  "perft 21": "from 0 to 20",
  "find": "give tests",
  "find --mate --min-captures 2": "give tests",
  "convert": "--to must be fen, grid, pgn or pdn",
  "convert --to fen --strip all": "goes with --to pgn",
  "convert --to pgn --strip moves": "comments, variations, nags, clocks or all",
  "check --ply -1": "a whole number, first, last or all",
  "check --ply 1 --every-move": "not both",
  "check --letters KQ": "letters",
  "check --jobs 2": "threads need",
  "table": "name the columns",
  "table --chart --json plies": "give --chart or --json, not both",
  "tally --chart --json plies": "give --chart or --json, not both",
  "solve --depth 21": "from 1 to 20",
  "show --answers": "goes with --sheet",
  "generate check --edges --seed 2": "one fixed set",
  "judge check": "name the program",
  "judge check --time-limit 0 -- true": "above 0",
  "show --out d": "goes with --svg",
  "generate check --count 0": "--count must be",
  "validate chess": "check or jumps",
};

for (const [line, message] of Object.entries(MISUSES)) {
  Deno.test(`kibitz ${JSON.stringify(line)} is refused`, async () => {
    const { status, out, err } = await kibitz(line);
    assertEquals([status, out], [2, ""]);
    assertStringIncludes(err, message);
  });
}

Deno.test("with a terminal for input and no file, usage is printed", async () => {
  assertStringIncludes(
    (await kibitz("check", "", { terminals: ["stdin"] })).err,
    "usage: kibitz check",
  );
});

const SHARED_FLAGS = {
  "Flags for input": flagsOf([ANY_INPUT, PLIES, NO_INDEX]),
  "Flags that choose games": flagsOf(WHERE),
  Sorting: flagsOf(ORDER),
};

Deno.test("the help and the manual have every command and flag", async () => {
  const manual = Deno.readTextFileSync(new URL("../../docs/commands.md", import.meta.url));
  const section = (title) =>
    manual.split(/^## /m).find((text) => text.startsWith(`${title}\n`)) ?? "";
  for (const [name, { options }] of Object.entries(COMMANDS)) {
    assertStringIncludes((await kibitz("--help")).out, `  ${name} `);
    assertStringIncludes(section(name), name);
    const help = (await kibitz(`${name} -h`)).out;
    for (const flag of flagsOf(options).keys()) {
      assertStringIncludes(help, `--${flag} `);
      const home = Object.keys(SHARED_FLAGS).find((title) => SHARED_FLAGS[title].has(flag)) ?? name;
      // An example that uses a flag does not describe it.
      const prose = section(home).replace(/^```.*?^```/gms, "");
      assertMatch(prose, new RegExp(`\`--${flag}[\` ]`));
    }
  }
});

Deno.test("progress shows after a second, only on a terminal that the answers do not use", async () => {
  const now = Date.now;
  let clock = 0;
  Date.now = () => clock += 700;
  try {
    const files = { a: bytes("startpos\n".repeat(30_000)) };
    const progress = async (...terminals) =>
      (await kibitz("find --check a", "", { files, terminals })).err;
    assertMatch(
      await progress("stderr"),
      /^(?:\r.\[K[\d,]+ records, [\d,]+ a second, \d+%)+\r.\[K$/,
    );
    assertEquals([await progress(), await progress("stderr", "stdout")], ["", ""]);
  } finally {
    Date.now = now;
  }
});
