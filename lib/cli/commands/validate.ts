import { PROBLEM_NAMES, PROBLEMS } from "../../contest/problems.ts";
import { Validator } from "../../contest/validator.ts";
import { CHUNK_BYTES } from "../../decode/decoder.ts";
import { NEGATIVE, Stop, SUCCESS } from "../failure.ts";
import { Files } from "../files.ts";
import { oneOf } from "../flags.ts";
import type { Run } from "../run.ts";

const KATTIS_VALID = 42, KATTIS_INVALID = 43;

export async function run(run: Run): Promise<number> {
  const [name, ...paths] = run.args.operands;
  const { statement } = PROBLEMS[oneOf("the problem", name, PROBLEM_NAMES)];
  const buffer = new Uint8Array(CHUNK_BYTES);
  let isValid = true;
  const report = (violation: string, line: number, column: number = 1): void => {
    isValid = false;
    run.output.text(`${run.place(line, column)}: ${violation}\n`);
  };
  try {
    await new Files(run, paths).forEach((file) => {
      const validator = new Validator(statement, report);
      for (let length; !validator.closed && (length = file.read(buffer)) > 0; run.output.flush()) {
        validator.push(buffer.subarray(0, length));
      }
      validator.end();
    });
  } catch (error) {
    // A pipe that closes on the list of violations must not turn the verdict into "valid".
    if (!(error instanceof Stop)) throw error;
  }
  if (run.args.has("kattis")) return isValid ? KATTIS_VALID : KATTIS_INVALID;
  return isValid ? SUCCESS : NEGATIVE;
}
