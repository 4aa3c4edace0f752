// What a Variant tag, or a column like it, may say.
import type { Family } from "../../../base/family.ts";
import { optionName } from "../../../base/options.ts";
import { quoted } from "../../../base/printable.ts";
import type { Settings } from "../../settings.ts";
import { FieldName } from "../scan/field_name.ts";

/** Chess.com's name for the variant. */
export const RULES_FIELD: FieldName = /* @__PURE__ */ new FieldName("rules");

/** The name of a chess rule set. */
export type ChessRulesName = "chess" | "chess960";

const CLASSICAL =
  /^(?:|\?|standard|normal|chess|classical|orthodox|fromposition|setup|odds(?:chess)?)$/;
const CHESS_960 = /^(?:chess960|960|fischerr?andom(?:chess)?|frc|freestyle(?:chess)?|wild\/fr)$/;
/** "Anti-Berlin" and "Duck Variation" are openings, so short words count only as the whole name. */
const OTHERS =
  /atomic|(?:crazy|bug)house|anti(?:chess|draughts|checkers)|horde|kingofthehill|racingkings|(?:three|five|[35])check|suicide|giveaway|losers|fogofwar|shogi|xiangqi|makruk|shatranj|^(?:anti|house|duck|fog|koth|zh|breakthrough|placement|(?:four|4)player)(?:chess)?$/;

/** "unknown" may be no variant at all, where a column of that name holds an opening's. */
export function chessVariant(text: string): ChessRulesName | "other" | "unknown" {
  const name = text.toLowerCase().replace(/[\s_-]/g, "");
  if (CLASSICAL.test(name)) return "chess";
  return CHESS_960.test(name) ? "chess960" : OTHERS.test(name) ? "other" : "unknown";
}

export function unsupportedVariant(text: string, family: Family, settings: Settings): string {
  const others = family === "chess" ? ", only chess and Chess960" : "";
  const advice = `go on past such games with ${optionName(settings, "keepGoing")}`;
  return `the variant ${quoted(text)} is not supported${others}; ${advice}`;
}
