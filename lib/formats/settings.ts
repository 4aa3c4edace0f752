import type { Family } from "../base/family.ts";
import { type FrontEnd, optionName } from "../base/options.ts";
import type { DraughtsRulesName } from "../draughts/rule_sets.ts";

/** What the user said about an input, as plain data. Whatever is left out is taken from the input. */
export interface Settings extends FrontEnd {
  readonly family?: Family;
  /** What to do with input of the other family, where the usual advice does not fit. */
  readonly advice?: string;
  readonly from?: string;
  /** A label that `TextDecoder` knows. */
  readonly encoding?: string;
  readonly chess960?: boolean;
  readonly draughtsRules?: DraughtsRulesName;
  /** The side to move where the input names none. */
  readonly turn?: number;
  readonly capitalKings?: boolean;
  /** What moves call the king, queen, rook, bishop and knight. */
  readonly letters?: readonly string[];
  readonly fenColumn?: string;
  readonly movesColumn?: string;
  /** Whether a row of Lichess's puzzles is read as a game, though no column is named. */
  readonly playsPuzzles?: boolean;
  /** Whether each line of a game, and not only the main one, is taken as a game. */
  readonly variations?: boolean;
}

/** Why a draughts FEN or game cannot be read without a rule set. */
export function rulesNeeded(settings: Settings): string {
  const rules = optionName(settings, "rules");
  return `the draughts rules are not named, and are never guessed; name them with ${rules}`;
}

/** What to do with input of the family that was `found`, when the other was asked for. */
export function familyAdvice({ advice, areFlags }: Settings, found: Family): string {
  if (advice !== undefined) return advice;
  if (areFlags) return `use the ${found === "chess" ? "check" : "jumps"} command`;
  const name = found === "chess" ? "Chess" : "Draughts";
  return `read it with parse${name} or read${name}`;
}
