// A job that is written with no care for the switches is slower, and never wrong.
import { Decoder } from "../../lib/formats/decode/decoder.ts";
import { openAnyReader } from "../../lib/formats/decode/all_readers.ts";
import { assertEquals, assertStringIncludes } from "../support/assert.ts";
import { inTemporaryFolder, ROOT, shell } from "../support/process.ts";
import { bytes } from "../support/reading.ts";

Deno.test("a task sees notes unless it says otherwise", () => {
  const notes = [];
  const task = { answer: ({ game }) => void notes.push(game.notes.count) };
  const decoder = new Decoder(openAnyReader, {}, task, () => {});
  decoder.push(bytes("1. e4 (1. d4) *\n"));
  decoder.end();
  assertEquals(notes, [3]);
});

Deno.test("an async answer does not compile", () =>
  inTemporaryFolder(async (cwd) => {
    await Deno.writeTextFile(
      `${cwd}/job.ts`,
      `import type { Task } from "${ROOT}lib/formats/record/task.ts";
      export const task: Task = { async answer() {} };`,
    );
    assertStringIncludes((await shell("deno check job.ts", { cwd })).err, "Promise<void>");
  }));
