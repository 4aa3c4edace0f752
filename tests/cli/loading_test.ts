// Loading is most of a short run, so the contest commands load only what they use.
import { assert, assertEquals } from "../support/assert.ts";
import { inTemporaryFolder, ROOT, shell } from "../support/process.ts";

/** The files of lib/ that a run evaluates. V8's coverage has an entry for each. */
function loadedBy(words) {
  return inTemporaryFolder(async (folder) => {
    const { status } = await shell(`deno run --coverage="${folder}" cli.ts ${words}`);
    assertEquals(status, 0);
    return [...Deno.readDirSync(folder)].filter(({ name }) => name.endsWith(".json"))
      .map(({ name }) => JSON.parse(Deno.readTextFileSync(`${folder}/${name}`)).url)
      .flatMap((url) => url.split(`${ROOT}lib/`).slice(1));
  });
}

const FEATURES =
  /^(?:api|formats\/game\/(?:scan|tree|write)|index|query|render|solve|run\/threads|formats\/decode\/(?:game_reader|rows\/))/;

for (
  const [words, most, foreign] of [
    ["--version", 25, /^(?:chess|formats\/decode|run)\//],
    ["check < tests/samples/check.txt", 68, /^draughts\/(?!rule_sets)/],
    ["check <<< startpos", 68, /^draughts\/(?!rule_sets)/],
    ["jumps < tests/samples/jumps.txt", 66, /^chess\//],
  ]
) {
  Deno.test(`${words} loads at most ${most} files, and none for other features`, async () => {
    const loaded = await loadedBy(words);
    assert(loaded.includes("cli/main.ts") && loaded.length <= most, loaded.join(" "));
    assertEquals(loaded.filter((path) => FEATURES.test(path) || foreign.test(path)), []);
  });
}
