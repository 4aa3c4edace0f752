import { listed, quoted } from "../board/printable.ts";
import { type DraughtsRulesName, findRuleSet, RULE_SET_NAMES } from "../draughts/rule_sets.ts";

export type GameName = "chess" | "draughts";

/** The name of a chess rule set. */
export type ChessRulesName = "chess" | "chess960";

const FORMATS = ["grid", "fen", "pgn", "pdn"] as const;
export type Format = typeof FORMATS[number];

/** Which positions of a game are wanted: the final one, the one after each move, or the first too. */
export type Plies = "last" | "moves" | "all";

/** What the user said about an input. Whatever is left out is taken from the input itself. */
export interface DecodeOptions {
  readonly game?: GameName;
  readonly from?: Format;
  readonly chess960?: boolean;
  readonly draughtsRules?: DraughtsRulesName;
  /** The side to move where the input names none. */
  readonly turn?: number;
  readonly capitalKings?: boolean;
  readonly plies: Plies;
}

export const RULES_NAMES: readonly string[] = ["chess", "chess960", ...RULE_SET_NAMES];

/** Why a draughts FEN or game cannot be read without a rule set. */
export const RULES_NEEDED =
  "the draughts rules are not named, and are never guessed; name them with --rules";

/** Resolves the names that users give for rules and formats. A `RangeError` says what is wrong. */
export function resolveNames(
  game: GameName | undefined,
  rules: string | undefined,
  from: string | undefined,
): Pick<DecodeOptions, "game" | "from" | "chess960" | "draughtsRules"> {
  const settle = (implied: GameName, cause: string): void => {
    if (game !== undefined && game !== implied) {
      throw new RangeError(`${cause} is for ${implied}, but ${game} is asked for`);
    }
    game = implied;
  };
  const rulesName = rules?.toLowerCase();
  const draughtsRules = rules === undefined ? undefined : findRuleSet(rules);
  if (rules !== undefined) {
    if (draughtsRules === undefined && !RULES_NAMES.includes(rulesName!)) {
      throw new RangeError(`unknown rules ${quoted(rules)}; choose ${listed(RULES_NAMES, "or")}`);
    }
    settle(draughtsRules ? "draughts" : "chess", `the rule set ${rulesName}`);
  }
  const format = FORMATS.find((known) => known === from?.toLowerCase());
  if (from !== undefined && format === undefined) {
    throw new RangeError(`unknown format ${quoted(from)}; choose ${listed(FORMATS, "or")}`);
  }
  if (format === "pgn" || format === "pdn") {
    settle(format === "pgn" ? "chess" : "draughts", `the format ${format}`);
  }
  return { game, from: format, chess960: rulesName === "chess960", draughtsRules };
}
