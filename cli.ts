/**
 * The `kibitz` command. Run it with `--help` to see what it does.
 *
 * @module
 */
import { main } from "./lib/cli/main.ts";

const { host } = "Deno" in globalThis
  ? await import("./lib/cli/deno_host.ts")
  : await import("./lib/cli/node_host.ts");
host.exit(await main(host));
