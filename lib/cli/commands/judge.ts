import { UsageError } from "../../base/errors.ts";
import { grouped } from "../../base/limits.ts";
import { oneOf, timeLimitOf } from "../../base/options.ts";
import { counted, printable, printableJson, shortened } from "../../base/printable.ts";
import { type Judgement, judging } from "../../contest/judge.ts";
import type { Problem } from "../../contest/problem.ts";
import { PROBLEM_NAMES, PROBLEMS } from "../../contest/problems.ts";
import { sceneOf } from "../../render/scene_of.ts";
import { drawText } from "../../render/terminal.ts";
import { drive } from "../../run/drive.ts";
import { ProgramRunner } from "../program_runner.ts";
import { NEGATIVE, type Run, SUCCESS } from "../run.ts";

const DEFAULT_SECONDS = 2;
const MOST_LINES_SHOWN = 12;
const LONGEST_LINE = 200;

function section(title: string, lines: readonly string[]): string {
  return `${title}:\n${
    lines.map((line) => `  ${printable(shortened(line, LONGEST_LINE))}`.trimEnd() + "\n").join("")
  }`;
}

function linesOf(text: string | null): string[] {
  return !text?.trim() ? ["(nothing)"] : text.trimEnd().split(/\r?\n/);
}

function passedLine({ passed, total, untried }: Judgement): string {
  const stop = untried > 0
    ? ` It kept running out of time, so ${grouped(untried)} of them failed untried.`
    : "";
  return `Passed ${grouped(passed)} of ${grouped(total)} boards.${stop}\n`;
}

function markSection({ mark, groups }: Judgement): string {
  const width = Math.max(...groups.map(({ name }) => name.length));
  const rows = groups.map(({ name, passed, total }) => {
    const counts = `${grouped(passed).padStart(6)} of ${grouped(total)}`;
    return `  ${name.padEnd(width)} ${counts}\n`;
  });
  return `Mark: ${mark} of 100.\n${rows.join("")}`;
}

/** The count shows that a pattern such as `subs/*` has named one program, not several. */
function commandLine(command: readonly string[]): string {
  const words = command.map((word) => /^[^\s"']+$/.test(word) ? word : JSON.stringify(word));
  const count = command.length > 1
    ? ` (one program, with ${counted(command.length - 1, "argument")})`
    : "";
  return `Command: ${printable(words.join(" "))}${count}\n`;
}

function describe(report: Judgement, problem: Problem, command: readonly string[]): string {
  const { verdict, boards, board, input, expected, got, mistake, why, cause, errors } = report;
  const marks = `${passedLine(report)}${commandLine(command)}\n${markSection(report)}`;
  if (verdict === "accepted") return `Accepted: ${grouped(boards)} boards.\n${marks}`;
  const scene = sceneOf(problem.stateOf(`${board?.join("\n")}\n`), {});
  return [
    `${verdict[0].toUpperCase()}${verdict.slice(1)}${cause ? `: ${cause}` : ""}.\n${marks}`,
    boards > 1 ? `It takes ${boards} boards to show it. This is the last.\n` : "",
    drawText({ ...scene, turn: undefined, sentence: "" }, "", false),
    section("Input", linesOf(input).slice(0, 10 * 9)),
    section("Expected", linesOf(expected).slice(-MOST_LINES_SHOWN)) +
    section("Got", linesOf(got).slice(-MOST_LINES_SHOWN)) +
    (errors
      ? section("The end of its standard error", linesOf(errors).slice(-MOST_LINES_SHOWN))
      : ""),
    `Why: ${why}\n${mistake ? `Likely mistake: ${mistake}.\n` : ""}`,
  ].filter((part) => part !== "").join("\n");
}

export async function run({ args, host, output }: Run): Promise<number> {
  const [name, ...command] = args.operands;
  const problem = PROBLEMS[oneOf("the problem", name, PROBLEM_NAMES)];
  if (command.length === 0) throw new UsageError("name the program to judge, after --");
  const options = {
    count: args.whole("count"),
    seed: args.whole("seed"),
  };
  const runner = new ProgramRunner(
    host,
    command,
    timeLimitOf(args, DEFAULT_SECONDS),
  );
  const stopListening = host.onInterrupt(() => runner.killAll());
  try {
    const report = await drive(judging(problem, options), (input) => runner.run(input));
    output.text(
      args.has("json")
        ? `${printableJson({ ...report, command })}\n`
        : describe(report, problem, command),
    );
    return report.verdict === "accepted" ? SUCCESS : NEGATIVE;
  } finally {
    stopListening();
  }
}
