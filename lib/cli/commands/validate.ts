import { oneOf } from "../../base/options.ts";
import { PROBLEM_NAMES, PROBLEMS } from "../../contest/problems.ts";
import { Validator } from "../../contest/validator.ts";
import { CHUNK_BYTES } from "../../formats/decode/decoder.ts";
import { Stop } from "../output.ts";
import { NEGATIVE, type Run, SUCCESS } from "../run.ts";
import { inputsOf, refuseOwnOutput } from "../run_job.ts";

const KATTIS_VALID = 42;
const KATTIS_INVALID = 43;

export function run(run: Run): number {
  const [name, ...paths] = run.args.operands;
  const { statement } = PROBLEMS[oneOf("the problem", name, PROBLEM_NAMES)];
  const buffer = new Uint8Array(CHUNK_BYTES);
  const files = inputsOf(run, paths);
  let isValid = true;
  const report = (violation: string, line: number, column: number = 1): void => {
    // Valid input writes nothing, so it need not pay for the question.
    if (isValid) refuseOwnOutput(run, files);
    isValid = false;
    run.output.text(`${run.place(line, column)}: ${violation}\n`);
  };
  try {
    for (const file of files) {
      run.inputName = file.name;

      const validator = new Validator(statement, report);
      while (!validator.closed) {
        const length = file.read(buffer);
        if (length === 0) break;
        validator.push(buffer.subarray(0, length));
        run.output.flush();
      }
      validator.end();
      file.close();
    }
  } catch (error) {
    // A pipe that closes on the list of violations must not turn the verdict into "valid".
    if (!(error instanceof Stop)) throw error;
  }
  if (run.args.has("kattis")) return isValid ? KATTIS_VALID : KATTIS_INVALID;
  return isValid ? SUCCESS : NEGATIVE;
}
