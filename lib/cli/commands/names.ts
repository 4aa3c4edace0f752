import { quoted } from "../../base/printable.ts";
import { listNames } from "../../query/names/table.ts";
import { SUCCESS, UsageFailure } from "../failure.ts";
import type { Run } from "../run.ts";

export function run({ args, output }: Run): number {
  if (args.operands.length > 0) {
    throw new UsageFailure(`names reads no file, but ${quoted(args.operands[0])} was given`);
  }
  output.text(listNames());
  return SUCCESS;
}
