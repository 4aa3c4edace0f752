import { Failure, Overflow, ParseError, QueryError, UsageError } from "../base/errors.ts";
import type { Host } from "../base/host/host.ts";
import { listed, printable, quoted } from "../base/printable.ts";
import { COMMANDS } from "./commands.ts";
import { Arguments, HELP } from "./flags.ts";
import { Output, Stop } from "./output.ts";
import { Run, SUCCESS, TROUBLE } from "./run.ts";

/** Characters shown on each side of a fault in a query. */
const QUERY_CONTEXT = 50;

/** A run that goes well does not load the help. */
function loadHelp(): Promise<typeof import("./help.ts")> {
  return import("./help.ts");
}

function print(output: Output, text: string): number {
  output.text(text);
  output.flush();
  return SUCCESS;
}

async function dispatch(host: Host): Promise<number> {
  const [name, ...rest] = host.args;
  const output = new Output(host);
  if (name === undefined) {
    output.aside((await loadHelp()).generalHelp());
    return TROUBLE;
  }
  if (name === "--version" || name === "-V") {
    const { VERSION } = await loadHelp();
    return print(output, `kibitz ${VERSION}\n`);
  }
  if (name === "--help" || name === "-h" || name === "help") {
    const { commandHelp, generalHelp } = await loadHelp();
    return print(output, Object.hasOwn(COMMANDS, rest[0]) ? commandHelp(rest[0]) : generalHelp());
  }
  if (!Object.hasOwn(COMMANDS, name)) {
    const problem = name.startsWith("-")
      ? `a command comes before ${quoted(name)}`
      : `unknown command ${quoted(name)}`;
    throw new Failure(`${problem}; choose ${listed(Object.keys(COMMANDS), "or")}`);
  }
  return await runCommand(host, output, name, rest);
}

/** A query is tried with the basic names first. If it fails before any input is read, it gets them all. */
async function runCommand(
  host: Host,
  output: Output,
  name: string,
  words: readonly string[],
  hasAllNames: boolean = false,
): Promise<number> {
  const args = await Arguments.parse(words, [COMMANDS[name].options, HELP]);
  if (args.has("help")) return print(output, (await loadHelp()).commandHelp(name));
  // These two may be pipes, which cannot be read twice.
  hasAllNames ||= args.has("book") || args.has("whereFile");
  if (hasAllNames) (await import("../query/names/all_names.ts")).useAllNames();
  const [command, { runJob, specFor }] = await Promise.all([
    COMMANDS[name].load(args),
    import("./run_job.ts"),
  ]);
  const run = new Run(host, args, output);
  return run.finish(async () => {
    if ("run" in command) return command.run(run);
    await runJob(run, command.job, specFor(run, command.job));
  }).catch(async (error) => {
    if (!(error instanceof QueryError)) throw error;
    if (!hasAllNames && run.inputName === "") return runCommand(host, output, name, words, true);
    throw await (await import("./field_advice.ts")).withFieldAdvice(run, error);
  });
}

/** The query's line that is at fault, with a mark under the place. */
function pointAt({ query, line, column }: QueryError): string {
  const characters = [...query.split(/\r\n?|\n/)[line - 1].replaceAll("\t", " ")];
  const first = Math.max(0, column - 1 - QUERY_CONTEXT);
  const shown = (end: number): string => printable(characters.slice(first, end).join(""));
  return `  ${shown(column + QUERY_CONTEXT)}\n  ${" ".repeat([...shown(column - 1)].length)}^\n`;
}

async function complaint(error: unknown, name: string): Promise<string> {
  if (error instanceof UsageError) {
    const { usageLine } = await loadHelp();
    return `${error.message}\n${usageLine(name)}\n"kibitz ${name} --help" says more.\n`;
  }
  if (error instanceof QueryError) return `${error.message}\n${pointAt(error)}`;
  const isForeseen = error instanceof Failure || error instanceof Overflow ||
    error instanceof ParseError;
  return isForeseen ? `${error.message}\n` : `internal error: ${printable(String(error))}\n`;
}

/** Runs the command line, and returns its exit status. */
export async function main(host: Host): Promise<number> {
  try {
    return await dispatch(host);
  } catch (error) {
    if (error instanceof Stop) return SUCCESS;
    new Output(host).aside(`kibitz: ${await complaint(error, host.args[0])}`);
    return TROUBLE;
  }
}
