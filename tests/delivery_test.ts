// Each way in which users get Kibitz.
import { assert, assertEquals } from "./support/assert.ts";
import { hasNode, inTemporaryFolder, ROOT, shell } from "./support/process.ts";
import { VERDICTS } from "./support/samples.ts";

const SAMPLE = `"${ROOT}tests/samples/check.txt"`;
const useModule = (specifier) =>
  `import { parseChess, perft } from "${specifier}"; console.log(String(perft(parseChess("startpos"), 2)))`;

async function assertPrints(script, expected, options) {
  const { out, err } = await shell(script, options);
  assertEquals(out, expected, `${script}\n${out}${err}`);
}

Deno.test("the module and the command load by URL", () =>
  inTemporaryFolder(async (cwd) => {
    const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async ({ url }) =>
      new Response(await Deno.readFile(ROOT + new URL(url).pathname), {
        headers: { "content-type": "application/typescript" },
      }));
    const host = `127.0.0.1:${server.addr.port}`,
      options = { cwd, env: { DENO_DIR: `${cwd}/cache`, NO_PROXY: "127.0.0.1" } };
    try {
      const [, example] = /^```js\n(.*?)^```/ms.exec(Deno.readTextFileSync(`${ROOT}README.md`));
      Deno.writeTextFileSync(
        `${cwd}/use.ts`,
        example.replace("file:///path/to/kibitz", `http://${host}`),
      );
      await assertPrints(
        `deno run --allow-import=${host} use.ts < ${SAMPLE}`,
        "black\nwhite\n",
        options,
      );
      await assertPrints(
        `deno run --allow-import=${host} http://${host}/cli.ts check < ${SAMPLE}`,
        VERDICTS,
        options,
      );
    } finally {
      await server.shutdown();
    }
  }));

Deno.test("the command works once installed", () =>
  inTemporaryFolder((folder) =>
    assertPrints(
      `deno install -g --no-config -RW --root "${folder}" -n kibitz cli.ts >&2 && cd / && "${folder}/bin/kibitz" check ${SAMPLE}`,
      VERDICTS,
    )
  ));

Deno.test(
  "the packed module and command work under Node",
  { ignore: !hasNode },
  () =>
    inTemporaryFolder(async (cwd) => {
      await shell(`deno pack --allow-dirty -o "${cwd}/kibitz.tgz"`);
      const home = "node_modules/@kibitz/kibitz";
      await shell(`mkdir -p ${home} && tar xzf kibitz.tgz -C ${home} --strip-components 1`, {
        cwd,
      });
      await assertPrints(`node --input-type=module -e '${useModule("@kibitz/kibitz")}'`, "400\n", {
        cwd,
      });
      await assertPrints(`node ${home}/cli.js check < ${SAMPLE}`, VERDICTS, { cwd });
    }),
);

Deno.test("a script that only plays a move bundles to 60 kB or less", () =>
  inTemporaryFolder(async (cwd) => {
    Deno.writeTextFileSync(
      `${cwd}/mine.js`,
      `import { formatFen, parseFen, play } from "${ROOT}mod.ts";
      console.log(formatFen(play(parseFen("7k/8/8/8/8/8/8/KR6 w - - 0 1"), "Rb8")));`,
    );
    await assertPrints(
      "deno bundle -q --no-config --minify -o small.js mine.js; deno run small.js",
      "1R5k/8/8/8/8/8/8/K7 b - - 1 1\n",
      { cwd },
    );
    const { size } = Deno.statSync(`${cwd}/small.js`);
    assert(size <= 60_000, `${size} bytes`);
  }));
