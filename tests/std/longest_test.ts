import { assertEquals, assertRejects } from "@std/assert";
import { ParseError } from "../../mod.ts";
import { EMPTY, JUMPS } from "../support/samples.ts";
import { longCaptures } from "./longest.ts";

const run = (args, text) => Array.fromAsync(longCaptures(args, new Blob([text]).stream()));

Deno.test("boards come through TextLineStream", async () => {
  assertEquals(await run([], `${EMPTY}\n${JUMPS}`.replaceAll("\n", "\r\n")), [
    "6: a1 c3 a5 c7 e5 c3 e1",
  ]);
});

Deno.test("flags come through parseArgs", async () => {
  assertEquals(await run(["--rules", "english", "--min", "2"], "W:W22:B18\nW:W22:B18,11\n"), [
    "2: 22 15 8",
  ]);
});

Deno.test("errors keep their line", async () => {
  await assertRejects(() => run([], JUMPS.replace("W", "?")), ParseError, "line 8");
});
