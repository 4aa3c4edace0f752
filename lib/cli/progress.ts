import type { Host } from "../base/host/host.ts";
import { grouped } from "../base/limits.ts";
import type { RunProgress } from "../run/runner.ts";
import type { Output } from "./output.ts";

const QUIET_MS = 1000;
const REFRESH_MS = 200;
const ERASE_LINE = "\r\x1b[K";

function percentage(share: number): string {
  return `${Math.min(100, Math.floor(share * 100))}%`;
}

/** A line on the terminal that says how far a long run is. */
export class Progress {
  readonly #output: Output;
  readonly #hasTerminal: boolean;
  readonly #sharesTerminal: boolean;
  readonly #start = Date.now();
  #nextTime = this.#start + QUIET_MS;
  #isShown = false;

  constructor(host: Host, output: Output) {
    this.#output = output;
    this.#hasTerminal = host.isTerminal("stderr");
    this.#sharesTerminal = this.#hasTerminal && host.isTerminal("stdout");
  }

  /** Shown only while the answers go elsewhere. */
  update(run: RunProgress): void {
    if (this.#sharesTerminal || !this.#isDue()) return;
    const { records } = run;
    const rate = Math.round(records * 1000 / (Date.now() - this.#start));
    const done = run.share();
    const ending = done === undefined ? "" : `, ${percentage(done)}`;
    this.#show(`${grouped(records)} records, ${grouped(rate)} a second${ending}`);
  }

  /** No answer comes during a search, so this may share the answers' terminal. */
  updateSearch(index: number, share: number | undefined): void {
    if (!this.#isDue()) return;
    const work = share === undefined
      ? `working out its endgame, ${Math.round((Date.now() - this.#start) / 1000)} s so far`
      : `searching, ${percentage(share)} of the limit`;
    this.#show(`record ${grouped(index)}: ${work}`);
  }

  /** Games come slowly from engines, so this too may share the answers' terminal. */
  updateAnalysis(games: number, positions: number): void {
    if (this.#isDue()) {
      this.#show(`positions analysed: ${grouped(positions)}, games written: ${grouped(games)}`);
    }
  }

  /** Gets out of the way of answers. */
  yieldToOutput(): void {
    if (this.#sharesTerminal) this.clear();
  }

  clear(): void {
    if (this.#isShown) this.#output.aside(ERASE_LINE);
    this.#isShown = false;
  }

  #isDue(): boolean {
    return this.#hasTerminal && Date.now() >= this.#nextTime;
  }

  #show(text: string): void {
    this.#nextTime = Date.now() + REFRESH_MS;
    this.#output.aside(ERASE_LINE + text);
    this.#isShown = true;
  }
}
