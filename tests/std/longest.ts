// A script as a user would write it: prints the captures that take at least --min pieces.
import { parseArgs } from "@std/cli";
import { TextLineStream } from "@std/streams";
import { type DraughtsRulesName, longestCapture, readDraughts } from "../../mod.ts";

export async function* longCaptures(
  args: string[],
  input: ReadableStream<BufferSource>,
): AsyncGenerator<string> {
  const flags = parseArgs(args, {
    string: ["rules", "min"],
    default: { rules: "contest", min: "1" },
  });
  const lines = input.pipeThrough(new TextDecoderStream()).pipeThrough(new TextLineStream());
  for await (
    const board of readDraughts(lines, { lines: true, rules: flags.rules as DraughtsRulesName })
  ) {
    const { captures, path } = longestCapture(board);
    if (captures >= Number(flags.min)) yield `${captures}: ${path.join(" ")}`;
  }
}

if (import.meta.main) {
  for await (const line of longCaptures(Deno.args, Deno.stdin.readable)) console.log(line);
}
