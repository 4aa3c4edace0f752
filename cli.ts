/**
 * The `kibitz` command. Run it with `--help` to see what it does.
 *
 * @module
 */
import { main } from "./lib/cli/main.ts";
import { loadHost } from "./lib/base/host/host.ts";

const host = await loadHost();
host.exit(await main(host));
