// Runs commands on a real file that has an index.
import { host } from "../../lib/base/host/deno_host.ts";
import { assertEquals } from "./assert.ts";
import { kibitz } from "./cli.ts";
import { inTemporaryFolder } from "./process.ts";

export const { open, stat } = host;
const { create, append, rename, remove, setMode, scratch, mayRead } = host;
const DISK = { open, stat, create, append, rename, remove, setMode, scratch, mayRead };

export async function run(words, changes = {}) {
  const { status, out, err } = await kibitz(words, "", { ...DISK, ...changes });
  return { status, out, err };
}

export function withIndex(text, action) {
  return inTemporaryFolder(async (folder) => {
    const path = `${folder}/games`;
    await Deno.writeTextFile(path, text);
    assertEquals(await run(["index", path]), { status: 0, out: "", err: "" });
    return action(path);
  });
}

/** Returns what both gave. */
export async function assertAgrees(path, words) {
  const indexed = await run([...words, path]);
  assertEquals(indexed, await run([...words, "--no-index", path]), words.join(" "));
  return indexed;
}
