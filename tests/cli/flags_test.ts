import { COMMANDS } from "../../lib/cli/commands.ts";
import { Arguments } from "../../lib/cli/flags.ts";
import { assertEquals, assertRejects } from "../support/assert.ts";

const parse = (name, line) => Arguments.parse(line.split(" "), COMMANDS[name].options);

Deno.test("words after the dashes are left as they are", async () => {
  const words = "program --color x --color --color=never --help -h -- --json";
  for (const name of Object.keys(COMMANDS)) {
    assertEquals((await parse(name, `-- ${words}`)).operands, words.split(" "));
  }
});

Deno.test("a flag's value is left as it is, even if it looks like a flag", async () => {
  const args = await parse("show", "--title --color a");
  assertEquals([args.text("title"), args.has("color"), args.operands], ["--color", false, ["a"]]);
});

Deno.test("--color takes the next word only if that is a choice", async () => {
  for (
    const [line, color, operands] of [
      ["--color", "always", []],
      ["--color a", "always", ["a"]],
      ["--color never a", "never", ["a"]],
      ["--color=never auto", "never", ["auto"]],
      ["--color -- never", "always", ["never"]],
    ]
  ) {
    const args = await parse("show", line);
    assertEquals([args.choice("color"), args.operands], [color, operands]);
  }
  await assertRejects(() => parse("check", "--color"), RangeError, 'unknown flag "--color"');
});
