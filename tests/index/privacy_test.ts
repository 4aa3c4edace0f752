import { assertEquals } from "../support/assert.ts";
import { run, stat, withIndex } from "../support/indexed.ts";

Deno.test("an index that lands in another group is open only if its file is open to all", () =>
  withIndex("1. e4 *\n", async (path) => {
    for (
      const [mode, inSameGroup, inOtherGroup] of [
        [0o640, 0o640, 0o600],
        [0o604, 0o604, 0o600],
        [0o664, 0o644, 0o644],
        [0o700, 0o600, 0o600],
      ]
    ) {
      Deno.chmodSync(path, mode);
      const modes = [];
      for (const group of [1, 2]) {
        const inGroup = (name) => ({ ...stat(name), gid: name === path ? 1 : group });
        await run(["index", path], { stat: inGroup });
        modes.push(Deno.statSync(`${path}.kbi`).mode & 0o777);
      }
      assertEquals(modes, [inSameGroup, inOtherGroup], mode.toString(8));
    }
  }));
