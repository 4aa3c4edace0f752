// The options of a call to the module. Array methods pass an index and the array, which are none.
import { Options } from "../base/options.ts";

/** `next` is the argument behind the options, which is the array in `games.map(formatPgn)`. */
export function optionsOf(options: object, next: unknown): Options {
  return new Options(typeof options === "number" && Array.isArray(next) ? {} : options);
}

/** Refuses options that stand behind the last argument of a function that takes none. */
export function refuseOptions(extra: unknown): void {
  if (typeof extra === "object" && extra !== null && !Array.isArray(extra)) {
    new Options(extra).refuseUnknown();
  }
}
