// Users' files, games and orders are never lost.
import { assertEquals, assertMatch, assertStringIncludes } from "../support/assert.ts";
import { kibitz } from "../support/cli.ts";
import { inTemporaryFolder, ROOT, shell } from "../support/process.ts";

const game = (tags, moves = "1. e4 *") =>
  `${Object.entries(tags).map(([name, value]) => `[${name} "${value}"]\n`).join("")}\n${moves}\n\n`;
const GAMES = game({ White: "Ann" }) + game({ White: "Bob" }) + game({ White: "Cy" });
const KIBITZ = `kibitz() { deno run $FLAGS "${ROOT}cli.ts" "$@"; }; FLAGS=-RW`;

function inFolder(files, script) {
  return inTemporaryFolder((cwd) => {
    for (const [name, text] of Object.entries(files)) {
      Deno.writeTextFileSync(`${cwd}/${name}`, text);
    }
    return shell(`${KIBITZ}; ${script}`, { cwd });
  });
}

Deno.test("a refused write removes nothing that was there, and names the path to allow", async () => {
  const { out, err } = await inFolder(
    { "Ann.pgn": "mine", games: GAMES },
    `FLAGS=--allow-write=Ann.pgn kibitz find --split .White --out . < games; cat Ann.pgn`,
  );
  assertEquals(out, "mine");
  assertStringIncludes(err, "--allow-write=. ");
});

for (const words of ["find --split .White", "show --svg"]) {
  Deno.test(`a refused ${words} leaves nothing in the way of the next try`, async () => {
    const files = { "d/Cy.pgn": "mine", "d/0003.svg": "mine" };
    const refused = await kibitz(`${words} --out d`, GAMES, { files: { ...files } });
    assertEquals([refused.status, refused.files], [2, files]);
    assertMatch((await kibitz([...words.split(" "), "--out", ""], GAMES)).err, /--out needs/);
  });
}

Deno.test("a split that meets a bad game keeps its answers so far", async () => {
  const { status, files } = await kibitz(
    "find --where plies>0 --unique --split .White --out d",
    game({ White: "Ann" }) + game({ White: "Bob" }, "1. e5 *"),
  );
  assertEquals([status, files], [2, { "d/Ann.pgn": game({ White: "Ann" }) }]);
});

Deno.test("games without moves are duplicates only if their tags agree", async () => {
  const forfeits = game({ White: "Ann", Black: "Bob" }, "1-0") +
    game({ Black: "Bob", White: "Ann" }, "1-0") + game({ White: "Ann", Black: "Bob" }, "0-1") +
    game({ White: "Cy", Black: "Bob" }, "1-0");
  assertEquals((await kibitz("find --unique --count", forfeits)).out, "3\n");
  assertEquals((await kibitz("find --unique --count", "startpos\nstartpos\n")).out, "1\n");
});

Deno.test("--unique-by keeps every game that lacks the value", async () => {
  const games = ["x", "x", "?", "?"].map((Site) => game({ Site })).join("") + GAMES;
  for (const order of ["", "--sort index"]) {
    assertEquals((await kibitz(`find --unique-by .Site --count ${order}`, games)).out, "6\n");
  }
});

Deno.test("a cell is quoted if a spreadsheet might split it", async () => {
  assertEquals((await kibitz("table .White", game({ White: "a;=1+1" }))).out, 'White\n"a;=1+1"\n');
});

Deno.test("an index is as private as its file, and no nuisance in its folder", async () => {
  const { out, err } = await inFolder(
    { "a.pgn": GAMES, "b.pgn": GAMES },
    `chmod 600 a.pgn; chmod 644 b.pgn; kibitz index *; kibitz index *; ls -l *.kbi | cut -c 1-10
    kibitz find --count --player ann *; rm b.pgn; kibitz find --count --player ann *`,
  );
  assertEquals(out, "-rw-------\n-rw-r--r--\n2\n1\n");
  assertMatch(err, /^kibitz: b.pgn.kbi: warning: this is an index[^\n]*\n$/);
});

Deno.test("an index that would hold nothing for want of rules is refused", async () => {
  const { out, err } = await inFolder(
    { "a.pdn": game({ Event: "a" }, "1. 11-15 23-19 *") },
    "kibitz index a.pdn; echo $?; ls",
  );
  assertEquals(out, "2\na.pdn\n");
  assertStringIncludes(err, "--rules");
});

Deno.test("the advice to rebuild an index can be pasted", async () => {
  const { out, err } = await inFolder(
    { "-it's $mine.pgn": GAMES },
    `ask() { kibitz find --count --player ann --turn black --letters KDTLS -- *.pgn; }
    kibitz index -- *.pgn; eval "$(ask 2>&1 | sed -n 's/.*with: //p')"; ask`,
  );
  assertEquals([out, err], ["1\n", ""]);
});
