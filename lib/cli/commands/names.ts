import { UsageError } from "../../base/errors.ts";
import { quoted } from "../../base/printable.ts";
import { listNames } from "../../query/names/list.ts";
import { type Run, SUCCESS } from "../run.ts";

export function run({ args, output }: Run): number {
  if (args.operands.length > 0) {
    throw new UsageError(`names reads no file, but ${quoted(args.operands[0])} was given`);
  }
  output.text(listNames());
  return SUCCESS;
}
