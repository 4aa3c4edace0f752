import type { Family } from "../base/family.ts";
import { listed, quoted } from "../base/printable.ts";
import { findRuleSet, RULE_SET_NAMES } from "../draughts/rule_sets.ts";
import type { Settings } from "../notation/settings.ts";
import { FORMAT_NAMES, formatNamed } from "./formats.ts";

export const RULES_NAMES: readonly string[] = ["chess", "chess960", ...RULE_SET_NAMES];

/** Resolves the names that users give for rules and formats. A `RangeError` says what is wrong. */
export function resolveNames(
  family: Family | undefined,
  rules: string | undefined,
  from: string | undefined,
): Pick<Settings, "family" | "from" | "chess960" | "draughtsRules"> {
  const settle = (implied: Family, cause: string): void => {
    if (family !== undefined && family !== implied) {
      throw new RangeError(`${cause} is for ${implied}, but ${family} is asked for`);
    }
    family = implied;
  };
  const rulesName = rules?.toLowerCase();
  const draughtsRules = rules === undefined ? undefined : findRuleSet(rules);
  if (rules !== undefined) {
    if (draughtsRules === undefined && !RULES_NAMES.includes(rulesName!)) {
      throw new RangeError(`unknown rules ${quoted(rules)}; choose ${listed(RULES_NAMES, "or")}`);
    }
    settle(draughtsRules ? "draughts" : "chess", `the rule set ${rulesName}`);
  }
  const name = from?.toLowerCase(),
    names = name === undefined ? undefined : formatNamed(name)?.names;
  if (from !== undefined && names === undefined) {
    throw new RangeError(`unknown format ${quoted(from)}; choose ${listed(FORMAT_NAMES, "or")}`);
  }
  if (names && names.chess !== names.draughts) {
    settle(name === names.chess ? "chess" : "draughts", `the format ${name}`);
  }
  return { family, from: name, chess960: rulesName === "chess960", draughtsRules };
}
