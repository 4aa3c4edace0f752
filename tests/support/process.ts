import { fileURLToPath } from "node:url";
import { delimiter, dirname } from "node:path";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** Runs a shell script in which `deno` is this very binary. */
export async function shell(script, { cwd = ROOT, env = {} } = {}) {
  const { code, stdout, stderr } = await new Deno.Command("bash", {
    args: ["-c", script],
    cwd,
    stdin: "null",
    env: {
      PATH: dirname(Deno.execPath()) + delimiter + Deno.env.get("PATH"),
      NO_COLOR: "1",
      ...env,
    },
  }).output();
  return {
    status: code,
    out: new TextDecoder().decode(stdout),
    err: new TextDecoder().decode(stderr),
  };
}

export async function inTemporaryFolder(action) {
  const folder = await Deno.makeTempDir();
  try {
    return await action(folder);
  } finally {
    await Deno.remove(folder, { recursive: true });
  }
}

export const hasNode = (await shell("node --version")).status === 0;
