// What Windows does otherwise, with a host that stands in for it.
import { factsOf } from "../../lib/base/host/host.ts";
import { assertEquals, assertNotEquals, assertStringIncludes } from "../support/assert.ts";
import { kibitz } from "../support/cli.ts";

const files = { "in\\b.PGN": "d4 *", "in\\a(1).pgn": "e4 *", "in\\c.txt": "c4 *" };
const windows = {
  files,
  getsWildcards: true,
  list: (folder) => Object.keys(files).map((path) => path.slice(folder.length)),
};

Deno.test("wildcards are expanded, in any letter case and in order", async () => {
  assertEquals((await kibitz("table moves in\\*.pgn", "", windows)).out, "moves\ne4\nd4\n");
  assertEquals((await kibitz("table moves in\\a(?).*", "", windows)).out, "moves\ne4\n");
  assertStringIncludes((await kibitz("table moves in\\*.pdn", "", windows)).err, "no such file");
});

Deno.test("an output that cannot be asked what it is takes the answers all the same", async () => {
  const statOutput = () => {
    throw new Error("Incorrect function.");
  };
  assertEquals(
    (await kibitz("table moves in\\c.txt", "", { files, statOutput })).out,
    "moves\nc4\n",
  );
});

Deno.test("a folder is named as one, whatever the system says", async () => {
  const open = () => {
    throw Object.assign(new Error("Access is denied."), { code: "EACCES" });
  };
  const { err } = await kibitz("table moves in", "", { open, stat: () => ({ isFolder: true }) });
  assertStringIncludes(err, "this is a folder");
});

Deno.test("two files whose ids a double rounds alike are not the same", () => {
  const idOf = (made) => factsOf({ dev: 1, ino: 2 ** 60, size: 0, birthtime: made }, true).fileId;
  assertNotEquals(idOf(new Date(1)), idOf(new Date(2)));
  assertEquals(idOf(new Date(1)), idOf(new Date(1)));
});
