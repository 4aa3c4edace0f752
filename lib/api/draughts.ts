// Questions that only draughts has.
import { type Capture, describeLongestCapture } from "../draughts/longest_capture.ts";
import { type DraughtsRulesName, RULE_SET_NAMES, RULE_SETS } from "../draughts/rule_sets.ts";
import { type DraughtsPosition, unwrapDraughts } from "./draughts_position.ts";

/** What a program needs to offer a draughts rule set. */
export interface DraughtsRules {
  /** Its name, as the `rules` option takes it. */
  readonly name: DraughtsRulesName;
  /** The sizes of board that it is played on. */
  readonly sizes: readonly number[];
  /** How its squares are written. */
  readonly notation: "numeric" | "algebraic";
  /** Its opening position as a PDN FEN, if it has one. */
  readonly start: string | null;
  /** Its numbers in PDN's GameType tag. */
  readonly gameTypes: readonly number[];
}

/**
 * The twelve draughts games, and the contest's.
 *
 * @example
 * ```ts
 * import { DRAUGHTS_RULES } from "@kibitz/kibitz";
 *
 * DRAUGHTS_RULES.filter(({ sizes }) => sizes[0] === 10).map(({ name }) => name);
 * // ["international", "frisian"]
 * ```
 */
export const DRAUGHTS_RULES: readonly DraughtsRules[] = /* @__PURE__ */ describeRuleSets();

function describeRuleSets(): readonly DraughtsRules[] {
  return Object.freeze(RULE_SET_NAMES.map((name) => {
    const { notation, start } = RULE_SETS[name];
    const sizes = Object.freeze(RULE_SETS[name].sizes);
    const gameTypes = Object.freeze(RULE_SETS[name].gameTypes);
    return Object.freeze({ name, sizes, notation, start, gameTypes });
  }));
}

/**
 * The legal move that takes the most pieces. Ties break the same way every time.
 * Throws a `LimitError` for a composed position with too many routes to search.
 *
 * @example
 * ```ts
 * import { longestCapture, parseDraughts } from "@kibitz/kibitz";
 *
 * longestCapture(parseDraughts("W:W22:B18,11", { rules: "english" }));
 * // { captures: 2, path: ["22", "15", "8"], captured: ["18", "11"] }
 * ```
 */
export function longestCapture(position: DraughtsPosition): Capture {
  return describeLongestCapture(unwrapDraughts(position));
}
