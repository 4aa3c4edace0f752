import { Failure } from "../errors.ts";
import { printable, shellWord } from "../printable.ts";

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

/** Puts a failed system call into plain words. `scope` is what a permission would have to cover. */
export function systemFailure(
  action: "read" | "write" | "run",
  path: string,
  error: unknown,
  scope: string = path,
): Failure {
  const { name, message } = error as Error;
  const flag = `--allow-${action}=${shellWord(scope.replaceAll(",", ",,"))}`;
  const piping = action === "read" ? ", or pipe the file in" : "";
  const cause = name === "NotCapable" && message.includes(" access to ")
    ? `Deno needs the flag ${flag} before the script${piping}`
    : CAUSES[errorCode(error) ?? (name === "NotFound" ? "ENOENT" : "")] ?? message;
  return new Failure(printable(`${path}: cannot ${action}: ${cause}`));
}
