import { printable } from "../base/printable.ts";

export const SUCCESS = 0;
/** Nothing matched, or the input is not valid. */
export const NEGATIVE = 1;
export const TROUBLE = 2;

/** Ends the run with a message and exit status 2. */
export class Failure extends Error {}

/** A `Failure` that comes with a pointer to the help. */
export class UsageFailure extends Failure {}

/** Ends the run without another word: the cause has been reported, or nobody is listening. */
export class Stop extends Error {}

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: "no such file or folder",
  EISDIR: "this is a folder",
  ENOTDIR: "a part of this path is not a folder",
  EACCES: "permission denied",
  EEXIST: "it exists already, and nothing is overwritten",
  ENOSPC: "no space left on the device",
};

export function errorCode(error: unknown): string | undefined {
  return (error as { code?: string }).code;
}

/** Puts a failed system call into plain words. */
export function systemFailure(
  action: "read" | "write" | "run",
  path: string,
  error: unknown,
): Failure {
  const { name, message } = error as Error;
  const piping = action === "read" ? ", or pipe the file in" : "";
  const cause = name === "NotCapable"
    ? `Deno needs the flag --allow-${action} before cli.ts${piping}`
    : CAUSES[errorCode(error) ?? (name === "NotFound" ? "ENOENT" : "")] ?? message;
  return new Failure(printable(`${path}: cannot ${action}: ${cause}`));
}
