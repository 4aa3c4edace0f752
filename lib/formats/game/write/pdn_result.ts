// Results as PDN 3.0 writes them.
import { ChessState } from "../../../chess/state.ts";
import type { AnyState } from "../../notation/packed_state.ts";
import { marksForfeit, sharesIn, standardResult } from "../scan/game_end.ts";
import type { TagList } from "./tag_list.ts";

export const PDN_ENDINGS = ["1-0", "0-1", "1/2-1/2", "2-0", "0-2", "1-1", "0-0", "*"];
const INTERNATIONAL_RESULTS: Readonly<Record<string, string>> = {
  "1-0": "2-0",
  "0-1": "0-2",
  "1/2-1/2": "1-1",
};
/** PDN 3.0's names for other ways to count. */
const RESULT_FORMATS: readonly (readonly [RegExp, string])[] = [
  [/^1[-+] ?- ?1[-+]$/, "Plus draw"],
  [/1 1\/2/, "Delfts"],
  [/^-?\d\.\d\d-\d\.\d\d$/, "Goes"],
];

/** A result as PDN 3.0 has it for a position's rules. One that shares the points stays as it is. */
export function inFormOf(start: AnyState, result: string): string {
  if (start instanceof ChessState || sharesIn(result) || marksForfeit(result)) return result;
  const standard = resultFormatOf(result) ? result : standardResult(result) ?? result;
  const isInternational = start.variant.rules.gameTypes.some((type) => type === 20 || type === 27);
  return isInternational && INTERNATIONAL_RESULTS[standard] || standard;
}

function resultFormatOf(result: string): string | undefined {
  return RESULT_FORMATS.find(([pattern]) => pattern.test(result))?.[1];
}

/** Completes a game's Result and ResultFormat tags, and returns what stands behind its moves. */
export function settleResult(list: TagList, result: string | null): string {
  const tagged = list.get("Result");
  // Shared points stay in the tag, since behind the moves they would look like one of them.
  const isShared = sharesIn(result ?? tagged ?? "") !== undefined;
  const written = [result, tagged].find((text) => text && PDN_ENDINGS.includes(text));
  const ending = written ?? (isShared ? "*" : standardResult(result) ?? "*");
  const isOnlyInTag = !PDN_ENDINGS.includes(ending) && standardResult(tagged) === undefined;
  if (tagged === undefined || isOnlyInTag) list.set("Result", isShared ? result ?? ending : ending);
  const format = resultFormatOf(list.get("Result") ?? "");
  if (format && list.get("ResultFormat") === undefined) list.set("ResultFormat", format);
  return ending;
}
