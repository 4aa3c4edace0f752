import type { Family } from "../base/family.ts";
import type { DraughtsRulesName } from "../draughts/rule_sets.ts";

/** How a front end names its settings, for messages that tell the user what to do. */
export interface Terms {
  readonly rules: string;
  readonly capitalKings: string;
  readonly blackToMove: string;
  readonly letters: string;
  readonly fenColumn: string;
  readonly movesColumn: string;
  readonly player: string;
  readonly book: string;
  readonly keepGoing: string;
  /** What to do with input of each family, when the other was asked for. */
  readonly chess: string;
  readonly draughts: string;
}

export const FLAG_TERMS: Terms = {
  rules: "--rules",
  capitalKings: "--capital-kings",
  blackToMove: "--turn black",
  letters: "--letters",
  fenColumn: "--fen-column",
  movesColumn: "--moves-column",
  player: "--player",
  book: "--book",
  keepGoing: "--keep-going",
  chess: "use the check command",
  draughts: "use the jumps command",
};

export function areFlags(terms: Terms): boolean {
  return terms.rules === FLAG_TERMS.rules;
}

export const MODULE_TERMS: Terms = {
  rules: "the rules option",
  capitalKings: "the capitalKings option",
  blackToMove: "the turn option",
  letters: "the letters option",
  fenColumn: "the fenColumn option",
  movesColumn: "the movesColumn option",
  player: "the player option",
  book: "the book option",
  keepGoing: "the onError option",
  chess: "read it with parseChess or readChess",
  draughts: "read it with parseDraughts or readDraughts",
};

/** What the user said about an input, as plain data. Whatever is left out is taken from the input. */
export interface Settings {
  readonly terms: Terms;
  readonly family?: Family;
  readonly from?: string;
  readonly chess960?: boolean;
  readonly draughtsRules?: DraughtsRulesName;
  /** The side to move where the input names none. */
  readonly turn?: number;
  readonly capitalKings?: boolean;
  /** What moves call the king, queen, rook, bishop and knight. */
  readonly letters?: readonly string[];
  readonly fenColumn?: string;
  readonly movesColumn?: string;
  /** Whether each line of a game, and not only the main one, is taken as a game. */
  readonly variations?: boolean;
}

/** Why a draughts FEN or game cannot be read without a rule set. */
export function rulesNeeded({ terms }: Settings): string {
  return `the draughts rules are not named, and are never guessed; name them with ${terms.rules}`;
}
