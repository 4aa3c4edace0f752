import { listed, printable, quoted } from "../board/printable.ts";
import { COMMANDS } from "./commands.ts";
import { Failure, Stop, SUCCESS, TROUBLE, UsageFailure } from "./failure.ts";
import { Arguments, HELP } from "./flags.ts";
import { commandHelp, generalHelp, usageLine, VERSION } from "./help.ts";
import type { Host } from "./host.ts";
import { Output, writeStderr } from "./output.ts";
import { Run } from "./run.ts";

function print(output: Output, text: string): number {
  output.text(text);
  output.flush();
  return SUCCESS;
}

async function dispatch(host: Host): Promise<number> {
  const [name, ...rest] = host.args;
  const output = new Output(host);
  if (name === undefined) {
    writeStderr(host, generalHelp());
    return TROUBLE;
  }
  if (name === "--version" || name === "-V") return print(output, `kibitz ${VERSION}\n`);
  if (name === "--help" || name === "-h" || name === "help") {
    return print(output, Object.hasOwn(COMMANDS, rest[0]) ? commandHelp(rest[0]) : generalHelp());
  }
  if (!Object.hasOwn(COMMANDS, name)) {
    const problem = name.startsWith("-")
      ? `a command comes before ${quoted(name)}`
      : `unknown command ${quoted(name)}`;
    throw new Failure(`${problem}; choose ${listed(Object.keys(COMMANDS), "or")}`);
  }
  const args = await Arguments.parse(rest, { ...COMMANDS[name].flags, ...HELP });
  if (args.has("help")) return print(output, commandHelp(name));
  const command = await COMMANDS[name].load();
  const run = new Run(host, args, output);
  return run.finish(() => command.run(run));
}

/** Runs the command line, and returns its exit status. */
export async function main(host: Host): Promise<number> {
  try {
    return await dispatch(host);
  } catch (error) {
    if (error instanceof Stop) return SUCCESS;
    const [name] = host.args;
    const message = error instanceof Failure
      ? error.message
      : `internal error: ${printable(String(error))}`;
    const usage = error instanceof UsageFailure
      ? `${usageLine(name)}\n"kibitz ${name} --help" says more.\n`
      : "";
    writeStderr(host, `kibitz: ${message}\n${usage}`);
    return TROUBLE;
  }
}
