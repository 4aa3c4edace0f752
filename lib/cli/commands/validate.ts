import { STATEMENTS } from "../../contest/statements.ts";
import { Validator } from "../../contest/validator.ts";
import { NEGATIVE, Stop, SUCCESS } from "../failure.ts";
import { Files } from "../files.ts";
import { oneOf } from "../flags.ts";
import type { Run } from "../run.ts";

const KATTIS_VALID = 42, KATTIS_INVALID = 43;

export function run(run: Run): number {
  const [name, ...paths] = run.args.operands;
  const statement = STATEMENTS[oneOf("the problem", name, ["check", "jumps"])];
  let isValid = true;
  const report = (violation: string, line: number, column: number = 1): void => {
    isValid = false;
    run.output.text(`${run.place(line, column)}: ${violation}\n`);
  };
  try {
    new Files(run, paths).forEach((feed) => feed(new Validator(statement, report)));
  } catch (error) {
    // A pipe that closes on the list of violations must not turn the verdict into "valid".
    if (!(error instanceof Stop)) throw error;
  }
  if (run.args.has("kattis")) return isValid ? KATTIS_VALID : KATTIS_INVALID;
  return isValid ? SUCCESS : NEGATIVE;
}
