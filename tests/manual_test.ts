// Runs every `console` block of the README and the manual, and compares what it prints.
import { DuckDBInstance } from "@duckdb/node-api";
import { assertEquals } from "./support/assert.ts";
import { inTemporaryFolder, ROOT, shell } from "./support/process.ts";

const PAGES = [
  "README.md",
  ...[...Deno.readDirSync(`${ROOT}docs`)].map(({ name }) => `docs/${name}`),
];
const SET_UP = `kibitz() { deno run --allow-read --allow-write "${ROOT}cli.ts" "$@"; }
  ln -s "${ROOT}tests" "${ROOT}lib" "${ROOT}cli.ts" .; exec 2>&1`;

for (const page of PAGES.filter((name) => name.endsWith(".md"))) {
  for (
    const [, block] of Deno.readTextFileSync(ROOT + page).matchAll(/^```console\n(.*?)^```$/gms)
  ) {
    const script = block.match(/^[$>] .*/gm).map((line) =>
      line.slice(2).replace(/^npx -y deno@\S+/, "deno")
    );
    Deno.test(`${page}: ${script[0]}`, () =>
      inTemporaryFolder(async (cwd) => {
        assertEquals(
          (await shell([SET_UP, ...script].join("\n"), { cwd })).out,
          block.replace(/^[$>] .*\n/gm, ""),
        );
      }));
  }
}

Deno.test("the crosstable's lines run in DuckDB", () =>
  inTemporaryFolder(async (cwd) => {
    const page = Deno.readTextFileSync(`${ROOT}docs/questions.md`);
    const [, line, query] = /^(kibitz .*)\nduckdb -c "(.*)"/m.exec(page);
    await shell(`${SET_UP}; ln -s tests/samples/open.pgn .; ${line}`, { cwd });
    const connection = await (await DuckDBInstance.create()).connect();
    const result = await connection.runAndReadAll(query.replace("scores.csv", `${cwd}/$&`));
    assertEquals(result.getRows()[0], ["Alpha", null, 1, 0.5, 1]);
    connection.closeSync();
  }));
