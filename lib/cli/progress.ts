import { grouped } from "../board/limits.ts";
import type { Host } from "./host.ts";
import { writeStderr } from "./output.ts";

const QUIET_MS = 1000, REFRESH_MS = 200;
const ERASE_LINE = "\r\x1b[K";

/** A line on the terminal that says how far a long run is, while its answers go elsewhere. */
export class Progress {
  readonly #host: Host;
  readonly #isWanted: boolean;
  readonly #start = Date.now();
  #nextTime = this.#start + QUIET_MS;
  #isShown = false;

  constructor(host: Host) {
    this.#host = host;
    this.#isWanted = host.isTerminal("stderr") && !host.isTerminal("stdout");
  }

  /** `share` is asked for only when there is something to show, and may not know. */
  update(records: number, share: () => number | undefined): void {
    const now = Date.now();
    if (!this.#isWanted || now < this.#nextTime) return;
    this.#nextTime = now + REFRESH_MS;
    const rate = Math.round(records * 1000 / (now - this.#start));
    const done = share();
    const percentage = done === undefined ? "" : `, ${Math.min(100, Math.floor(done * 100))}%`;
    writeStderr(
      this.#host,
      `${ERASE_LINE}${grouped(records)} records, ${grouped(rate)} a second${percentage}`,
    );
    this.#isShown = true;
  }

  clear(): void {
    if (this.#isShown) writeStderr(this.#host, ERASE_LINE);
    this.#isShown = false;
  }
}
