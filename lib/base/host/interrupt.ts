// Undoes work on files when a signal ends the run.
import type { Host } from "./host.ts";
import { sleep } from "./wait.ts";

/** Time for a signal that has been sent to reach its listener. */
const DELIVERY_MS = 5;

/**
 * Calls `undo` if a signal ends the run during `work`. A signal is heard only while the event loop
 * turns, so `work` must not block for long.
 */
export async function undoOnInterrupt<Result>(
  host: Host,
  undo: () => void,
  work: () => Promise<Result>,
): Promise<Result> {
  // Any listener cancels what nohup has set up. Since nohup takes the terminal away, a run that has
  // none goes on after a hang-up.
  const hasTerminal = host.isTerminal("stdout") || host.isTerminal("stderr");
  const stopListening = host.onInterrupt(undo, !hasTerminal);
  try {
    return await work();
  } finally {
    // Ctrl-C also ends the program that feeds a pipe, and the end of its output may come first.
    await sleep(DELIVERY_MS);
    stopListening();
  }
}
